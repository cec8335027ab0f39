// Folders as single blobs. publish/packs.py describes the format.

/** @typedef {any} FileSystem Emscripten's, which holds Python's files in memory. */

/**
 * A pack that the build made, which is gzipped.
 * @param {string} path
 */
export async function fetchPack(path) {
  const response = await fetch(new URL(`../${path}`, import.meta.url));
  if (!response.ok || !response.body)
    throw new Error(`${path} is missing from this phone's copy of the app.`);
  return new Response(response.body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/**
 * @param {FileSystem} fs
 * @param {ArrayBuffer} pack
 */
export function unpack(fs, pack) {
  let start = 4 + new DataView(pack).getUint32(0, true);
  const index = JSON.parse(new TextDecoder().decode(new Uint8Array(pack, 4, start - 4)));
  const folders = new Set();
  for (const [name, size] of index) {
    const folder = folderOf(`/${name}`);
    if (!folders.has(folder)) fs.mkdirTree(folder);
    folders.add(folder);
    fs.writeFile(`/${name}`, new Uint8Array(pack, start, size), { canOwn: true });
    // Python believes a bytecode file only while its source has the time that it had.
    fs.utime(`/${name}`, 0, 0);
    start += size;
  }
}

/**
 * @param {FileSystem} fs
 * @param {string[]} paths
 */
export function pack(fs, paths) {
  const contents = paths.map((path) => fs.readFile(path));
  const sizes = paths.map((path, place) => [path.slice(1), contents[place].length]);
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
