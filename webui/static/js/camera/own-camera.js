import { frameOf, get, post, Refused, request } from "../lib/api.js";
import { thisTab } from "../lib/storage.js";
import { Device, LONG_SIDE, Loop } from "./device.js";

const FRAME_MS = 66;
const RETRY_MS = 1000;

/** Lends this device's camera to one game's watcher. It starts again in the next dice game that this tab opens. */
export class OwnCamera {
  device = new Device("camera");
  /** @type {string | null} */
  trouble = null;
  wanted = false;
  #loop = new Loop();
  /** @type {string | null} */
  #sender = null;
  #path;
  #onChange;

  /**
   * @param {string} path
   * @param {() => void} onChange
   */
  constructor(path, onChange) {
    this.#path = path;
    this.#onChange = onChange;
  }

  static get wasOn() {
    return Device.allowed && Boolean(thisTab.recall("camera-on"));
  }

  start() {
    this.trouble = null;
    this.#setWanted(true);
    this.#loop.start((isCurrent) => this.#step(isCurrent));
  }

  /** @param {string | null} trouble */
  stop(trouble = null) {
    if (this.#sender) request("DELETE", `${this.#path}/sender?sender=${this.#sender}`).catch(() => {});
    this.#loop.stop();
    this.device.close();
    [this.#sender, this.trouble] = [null, trouble];
    this.#setWanted(false);
  }

  /** @param {() => boolean} isCurrent */
  async #step(isCurrent) {
    try {
      if (!this.device.running) {
        await this.device.open();
        if (!isCurrent()) return 0;
        // A new token makes the watcher start afresh, so dice that lie in the new view are no throw.
        this.#sender = this.trouble = null;
        this.#onChange();
      }
      this.#sender ??= (await post(`${this.#path}/sender`)).sender;
      const ms = Math.round(performance.now());
      if (await this.device.ready())
        await post(
          `${this.#path}/frames?sender=${this.#sender}&ms=${ms}`,
          await frameOf(this.device.video, LONG_SIDE),
        );
      return FRAME_MS;
    } catch (error) {
      if (isCurrent()) await this.#recover(error);
      return RETRY_MS;
    }
  }

  /** @param {unknown} error */
  async #recover(error) {
    if (error instanceof DOMException) {
      const { text, lasting } = Device.trouble(error);
      if (lasting) return this.stop(text);
      this.trouble = text;
      this.#onChange();
    } else if (error instanceof Refused && error.status === 422 && this.#sender) {
      const status = await get(this.#path).catch(() => null);
      if (status?.source === "browser") this.stop("Another device's camera has taken over.");
      else if (status) this.#sender = null;
    } else if (error instanceof Refused) this.stop(error.message);
  }

  /** @param {boolean} wanted */
  #setWanted(wanted) {
    this.wanted = wanted;
    thisTab.remember("camera-on", wanted || null);
    this.#onChange();
  }
}
