// What Python works out and could work out again. It is kept for the next start if there is room, and goes
// with its release.

import { nameFor } from "../shell/names.js";
import { filesUnder, pack, unpack } from "./packs.js";

/** @import { FileSystem } from "./packs.js" */

const MOST_BYTES = 30_000_000;

/**
 * @param {string} name
 * @param {string} version
 */
const addressOf = (name, version) => new URL(`../scratch/${name}?${version}`, import.meta.url);

/**
 * @param {string} name
 * @param {string} version
 */
export function recall(name, version) {
  return caches
    .match(addressOf(name, version), { cacheName: nameFor("scratch") })
    .then((response) => response?.arrayBuffer())
    .catch(() => undefined);
}

/**
 * @param {string} name
 * @param {string} version
 * @param {BodyInit} content
 */
export async function keep(name, version, content) {
  try {
    const cache = await caches.open(nameFor("scratch"));
    await cache.delete(addressOf(name, version), { ignoreSearch: true });
    await cache.put(addressOf(name, version), new Response(content));
  } catch (error) {
    console.warn(`The ${name} was not kept, so the next start is slower.`, error);
  }
}

/** A folder at the root of Python's files. */
export class Scratch {
  #name;
  #version;
  #stored;
  #saved = "";

  /**
   * @param {string} name
   * @param {string} version
   */
  constructor(name, version) {
    this.#name = name;
    this.#version = version;
    this.#stored = recall(name, version);
  }

  /** @param {FileSystem} fs */
  async restore(fs) {
    fs.mkdirTree(`/${this.#name}`);
    const stored = await this.#stored;
    if (stored) unpack(fs, stored);
    this.#saved = filesUnder(fs, `/${this.#name}`).join();
  }

  /** @param {FileSystem} fs */
  async save(fs) {
    const paths = filesUnder(fs, `/${this.#name}`);
    if (paths.join() === this.#saved) return;
    this.#saved = paths.join();
    let size = paths.reduce((sum, path) => sum + fs.stat(path).size, 0);
    while (size > MOST_BYTES) size -= fs.stat(paths.shift()).size;
    await keep(this.#name, this.#version, pack(fs, paths));
  }
}
