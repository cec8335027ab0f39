// Reading the dice in a picture that belongs to no game.

import { blobOf, post } from "../lib/api.js";
import { jpegOf, postPhoto, shrink } from "../photo/shrink.js";

/** @import { Reading } from "../lib/state.js" */

/**
 * @typedef {{value: number, box?: number[]}} Die A die that was tapped in has no box.
 * @typedef {Reading & {url: string, showable: boolean}} Picture
 */

const READING_MS = 60_000;
const SAMPLE = new URL("../../samples/lawn.jpg", import.meta.url).href;

/**
 * @param {Blob | ImageBitmap} body
 * @param {number | null} count How many dice there should be, if the game says.
 * @returns {Promise<Reading>}
 */
export function read(body, count) {
  return post(pathFor(count), body, { timeout: READING_MS });
}

/** @param {number | null} count */
const pathFor = (count) => (count ? `api/read?expect=${count}` : "api/read");

/**
 * @param {File} file
 * @param {number | null} count
 * @returns {Promise<Picture>}
 */
export async function readFile(file, count) {
  const photo = await shrink(file);
  return { ...(await postPhoto(pathFor(count), photo.url, { timeout: READING_MS })), ...photo };
}

/** @returns {Promise<Picture>} */
export async function readSample() {
  const image = Object.assign(new Image(), { src: SAMPLE });
  await image.decode();
  const url = jpegOf(image);
  return { ...(await read(blobOf(url), null)), url, showable: true };
}
