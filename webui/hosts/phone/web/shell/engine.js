// The shell's side of the worker that runs Pipsight.

import { language, tr } from "../app/static/js/lib/language.js";
import { tidy } from "../workers/buffers.js";
import { Helper } from "../workers/calls.js";
import { PAGES } from "./names.js";

/**
 * @typedef {{method: string, path: string, type?: string, body?: string | Blob | ImageBitmap, stream?: number, language?: string}} Request
 * @typedef {{status: number, headers: [string, string][], body: Uint8Array<ArrayBuffer>}} Response
 * @typedef {Response | {status: number, failure: Trouble}} Reply
 * @typedef {{kind: "full" | "unsaved" | "cut" | "displaced" | "cleared" | "crashed", cause: string}} Trouble
 */

/** It dispatches "running" at each start, and "stored" after each change to the games. */
export class Engine extends EventTarget {
  running = false;
  /** @type {Map<number, EventTarget>} */
  #streams = new Map();
  #streamCount = 0;
  /** @type {Set<Promise<unknown>>} The requests that may store something, until they are answered. */
  #changes = new Set();
  #worker;
  /** @type {(value?: unknown) => void} */
  #endWait = () => {};
  #started = this.#nextStart();
  /** @type {string | null} */
  #refusal = null;

  /** @param {(trouble: Trouble) => void} onTrouble */
  constructor(onTrouble) {
    super();
    this.#worker = new Helper(new URL("../workers/game.js", import.meta.url), (news) => {
      if (news.kind === "event") {
        this.#streams.get(news.stream)?.dispatchEvent(new MessageEvent(news.name, { data: news.json }));
      } else if (news.kind === "stored") {
        this.dispatchEvent(new Event("stored"));
      } else {
        if (news.kind !== "cleared") this.#breakStreams();
        onTrouble(news);
      }
    });
  }

  /**
   * Nothing is stored until requests are let in.
   * @param {string} version
   * @param {boolean} onTrial Whether to try the other workers and the main pages too.
   */
  async start(version, onTrial) {
    if (this.#refusal) this.#started = this.#nextStart();
    this.#refusal = null;
    await this.#worker.call("start", { version, onTrial, root: PAGES.pathname.slice(0, -1) });
  }

  letRequestsIn() {
    if (this.#refusal) return;
    this.running = true;
    this.#endWait();
    this.dispatchEvent(new Event("running"));
  }

  /** @param {string} refusal What requests are told until the next start. */
  stop(refusal) {
    this.running = false;
    this.#refusal = refusal;
    this.#endWait();
    this.#worker.end(refusal);
    this.#breakStreams();
  }

  /**
   * @param {Request} request
   * @returns {Promise<Response>}
   */
  answer(request) {
    const answer = this.#ask(request);
    if (request.method !== "GET") {
      this.#changes.add(answer);
      answer.then(() => this.#changes.delete(answer));
    }
    return answer;
  }

  /** Resolves once the changes that are under way are stored or refused. A reload would drop them. */
  settled() {
    return Promise.all(this.#changes);
  }

  /**
   * @param {Request} request
   * @returns {Promise<Response>}
   */
  async #ask(request) {
    await this.#started;
    if (this.#refusal) return refusal(503, this.#refusal);
    try {
      const transfer =
        tagOf(request.body) === "ImageBitmap" ? [/** @type {ImageBitmap} */ (request.body)] : [];
      if (transfer.length) tidy();
      /** @type {Reply} */
      const reply = await this.#worker.call("answer", { language, ...request }, transfer);
      return "failure" in reply ? refusal(reply.status, explain(reply.failure)) : reply;
    } catch (error) {
      return refusal(503, /** @type {Error} */ (error).message);
    }
  }

  /**
   * @param {string} method
   * @param {string} path
   * @param {any} [body] A picture, or something to send as JSON.
   * @param {{language?: string}} [more]
   */
  async send(method, path, body, more) {
    const raw = body === undefined || body === null || ["Blob", "File", "ImageBitmap"].includes(tagOf(body));
    const content = raw
      ? { type: body?.type, body }
      : { type: "application/json", body: JSON.stringify(body) };
    const reply = await this.answer({ method, path, ...content, ...more });
    const type = new Headers(reply.headers).get("Content-Type") ?? "";
    return { status: reply.status, type, text: new TextDecoder().decode(reply.body) };
  }

  /**
   * The events of a stream, as an EventSource would give them.
   * @param {string} path
   */
  listen(path) {
    const stream = ++this.#streamCount;
    const hangUp = () => this.running && this.#worker.call("hangUp", stream).catch(() => {});
    const source = Object.assign(new EventTarget(), {
      close: () => this.#streams.delete(stream) && hangUp(),
    });
    this.#streams.set(stream, source);
    this.answer({ method: "GET", path, stream }).then(({ status }) => {
      if (!this.#streams.has(stream)) hangUp();
      else if (status !== 200) source.dispatchEvent(new Event("error"));
    });
    return source;
  }

  #breakStreams() {
    for (const source of [...this.#streams.values()]) source.dispatchEvent(new Event("error"));
  }

  #nextStart() {
    return new Promise((resolve) => (this.#endWait = resolve));
  }
}

/**
 * Why a change was not stored. The worker has no catalogue to say it with.
 * @param {Trouble} trouble
 */
export function explain({ kind, cause }) {
  if (kind === "displaced") return tr("Pipsight is open in another tab. Use that one, or close it.");
  if (kind === "full")
    return tr(
      "This phone's storage is full, so the last change was not made. Earlier moves are safe. Free some space and try again.",
    );
  return tr(
    "This phone could not store the last change, so it was not made. Save a backup, then close Pipsight and open it again. The cause: {cause}",
    { cause },
  );
}

/**
 * An object's class by name. What a page sends is no instance of this window's classes.
 * @param {unknown} value
 */
const tagOf = (value) => Object.prototype.toString.call(value).slice("[object ".length, -1);

/**
 * @param {number} status
 * @param {string} error
 * @returns {Response}
 */
function refusal(status, error) {
  const body = new TextEncoder().encode(JSON.stringify({ error }));
  return { status, headers: [["Content-Type", "application/json"]], body };
}
