import { get, post, request } from "../lib/api.js";
import { toast } from "../lib/toast.js";

/** @import { GameClient } from "../game/client.js" */
/** @import { CameraStatus } from "../photo/shapes.js" */

/** This game's webcam, as the page knows it. */
export class Remote {
  /** @type {CameraStatus} */
  status = { source: null, dice: [], question: null };
  #client;
  #onChange;

  /**
   * @param {GameClient} client
   * @param {(before: CameraStatus) => void} onChange
   */
  constructor(client, onChange) {
    this.path = `${client.path}/camera`;
    this.#client = client;
    this.#onChange = onChange;
    client.on("camera", (/** @type {CameraStatus} */ status) => this.#accept(status));
    // A server that was restarted has no camera event to send.
    let wasInTouch = false;
    client.subscribe(() => {
      if (client.inTouch && !wasInTouch) this.#refresh();
      wasInTouch = client.inTouch;
    });
  }

  get followsThisGame() {
    return this.status.game === this.#client.state.id;
  }

  followThisGame() {
    return this.send("", { game: this.#client.state.id });
  }

  togglePause() {
    return this.send("", { paused: !this.status.paused });
  }

  takeBack() {
    return this.send("/take-back", { version: this.status.take_back });
  }

  async forgetLender() {
    await request("DELETE", `${this.path}/sender`).catch((error) => toast(error.message));
    await this.#refresh();
  }

  /**
   * @param {string} route
   * @param {object} body
   */
  async send(route, body) {
    await post(this.path + route, body).catch((error) => toast(error.message));
    await this.#refresh();
  }

  #refresh() {
    const before = this.status;
    return get(this.path).then(
      // An event that came meanwhile may be the newer, and if it is not, another will follow.
      (status) => this.status === before && this.#accept(status),
      () => {},
    );
  }

  /** @param {CameraStatus} status */
  #accept(status) {
    const before = this.status;
    this.status = status;
    this.#onChange(before);
  }
}
