const LONG_SIDE = 1600;
const JPEG_QUALITY = 0.9;
const PROBE = { side: 8, colour: [10, 120, 200], slack: 4 };

/**
 * Whether a canvas gives back what was drawn on it. To resist fingerprinting, Firefox may give stripes instead.
 */
export function canvasIsReadable() {
  const { side, colour, slack } = PROBE;
  const context = contextOf(side, side);
  context.fillStyle = `rgb(${colour.join(" ")})`;
  context.fillRect(0, 0, side, side);
  const { data } = context.getImageData(0, 0, side, side);
  return data.every((level, at) => Math.abs(level - (colour[at % 4] ?? 255)) <= slack);
}

/**
 * The photo as an upright JPEG of at most 1600 px, without its location. A file that this browser cannot decode or
 * redraw comes back as it is: the server may know its format.
 * @param {Blob} file
 * @returns {Promise<{blob: Blob, showable: boolean}>}
 */
export async function shrinkToShow(file) {
  const url = URL.createObjectURL(file);
  try {
    const image = new Image();
    await new Promise((resolve, reject) =>
      Object.assign(image, { onload: resolve, onerror: reject, src: url }),
    );
    if (!canvasIsReadable()) return { blob: file, showable: true };
    const blob = await new Promise((resolve) =>
      drawReduced(image).toBlob(resolve, "image/jpeg", JPEG_QUALITY),
    );
    return { blob: blob ?? file, showable: true };
  } catch {
    return { blob: file, showable: false };
  } finally {
    URL.revokeObjectURL(url);
  }
}

/** @param {Blob} file */
export async function shrink(file) {
  return (await shrinkToShow(file)).blob;
}

/**
 * Safari and Firefox alias small pips in one large step, so a big photo goes by way of twice the size.
 * That canvas is at most 10.3 MP, under the 16.7 MP that iOS allows.
 * @param {HTMLImageElement} image
 */
function drawReduced(image) {
  const longSide = Math.max(image.naturalWidth, image.naturalHeight);
  const scale = Math.min(1, LONG_SIDE / longSide);
  const [width, height] = [image.naturalWidth, image.naturalHeight].map((side) =>
    Math.max(1, Math.round(side * scale)),
  );
  return draw(scale < 0.5 ? draw(image, 2 * width, 2 * height) : image, width, height);
}

/**
 * @param {number} width
 * @param {number} height
 */
function contextOf(width, height) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}

/**
 * @param {CanvasImageSource} source
 * @param {number} width
 * @param {number} height
 */
function draw(source, width, height) {
  const context = contextOf(width, height);
  context.fillStyle = "#fff";
  context.fillRect(0, 0, width, height);
  context.imageSmoothingQuality = "high";
  context.drawImage(source, 0, 0, width, height);
  return context.canvas;
}

/**
 * @param {Blob} blob
 * @returns {Promise<string>}
 */
export function toDataUrl(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    Object.assign(reader, { onload: () => resolve(String(reader.result)), onerror: reject });
    reader.readAsDataURL(blob);
  });
}

/** @param {string} url */
export function fromDataUrl(url) {
  const bytes = atob(url.slice(url.indexOf(",") + 1));
  return new Blob([Uint8Array.from(bytes, (character) => character.charCodeAt(0))]);
}
