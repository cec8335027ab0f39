// Halves and tiles as pictures. A half's colour is always written on it too.

import { h, svg } from "../../lib/dom.js";
import { meaning, tr } from "../../lib/language.js";

const SIGNS = { draw2: "+2", wild: tr(meaning("the letter on a Wild", "W")), wild4: "+4" };
const DRAWINGS = {
  reverse: "M4 8h15M15 3.5L19.5 8 15 12.5M20 16H5M9 11.5L4.5 16 9 20.5",
  skip: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M6 18L18 6",
  "dead-end": "M4 6h16M12 6v15",
};

export const COLOURS = {
  red: {
    name: tr(meaning("colour", "red")),
    whichHalf: tr("Which red half?"),
    whichNumber: tr("Which red number?"),
  },
  yellow: {
    name: tr(meaning("colour", "yellow")),
    whichHalf: tr("Which yellow half?"),
    whichNumber: tr("Which yellow number?"),
  },
  green: {
    name: tr(meaning("colour", "green")),
    whichHalf: tr("Which green half?"),
    whichNumber: tr("Which green number?"),
  },
  blue: {
    name: tr(meaning("colour", "blue")),
    whichHalf: tr("Which blue half?"),
    whichNumber: tr("Which blue number?"),
  },
};

export const isNumber = ({ face }) => /^\d+$/.test(face);

export function halfByCode(card, code) {
  return card.halves.find((half) => half.code === code);
}

/** "Draw 2" for a red Draw 2. */
export function faceLabel(half) {
  return half.face_label;
}

function sign(face) {
  if (!DRAWINGS[face]) return h("b", null, SIGNS[face] ?? face);
  return svg("svg", { viewBox: "0 0 24 24" }, svg("path", { d: DRAWINGS[face] }));
}

/** What is printed on a half or a key. */
export function printing(face, caption) {
  return [face && sign(face), caption && h("small", null, caption)];
}

export function lookOf({ colour, face }) {
  return `uno-${colour ?? (face.startsWith("wild") ? "wild" : "plain")}`;
}

function halfPicture(half) {
  const caption = COLOURS[half.colour]?.name ?? (half.face === "wild4" ? tr("Wild") : half.label);
  return h(
    "span",
    { class: ["uno-half", lookOf(half)], role: "img", "aria-label": half.label },
    printing(half.face, caption),
  );
}

/** A tile, with an empty place for each half that is not known yet. */
export function tilePicture(halves) {
  const place = (index) =>
    halves[index]
      ? halfPicture(halves[index])
      : h("span", { class: ["uno-half uno-empty", index === halves.length && "next"] });
  return h("span", { class: "uno-tile" }, place(0), place(1));
}

/** An open end. The side of a doublet in two colours shows both. */
export function endPicture(card, end) {
  return h(
    "span",
    { class: "uno-end" },
    end.halves.map((code) => halfPicture(halfByCode(card, code))),
  );
}
