// A photo with its dice outlined. This names the part worth seeing, and photo.css zooms to it in whatever room there is.

import { h } from "../lib/dom.js";
import { outlines } from "./outlines.js";

/** @import { View } from "../lib/dom.js" */
/** @import { Mark } from "./outlines.js" */
/** @import { Box, Outcome } from "./shapes.js" */

const WIDEST = 2.4;
const TALLEST = 1.3;
const MARGIN_IN_DICE = 0.45;
const LEAST_WIDTH_IN_DICE = 4.5;

/**
 * @param {string | null} url Without one, the outlines lie on plain ground.
 * @param {Outcome} photo
 * @param {Mark[]} marks One for each die of the photo.
 * @param {{whole?: boolean, corner?: View}} options `whole` shows all of the photo, where a missed die may lie.
 *   `corner` is laid over the lower corner that has the most room.
 */
export function photoView(url, photo, marks, { whole = false, corner = null }) {
  const boxes = photo.dice.flatMap(({ box }) => (box ? [box] : []));
  if (!url && !boxes.length) return null;
  const [left, top, right, bottom] =
    (whole && url) || !boxes.length ? [0, 0, photo.width, photo.height] : around(boxes, photo);
  const [x, y] = [(left + right) / 2, (top + bottom) / 2];
  const style = {
    "aspect-ratio": String(Math.max(TALLEST, Math.min(WIDEST, (right - left) / (bottom - top)))),
    "--photo-width": photo.width,
    "--photo-height": photo.height,
    "--part-width": right - left,
    "--part-height": bottom - top,
    "--part-x": x,
    "--part-y": y,
  };
  const inShares = (/** @type {Box} */ box) =>
    box.map((edge, at) => edge / (at % 2 ? photo.height : photo.width));
  const dice = photo.dice.flatMap(({ value, box }, place) =>
    box ? [{ ...marks[place], value, box: inShares(box) }] : [],
  );
  const figure = h(
    "figure",
    { class: ["photo", !url && "unseen"], style },
    url && h("img", { class: "photo-backdrop", src: url, alt: "" }),
    h(
      "div",
      { class: "photo-zoomed" },
      url && h("img", { src: url, alt: "The photo of the throw" }),
      outlines(dice),
    ),
    corner && h("div", { class: ["photo-corner", freestSide(boxes, x, y)] }, corner),
  );
  return [figure, !url && h("p", { class: "found-caption" }, "This browser cannot show the photo.")];
}

/**
 * @param {Box[]} boxes
 * @param {Outcome} photo
 */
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

/**
 * @param {Box[]} boxes
 * @param {number} middleX
 * @param {number} middleY
 */
function freestSide(boxes, middleX, middleY) {
  const low = boxes.filter(([, , , bottom]) => bottom > middleY);
  const reachLeft = Math.max(0, ...low.map(([left]) => middleX - left));
  const reachRight = Math.max(0, ...low.map(([, , right]) => right - middleX));
  return reachRight > 1.2 * reachLeft ? "left" : "right";
}
