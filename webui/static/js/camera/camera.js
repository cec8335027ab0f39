import { frameOf, Refused } from "../lib/api.js";
import { shell } from "../lib/host.js";
import { tr } from "../lib/language.js";
import { recall, remember } from "../lib/storage.js";
import { messageOf } from "../lib/toast.js";
import { anyIsSmall, canvasIsReadable, copyOf } from "../photo/shrink.js";

/**
 * @typedef {object} Use What a camera is opened for.
 * @property {string} name Each use remembers its own choice of camera, and its zoom.
 * @property {(fresh: boolean) => Promise<number>} look Deals with the present picture, which is `fresh` after a break.
 *   Resolves to the least time, in ms, from this look to the next.
 * @property {() => unknown} changed
 * @property {() => boolean} [rests] Whether the camera is not needed just now.
 * @property {boolean} [unattended] It stays open in a hidden page, and waits for a camera to be plugged in.
 */

// At this size, lawn dice three metres off have the pixels that the reader takes. More would only heat the phone.
const WANTED = { width: 2560, height: 1440, frameRate: 30 };
const ZOOMS = [1, 1.5, 2, 3];
const USUAL_SIDE = 1280;
const [USUAL_QUALITY, SHARP_QUALITY] = [0.85, 0.7];
// A network on which one sharp frame takes so long is spared them for a while.
const [SLOW_LOOK_MS, SPARING_MS] = [2000, 30_000];
const WAIT_MS = 125;
const RETRY_MS = 1000;
const STOPPED = tr("The camera has stopped. It will be picked up again when it is back.");
/** @type {Record<string, string>} */
const TROUBLES = {
  NotAllowedError: tr(
    "The browser was not allowed to use the camera. Allow it in the site's settings, then try again.",
  ),
  NotFoundError: tr("This device has no camera. Plug one in."),
  NotReadableError: tr("The camera is busy. Close any other program that is using it."),
  SecurityError: tr(
    "This browser hides its pictures from pages. Allow this site to read canvas data, then try again.",
  ),
};

/** This device's camera. While it is on, one look follows another, and it reopens after whatever took it away. */
export class Camera {
  static allowed = Boolean(navigator.mediaDevices?.getUserMedia);

  video = Object.assign(document.createElement("video"), { muted: true, playsInline: true });
  /** The last frame that was taken. */
  still = document.createElement("canvas");
  /** @type {string | null} */
  trouble = null;
  torch = false;
  /** @type {string[]} */
  choices = [];
  /** @type {{box: number[]}[]} The dice that the next frame is to be read for, with boxes in shares of the picture. */
  reading = [];
  #use;
  /** @type {AbortController | null} */
  #run = null;
  #fresh = true;
  #sentSharp = false;
  #sparingUntil = 0;
  /** @type {(value?: unknown) => void} */
  #endPause = () => {};

  /** @param {Use} use */
  constructor(use) {
    this.#use = use;
    this.video.ariaLabel = tr("What the camera sees");
  }

  static async list() {
    const devices = Camera.allowed ? await navigator.mediaDevices.enumerateDevices().catch(() => []) : [];
    return devices.filter(({ kind }) => kind === "videoinput").map(({ deviceId }) => deviceId);
  }

