// The outlines of dice, on a photo or on a live picture.

import { html, icon } from "../lib/dom.js";
import { meaning, tr } from "../lib/language.js";

/** @typedef {number[]} Box Left, top, right and bottom. */
/** @typedef {{kept: number[], advised: number[], mend: (value: number) => unknown}} Marks By places in the state's dice. */
/** @typedef {{look?: string, icon?: string, word?: string, onclick?: (() => unknown) | null}} Mark */
/** @typedef {Mark & {value: number, box: Box, number?: number, doubtful?: boolean}} Outline Its box is in shares of the picture. */

const GAP = 0.08;
/** The least side of a tag, as a share of the picture. */
const TAG = 0.06;
const CORNERS = [
  { name: "top left", x: 0, y: 1 },
  { name: "top right", x: 2, y: 1 },
  { name: "bottom left", x: 0, y: 3 },
  { name: "bottom right", x: 2, y: 3 },
];

/**
 * Each tap on an outline has a button elsewhere for keyboards and screen readers.
 * @param {Outline[]} dice
 */
export function outlines(dice) {
  const boxes = parted(dice.map(({ box }) => box));
  const corners = freestCorners(boxes);
  return dice.map((die, place) => {
    const { value, number, icon: iconName, onclick } = die;
    const { look, word } = die.doubtful ? { look: "doubtful", word: "?" } : die;
    return html`<span key=${number ?? place} class=${["outline", look, onclick && "tappable"]} style=${placed(boxes[place])}
      data-face=${value} aria-hidden="true" onclick=${onclick}>
      <span class=${["outline-tag", corners[place]]}>${iconName && icon(iconName)}${value}${word && ` ${word}`}</span>
    </span>`;
  });
}

/** @param {Box} box */
export function placed([left, top, right, bottom]) {
  const percent = (/** @type {number} */ share) => `${100 * share}%`;
  return {
    left: percent(left),
    top: percent(top),
    width: percent(right - left),
    height: percent(bottom - top),
  };
}

/**
 * Lights the dice that are kept or, until some are, those that the advice would keep.
 * @param {(number | null)[]} values The dice of a picture. One that takes no part is null.
 * @param {number[]} lying The state's dice.
 * @param {Marks} marks
 * @returns {Mark[]}
 */
export function keepMarks(values, lying, { kept, advised, mend }) {
  /** @type {(number | null)[]} */
  const free = [...lying];
  return values.map((value) => {
    if (value === null) return { look: "unused", word: tr(meaning("a die that does not count", "out")) };
    // Of equal dice the picture's take the last places, which leaves the first to those kept out of it.
    const place = free.lastIndexOf(value);
    if (place >= 0) free[place] = null;
    const onclick = () => mend(value);
    if (kept.includes(place)) return { look: "keep", icon: "check", onclick };
    return !kept.length && advised.includes(place) ? { look: "keep", icon: "star", onclick } : { onclick };
  });
}

/**
 * Boxes of dice that touch are cut back to either side of a line between them, so that no two cross.
 * @param {Box[]} given
 */
function parted(given) {
  const boxes = given.map((box) => [...box]);
  for (const [place, one] of boxes.entries()) {
    for (const other of boxes.slice(place + 1)) {
      const overlaps = [0, 1].map((axis) => overlap(one, other, axis));
      if (Math.min(...overlaps) <= -GAP) continue;
      const axis = overlaps[0] < overlaps[1] ? 0 : 1;
      const [first, second] = middle(one, axis) < middle(other, axis) ? [one, other] : [other, one];
      const line = (first[axis + 2] + second[axis]) / 2;
      const margin = (GAP * (first[axis + 2] - first[axis])) / 2;
      first[axis + 2] = line - margin;
      second[axis] = line + margin;
    }
  }
  return boxes;
}

/** @type {(one: Box, other: Box, axis: number) => number} As a share of the first box. */
function overlap(one, other, axis) {
  const shared = Math.min(one[axis + 2], other[axis + 2]) - Math.max(one[axis], other[axis]);
  return shared / (one[axis + 2] - one[axis]);
}

/** @type {(box: Box, axis: number) => number} */
const middle = (box, axis) => (box[axis] + box[axis + 2]) / 2;

/**
 * For each die, the corner where its tag covers least of the tags before it, of the other dice, and of the edge.
 * @param {Box[]} boxes
 */
function freestCorners(boxes) {
  /** @type {Box[]} */
  const tags = [];
  const covered = (/** @type {Box} */ tag, /** @type {Box[]} */ others) =>
    others.reduce(
      (sum, other) => sum + Math.max(0, overlap(tag, other, 0)) * Math.max(0, overlap(tag, other, 1)),
      0,
    );
  return boxes.map((box) => {
    const [width, height] = [0, 1].map((axis) => Math.max(TAG, (box[axis + 2] - box[axis]) / 2));
    const places = CORNERS.map(({ x, y }) => {
      const [left, top] = [x ? box[x] : box[x] - width, box[y] - height / 2];
      return [left, top, left + width, top + height];
    });
    const costs = places.map(
      (tag) => 3 * covered(tag, tags) + covered(tag, boxes) - covered(tag, [[0, 0, 1, 1]]),
    );
    const best = costs.findIndex((cost) => cost < Math.min(...costs) + GAP);
    tags.push(places[best]);
    return CORNERS[best].name;
  });
}
