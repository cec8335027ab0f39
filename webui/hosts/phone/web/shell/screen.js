// The frame that shows Python's pages. Only it moves from screen to screen, so Python keeps running.
// The shell never moves the frame unasked, because that would cancel a tap whose page has not come yet.

import { recall, remember, thisTab } from "./memory.js";
import { PAGES } from "./names.js";
import { hideNotice } from "./signs.js";

/** @import { Engine, Response } from "./engine.js" */

const PAUSE_IN_PLAY_MS = 1000;

export class Screen {
  /** The page being shown or on its way, as in "games/ID", or null. */
  #path = /** @type {string | null} */ (null);
  #frame = /** @type {HTMLIFrameElement | null} */ (null);
  #engine;
  #version = "";
  #onShown;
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

  /** Whether the home page is shown, and the player has begun nothing on it. */
  get restsAtHome() {
    return this.#path === "" && !this.#frame?.contentDocument?.querySelector("dialog[open]");
  }

  /** @param {string} version */
  open(version) {
    this.#version = version;
    this.#frame = Object.assign(document.createElement("iframe"), {
      title: "Pipsight",
      src: pageAddress(wantedPath()),
      onload: () => this.#show(),
    });
    document.getElementById("pages")?.replaceChildren(this.#frame);
  }

  close() {
    this.#frame?.remove();
    this.#frame = this.#path = null;
  }

  /** @param {string} path */
  go(path) {
    this.#headFor(pageAddress(path));
    this.#frame?.contentWindow?.location.replace(pageAddress(path));
  }

  /**
   * Hands the player a file that Python makes. A link's own download would go past the service worker.
   * @param {string} path
   */
  async download(path) {
    const { status, headers, body } = await this.#engine.answer({ method: "GET", path });
    if (status !== 200) return this.#frame?.contentWindow?.location.assign(pageAddress(path));
    const given = new Headers(headers);
    const href = URL.createObjectURL(new Blob([body], { type: given.get("Content-Type") ?? "" }));
    const name = given.get("Content-Disposition")?.match(/filename="?([^";]+)/)?.[1] ?? "";
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    if (path === "api/export.json") remember("backed up", Date.now());
  }

  /**
   * Takes charge of a page that has begun to load in the frame.
   * @param {Window} page
   */
  adopt(page) {
    if (page !== this.#frame?.contentWindow) return;
    this.#headFor(page.location.href);
    hideNotice();
    document.body.classList.remove("waiting");
    page.addEventListener("click", (event) => {
      const link = /** @type {Element} */ (event.target).closest("a");
      if (!link?.href.startsWith(PAGES.href) || link.target || event.defaultPrevented) return;
      if (link.hasAttribute("download")) {
        event.preventDefault();
        this.download(link.href.slice(PAGES.href.length));
      } else {
        this.#headFor(link.href);
        document.body.classList.toggle("waiting", !this.#engine.running);
      }
    });
  }

  /**
   * If the shell reloads from now on, as it does for an update, it comes back to this page.
   * @param {string} address
   */
  #headFor(address) {
    this.#path = address.slice(PAGES.href.length);
    thisTab.remember("screen", this.#path);
  }

  /**
   * While Python starts, the home page is shown as it was last made. It then brings itself up to date.
   * @param {string} path
   * @returns {Promise<Response>}
   */
  async #page(path) {
    const kept = path === "" && !this.#engine.running && recall("home page");
    if (kept?.version === this.#version) {
      const html = kept.html.replace("<html", "<html data-remembered");
      return { status: 200, headers: kept.headers, body: new TextEncoder().encode(html) };
    }
    const page = await this.#engine.answer({ method: "GET", path });
    if (path === "" && page.status === 200) {
      const html = new TextDecoder().decode(page.body);
      remember("home page", { version: this.#version, headers: page.headers, html });
    }
    return page;
  }

  #show() {
    const page = this.#frame?.contentDocument?.defaultView;
    if (!page?.location.href.startsWith(PAGES.href)) return;
    const root = page.document.documentElement;
    const mirror = () => {
      document.title = page.document.title || "Pipsight";
      document.documentElement.dataset.theme = root.dataset.theme;
    };
    mirror();
    new MutationObserver(mirror).observe(root, { attributeFilter: ["data-theme"] });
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
