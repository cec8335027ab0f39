import { get, post } from "../lib/api.js";
import { toast } from "../lib/toast.js";

const PATH = "api/camera";

/** The server's watcher, as this page knows it. */
export class Remote {
  status = { source: null, dice: [], question: null };
  #table;
  #onChange;

  constructor(table, onChange) {
    this.#table = table;
    this.#onChange = onChange;
    table.on("camera", (status) => this.#accept(status));
    // A server that was restarted has no camera event to send.
    let wasInTouch = false;
    table.subscribe(() => {
      if (table.inTouch && !wasInTouch) this.refresh();
      wasInTouch = table.inTouch;
    });
  }

  get followsThisGame() {
    return this.status.game === this.#table.state.id;
  }

  /** The question that a throw of this game is held for, if any. */
  get question() {
    return this.followsThisGame ? this.status.question : null;
  }

  refresh() {
    return get(PATH).then(
      (status) => this.#accept(status),
      () => {},
    );
  }

  followThisGame() {
    return this.#send("", { game: this.#table.state.id });
  }

  togglePause() {
    return this.#send("", { paused: !this.status.paused });
  }

  setArea(area) {
    return this.#send("", { area });
  }

  answer(answer) {
    return this.#send("/answer", { question: this.status.question.id, ...answer });
  }

  takeBack() {
    return this.#send("/take-back", { version: this.status.take_back });
  }

  async #send(route, body) {
    try {
      await post(PATH + route, body);
    } catch (error) {
      toast(error.message);
    }
    await this.refresh();
  }

  #accept(status) {
    const before = this.status;
    this.status = status;
    this.#onChange(before);
  }
}
