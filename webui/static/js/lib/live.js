import { get, Refused } from "./api.js";
import { Stream } from "./stream.js";

const PROBE_STATUS = { UNAUTHORISED: 401, NOT_FOUND: 404 };

/** One game's state, kept in step with the server. */
export class LiveGame {
  state;
  inTouch = true;
  deleted = false;
  #subscribers = [];
  #stream;

  constructor(state) {
    this.state = state;
    this.path = `api/games/${state.id}`;
    this.#stream = new Stream(`${this.path}/events`, () => this.#probe());
    this.on("state", (next) => this.accept(next));
    this.on("deleted", () => this.#markDeleted());
  }

  /** Calls `subscriber(state)` now, and whenever the state or anything else about this object changes. */
  subscribe(subscriber) {
    this.#subscribers.push(subscriber);
    subscriber(this.state);
  }

  /** Calls `listener(state, before)` once for each new version that this page sees. */
  onNewVersion(listener) {
    let before = this.state;
    this.subscribe((state) => {
      const previous = before;
      before = state;
      if (state.version > previous.version) listener(state, previous);
    });
  }

  /** Listens to a named event of the game's stream. */
  on(name, listener) {
    this.#stream.on(name, listener);
  }

  /** Takes a state that the server sent, unless this page already has a later one. */
  accept(next) {
    const changed = supersedes(next, this.state);
    if (changed) this.state = next;
    if (changed || !this.inTouch) {
      this.inTouch = true;
      this.notify();
    }
  }

  loseTouch() {
    if (!this.inTouch) return;
    this.inTouch = false;
    this.notify();
  }

  notify() {
    for (const subscriber of this.#subscribers) subscriber(this.state);
  }

  // A failed stream gives no reason. A plain request does, and keeps the page current while streams are refused.
  async #probe() {
    try {
      this.accept(await get(this.path));
    } catch (error) {
      const status = error instanceof Refused ? error.status : null;
      if (status === PROBE_STATUS.UNAUTHORISED) location.reload();
      else if (status === PROBE_STATUS.NOT_FOUND) this.#markDeleted();
      else this.loseTouch();
    }
  }

  #markDeleted() {
    this.deleted = true;
    this.#stream.end();
    this.notify();
  }
}

function supersedes(next, current) {
  if (next.version !== current.version) return next.version > current.version;
  const older = (next.advice_pending && !current.advice_pending) || (current.rematch && !next.rematch);
  return !older && JSON.stringify(next) !== JSON.stringify(current);
}
