import { blobOf, frameOf, post, Refused } from "../lib/api.js";
import { shell } from "../lib/host.js";

const [USUAL_SIDE, SHARP_SIDE] = [1600, 3200];
const [USUAL_QUALITY, SHARP_QUALITY] = [0.9, 0.8];
/** iOS allows a canvas no more pixels than a square of this side has. */
const MOST_SIDE = 4096;
/** A die that is so many pixels wide gains nothing from more. A photo has one chance, and so more margin. */
const LEAST_DIE = { frame: 44, photo: 56 };
const DICE_TOO_SMALL = 412;
const PROBE = { side: 8, colour: [10, 120, 200], slack: 4 };

/** @typedef {HTMLImageElement | HTMLCanvasElement | ImageBitmap} Picture */

/** @type {{url: string, picture: Picture} | null} The latest photo with all its pixels, until they are sent. */
let original = null;
/** Whether the last photo had small dice. People take the next from the same place. */
let fromAfar = false;

/**
 * @param {{box: number[]}[]} dice
 * @param {number} scale From the units of their boxes to pixels.
 */
export const anyIsSmall = (dice, scale, least = LEAST_DIE.frame) =>
  dice.some(({ box }) => (box[2] - box[0]) * scale < least);

/** Whether a canvas gives back what was drawn on it. To resist fingerprinting, Firefox may give stripes instead. */
export function canvasIsReadable() {
  const { side, colour, slack } = PROBE;
  const context = contextOf(document.createElement("canvas"));
  context.fillStyle = `rgb(${colour.join(" ")})`;
  context.fillRect(0, 0, side, side);
  const { data } = context.getImageData(0, 0, side, side);
  return data.every((level, at) => Math.abs(level - (colour[at % 4] ?? 255)) <= slack);
}

/**
 * The photo as the data URL of an upright JPEG of at most 1600 px, without its location. A file that this browser
 * cannot decode or redraw stays as it is: the server may know its format. One that cannot be read at all has no URL.
 * @param {Blob} file
 * @returns {Promise<{url: string, showable: boolean}>}
 */
export async function shrink(file) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
  await new Promise((done) => Object.assign(image, { onload: done, onerror: done }));
  const showable = image.naturalWidth > 0;
  // The phone app's reader takes the decoded pixels themselves, since they cross no network.
  const readable = showable && canvasIsReadable();
  const handOver = shell && readable && longSideOf(image) <= MOST_SIDE;
  const picture = handOver ? await createImageBitmap(file).catch(() => image) : image;
  const url = readable && jpegOf(picture);
  URL.revokeObjectURL(image.src);
  original = url && (picture !== image || longSideOf(image) > USUAL_SIDE) ? { url, picture } : null;
  if (url) return { url, showable };
  const reader = new FileReader();
  await new Promise((done) => Object.assign(reader, { onloadend: done }).readAsDataURL(file));
  return { url: String(reader.result ?? ""), showable };
}

/**
 * Has a photo read. A server gets the shrunk one where that is enough, and up to 3200 px where the dice are small.
 * @param {string} path
 * @param {string} url As `shrink` gave it.
 * @param {{timeout: number}} options
 */
export async function postPhoto(path, url, options) {
  const mine = original;
  if (mine?.url !== url) return post(path, blobOf(url), options);
  const forget = () => {
    if (original === mine) original = null;
  };
  const { picture } = mine;
  if (!fromAfar && picture instanceof Image) {
    const asking = `${path}${path.includes("?") ? "&" : "?"}least=${LEAST_DIE.photo}`;
    try {
      const answer = await post(asking, blobOf(url), options);
      forget();
      return answer;
    } catch (error) {
      if (!(error instanceof Refused && error.status === DICE_TOO_SMALL)) throw error;
    }
  }
  // If the network cannot carry the larger, the next try makes do with the shrunk one.
  forget();
  fromAfar = false;
  const sharp = (/** @type {HTMLCanvasElement} */ canvas) => frameOf(canvas, SHARP_QUALITY);
  const body = picture instanceof Image ? await withCopy(picture, SHARP_SIDE, sharp) : picture;
  const answer = await post(path, body, options);
  const boxed = answer.dice.filter((/** @type {{box: unknown}} */ { box }) => box);
  fromAfar = anyIsSmall(boxed, USUAL_SIDE / Math.max(answer.width, answer.height), LEAST_DIE.photo);
  return answer;
}

/**
 * @param {Picture} picture
 * @returns {string} The data URL of a JPEG of at most 1600 px.
 */
export const jpegOf = (picture) =>
  withCopy(picture, USUAL_SIDE, (canvas) => canvas.toDataURL("image/jpeg", USUAL_QUALITY));

/**
 * Safari and Firefox alias small pips in one large step, so a big picture is halved first.
 * Each copy is emptied after use, since a phone would keep its memory until the next collection.
 * @template T
 * @param {Picture} picture
 * @param {number} longSide
 * @param {(canvas: HTMLCanvasElement) => T} use
 * @returns {T}
 */
function withCopy(picture, longSide, use) {
  const full = longSideOf(picture);
  const side = full > 2 * longSide ? Math.min(full / 2, MOST_SIDE) : Math.min(full, longSide);
  const [width, height] = [picture.width, picture.height].map((it) =>
    Math.max(1, Math.round((it * side) / full)),
  );
  const canvas = copyOf(picture, width, height, side / full);
  const result = side > longSide ? withCopy(canvas, longSide, use) : use(canvas);
  canvas.width = 0;
  return result;
}

/** @param {{width: number, height: number}} picture */
const longSideOf = ({ width, height }) => Math.max(width, height);

/**
 * @param {CanvasImageSource} source
 * @param {number} width
 * @param {number} height
 * @param {number} scale Down to half the size, "low" skips no pixel. It is much quicker, and keeps no mipmaps.
 */
export function copyOf(source, width, height, scale, canvas = document.createElement("canvas")) {
  const smoothing = scale < 0.5 ? "high" : "low";
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = Object.assign(contextOf(canvas), { fillStyle: "#fff", imageSmoothingQuality: smoothing });
  context.fillRect(0, 0, width, height);
  context.drawImage(source, 0, 0, width, height);
  return canvas;
}

/** @param {HTMLCanvasElement} canvas */
const contextOf = (canvas) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
