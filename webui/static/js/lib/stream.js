import { shell } from "./host.js";
import { callsAreSpoken } from "./speech.js";

const SILENCE_MS = 12_000;
const RETRY_MS = 1000;

/** @typedef {(data: any) => void} Listener */

/** Server-sent events that come back by themselves after sleep, lost Wi-Fi or a restart of the server. */
export class Stream {
  #path;
  #onBreak;
  /** @type {[string, Listener][]} */
  #listeners = [["ping", () => {}]];
  /** @type {(EventTarget & {close(): void}) | null} */
  #source = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #ended = false;

  /**
   * @param {string} path
   * @param {() => unknown} [onBreak] Awaited whenever the stream fails or falls silent, before the next try.
   */
  constructor(path, onBreak = () => {}) {
    this.#path = path;
    this.#onBreak = onBreak;
    if (shell) {
      addEventListener("pagehide", () => this.#disconnect());
      addEventListener("pageshow", (event) => event.persisted && this.#connect());
    } else this.#followTheNetwork();
    this.#connect();
  }

  /**
   * @param {string} name
   * @param {Listener} listener
   */
  on(name, listener) {
    this.#listeners.push([name, listener]);
    this.#listen(name, listener);
  }

  end() {
    this.#ended = true;
    this.#disconnect();
  }

  #followTheNetwork() {
    addEventListener("online", () => this.#connect());
    addEventListener("offline", () => this.#break());
    document.addEventListener("visibilitychange", () => {
      // Browsers allow six connections to a host, so a tab that nobody sees or hears gives up its own.
      if (!document.hidden) this.#connect();
      else if (!callsAreSpoken()) this.#disconnect();
    });
  }

  #connect() {
    this.#disconnect();
    if (this.#ended) return;
    this.#source = shell?.listen(this.#path) ?? new EventSource(this.#path);
    this.#source.addEventListener("error", () => this.#break());
    for (const [name, listener] of this.#listeners) this.#listen(name, listener);
    this.#awaitNextEvent();
  }

  /**
   * @param {string} name
   * @param {Listener} listener
   */
  #listen(name, listener) {
    this.#source?.addEventListener(name, (event) => {
      this.#awaitNextEvent();
      listener(JSON.parse(/** @type {MessageEvent} */ (event).data));
    });
  }

  // iOS drops a server's stream without an error, so only silence tells.
  #awaitNextEvent() {
    clearTimeout(this.#timer);
    if (!shell) this.#timer = setTimeout(() => this.#break(), SILENCE_MS);
  }

  #disconnect() {
    clearTimeout(this.#timer);
    this.#source?.close();
    this.#source = null;
  }

  async #break() {
    this.#disconnect();
    await this.#onBreak();
    if (this.#source) return;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#connect(), RETRY_MS);
  }
}
