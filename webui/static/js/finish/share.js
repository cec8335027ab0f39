// The result as a picture, drawn on the phone. It goes nowhere unless someone shares it.

import { button } from "../lib/controls.js";
import { element, html, icon } from "../lib/dom.js";
import { date, meaning, number, shownName, tr } from "../lib/language.js";
import { pictureOf } from "../lib/pictures.js";
import { openSheet } from "../lib/sheet.js";
import { messageOf, toast } from "../lib/toast.js";
import { unitBeside } from "../lib/units.js";

/** @import { GameState } from "../lib/state.js" */
/** @import { Highlight } from "./highlights.js" */
/** @import { Standing } from "./standings.js" */

const WIDTH = 1080;
const MARGIN = 72;
const HEAD = 380;
const ROW = 124;
const LINE = 66;
const FOOT = 150;
const DICE = [
  { x: 800, y: 120, turn: -0.3, pips: [-1, 0, 1] },
  { x: 945, y: 105, turn: 0.25, pips: [-1, 1] },
];
const [LAWN, PAPER, SOFT, GOLD, INK] = ["#14432c", "#fffdf7", "#d0e6d3", "#ffd54a", "#14201a"];

/**
 * @param {GameState} state
 * @param {Standing[]} places
 * @param {Highlight[]} highlights
 */
export function openShare(state, places, highlights) {
  const url = draw(state, places, highlights).toDataURL("image/png");
  const bytes = Uint8Array.from(atob(url.split(",")[1]), (letter) => letter.charCodeAt(0));
  const files = [new File([bytes], `pipsight-${state.game}.png`, { type: "image/png" })];
  const saved = URL.createObjectURL(files[0]);
  const share = () =>
    navigator.share({ files }).catch((error) => error.name === "AbortError" || toast(messageOf(error)));
  const canShare = navigator.canShare?.({ files });
  openSheet(
    tr("Share the result"),
    html`<img class="result-picture" src=${url} alt="${state.title}: ${headline(state)}" />
      <div class="row fill">
        <a class=${["button", !canShare && "primary"]} href=${saved} download=${files[0].name}>
          ${icon("download")}${tr("Save the picture")}
        </a>
        ${canShare && button(tr(meaning("verb", "Share")), share, { icon: "share", look: "primary" })}
      </div>`,
  ).closed.then(() => URL.revokeObjectURL(saved));
}

/** @param {GameState} state */
function headline({ winners }) {
  if (winners.length === 1) return tr("{name} wins!", { name: isolated(winners[0]) });
  return winners.length ? tr("Shared win!") : tr("Ended early");
}

/**
 * Keeps a right-to-left name from reordering the words around it.
 * @param {string} name
 */
function isolated(name) {
  return `\u2068${shownName(name)}\u2069`;
}

/**
 * @param {GameState} state
 * @param {Standing[]} places
 * @param {Highlight[]} highlights
 */
function draw(state, places, highlights) {
  const height = HEAD + ROW * places.length + LINE * highlights.length + FOOT;
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const { fontFamily } = getComputedStyle(document.body);
  const right = WIDTH - MARGIN;

  /**
   * Text that is too long for `room` gets smaller.
   * @param {string} text
   * @param {[x: number, y: number]} at
   * @param {{size: number, colour: string, align?: CanvasTextAlign, room?: number}} look
   */
  function write(text, [x, y], { size, colour, align = "left", room = right - x }) {
    Object.assign(pen, { font: `800 ${size}px ${fontFamily}`, fillStyle: colour, textAlign: align });
    pen.font = `800 ${size * Math.min(1, room / pen.measureText(text).width)}px ${fontFamily}`;
    pen.textBaseline = "middle";
    pen.fillText(text, x, y);
  }

  /**
   * @param {string} colour
   * @param {[x: number, y: number, width: number, height: number, radius: number]} box
   */
  function plate(colour, ...box) {
    pen.fillStyle = colour;
    pen.beginPath();
    pen.roundRect(...box);
    pen.fill();
  }

  plate(LAWN, 0, 0, WIDTH, height, 0);
  for (const { x, y, turn, pips } of DICE) {
    pen.translate(x, y);
    pen.rotate(turn);
    plate(PAPER, -56, -56, 112, 112, 24);
    for (const pip of pips) plate(INK, 27 * pip - 11, -27 * pip - 11, 22, 22, 11);
    pen.resetTransform();
  }
  write(state.title, [MARGIN, 115], { size: 60, colour: SOFT, room: 620 });
  write(headline(state), [MARGIN, 265], { size: 132, colour: GOLD });
  places.forEach(({ name, total, place, won }, index) => {
    const y = HEAD + ROW * index + 52;
    plate(won ? GOLD : PAPER, MARGIN, y - 54, right - MARGIN, 108, 28);
    write(String(place), [MARGIN + 32, y], { size: 44, colour: INK });
    drawPicture(pen, name, MARGIN + 136, y);
    write(shownName(name), [MARGIN + 190, y], { size: 58, colour: INK, room: 390 });
    write(number(total), [right - 160, y], { size: 64, colour: INK, align: "right", room: 180 });
    write(unitBeside(total, state.unit), [right - 148, y + 6], { size: 32, colour: INK, room: 130 });
  });
  highlights.forEach(({ player, deed }, index) => {
    const y = HEAD + ROW * places.length + LINE * index + 44;
    write(`★ ${deed(isolated(player)).join("")}`, [MARGIN, y], { size: 42, colour: PAPER });
  });
  write(date(state.updated), [MARGIN, height - 64], { size: 36, colour: SOFT, room: 560 });
  write("Pipsight", [right, height - 64], { size: 44, colour: GOLD, align: "right", room: 300 });
  return canvas;
}

/**
 * The stylesheet has the colour, and the shape as a polygon in percentages.
 * @param {CanvasRenderingContext2D} pen
 * @param {string} name
 * @param {number} x
 * @param {number} y
 */
function drawPicture(pen, name, x, y) {
  const own = pictureOf(name);
  const sample = document.body.appendChild(element("span", { "data-shape": own?.shape, style: own?.style }));
  const look = getComputedStyle(sample);
  const [colour, ink, shape] = ["--seat", "--on-seat", "--shape"].map((part) => look.getPropertyValue(part));
  sample.remove();
  pen.fillStyle = colour;
  pen.beginPath();
  pen.arc(x, y, 38, 0, 2 * Math.PI);
  pen.fill();
  pen.fillStyle = ink;
  pen.beginPath();
  for (const [, across, down] of shape.matchAll(/(\d+)%? (\d+)/g))
    pen.lineTo(x + 0.54 * (Number(across) - 50), y + 0.54 * (Number(down) - 50));
  pen.fill();
}
