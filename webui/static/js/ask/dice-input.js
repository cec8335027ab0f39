// The dice of the question: read by the camera or from a picture, or tapped in, and mended by a tap.

import { Camera } from "../camera/camera.js";
import { button } from "../lib/controls.js";
import { die, diePad } from "../lib/dice.js";
import { h, html, useRef, useState } from "../lib/dom.js";
import { meaning, tr } from "../lib/language.js";
import { photoView } from "../photo/picture.js";
import { Pointer } from "./pointer.js";
import { readFile, readSample } from "./reading.js";

/** @import { Game } from "./games.js" */
/** @import { Die, Picture } from "./reading.js" */

/**
 * @param {object} props
 * @param {Game} props.game
 * @param {Die[]} props.dice
 * @param {number[]} props.advised The faces to keep.
 * @param {(dice: Die[]) => void} props.onChange
 * @param {() => void} props.onRead Called when the dice come from a picture.
 * @param {() => void} props.onNewDice
 */
export function DiceInput({ game, dice, advised, onChange, onRead, onNewDice }) {
  const [picture, setPicture] = useState(/** @type {Picture | null} */ (null));
  const [doing, setDoing] = useState(/** @type {"pointing" | "reading" | null} */ (null));
  const [problem, setProblem] = useState(/** @type {string | null} */ (null));
  const files = useRef(/** @type {HTMLInputElement | null} */ (null));

  const [least, most] = game.dice;

  /** @param {Picture | null} read */
  function show(read) {
    setPicture(read);
    close();
    if (read) onRead();
    else onNewDice();
    onChange([...(read?.dice ?? [])].sort((a, b) => a.value - b.value));
  }

  /** @param {string | null} why */
  function close(why = null) {
    setDoing(null);
    setProblem(why);
  }

  /** @param {Promise<Picture>} reading */
  function showWhenRead(reading) {
    setDoing("reading");
    setProblem(null);
    reading.then(show, (error) => close(error.message));
  }

  /** @param {{target: HTMLInputElement}} event */
  function onFile({ target }) {
    if (target.files?.[0]) showWhenRead(readFile(target.files[0], game.dice));
    target.value = "";
  }

  /** @param {boolean} fromCamera Android offers no gallery from an input with `capture`, and no camera without. */
  function chooseFile(fromCamera) {
    if (fromCamera) files.current?.setAttribute("capture", "environment");
    else files.current?.removeAttribute("capture");
    files.current?.click();
  }

  if (doing === "pointing")
    return h("section", { class: "panel stack" }, h(Pointer, { least, most, onRead: show, onClose: close }));

  const kept = keptOf(dice, advised);
  const mark = (/** @type {Die} */ one) =>
    kept.has(one)
      ? { look: "keep", icon: "star" }
      : dice.includes(one)
        ? {}
        : { look: "unused", word: tr(meaning("a die that does not count", "out")) };
  const disabled = doing === "reading";
  const link = { disabled };
  const camera = button(
    Camera.allowed ? tr("Point at the dice") : tr("Photo"),
    () => (Camera.allowed ? setDoing("pointing") : chooseFile(true)),
    {
      icon: "camera",
      look: dice.length ? "grow" : "primary large grow",
      disabled,
    },
  );
  const add = (/** @type {number} */ value) => {
    setProblem(null);
    onChange([...dice, { value }]);
  };
  return html`<section class="panel stack" aria-label=${tr("Your dice")}>
    <input ref=${files} type="file" accept="image/*" hidden onchange=${onFile} />
    <div class="row">${camera}${(dice.length > 0 || picture) && button(tr("New dice"), () => show(null), { disabled })}</div>
    ${
      !dice.length &&
      !picture &&
      html`<div class="row fill small">
      ${button(tr("Choose a photo"), () => chooseFile(false), link)}
      ${game.boxes.length > 0 && button(tr("Try a sample"), () => showWhenRead(readSample()), link)}
    </div>`
    }
    <p class="notice error" role="alert">${problem}</p>
    ${picture && photoView(picture, picture, picture.dice.map(mark))}
    <div role="status">${disabled ? html`<p class="notice">${tr("Reading the dice…")}</p>` : status(game, dice, picture)}</div>
    ${tray(dice, least === most ? most : Math.max(least, 1), kept, onChange)}
    ${dice.length < most && diePad(tr("Add a die"), add)}
  </section>`;
}

/**
 * @param {Game} game
 * @param {Die[]} dice
 * @param {Picture | null} picture
 */
function status({ dice: [least, most], hint }, dice, picture) {
  const warning = (/** @type {string} */ words) => h("p", { class: "notice warning" }, words);
  if (dice.length > most)
    return warning(
      tr("That is {count} dice. Tap any that are not part of the throw.", { count: dice.length }),
    );
  if (picture && !picture.dice.length && !dice.length)
    return warning(tr("No dice found. Go closer, or tap them in."));
  if (picture && dice.length < least) return warning(tr("Tap in what is missing."));
  if (picture && !picture.sure) return warning(tr("Not sure of these. Check them, and tap a wrong one."));
  return h(
    "p",
    { class: "soft small" },
    picture || dice.length === most ? tr("Tap a die to change it.") : hint,
  );
}

/**
 * @param {Die[]} dice
 * @param {number} places
 * @param {Set<Die>} kept
 * @param {(dice: Die[]) => void} onChange
 */
function tray(dice, places, kept, onChange) {
  const key = (/** @type {Die} */ one) => {
    const onclick = () => onChange(dice.filter((other) => other !== one));
    const attributes = {
      type: "button",
      class: "die-button",
      "aria-label": tr("Take out the {face}", { face: one.value }),
      onclick,
    };
    return h("button", attributes, die(one.value, kept.has(one) && "kept"));
  };
  const empty = Array.from({ length: Math.max(0, places - dice.length) }, () => die(0));
  return h("div", { class: "ask-tray" }, dice.map(key), empty);
}

/**
 * @param {Die[]} dice
 * @param {number[]} faces
 */
function keptOf(dice, faces) {
  /** @type {Set<Die>} */
  const kept = new Set();
  for (const face of faces) {
    const found = dice.find((one) => one.value === face && !kept.has(one));
    if (found) kept.add(found);
  }
  return kept;
}
