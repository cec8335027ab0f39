// Python's own zlib. Unlike the browser's, it answers at once, as a file that is being opened needs.

/** @type {any} */
let python;

/** @param {unknown} module Emscripten's. It need not have started yet. */
export function borrowZlib(module) {
  python = module;
}

/**
 * @param {Uint8Array} bytes
 * @param {number} size What they come to.
 */
export const inflate = (bytes, size) => through(python._uncompress, bytes, size);

/** @param {Uint8Array} bytes */
export const deflate = (bytes) => through(python._compress, bytes, bytes.length + (bytes.length >> 10) + 16);

/**
 * @param {(...addressesAndSize: number[]) => number} convert
 * @param {Uint8Array} bytes
 * @param {number} room
 * @returns {Uint8Array<ArrayBuffer>}
 */
function through(convert, bytes, room) {
  const size = python._malloc(4 + room + bytes.length) >>> 0;
  if (!size) throw new RangeError("Python is out of memory.");
  const [target, source] = [size + 4, size + 4 + room];
  try {
    python.HEAPU32[size / 4] = room;
    python.HEAPU8.set(bytes, source);
    if (convert(target, size, source, bytes.length)) throw new Error("A file of the app is damaged.");
    return python.HEAPU8.slice(target, target + python.HEAPU32[size / 4]);
  } finally {
    python._free(size);
  }
}
