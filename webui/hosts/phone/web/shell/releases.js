// Downloads and keeps the app's files. Each is stored under its hash, and one small record names those of the
// release in use, so a download can go on where it broke and an update takes effect in one step.

import { tr } from "../app/static/js/lib/language.js";
import { HOME, nameFor } from "./names.js";

/**
 * @typedef {{sha256: string, size: number}} Listed
 * @typedef {{version: string, files: Record<string, Listed>}} Release
 * @typedef {object} Trial What is known of the release in use. sw.js reads and writes it too.
 * @property {boolean} [proven] Whether it has started on this phone.
 * @property {Release} [earlier] Until then, the last that did.
 * @property {number} [starts] How often it has been tried.
 * @property {{version: string, at: number}} [refused] A later one that did not start.
 * @typedef {Release & Trial} Installed
 */

const AT_ONCE = 6;
const STALL_MS = 30_000;
const RECORD = new URL("release.json", HOME);

const openCache = () => caches.open(nameFor("files"));

/** @param {Listed} file */
const addressOf = (file) => new URL(`stored/${file.sha256}`, HOME).href;

/** @returns {Promise<Installed | null>} The release in use, unless the browser has thrown some of it away. */
export async function installed() {
  const release = await (await (await openCache()).match(RECORD))?.json();
  return release && (await missingFrom(release)).length === 0 ? release : null;
}

/** @returns {Promise<Release>} */
export async function published() {
  return new Response(await fetchWhole("release.json", String(Date.now()), () => {})).json();
}

/**
 * Stores whatever of the release is not here yet.
 * @param {Release} release
 * @param {(share: number) => void} [onProgress]
 */
export async function download(release, onProgress = () => {}) {
  const cache = await openCache();
  const missing = (await missingFrom(release)).sort(([, one], [, other]) => other.size - one.size);
  const total = sizeOf(Object.values(release.files));
  let done = total - sizeOf(missing.map(([, file]) => file));
  /** @param {number} count */
  const onBytes = (count) => {
    done += count;
    onProgress(done / total);
  };
  const queue = missing.values();
  const fetchInTurn = async () => {
    for (const [path, file] of queue) {
      const content = await fetchWhole(path, file.sha256, onBytes);
      if ((await sha256(content)) !== file.sha256) throw new Error(tr("{path} arrived damaged.", { path }));
      const type = path.endsWith(".wasm") ? "application/wasm" : "application/octet-stream";
      await cache.put(addressOf(file), new Response(content, { headers: { "Content-Type": type } }));
    }
  };
  const outcomes = await Promise.allSettled(Array.from({ length: AT_ONCE }, fetchInTurn));
  for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
}

/**
 * Makes a downloaded release the one in use, on trial.
 * @param {Release} release
 */
export async function switchTo(release) {
  const now = await installed();
  await record({ ...release, earlier: now?.proven ? now : now?.earlier });
}

/**
 * Ends the trial of a release that has started.
 * @param {string} version
 * @returns {Promise<boolean>} False if it has been given up meanwhile.
 */
export async function prove(version) {
  const now = await installed();
  if (now?.version !== version) return false;
  // With nothing to go back to, full storage need not keep the app shut.
  await record({ version, files: now.files, proven: true }).catch(
    (error) => now.earlier && Promise.reject(error),
  );
  return true;
}

/**
 * Writes the record, and throws away the files that it does not name.
 * @param {Installed} release
 */
async function record(release) {
  const cache = await openCache();
  await cache.put(RECORD, new Response(JSON.stringify(release)));
  const files = [release, release.earlier].flatMap((each) => Object.values(each?.files ?? {}));
  const wanted = new Set([RECORD.href, ...files.map(addressOf)]);
  await Promise.all(
    (await cache.keys()).filter(({ url }) => !wanted.has(url)).map((key) => cache.delete(key)),
  );
}

/** @param {Release} release */
async function missingFrom(release) {
  const here = new Set((await (await openCache()).keys()).map(({ url }) => url));
  return Object.entries(release.files).filter(([, file]) => !here.has(addressOf(file)));
}

/**
 * @param {string} path
 * @param {string} stamp Gets past the service worker, and past a host's cache of an earlier release.
 * @param {(count: number) => void} onBytes
 */
async function fetchWhole(path, stamp, onBytes) {
  const abort = new AbortController();
  const giveUpLater = () => setTimeout(() => abort.abort(new Error(tr("The download stalled."))), STALL_MS);
  let timer = giveUpLater();
  try {
    const address = new URL(`${path}?download=${stamp}`, HOME);
    const response = await fetch(address, { cache: "no-store", signal: abort.signal });
    if (!response.ok || !response.body)
      throw new Error(tr("The host answered {status} for {path}.", { status: response.status, path }));
    const reader = response.body.getReader();
    const chunks = [];
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      clearTimeout(timer);
      timer = giveUpLater();
      chunks.push(read.value);
      onBytes(read.value.length);
    }
    return joined(chunks);
  } finally {
    clearTimeout(timer);
  }
}

/** @param {Uint8Array[]} chunks */
function joined(chunks) {
  const whole = new Uint8Array(chunks.reduce((sum, { length }) => sum + length, 0));
  let start = 0;
  for (const chunk of chunks) {
    whole.set(chunk, start);
    start += chunk.length;
  }
  return whole.buffer;
}

/** @param {Listed[]} files */
const sizeOf = (files) => files.reduce((sum, { size }) => sum + size, 0);

/** @param {ArrayBuffer} content */
async function sha256(content) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", content));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
