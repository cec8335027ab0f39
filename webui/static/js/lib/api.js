import { shell } from "./host.js";
import { tr } from "./language.js";

/** @import { Answer } from "./host.js" */

const TIMEOUT_MS = 10_000;

/** The server answered, and said no. */
export class Refused extends Error {
  /**
   * @param {number} status
   * @param {any} body
   */
  constructor(status, body) {
    super(body?.error ?? tr("Pipsight could not do that (error {status}).", { status }));
    this.status = status;
    this.body = body;
  }
}

/** No answer came, so the request may or may not have arrived. */
export class OutOfTouch extends Error {
  constructor() {
    super(tr("Pipsight cannot be reached. Check the Wi-Fi and try again."));
  }
}

/**
 * Sends a picture as it is and anything else as JSON. Resolves to the answer's JSON.
 * @param {string} method
 * @param {string} path Relative to the app's root, as in "api/games".
 * @param {unknown} [body]
 * @param {{timeout?: number}} [options] The phone app always answers, so there it waits as long as it takes.
 * @returns {Promise<any>}
 */
export async function request(method, path, body, { timeout = TIMEOUT_MS } = {}) {
  const { status, type, text } = await (shell?.send(method, path, body) ?? send(method, path, body, timeout));
  const answer = text && type.includes("json") ? JSON.parse(text) : null;
  if (status >= 300) throw new Refused(status, answer);
  return answer;
}

/** @param {string} path */
export const get = (path) => request("GET", path);

/**
 * @param {string} path
 * @param {unknown} [body]
 * @param {{timeout?: number}} [options]
 */
export const post = (path, body = {}, options = {}) => request("POST", path, body, options);

/**
 * @param {string} method
 * @param {string} path
 * @param {unknown} body
 * @param {number} timeout
 * @returns {Promise<Answer>}
 */
async function send(method, path, body, timeout) {
  const raw = body === undefined || body instanceof Blob;
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), timeout);
  try {
    const response = await fetch(path, {
      method,
      headers: raw ? {} : { "Content-Type": "application/json" },
      body: raw ? body : JSON.stringify(body),
      cache: "no-store",
      signal: abort.signal,
    });
    const type = response.headers.get("Content-Type") ?? "";
    return { status: response.status, type, text: await response.text() };
  } catch {
    throw new OutOfTouch();
  } finally {
    clearTimeout(timer);
  }
}

/**
 * What a camera shows now, as the body of one request: a JPEG for a server, and the pixels for the phone app.
 * @param {HTMLCanvasElement} frame
 * @param {number} quality
 * @returns {Promise<Blob | ImageBitmap>}
 */
export async function frameOf(frame, quality) {
  if (shell) return createImageBitmap(frame);
  // toBlob waits for the browser to be idle, which on a busy one loses whole seconds.
  return blobOf(frame.toDataURL("image/jpeg", quality));
}

/** @param {string} url A data URL in base 64. */
export function blobOf(url) {
  const letters = atob(url.slice(url.indexOf(",") + 1));
  const bytes = new Uint8Array(letters.length);
  for (let at = 0; at < letters.length; at++) bytes[at] = letters.charCodeAt(at);
  return new Blob([bytes], { type: url.startsWith("data:image/jpeg") ? "image/jpeg" : "" });
}

/** crypto.randomUUID exists only in secure contexts, which a phone on the local network is not. */
export function randomId() {
  return Array.from(crypto.getRandomValues(new Uint8Array(12)), (byte) =>
    byte.toString(16).padStart(2, "0"),
  ).join("");
}
