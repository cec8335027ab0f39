// Reading the dice in a picture, and showing it with their outlines.

import { frameOf, post } from "../lib/api.js";
import { h, svg } from "../lib/dom.js";
import { shrink } from "../photo/shrink.js";

/**
 * @typedef {{value: number, box?: number[]}} Die A die that was tapped in has no box.
 * @typedef {{dice: Die[], sure: boolean, width: number, height: number}} Reading
 * @typedef {Reading & {url: string}} Picture
 */

const READING_MS = 60_000;
const FRAME_SIDE = 1280;
const SAMPLE = new URL("../../samples/lawn.jpg", import.meta.url).href;

/**
 * @param {Blob | ImageBitmap} body
 * @param {number | null} count How many dice there should be, if the game says.
 * @returns {Promise<Reading>}
 */
function read(body, count) {
  return post(count ? `api/read?expect=${count}` : "api/read", body, { timeout: READING_MS });
}

/**
 * @param {File} file
 * @param {number | null} count
 * @returns {Promise<Picture>}
 */
export async function readFile(file, count) {
  const photo = /** @type {Blob} */ (await shrink(file));
  return { ...(await read(photo, count)), url: URL.createObjectURL(photo) };
}

/** @returns {Promise<Picture>} */
export async function readSample() {
  const image = Object.assign(new Image(), { src: SAMPLE });
  await image.decode();
  return { ...(await readStill(stillOf(image, image.width, image.height), null)), url: SAMPLE };
}

/**
 * @param {HTMLCanvasElement} still
 * @param {number | null} count
 */
export async function readStill(still, count) {
  return read(await frameOf(still, FRAME_SIDE), count);
}

/**
 * @param {CanvasImageSource} source
 * @param {number} width
 * @param {number} height
 */
export function stillOf(source, width, height) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d")?.drawImage(source, 0, 0);
  return canvas;
}

/**
 * Drawn over a picture or a video that fills the same place.
 * @param {Reading} reading
 * @param {Die[]} dice
 * @param {Set<Die>} kept
 */
export function outlines({ width, height }, dice, kept = new Set()) {
  const outline = (/** @type {Die} */ die) => {
    if (!die.box) return null;
    const [left, top, right, bottom] = die.box;
    const place = { x: left, y: top, width: right - left, height: bottom - top, rx: (right - left) / 5 };
    return svg("rect", { ...place, class: kept.has(die) && "kept" });
  };
  return svg("svg", { viewBox: `0 0 ${width} ${height}`, "aria-hidden": true }, dice.map(outline));
}

/** @param {{picture: Picture, dice: Die[], kept: Set<Die>}} props */
export function PictureView({ picture, dice, kept }) {
  const image = h("img", { src: picture.url, alt: "The picture that the dice were read from" });
  return h("div", { class: "ask-picture" }, image, outlines(picture, dice, kept));
}
