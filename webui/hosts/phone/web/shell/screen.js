// The frame that shows Python's pages. Only it moves from screen to screen, so Python keeps running.

import { recall, remember, thisTab } from "./memory.js";
import { PAGES } from "./names.js";

/** @import { Engine, Response } from "./engine.js" */

const PAUSE_IN_PLAY_MS = 1000;

export class Screen {
  /** The page being shown, as in "games/ID", or null. */
  path = /** @type {string | null} */ (null);
  #frame = /** @type {HTMLIFrameElement | null} */ (null);
  #engine;
  #version = "";
  #onShown;
  /** Whether the player tapped a link while Python was starting, which a reload must not undo. */
  #moved = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #homeTimer;

  /**
   * @param {Engine} engine
   * @param {() => void} onShown
   */
  constructor(engine, onShown) {
    this.#engine = engine;
    this.#onShown = onShown;
    navigator.serviceWorker.onmessage = async ({ data: path, ports: [port] }) =>
      port.postMessage(this.#frame && (await this.#page(path)));
    addEventListener("hashchange", () => this.#frame && this.go(wantedPath()));
    // The app is usually closed on a game's page, and the next start must offer that game with its score.
    engine.addEventListener("stored", () => {
      clearTimeout(this.#homeTimer);
      this.#homeTimer = setTimeout(() => this.#page(""), PAUSE_IN_PLAY_MS);
    });
  }

  /** @param {string} version */
  open(version) {
    this.#version = version;
    this.#frame = Object.assign(document.createElement("iframe"), {
      title: "Pipsight",
      src: pageAddress(wantedPath()),
      onload: () => this.#adopt(),
    });
    document.getElementById("pages")?.replaceChildren(this.#frame);
  }

  close() {
    this.#frame?.remove();
    this.#frame = this.path = null;
  }

  /** @param {string} path */
  go(path) {
    this.#frame?.contentWindow?.location.replace(pageAddress(path));
  }

  /**
   * Hands the player a file that Python makes. A link's own download would go past the service worker.
   * @param {string} path
   */
  async download(path) {
    const { status, headers, body } = await this.#engine.answer({ method: "GET", path });
    if (status !== 200) return this.go(path);
    const given = new Headers(headers);
    const href = URL.createObjectURL(new Blob([body], { type: given.get("Content-Type") ?? "" }));
    const name = given.get("Content-Disposition")?.match(/filename="?([^";]+)/)?.[1] ?? "";
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    if (path === "api/export.json") remember("backed up", Date.now());
  }

  /**
   * While Python starts, the home page is shown as it was last made.
   * @param {string} path
   * @returns {Promise<Response>}
   */
  async #page(path) {
    const fresh = this.#engine.answer({ method: "GET", path });
    if (path !== "") return fresh;
    const kept = this.#engine.running ? null : recall("home page");
    const early = kept?.version === this.#version;
    fresh.then(({ status, headers, body }) => {
      if (status !== 200) return;
      const html = new TextDecoder().decode(body);
      remember("home page", { version: this.#version, headers, html });
      if (early && html !== kept.html && !this.#moved) this.go("");
    });
    return early ? { status: 200, headers: kept.headers, body: new TextEncoder().encode(kept.html) } : fresh;
  }

  #adopt() {
    const page = this.#frame?.contentWindow;
    if (!page?.location.href.startsWith(PAGES.href)) return;
    this.path = page.location.href.slice(PAGES.href.length);
    thisTab.remember("screen", this.path);
    const root = page.document.documentElement;
    const mirror = () => {
      document.title = page.document.title || "Pipsight";
      document.documentElement.dataset.theme = root.dataset.theme;
    };
    mirror();
    new MutationObserver(mirror).observe(root, { attributeFilter: ["data-theme"] });
    page.addEventListener("click", (event) => {
      const link = /** @type {Element} */ (event.target).closest("a");
      if (!link?.href.startsWith(PAGES.href) || event.defaultPrevented) return;
      if (link.hasAttribute("download")) {
        event.preventDefault();
        this.download(link.href.slice(PAGES.href.length));
      } else if (!this.#engine.running) {
        this.#moved = true;
        document.body.classList.add("waiting");
      }
    });
    document.body.classList.remove("waiting");
    if (!page.document.hasFocus()) page.focus();
    this.#onShown();
  }
}

/** The page that a link to the app names after its #, or else the one that this tab showed last. */
function wantedPath() {
  const linked = location.hash.slice(1);
  if (!linked) return thisTab.recall("screen") ?? "";
  history.replaceState(null, "", location.pathname + location.search);
  return linked;
}

/** @param {string} path */
function pageAddress(path) {
  const address = new URL(PAGES.href + path).href;
  return address.startsWith(PAGES.href) ? address : PAGES.href;
}
