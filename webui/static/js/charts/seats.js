import { h, html } from "../lib/dom.js";
import { isFamily } from "../lib/mode.js";
import { pictureOf } from "../lib/pictures.js";

/** @typedef {{name: string, letter: string, style: Record<string, string>}} SeatMark */

const COLOURS = 12;
const ALPHABET = [..."abcdefghijklmnopqrstuvwxyz"];

/**
 * A mark for each player: a colour, and an initial so that the colour is never needed. Names that start alike get a
 * second letter. A mark is never a number, which on a dial or a graph would be taken for a score.
 *
 * @param {string[]} names
 * @returns {SeatMark[]}
 */
export function seatMarks(names) {
  const spellings = names.map((name, seat) => name.normalize("NFC").match(/\p{L}/gu) ?? [ALPHABET[seat]]);
  const initials = spellings.map(([first]) => first.toUpperCase());
  const taken = new Set();
  return names.map((name, seat) => {
    const initial = initials[seat];
    const isShared = initials.indexOf(initial) !== initials.lastIndexOf(initial);
    const pairs = [...spellings[seat].slice(1), ...ALPHABET].map((second) => initial + second.toLowerCase());
    const letter = (isShared && pairs.find((pair) => !taken.has(pair))) || initial;
    taken.add(letter);
    const own = isFamily() ? pictureOf(name) : null;
    return { name, letter, style: own?.style ?? { "--seat": `var(--seat-${seat % COLOURS})` } };
  });
}

/** @param {SeatMark} mark */
export function seatBadge({ letter, style }) {
  return h("span", { class: "seat-badge", style, "aria-hidden": true }, letter);
}

/**
 * @param {{letter: string, style?: SeatMark["style"]}} mark
 * @param {{x: number, y: number, radius: number}} place
 */
export function seatToken({ letter, style }, { x, y, radius }) {
  return html`<g class="seat-token" style=${style} transform="translate(${x} ${y})">
    <circle r=${radius} />
    <text font-size=${radius * (letter.length > 1 ? 0.95 : 1.15)}>${letter}</text>
  </g>`;
}
