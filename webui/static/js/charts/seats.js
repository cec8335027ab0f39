import { html } from "../lib/dom.js";
import { pictureOf } from "../lib/pictures.js";

/** @typedef {{name: string, shape?: string, style?: Record<string, string>}} SeatMark */

/**
 * @param {string[]} names
 * @returns {SeatMark[]}
 */
export function seatMarks(names) {
  return names.map((name) => ({ name, ...pictureOf(name) }));
}

/**
 * A player's picture in a drawing, or a `text` that stands for several.
 * @param {Partial<SeatMark> & {text?: string}} mark
 * @param {{x: number, y: number, radius: number}} place
 */
export function seatToken({ shape, style, text }, { x, y, radius }) {
  const half = 0.7 * radius;
  return html`<g class="seat-token" style=${style} transform="translate(${x} ${y})">
    <circle r=${radius} />
    ${shape && html`<rect data-shape=${shape} x=${-half} y=${-half} width=${2 * half} height=${2 * half} />`}
    ${text && html`<text font-size=${radius}>${text}</text>`}
  </g>`;
}
