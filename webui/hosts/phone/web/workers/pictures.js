// The browser's decoders, in place of Pillow.

import { discard, tidy } from "./buffers.js";

const STRIP_ROWS = 256;
// What the server puts behind a transparent picture.
const BACKDROP = "rgb(128 128 128)";

export class Pictures {
  /** @type {Map<number, ImageBitmap>} */
  #open = new Map();
  #count = 0;
  #canvas = new OffscreenCanvas(1, 1);
  #heap;

  /** @param {() => Uint8Array} heap Python's memory, which moves when it grows. */
  constructor(heap) {
    this.#heap = heap;
  }

  /**
   * @param {number} address
   * @param {number} size
   * @returns {Promise<number>} The picture's number, or 0 if the browser cannot decode the file.
   */
  async decode(address, size) {
    const file = new Blob([/** @type {BlobPart} */ (this.#heap().subarray(address, address + size))]);
    try {
      return this.keep(await createImageBitmap(file, { colorSpaceConversion: "none" }));
    } catch {
      return 0;
    }
  }

  /** @param {ImageBitmap} bitmap */
  keep(bitmap) {
    tidy();
    this.#open.set(++this.#count, bitmap);
    return this.#count;
  }

  /** @param {number} number */
  take(number) {
    const bitmap = this.#open.get(number);
    return bitmap && this.#open.delete(number) ? this.keep(bitmap) : 0;
  }

  /** @param {number} number */
  width = (number) => this.#open.get(number)?.width ?? 0;

  /** @param {number} number */
  height = (number) => this.#open.get(number)?.height ?? 0;

  /** @param {number} number */
  close(number) {
    this.#open.get(number)?.close();
    this.#open.delete(number);
  }

  /**
   * Writes BGR rows at `address`. It goes strip by strip, since iOS allows no canvas of a photo's full size.
   * The canvas only halves, which is an average in every browser. Each has its own way to shrink further.
   * @param {number} number
   * @param {number} reduction
   * @param {number} address
   */
  read(number, reduction, address) {
    const bitmap = this.#open.get(number);
    const context = this.#canvas.getContext("2d", { willReadFrequently: true, alpha: false });
    if (!bitmap || !context) throw new Error("The picture is closed.");
    const step = Math.min(reduction, 2);
    const [width, height] = [bitmap.width, bitmap.height].map((length) => Math.ceil(length / step));
    const side = reduction / step;
    if (this.#canvas.width !== width) Object.assign(this.#canvas, { width, height: STRIP_ROWS });
    context.fillStyle = BACKDROP;
    const heap = this.#heap();
    for (let top = 0; top < height; top += STRIP_ROWS) {
      const rows = Math.min(STRIP_ROWS, height - top);
      const sourceRows = Math.min(rows * step, bitmap.height - top * step);
      context.fillRect(0, 0, width, rows);
      context.drawImage(bitmap, 0, top * step, bitmap.width, sourceRows, 0, 0, width, rows);
      const strip = context.getImageData(0, 0, width, rows).data;
      const target = heap.subarray(address + (top / side) * Math.ceil(width / side) * 3);
      if (side === 1) copy(strip, target);
      else average(strip, width, rows, side, target);
      discard(strip.buffer);
    }
  }
}

/**
 * Four pixels at a time, as three words. A strip begins on a whole word.
 * @param {Uint8ClampedArray} rgba
 * @param {Uint8Array} bgr
 */
function copy(rgba, bgr) {
  const fours = rgba.length >> 4;
  const pixels = new Int32Array(rgba.buffer, 0, 4 * fours);
  const words = new Int32Array(bgr.buffer, bgr.byteOffset, 3 * fours);
  for (let from = 0, to = 0; from < pixels.length; from += 4) {
    const second = swapped(pixels[from + 1]);
    const third = swapped(pixels[from + 2]);
    words[to++] = swapped(pixels[from]) | (second << 24);
    words[to++] = (second >> 8) | (third << 16);
    words[to++] = (third >> 16) | (swapped(pixels[from + 3]) << 8);
  }
  for (let from = 16 * fours, to = 12 * fours; from < rgba.length; from += 4) {
    bgr[to++] = rgba[from + 2];
    bgr[to++] = rgba[from + 1];
    bgr[to++] = rgba[from];
  }
}

/** @param {number} rgba */
const swapped = (rgba) => ((rgba >> 16) & 0xff) | (rgba & 0xff00) | ((rgba & 0xff) << 16);

/**
 * @param {Uint8ClampedArray} rgba
 * @param {number} width
 * @param {number} height
 * @param {number} side
 * @param {Uint8Array} bgr
 */
function average(rgba, width, height, side, bgr) {
  let to = 0;
  for (let top = 0; top < height; top += side) {
    const bottom = Math.min(top + side, height);
    for (let left = 0; left < width; left += side) {
      const across = Math.min(side, width - left);
      let red = 0;
      let green = 0;
      let blue = 0;
      for (let y = top; y < bottom; y++) {
        const start = (y * width + left) * 4;
        for (let from = start; from < start + across * 4; from += 4) {
          red += rgba[from];
          green += rgba[from + 1];
          blue += rgba[from + 2];
        }
      }
      const share = 1 / (across * (bottom - top));
      bgr[to++] = blue * share + 0.5;
      bgr[to++] = green * share + 0.5;
      bgr[to++] = red * share + 0.5;
    }
  }
}
