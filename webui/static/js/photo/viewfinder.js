import { Device, LONG_SIDE, Loop } from "../camera/device.js";
import { frameOf, post, Refused, randomId } from "../lib/api.js";
import { pageData } from "../lib/page-data.js";
import { playSound } from "../lib/sound.js";
import { thisTab } from "../lib/storage.js";

/** @import { GameClient } from "../game/client.js" */
/** @import { ThrowDraft } from "../game/throw-draft.js" */
/** @import { PhotoFlow } from "./flow.js" */
/** @import { Sight } from "./shapes.js" */

const FRAME_MS = 125;
const RETRY_MS = 1000;
const READ_TIMEOUT_MS = 20_000;
const REST_AFTER_MS = 3 * 60_000;
const TICK_MS = 1200;

/** The camera, open in the page from turn to turn. It sends a frame whenever the last one has been answered. */
export class Viewfinder {
  device = new Device("viewfinder");
  on = false;
  resting = false;
  torch = false;
  /** Whether it has been too dark, so that the torch is worth offering. */
  dusk = false;
  /** @type {Sight | null} */
  sight = null;
  /** @type {string | null} */
  trouble = null;
  /** Called many times a second, so it redraws only the picture. */
  onFrame = () => {};
  #client;
  #draft;
  #photos;
  #loop = new Loop();
  #still = document.createElement("canvas");
  /** @type {string} The same after a reload, so that the dice already entered are still known. */
  #id = thisTab.recall("viewfinder-id") ?? randomId();
  #shutter = false;
  #dismissed = false;
  #busyAt = 0;
  #enteredAt = -Infinity;

  /**
   * @param {GameClient} client
   * @param {ThrowDraft} draft
   * @param {PhotoFlow} photos
   */
  constructor(client, draft, photos) {
    this.#client = client;
    this.#draft = draft;
    this.#photos = photos;
    thisTab.remember("viewfinder-id", this.#id);
    client.onNewVersion(() => this.#wake());
    // A locked screen or a call takes the camera away. It is opened anew when the page is back.
    document.addEventListener("visibilitychange", () =>
      document.hidden ? this.device.close() : this.#wake(),
    );
    const wasOnIn = Device.allowed && pageData().game.uses_dice && thisTab.recall("viewfinder-on");
    // Dice get pushed about between two games, so in a new one it waits to be woken.
    if (wasOnIn) queueMicrotask(() => this.start({ resting: wasOnIn !== client.state.id }));
  }

  /** Whether the picture is on the page. It is not once the game is over, though it stays chosen for the next. */
  get showing() {
    return this.on && !this.#client.state.finished && !this.#client.deleted;
  }

  get justEntered() {
    return performance.now() - this.#enteredAt < TICK_MS;
  }

  start({ resting = false } = {}) {
    this.trouble = null;
    this.#wake();
    this.resting = resting;
    if (!this.on) this.#loop.start((isCurrent) => this.#step(isCurrent));
    this.#setOn(true);
  }

  /** @param {string | null} trouble */
  stop(trouble = null) {
    this.#loop.stop();
    this.device.close();
    [this.sight, this.trouble] = [null, trouble];
    this.#setOn(false);
  }

  /** The next frame is read, whatever the doubts. */
  shutter() {
    this.#shutter = true;
    this.#wake();
    this.#draft.sendKeep();
  }

  /** The dice that were last asked about are no new throw. */
  dismiss() {
    this.#dismissed = true;
  }

  toggleTorch() {
    this.torch = !this.torch;
    this.device.setTorch(this.torch);
    this.onFrame();
  }

  #wake() {
    [this.#busyAt, this.resting] = [performance.now(), false];
  }

  /** @param {boolean} on */
  #setOn(on) {
    this.on = on;
    thisTab.remember("viewfinder-on", on ? this.#client.state.id : null);
    this.#client.notify();
  }

  /** @param {() => boolean} isCurrent */
  async #step(isCurrent) {
    try {
      if (performance.now() - this.#busyAt > REST_AFTER_MS && !this.resting) {
        this.resting = true;
        this.#client.notify();
      }
      if (this.resting || document.hidden || this.#client.state.finished || this.#client.deleted) {
        this.device.close();
        this.sight = null;
        return FRAME_MS;
      }
      if (!this.device.running) {
        await this.device.open();
        if (this.torch) this.device.setTorch(true);
      }
      const blocked =
        this.#photos.shot || this.#client.outbox.moves.length || document.querySelector("dialog[open]");
      if (blocked || !isCurrent() || !(await this.device.ready())) return FRAME_MS;
      return await this.#look(isCurrent);
    } catch (error) {
      if (isCurrent()) this.#recover(error);
      return RETRY_MS;
    } finally {
      this.onFrame();
    }
  }

  /** @param {() => boolean} isCurrent */
  async #look(isCurrent) {
    const { video } = this.device;
    const flags = { shutter: this.#shutter, dismissed: this.#dismissed, final: this.#draft.finalOnly };
    const query = new URLSearchParams({ device: this.#id, ms: String(Date.now() % 1e10) });
    for (const [name, set] of Object.entries(flags)) if (set) query.set(name, "1");
    this.#shutter = false;
    // A question is asked over the very frame that raised it.
    Object.assign(this.#still, { width: video.videoWidth, height: video.videoHeight });
    this.#still.getContext("2d")?.drawImage(video, 0, 0);
    const frame = await frameOf(this.#still, LONG_SIDE);
    /** @type {Sight} */
    const sight = await post(`${this.#client.path}/viewfinder?${query}`, frame, { timeout: READ_TIMEOUT_MS });
    this.#dismissed &&= !flags.dismissed;
    if (isCurrent()) [this.sight, this.trouble] = [sight, null];
    this.dusk ||= sight.hint === "more-light";
    if (sight.outcome?.entered) {
      this.#enteredAt = performance.now();
      playSound("tick");
      navigator.vibrate?.(40);
    }
    if (sight.outcome) this.#photos.adopt(sight.outcome, this.#still.toDataURL("image/jpeg", 0.9));
    else if (sight.missing > 0) this.#draft.sendKeep();
    return this.#shutter ? 0 : Math.max(FRAME_MS, 1000 * sight.pause);
  }

  /** @param {unknown} error */
  #recover(error) {
    this.sight = null;
    if (error instanceof DOMException) {
      const { text, lasting } = Device.trouble(error);
      if (lasting || error.name === "NotFoundError") this.stop(text);
      else this.trouble = text;
    } else if (error instanceof Refused && error.status < 500) this.stop(error.message);
    else this.trouble = /** @type {Error} */ (error).message;
  }
}
