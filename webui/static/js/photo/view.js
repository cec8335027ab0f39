// A photo with its dice outlined. This names the part worth seeing, and photo.css zooms to it in whatever room there is.

import { h, icon } from "../lib/dom.js";

const WIDEST = 2.4;
const TALLEST = 1.3;
const MARGIN_IN_DICE = 0.45;
const LEAST_WIDTH_IN_DICE = 4.5;

/**
 * `marks` has one entry for each die of the photo: {look, icon, word, onclick}, all optional.
 * `whole` shows all of the photo, where a missed die may lie; otherwise it is cut to the dice.
 * `corner` is an element to lay over the lower corner that has the most room.
 */
export function photoView(url, photo, marks, { whole = false, corner = null } = {}) {
  const boxes = photo.dice.map((found) => found.box).filter(Boolean);
  const [left, top, right, bottom] =
    whole || !boxes.length ? [0, 0, photo.width, photo.height] : around(boxes, photo);
  const style = {
    "aspect-ratio": Math.max(TALLEST, Math.min(WIDEST, (right - left) / (bottom - top))),
    "--photo-width": photo.width,
    "--photo-height": photo.height,
    "--part-width": right - left,
    "--part-height": bottom - top,
    "--part-x": (left + right) / 2,
    "--part-y": (top + bottom) / 2,
  };
  const outlines = photo.dice.map((found, place) => found.box && outline(found, marks[place], photo));
  return h(
    "figure",
    { class: "photo", style },
    h("img", { class: "photo-backdrop", src: url, alt: "" }),
    h("div", { class: "photo-zoomed" }, h("img", { src: url, alt: "The photo of the throw" }), outlines),
    corner &&
      h(
        "div",
        { class: ["photo-corner", freestSide(boxes, (left + right) / 2, (top + bottom) / 2)] },
        corner,
      ),
  );
}

// The row of dice under the photo offers the same actions to keyboards and screen readers.
function outline({ value, box: [left, top, right, bottom] }, mark, photo) {
  const percent = (length, whole) => `${(100 * length) / whole}%`;
  const style = {
    left: percent(left, photo.width),
    top: percent(top, photo.height),
    width: percent(right - left, photo.width),
    height: percent(bottom - top, photo.height),
  };
  return h(
    "span",
    {
      class: ["outline", mark.look, mark.onclick && "tappable"],
      style,
      "data-face": value,
      "aria-hidden": true,
      onclick: mark.onclick,
    },
    h(
      "span",
      { class: "outline-tag" },
      mark.icon && icon(mark.icon),
      [value, mark.word].filter(Boolean).join(" "),
    ),
  );
}

function around(boxes, photo) {
  const dieWidth = Math.max(...boxes.map(([left, , right]) => right - left));
  const [left, top] = [0, 1].map((side) => Math.min(...boxes.map((box) => box[side])));
  const [right, bottom] = [2, 3].map((side) => Math.max(...boxes.map((box) => box[side])));
  const margin = MARGIN_IN_DICE * dieWidth;
  const sideMargin = Math.max(margin, (LEAST_WIDTH_IN_DICE * dieWidth - (right - left)) / 2);
  return [
    Math.max(0, left - sideMargin),
    Math.max(0, top - margin),
    Math.min(photo.width, right + sideMargin),
    Math.min(photo.height, bottom + margin),
  ];
}

function freestSide(boxes, middleX, middleY) {
  const low = boxes.filter(([, , , bottom]) => bottom > middleY);
  const reachLeft = Math.max(0, ...low.map(([left]) => middleX - left));
  const reachRight = Math.max(0, ...low.map(([, , right]) => right - middleX));
  return reachRight > 1.2 * reachLeft ? "left" : "right";
}
