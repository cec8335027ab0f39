const LONG_SIDE = 1600;
const JPEG_QUALITY = 0.9;
const PROBE = { side: 8, colour: [10, 120, 200], slack: 4 };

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
  const shrunk = showable && canvasIsReadable() && jpegOf(reduced(image));
  URL.revokeObjectURL(image.src);
  if (shrunk) return { url: shrunk, showable };
  const reader = new FileReader();
  await new Promise((done) => Object.assign(reader, { onloadend: done }).readAsDataURL(file));
  return { url: String(reader.result ?? ""), showable };
}

/** @param {HTMLCanvasElement} canvas */
export const jpegOf = (canvas) => canvas.toDataURL("image/jpeg", JPEG_QUALITY);

/**
 * Safari and Firefox alias small pips in one large step, so a big photo goes by way of twice the size.
 * That canvas is at most 10.3 MP, under the 16.7 MP that iOS allows.
 * @param {HTMLImageElement} image
 */
function reduced(image) {
  const sides = [image.naturalWidth, image.naturalHeight];
  const scale = Math.min(1, LONG_SIDE / Math.max(...sides));
  const [width, height] = sides.map((side) => Math.max(1, Math.round(side * scale)));
  return copyOf(scale < 0.5 ? copyOf(image, 2 * width, 2 * height) : image, width, height);
}

/**
 * @param {CanvasImageSource} source
 * @param {number} width
 * @param {number} height
 */
export function copyOf(source, width, height, canvas = document.createElement("canvas")) {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = Object.assign(contextOf(canvas), { fillStyle: "#fff", imageSmoothingQuality: "high" });
  context.fillRect(0, 0, width, height);
  context.drawImage(source, 0, 0, width, height);
  return canvas;
}

/** @param {HTMLCanvasElement} canvas */
const contextOf = (canvas) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
