// Keeps Python's data folder in IndexedDB, block by block, so that a move stores only what it changed.

import { nameFor } from "../shell/names.js";
import { filesUnder, folderOf } from "./packs.js";

/** @import { FileSystem } from "./packs.js" */
/** @typedef {Map<string, Uint8Array<ArrayBuffer>>} Files */

const FOLDER = "/data";
const BLOCK = 16_384;
const NOTHING = new Uint8Array();

const RETRY_MS = [0, 300, 1000, 2000];

export class Displaced extends Error {}

/**
 * iOS cuts the connection of an app that was in the background, and so does clearing a site's data.
 * A new one works, or else a new page.
 * @param {unknown} error
 */
export const isCut = (error) =>
  error instanceof DOMException && ["AbortError", "InvalidStateError", "UnknownError"].includes(error.name);

export class Store {
  #token = crypto.randomUUID();
  /** @type {IDBDatabase | null} */
  #database = null;
  /** @type {Files} */
  #stored = new Map();
  #mayBeCleared = false;
  #listeners;

  /**
   * @param {{closed?: () => void, cleared?: () => void}} [listeners] When the browser has closed the database, the next
   *   save looks whether it has also cleared it, and if so stores everything again.
   */
  constructor(listeners = {}) {
    this.#listeners = listeners;
  }

  /** Reads every file, and in the same step makes any other tab's later writes fail. */
  async claim() {
    this.#stored = await this.read((transaction) =>
      transaction.objectStore("owner").put(this.#token, "token"),
    );
  }

  /** @param {(transaction: IDBTransaction) => void} [alsoDo] */
  async read(alsoDo = () => {}) {
    const blocks = await this.#transact((transaction) => transaction.objectStore("blocks").getAll(), alsoDo);
    /** @type {Files} */
    const files = new Map();
    for (const { path, start, bytes } of blocks.reverse()) {
      if (!files.has(path)) files.set(path, new Uint8Array(start + bytes.length));
      files.get(path)?.set(bytes, start);
    }
    return files;
  }

  /**
   * Makes the folder what was last stored.
   * @param {FileSystem} fs
   */
  restore(fs) {
    fs.mkdirTree(FOLDER);
    for (const path of filesUnder(fs, FOLDER)) fs.unlink(path);
    for (const [path, content] of this.#stored) {
      fs.mkdirTree(folderOf(path));
      fs.writeFile(path, content);
      fs.utime(path, 0, 0);
    }
  }

  /**
   * Stores the folder as it is now, all or nothing. One save must end before the next begins.
   * @param {FileSystem} fs
   * @returns {Promise<boolean>} Whether anything had changed.
   */
  async save(fs) {
    const changed = this.#changes(fs);
    const edits = [...changed].flatMap(([path, now]) =>
      editsOf(path, this.#stored.get(path) ?? NOTHING, now),
    );
    if (edits.length || this.#mayBeCleared) {
      this.#mayBeCleared = false;
      const everything = () =>
        [...new Map([...this.#stored, ...changed])].flatMap(([path, now]) => editsOf(path, NOTHING, now));
      const found = await this.#transact(
        (transaction) => transaction.objectStore("owner").get("token"),
        (transaction, owner) => {
          if (!owner) transaction.objectStore("owner").put(this.#token, "token");
          else if (owner !== this.#token) throw new Displaced();
          for (const edit of owner ? edits : everything()) edit(transaction.objectStore("blocks"));
        },
      );
      if (!found) this.#listeners.cleared?.();
    }
    for (const [path, now] of changed) {
      if (now.length) this.#stored.set(path, now);
      else this.#stored.delete(path);
    }
    return edits.length > 0;
  }

  /**
   * The files that were written or deleted. Each is then dated 1970, so that any later write shows.
   * @param {FileSystem} fs
   * @returns {Files}
   */
  #changes(fs) {
    const paths = filesUnder(fs, FOLDER);
    const gone = [...this.#stored.keys()].filter((path) => !paths.includes(path));
    const changed = new Map(gone.map((path) => [path, NOTHING]));
    for (const path of paths.filter((path) => fs.stat(path).mtime > 0)) {
      changed.set(path, fs.readFile(path));
      fs.utime(path, 0, 0);
    }
    return changed;
  }

  /**
   * @template T
   * @param {(transaction: IDBTransaction) => IDBRequest<T>} read
   * @param {(transaction: IDBTransaction, found: T) => void} write If it throws, nothing is written.
   * @returns {Promise<T>} What was read, once the transaction is on the disk.
   */
  async #transact(read, write, failures = 0) {
    try {
      this.#database ??= await this.#connect();
      const transaction = this.#database.transaction(["blocks", "owner"], "readwrite", {
        durability: "strict",
      });
      const request = read(transaction);
      await new Promise((resolve, reject) => {
        request.onsuccess = () => {
          try {
            write(transaction, request.result);
          } catch (error) {
            reject(error);
            transaction.abort();
          }
        };
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error ?? new Error("The write was cut short."));
      });
      return request.result;
    } catch (error) {
      if (!isCut(error) || failures === RETRY_MS.length) throw error;
      this.#database?.close();
      this.#database = null;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS[failures]));
      return this.#transact(read, write, failures + 1);
    }
  }

  async #connect() {
    const database = await openDatabase();
    database.onclose = database.onversionchange = () => {
      database.close();
      this.#mayBeCleared = true;
      this.#listeners.closed?.();
    };
    return database;
  }
}

/** @returns {Promise<IDBDatabase>} */
function openDatabase() {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(nameFor("games"), 1);
    opening.onupgradeneeded = () => {
      opening.result.createObjectStore("blocks", { keyPath: ["path", "start"] });
      opening.result.createObjectStore("owner");
    };
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  });
}

/**
 * @param {string} path
 * @param {Uint8Array} before
 * @param {Uint8Array} now
 */
function editsOf(path, before, now) {
  /** @type {((blocks: IDBObjectStore) => void)[]} */
  const edits = [];
  for (let start = 0; start < Math.max(before.length, now.length); start += BLOCK) {
    const bytes = now.subarray(start, start + BLOCK);
    if (!bytes.length) edits.push((blocks) => blocks.delete([path, start]));
    else if (differ(bytes, before.subarray(start, start + BLOCK)))
      edits.push((blocks) => blocks.put({ path, start, bytes: bytes.slice() }));
  }
  return edits;
}

/**
 * @param {Uint8Array} one
 * @param {Uint8Array} other
 */
function differ(one, other) {
  if (one.length !== other.length) return true;
  for (let place = 0; place < one.length; place++) if (one[place] !== other[place]) return true;
  return false;
}