  get on() {
    return Boolean(this.#run);
  }

  get running() {
    return this.#track?.readyState === "live";
  }

  get hasTorch() {
    return Boolean(this.#abilities.torch);
  }

  /** The magnifications that this lens offers. */
  get zooms() {
    return ZOOMS.filter((times) => times * this.#unzoomed <= (this.#abilities.zoom?.max ?? 1));
  }

  get zoom() {
    return this.zooms.find((times) => times === recall(`${this.#use.name}-zoom`)) ?? 1;
  }

  /** The `ref` of the element that shows the picture. */
  mount = (/** @type {HTMLElement | null} */ holder) => void holder?.append(this.video);

  /** Called in a tap, it asks for the camera in that tap. Otherwise an iPhone asks its owner again. */
  async start() {
    if (this.on) return this.running || this.#endPause();
    this.#run = new AbortController();
    const { signal } = this.#run;
    document.addEventListener("visibilitychange", () => this.#rests && this.#close(), { signal });
    this.#tell(null);
    while (!signal.aborted) {
      const began = performance.now();
      const pause = await this.#step(signal).catch((error) => (signal.aborted ? 0 : this.#recover(error)));
      if (signal.aborted) return;
      await new Promise((resolve) => {
        this.#endPause = resolve;
        setTimeout(resolve, pause - (performance.now() - began));
      });
    }
  }

  /** @param {string | null} trouble */
  stop(trouble = null) {
    this.#run?.abort();
    this.#run = null;
    this.#close();
    this.#tell(trouble);
  }

  /**
   * The present picture, as the body of a request.
   * @param {boolean} [sharp] Whether it has all the camera's pixels. By default, it has if small dice are being read.
   */
  frame(sharp, canvas = this.still) {
    const { videoWidth: width, videoHeight: height } = this.video;
    const usual = Math.min(1, USUAL_SIDE / Math.max(width, height));
    sharp ??= anyIsSmall(this.reading, width * usual);
    sharp &&= usual < 1 && performance.now() >= this.#sparingUntil;
    this.#sentSharp ||= sharp;
    const most = Math.min(1, WANTED.width / Math.max(width, height));
    const [scale, quality] = sharp ? [most, SHARP_QUALITY] : [usual, USUAL_QUALITY];
    return frameOf(
      copyOf(this.video, Math.round(width * scale), Math.round(height * scale), scale, canvas),
      quality,
    );
  }

  /** @param {boolean} torch */
  setTorch(torch) {
    this.torch = torch;
    this.#setUp();
  }

  zoomNext() {
    remember(`${this.#use.name}-zoom`, this.zooms.find((times) => times > this.zoom) ?? null);
    this.#fresh = true;
    this.#setUp();
  }

  useNext() {
    // The choice counts before the open camera, so that one which will not open can be passed.
    const known = [recall(`${this.#use.name}-device`), this.#track?.getSettings().deviceId];
    const current = this.choices.indexOf(known.find((id) => this.choices.includes(id)));
    remember(`${this.#use.name}-device`, this.choices[(current + 1) % this.choices.length]);
    remember(`${this.#use.name}-zoom`, null);
    this.#close();
    this.#endPause();
  }

  get #track() {
    return /** @type {MediaStream | null} */ (this.video.srcObject)?.getVideoTracks()[0];
  }

  /** @returns {MediaTrackCapabilities & {torch?: boolean, zoom?: {min: number, max: number}}} */
  get #abilities() {
    return this.#track?.getCapabilities?.() ?? {};
  }

  /** A phone's zoom is 1 at its usual lens, and may go below. A webcam's often starts at 100. */
  get #unzoomed() {
    return Math.max(1, this.#abilities.zoom?.min ?? 1);
  }

  /** Both go in one set, since new constraints replace the old, and WebKit applies only the first set. */
  #setUp() {
    const { torch, zoom } = this.#abilities;
    const wanted = { ...(torch && { torch: this.torch }), ...(zoom && { zoom: this.zoom * this.#unzoomed }) };
    this.#track
      ?.applyConstraints({ advanced: [/** @type {MediaTrackConstraintSet} */ (wanted)] })
      .catch(() => {});
    this.#use.changed();
  }

  get #rests() {
    return (document.hidden && !this.#use.unattended) || this.#use.rests?.();
  }

  /** @param {AbortSignal} signal */
  async #step(signal) {
    if (this.#rests) this.#close();
    else if (!this.running) await this.#open(signal);
    if (!this.running) return WAIT_MS;
    // A call mutes the track, and leaves the video paused on its last picture.
    if (this.#track?.muted) throw new DOMException();
    if (this.video.paused) await this.video.play().catch(() => {});
    if (signal.aborted || this.video.paused || !this.video.videoWidth) return WAIT_MS;
    const [fresh, began] = [this.#fresh, performance.now()];
    this.#fresh = this.#sentSharp = false;
    const pause = await this.#use.look(fresh).finally(() => {
      const slow = !shell && !fresh && this.#sentSharp && performance.now() - began > SLOW_LOOK_MS;
      if (slow) this.#sparingUntil = performance.now() + SPARING_MS;
    });
    if (this.trouble && !signal.aborted) this.#tell(null);
    return pause;
  }

  /** @param {AbortSignal} signal */
  async #open(signal) {
    if (!canvasIsReadable()) throw new DOMException("", "SecurityError");
    const stream = await streamOf(recall(`${this.#use.name}-device`));
    if (signal.aborted) return stream.getVideoTracks()[0].stop();
    [this.video.srcObject, this.#fresh, this.reading] = [stream, true, []];
    if (this.torch || this.zoom > 1) this.#setUp();
    this.choices = await Camera.list();
    this.#use.changed();
  }

  #close() {
    if (!this.#track) return;
    this.#track.stop();
    this.video.srcObject = null;
    this.#use.changed();
  }

  /** @param {unknown} error */
  #recover(error) {
    if (error instanceof DOMException) {
      const lasting = ["NotAllowedError", "SecurityError", !this.#use.unattended && "NotFoundError"];
      this.#fresh = true;
      if (lasting.includes(error.name)) this.stop(TROUBLES[error.name]);
      else this.#tell(TROUBLES[error.name] ?? STOPPED);
    } else if (error instanceof Refused && error.status < 500) this.stop(error.message);
    else this.#tell(messageOf(error));
    return RETRY_MS;
  }

  /** @param {string | null} trouble */
  #tell(trouble) {
    this.trouble = trouble;
    this.#use.changed();
  }
}

/**
 * The chosen camera or, if there is none or it will not open, the one at the back.
 * @param {string | null} chosen
 * @returns {Promise<MediaStream>}
 */
async function streamOf(chosen) {
  // Chromium ignores a device that is only preferred.
  const which = chosen ? { deviceId: { exact: chosen } } : { facingMode: "environment" };
  // It also hides a webcam's zoom from a page that did not ask for it.
  const video = { ...WANTED, ...which, zoom: true };
  try {
    return await navigator.mediaDevices.getUserMedia({ video });
  } catch (error) {
    const { name } = Object(error);
    if (chosen && name !== "NotAllowedError") return streamOf(null);
    // Nothing is insisted on, so this is how WebKit says that there is no camera.
    throw name === "OverconstrainedError" ? new DOMException("", "NotFoundError") : error;
  }
}
