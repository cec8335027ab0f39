import { element, h, redraw } from "../lib/dom.js";

const REFRESH_MS = 120;
const RETRY_MS = 1000;

const placed = ([left, top, right, bottom]) => ({
  "--left": left,
  "--top": top,
  "--width": right - left,
  "--height": bottom - top,
});

/** The live picture with its outlines. It stays in the page between redraws, so that it never blinks. */
export class Preview {
  #image = element("img", { alt: "The table, as the camera sees it", draggable: false });
  #marks = element("div", { class: "camera-marks", "aria-hidden": true });
  #draft = element("div", { class: "camera-area", hidden: true });
  #video;
  #polling = false;
  #timer = null;
  #onMarked = null;

  constructor(video) {
    this.#video = video;
    video.setAttribute("aria-label", this.#image.alt);
    this.element = element("div", { class: "camera-picture" }, this.#image, video, this.#marks, this.#draft);
    this.#image.addEventListener("load", () => this.#pollAfter(REFRESH_MS));
    this.#image.addEventListener("error", () => this.#pollAfter(RETRY_MS));
    this.element.addEventListener("pointerdown", (event) => this.#onMarked && this.#drag(event));
  }

  get marking() {
    return this.#onMarked !== null;
  }

  /** `from` is "video" for this device's own camera, "server" for any other, or null for no picture. */
  show(from, { dice, area, paused }) {
    this.element.hidden = from === null;
    this.element.classList.toggle("paused", Boolean(paused));
    this.#video.hidden = from !== "video";
    this.#image.hidden = from !== "server";
    const marked = area && !this.marking && h("div", { class: "camera-area", style: placed(area) });
    redraw(this.#marks, marked, dice.map(outline));
    const wasPolling = this.#polling;
    this.#polling = from === "server";
    if (this.#polling && !wasPolling) this.#poll();
  }

  /** Calls `onMarked(area)` after the next drag across the picture. Null stops the marking. */
  mark(onMarked) {
    this.#onMarked = onMarked;
    this.element.classList.toggle("marking", this.marking);
  }

  #poll() {
    if (!this.#polling) return;
    if (document.hidden) this.#pollAfter(RETRY_MS);
    else this.#image.src = `api/camera/preview.jpg?at=${Date.now()}`;
  }

  #pollAfter(ms) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#poll(), ms);
  }

  #drag(first) {
    const frame = this.element.getBoundingClientRect();
    const within = (share) => Math.max(0, Math.min(1, share));
    const areaTo = (last) => {
      const xs = [first, last].map(({ clientX }) => within((clientX - frame.left) / frame.width));
      const ys = [first, last].map(({ clientY }) => within((clientY - frame.top) / frame.height));
      return [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
    };
    const ended = new AbortController();
    const on = (name, listener) => this.element.addEventListener(name, listener, { signal: ended.signal });
    this.element.setPointerCapture(first.pointerId);
    on("pointermove", (event) => {
      this.#draft.hidden = false;
      for (const entry of Object.entries(placed(areaTo(event)))) this.#draft.style.setProperty(...entry);
    });
    on("pointerup", (event) => this.#onMarked?.(areaTo(event)));
    on("lostpointercapture", () => {
      this.#draft.hidden = true;
      ended.abort();
    });
  }
}

function outline({ value, box, thrown, doubtful }) {
  const look = ["camera-die", thrown && "thrown", doubtful && "doubtful"];
  return h("div", { class: look, style: placed(box) }, h("span", null, doubtful ? `${value}?` : value));
}
