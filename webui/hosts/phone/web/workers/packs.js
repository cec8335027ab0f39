// Folders as single blobs. publish/packs.py describes the format.

import { discard } from "./buffers.js";
import { deflate, inflate } from "./zlib.js";

/** @typedef {any} FileSystem Emscripten's, which holds Python's files in memory. */

const NOTHING = new Uint8Array();

/** @param {string} path Of a pack that the build made. */
export async function fetchPack(path) {
  const response = await fetch(new URL(`../${path}`, import.meta.url));
  if (!response.ok) throw new Error(`${path} is missing from this phone's copy of the app.`);
  return response.arrayBuffer();
}

/**
 * @param {FileSystem} fs
 * @param {ArrayBuffer} pack
 */
export function unpack(fs, pack) {
  let start = 4 + new DataView(pack).getUint32(0, true);
  const index = JSON.parse(new TextDecoder().decode(new Uint8Array(pack, 4, start - 4)));
  const folders = new Set();
  for (const [name, size, length] of index) {
    const folder = folderOf(`/${name}`);
    if (!folders.has(folder)) fs.mkdirTree(folder);
    folders.add(folder);
    inflateWhileOpen(fs.create(`/${name}`, 0o666), new Uint8Array(pack, start, length), size);
    // Python believes a bytecode file only while its source has the time that it had.
    fs.utime(`/${name}`, 0, 0);
    start += length;
  }
}

/**
 * Most files are never opened, and the rest once. One that is opened for writing becomes an ordinary file.
 * @param {any} node An empty file of Emscripten's.
 * @param {Uint8Array} deflated
 * @param {number} size
 */
function inflateWhileOpen(node, deflated, size) {
  const ordinary = node.stream_ops;
  let readers = 0;
  const operations = {
    ...ordinary,
    /** @param {{isWrite: boolean}} stream */
    open({ isWrite }) {
      if (!readers++ && node.usedBytes) node.contents = inflate(deflated, size);
      if (isWrite) Object.assign(node, { stream_ops: ordinary, deflated: null });
    },
    dup: () => void readers++,
    close() {
      if (--readers || !node.deflated || !size) return;
      discard(node.contents.buffer);
      node.contents = NOTHING;
    },
  };
  Object.assign(node, { stream_ops: operations, usedBytes: size, deflated });
}

/**
 * @param {FileSystem} fs
 * @param {string[]} paths
 */
export function pack(fs, paths) {
  const contents = paths.map((path) => fs.lookupPath(path).node.deflated ?? deflate(fs.readFile(path)));
  const sizes = paths.map((path, place) => [path.slice(1), fs.stat(path).size, contents[place].length]);
  const index = new TextEncoder().encode(JSON.stringify(sizes));
  return new Blob([Uint32Array.of(index.length), index, ...contents]);
}

/**
 * @param {FileSystem} fs
 * @param {string} folder
 * @returns {string[]}
 */
export function filesUnder(fs, folder) {
  /** @type {string[]} */
  const names = fs.readdir(folder);
  return names
    .filter((name) => name !== "." && name !== "..")
    .map((name) => `${folder}/${name}`)
    .flatMap((path) => (fs.isDir(fs.stat(path).mode) ? filesUnder(fs, path) : path));
}

/** @param {string} path */
export const folderOf = (path) => path.slice(0, path.lastIndexOf("/"));
