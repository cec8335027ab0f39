import { recall, remember } from "../lib/storage.js";
import { canvasIsReadable } from "../photo/shrink.js";

export const LONG_SIDE = 1280;

/** @type {Record<string, string>} */
const TROUBLES = {
  NotAllowedError:
    "The browser was not allowed to use the camera. Allow it in the site's settings, then try again.",
  NotFoundError: "This device has no camera. Plug one in.",
  NotReadableError: "The camera is busy. Close any other program that is using it.",
  SecurityError:
    "This browser hides its pictures from pages. Allow this site to read canvas data, then try again.",
};
const STOPPED = "The camera has stopped. It will be picked up again when it is back.";

/** This device's camera, playing in a video element. */
export class Device {
  static allowed = Boolean(navigator.mediaDevices?.getUserMedia);

  video = Object.assign(document.createElement("video"), { muted: true, playsInline: true });
  /** @type {string[]} */
  cameras = [];
  #memoryKey;
  #opening = 0;

  /** @param {string} use Each use remembers its own choice of camera. */
  constructor(use) {
    this.#memoryKey = `${use}-device`;
  }

  static async list() {
    const devices = Device.allowed ? await navigator.mediaDevices.enumerateDevices().catch(() => []) : [];
    return devices.filter(({ kind }) => kind === "videoinput").map(({ deviceId }) => deviceId);
  }

  /**
   * What to tell a person, and whether trying again could help.
   * @param {DOMException} error
   */
  static trouble({ name }) {
    return { text: TROUBLES[name] ?? STOPPED, lasting: ["NotAllowedError", "SecurityError"].includes(name) };
  }

  get #track() {
    return /** @type {MediaStream | null} */ (this.video.srcObject)?.getVideoTracks()[0];
  }

  get running() {
    return this.#track?.readyState === "live";
  }

  get hasTorch() {
    return Boolean(Reflect.get(this.#track?.getCapabilities?.() ?? {}, "torch"));
  }

  async open() {
    this.close();
    const opening = this.#opening;
    if (!canvasIsReadable()) throw new DOMException("", "SecurityError");
    const deviceId = recall(this.#memoryKey) ?? undefined;
    const video = {
      width: LONG_SIDE,
      height: 720,
      deviceId,
      facingMode: deviceId ? undefined : "environment",
    };
    const stream = await navigator.mediaDevices.getUserMedia({ video });
    if (opening !== this.#opening) return stop(stream);
    this.video.srcObject = stream;
    this.cameras = await Device.list();
  }

  /** Resolves to whether there is a picture now. A call or a locked screen may have paused or muted it. */
  async ready() {
    if (this.running && this.video.paused) await this.video.play().catch(() => {});
    return this.running && !this.#track?.muted && !this.video.paused && this.video.videoWidth > 0;
  }

  /** @param {boolean} torch */
  async setTorch(torch) {
    const advanced = [/** @type {MediaTrackConstraintSet} */ ({ torch })];
    await this.#track?.applyConstraints({ advanced }).catch(() => {});
  }

  useNext() {
    const current = this.cameras.indexOf(this.#track?.getSettings().deviceId ?? "");
    remember(this.#memoryKey, this.cameras[(current + 1) % this.cameras.length]);
    this.close();
  }

  close() {
    this.#opening++;
    stop(/** @type {MediaStream | null} */ (this.video.srcObject));
    this.video.srcObject = null;
  }
}

/** @param {MediaStream | null} stream */
function stop(stream) {
  for (const track of stream?.getTracks() ?? []) track.stop();
}

/** Runs one step after another, so that frames never pile up. */
export class Loop {
  #run = 0;

  /** @param {(isCurrent: () => boolean) => Promise<number>} step Resolves to the least time, in ms, until the next. */
  async start(step) {
    const run = ++this.#run;
    const isCurrent = () => run === this.#run;
    while (isCurrent()) {
      const began = performance.now();
      const rest = await step(isCurrent);
      await new Promise((resolve) => setTimeout(resolve, rest - (performance.now() - began)));
    }
  }

  stop() {
    this.#run++;
  }
}
