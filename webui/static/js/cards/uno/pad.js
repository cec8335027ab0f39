import { iconButton } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { tr } from "../../lib/language.js";
import { COLOURS, faceLabel, isNumber, lookOf, printing } from "./tiles.js";

/** The controls of every step share this key, so that the keyboard's focus goes on to the first of the next step. */
export const STEP = { "data-key": "uno step" };

export function keypad(label, look, keys) {
  const key = ({ name, look: keyLook, content, ...attributes }) =>
    h(
      "button",
      { type: "button", class: ["uno-key", keyLook], "aria-label": name, key: name, ...STEP, ...attributes },
      content,
    );
  return h("div", { class: ["uno-pad", look], role: "group", "aria-label": label, key: label, "data-pad": true }, keys.map(key));
}

/** Two taps for a coloured half, its colour and then its face, and one for the others. */
export function halfPad(halves, draft) {
  const { colour } = draft.now;
  const halfKey = (half) => ({
    name: half.label,
    look: lookOf(half),
    content: printing(half.face, !isNumber(half) && faceLabel(half)),
    onclick: () => draft.add(half),
  });
  if (colour)
    return keypad(
      COLOURS[colour].whichHalf,
      "faces",
      halves.filter((half) => half.colour === colour).map(halfKey),
    );

  const colours = [...new Set(halves.map((half) => half.colour))].filter(Boolean);
  const colourKey = (each) => ({
    name: COLOURS[each].name,
    look: `uno-${each} colour`,
    content: COLOURS[each].name,
    onclick: () => draft.change({ colour: each }),
  });
  return keypad(tr("Which colour"), "colours", [
    ...colours.map(colourKey),
    ...halves.filter((half) => !half.colour).map(halfKey),
  ]);
}

/** The line over a pad: what has been tapped, what to tap next, and the way back. */
export function draftLine(draft, picture, instruction) {
  return h(
    "div",
    { class: "uno-draft" },
    picture,
    h("p", { class: "grow" }, instruction),
    iconButton("erase", tr("Erase"), () => draft.erase(), { disabled: draft.isEmpty }),
  );
}
