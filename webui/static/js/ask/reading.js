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
 * @param {number[]} counts The fewest and the most dice that the game's throw can have.
 * @returns {Promise<Reading>}
 */
export function read(body, counts) {
  return post(pathFor(counts), body, { timeout: READING_MS });
}

/** @param {number[]} counts */
const pathFor = ([least, most]) => `api/read?${least === most ? "expect" : "most"}=${most}`;

/**
 * @param {File} file
 * @param {number[]} counts
 * @returns {Promise<Picture>}
 */
export async function readFile(file, counts) {
  const photo = await shrink(file);
  return { ...(await postPhoto(pathFor(counts), photo.url, { timeout: READING_MS })), ...photo };
}

/** @returns {Promise<Picture>} */
export async function readSample() {
  const image = Object.assign(new Image(), { src: SAMPLE });
  await image.decode();
  const url = jpegOf(image);
  return { ...(await read(blobOf(url), [5, 5])), url, showable: true };
}
