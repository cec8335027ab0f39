import { Refused } from "./api.js";
import { useEffect, useState } from "./dom.js";
import { getOrRejoin, redrawCodesOnRenewal } from "./key.js";
import { leaveUntranslated } from "./live-text.js";
import { Stream } from "./stream.js";

/** @import { GameState } from "./state.js" */

const NOT_FOUND = 404;

/** One game's state, kept in step with the server. */
export class LiveGame {
  inTouch = true;
  deleted = false;
  /** @type {Set<(state: GameState) => unknown>} */
  #subscribers = new Set();
  #stream;

  /** @param {GameState} state */
  constructor(state) {
    this.state = state;
    this.subscribe(({ players }) => leaveUntranslated((players ?? []).map(({ name }) => name)));
    this.path = `api/games/${state.id}`;
    this.#stream = new Stream(`${this.path}/events`, () => this.#probe());
    this.on("state", (next) => this.accept(next));
    this.on("deleted", () => this.#markDeleted());
    redrawCodesOnRenewal(this.#stream);
    addEventListener("pipsight:mode", () => this.notify());
  }

  /**
   * Calls `subscriber` now, and whenever the state or anything else about this object changes.
   * @param {(state: GameState) => unknown} subscriber
   * @returns {() => void} Ends the subscription.
   */
  subscribe(subscriber) {
    this.#subscribers.add(subscriber);
    subscriber(this.state);
    return () => void this.#subscribers.delete(subscriber);
  }

  /**
   * Calls `listener` once for each new version that this page sees.
   * @param {(state: GameState, before: GameState) => unknown} listener
   */
  onNewVersion(listener) {
    let before = this.state;
    this.subscribe((state) => {
      const previous = before;
      before = state;
      if (state.version > previous.version) listener(state, previous);
    });
  }

  /**
   * Listens to a named event of the game's stream.
   * @param {string} name
   * @param {(data: any) => unknown} listener
   */
  on(name, listener) {
    this.#stream.on(name, listener);
  }

  /**
   * Takes a state that the server sent, unless this page already has a later one.
   * @param {GameState} next
   */
  accept(next) {
    if (next.version < this.state.version) reloadIfRestored(this.path, this.state.version);
    const changed = supersedes(next, this.state);
    if (changed) this.state = next;
    if (changed || !this.inTouch || this.deleted) {
      this.inTouch = true;
      this.deleted = false;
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

  /** Stops following the game. */
  end() {
    this.#stream.end();
    this.#subscribers.clear();
  }

  // A failed stream gives no reason. A plain request does, and keeps the page current while streams are refused.
  async #probe() {
    try {
      this.accept(await getOrRejoin(this.path));
    } catch (error) {
      if (error instanceof Refused && error.status === NOT_FOUND) this.#markDeleted();
      else this.loseTouch();
    }
  }

  // The stream goes on trying, since the game may come back from the bin.
  #markDeleted() {
    if (this.deleted) return;
    this.deleted = true;
    this.notify();
  }
}

/**
 * A state may be overtaken on its way. If a new request also gets an earlier version, a backup was restored
 * or an import was taken back.
 * @param {string} path
 * @param {number} seen
 */
export async function reloadIfRestored(path, seen) {
  const stored = await getOrRejoin(path).catch(() => null);
  if (stored && stored.version < seen) location.reload();
}

/**
 * A hook that gives the game's state, and draws its component again whenever the game changes.
 * @param {LiveGame} game
 */
export function useLiveState(game) {
  const [, setChanges] = useState(0);
  useEffect(() => game.subscribe(() => setChanges((count) => count + 1)), [game]);
  return game.state;
}

/**
 * @param {GameState} next
 * @param {GameState} current
 */
function supersedes(next, current) {
  if (next.version !== current.version) return next.version > current.version;
  const older = (next.advice_pending && !current.advice_pending) || (current.rematch && !next.rematch);
  return !older && JSON.stringify(next) !== JSON.stringify(current);
}
