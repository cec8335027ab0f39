// The frame that shows Python's pages. Only it moves from screen to screen, so Python keeps running.
// The shell never moves the frame unasked, because that would cancel a tap whose page has not come yet.
// The history is the shell's, with the page after the #, since a frame's own does not outlast a reload.

import { language, tr } from "../app/static/js/lib/language.js";
import { download } from "./downloads.js";
import { recall, remember } from "./memory.js";
import { PAGES } from "./names.js";
import { hideNotice } from "./signs.js";

/** @import { Engine, Response } from "./engine.js" */

const PAUSE_IN_PLAY_MS = 1000;

export class Screen {
  /** While no other page can be loaded, what is done instead. */
  stay = /** @type {(() => void) | null} */ (null);
  /** The page being shown or on its way, as in "games/ID", or null. */
  #path = /** @type {string | null} */ (null);
  #frame = /** @type {HTMLIFrameElement | null} */ (null);
  #engine;
  #version = "";
  /** Whether the frame waits for Python, because WebKit gives a page only 70 s to come. */
  #held = false;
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
    document.querySelector("main")?.setAttribute("data-waiting", tr("Starting…"));
    navigator.serviceWorker.onmessage = async ({ data: path, ports: [port] }) =>
      port.postMessage(this.#frame && (await this.#page(path)));
    // A page that was on its way may have changed the address again before this event.
    addEventListener("hashchange", ({ newURL }) => this.#load(new URL(newURL)));
    engine.addEventListener("running", () => this.#held && this.#load());
    // The app is usually closed on a game's page, and the next start must offer that game with its score.
    engine.addEventListener("stored", () => {
      clearTimeout(this.#homeTimer);
      this.#homeTimer = setTimeout(() => this.#page(""), PAUSE_IN_PLAY_MS);
    });
  }

  get isOpen() {
    return this.#frame !== null;
  }

  /** Whether the home page is shown, and the player has begun nothing on it. */
  get restsAtHome() {
    return this.#path === "" && !this.#frame?.contentDocument?.querySelector("dialog[open]");
  }

  /** @param {string} version */
  open(version) {
    this.#version = version;
    this.#frame = Object.assign(document.createElement("iframe"), { title: "Pipsight" });
    document.getElementById("pages")?.replaceChildren(this.#frame);
    this.#frame.onload = () => this.#show();
    this.#load();
  }

  close() {
    this.#frame?.remove();
    this.#frame = this.#path = this.stay = null;
    document.body.classList.remove("waiting");
  }

  /**
   * @param {string} address Of a page.
   * @param {{replace?: boolean}} [how] Otherwise Back leads to this one.
   */
  goTo(address, { replace = false } = {}) {
    if (this.stay) return this.stay();
    const path = address.slice(PAGES.href.length);
    history[replace || path === this.#path ? "replaceState" : "pushState"](null, "", shellAddress(path));
    this.#load();
  }

  /**
   * Takes charge of a page that has begun to load in the frame.
   * @param {Window} page
   */
  adopt(page) {
    if (page !== this.#frame?.contentWindow) return;
    if (!this.#held) {
      this.#path = page.location.href.slice(PAGES.href.length);
      history.replaceState(null, "", shellAddress(this.#path));
    }
    hideNotice();
    page.addEventListener("click", (event) => {
      const link = /** @type {Element} */ (event.target).closest("a");
      if (!link || link.target || event.defaultPrevented) return;
      if (link.hasAttribute("download")) download(this.#engine, link.href, link.download);
      else if (link.href.startsWith(PAGES.href)) this.goTo(link.href);
      else return;
      event.preventDefault();
    });
    page.addEventListener("submit", (event) => {
      const form = /** @type {HTMLFormElement} */ (event.target);
      if (event.defaultPrevented || form.method !== "get") return;
      event.preventDefault();
      this.goTo(`${form.action}?${new URLSearchParams(/** @type {any} */ (new FormData(form)))}`);
    });
  }

  /** @param {{hash: string}} shell The address of the shell, which names the page. */
  #load({ hash } = location) {
    if (!this.#frame || this.stay) return this.stay?.();
    const address = pageAddress(hash.slice(1));
    this.#path = address.slice(PAGES.href.length);
    this.#held = !this.#engine.running && !this.#kept(this.#path);
    document.body.classList.toggle("waiting", this.#held);
    if (!this.#held) this.#frame.contentWindow?.location.replace(address);
  }

  /**
   * While Python starts, the home page is shown as it was last made. It then brings itself up to date.
   * @param {string} path
   */
  #kept(path) {
    const kept = path === "" && !this.#engine.running && recall("home page");
    return kept?.version === this.#version && kept.language === language ? kept : null;
  }

  /**
   * @param {string} path
   * @returns {Promise<Response>}
   */
  async #page(path) {
    const kept = this.#kept(path);
    if (kept) {
      const html = kept.html.replace("<html", "<html data-remembered");
      return { status: 200, headers: kept.headers, body: new TextEncoder().encode(html) };
    }
    const page = await this.#engine.answer({ method: "GET", path });
    if (path === "" && page.status === 200) {
      const html = new TextDecoder().decode(page.body);
      remember("home page", { version: this.#version, language, headers: page.headers, html });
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

/** @param {string} path */
const shellAddress = (path) => `${location.pathname}${path && `#${path}`}`;

/** @param {string} path */
function pageAddress(path) {
  const address = new URL(PAGES.href + path).href;
  return address.startsWith(PAGES.href) ? address : PAGES.href;
}
