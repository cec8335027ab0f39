import { get, post, Refused, request } from "../lib/api.js";
import { recall, remember, thisTab } from "../lib/storage.js";

const FRAME_MS = 66;
const RETRY_MS = 1000;
const LONG_SIDE = 1280;

const TROUBLES = {
  NotAllowedError:
    "The browser was not allowed to use the camera. Allow it in the address bar, then try again.",
  NotFoundError: "This device has no camera. Plug one in.",
  NotReadableError: "The camera is busy. Close any other program that is using it.",
};
const UNPLUGGED = "The camera has stopped. It will be picked up again when it is back.";

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Lends this device's camera to the server's watcher, one frame at a time so that it never falls behind. */
export class OwnCamera {
  static available = Boolean(navigator.mediaDevices?.getUserMedia);

  video = Object.assign(document.createElement("video"), { muted: true, playsInline: true });
  trouble = null;
  wanted = false;
  cameras = [];
  #canvas = document.createElement("canvas");
  #sender = null;
  #run = 0;
  #wakeLock = null;
  #onChange;

  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** Whether this tab had the camera on before a reload or a rematch. */
  static get wasOn() {
    return OwnCamera.available && thisTab.recall("camera-on", false);
  }

  get running() {
    return this.video.srcObject?.active ?? false;
  }

  async start() {
    const run = ++this.#run;
    this.#setWanted(true);
    while (run === this.#run) {
      const began = performance.now();
      const rest = await this.#step(run);
      await sleep(rest - (performance.now() - began));
    }
  }

  stop(trouble = null) {
    const sender = this.#sender;
    this.#run++;
    this.#sender = null;
    this.#close();
    this.trouble = trouble;
    this.#setWanted(false);
    if (sender) request("DELETE", `api/camera/sender?sender=${sender}`).catch(() => {});
  }

  useNextCamera() {
    const current = this.video.srcObject?.getVideoTracks()[0].getSettings().deviceId;
    remember("camera-device", this.cameras[(this.cameras.indexOf(current) + 1) % this.cameras.length]);
    this.#close();
  }

  /** Does whatever is due next. Resolves to the time until the next step. */
  async #step(run) {
    try {
      if (!this.running) await this.#open(run);
      if (run !== this.#run) return 0;
      this.#sender ??= (await post("api/camera/sender")).sender;
      const ms = Math.round(performance.now());
      const frame = await this.#grab();
      if (frame && this.#sender) await post(`api/camera/frames?sender=${this.#sender}&ms=${ms}`, frame);
      return FRAME_MS;
    } catch (error) {
      if (run === this.#run) await this.#recover(error);
      return RETRY_MS;
    }
  }

  async #recover(error) {
    if (error.name === "NotAllowedError") return this.stop(TROUBLES.NotAllowedError);
    if (error instanceof Refused && error.status === 422) {
      const status = await get("api/camera").catch(() => null);
      if (status?.source === "browser") this.stop("Another device's camera has taken over.");
      else if (status) this.#sender = null;
    } else if (error instanceof Refused) this.stop(error.message);
    else if (error instanceof DOMException) {
      this.trouble = TROUBLES[error.name] ?? UNPLUGGED;
      this.#onChange();
    }
  }

  async #open(run) {
    const deviceId = recall("camera-device") ?? undefined;
    const video = {
      width: LONG_SIDE,
      height: 720,
      deviceId,
      facingMode: deviceId ? undefined : "environment",
    };
    const stream = await navigator.mediaDevices.getUserMedia({ video });
    if (run !== this.#run) return stream.getTracks().forEach((track) => track.stop());
    this.video.srcObject = stream;
    await this.video.play();
    const devices = await navigator.mediaDevices.enumerateDevices();
    this.cameras = devices.filter(({ kind }) => kind === "videoinput").map((device) => device.deviceId);
    // A new token makes the watcher start afresh, so dice that lie in the new view are no throw.
    this.#sender = this.trouble = null;
    this.#onChange();
  }

  async #grab() {
    const { videoWidth, videoHeight } = this.video;
    if (!videoWidth) return null;
    if (this.video.paused) await this.video.play();
    this.#keepAwake();
    const scale = Math.min(1, LONG_SIDE / Math.max(videoWidth, videoHeight));
    const [width, height] = [videoWidth, videoHeight].map((side) => Math.round(side * scale));
    if (this.#canvas.width !== width || this.#canvas.height !== height)
      Object.assign(this.#canvas, { width, height });
    this.#canvas.getContext("2d").drawImage(this.video, 0, 0, width, height);
    // toBlob waits for the browser to be idle, which on a busy one loses whole seconds.
    const base64 = this.#canvas.toDataURL("image/jpeg", 0.85).split(",")[1];
    return new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], {
      type: "image/jpeg",
    });
  }

  #keepAwake() {
    if (this.#wakeLock || document.hidden || !navigator.wakeLock) return;
    this.#wakeLock = navigator.wakeLock.request("screen").catch(() => null);
    this.#wakeLock.then((lock) => lock?.addEventListener("release", () => (this.#wakeLock = null)));
  }

  #close() {
    this.video.srcObject?.getTracks().forEach((track) => track.stop());
    this.video.srcObject = null;
    this.#wakeLock?.then((lock) => lock?.release());
  }

  #setWanted(wanted) {
    this.wanted = wanted;
    thisTab.remember("camera-on", wanted || null);
    this.#onChange();
  }
}
