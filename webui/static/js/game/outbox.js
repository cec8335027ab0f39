import { OutOfTouch, post, Refused, randomId } from "../lib/api.js";
import { language, tr } from "../lib/language.js";
import { recall, remember } from "../lib/storage.js";
import { messageOf, toast, toastOverSheet } from "../lib/toast.js";
import { moveInWords } from "./move-label.js";
import { playerOf } from "./move-text.js";

/** @import { GameState } from "../lib/state.js" */

/**
 * @typedef {object} Unsent
 * @property {string} id Makes sending it again harmless.
 * @property {string} move
 * @property {number} version The version that it was made against.
 * @property {number} moveCount How many moves the game had then.
 * @property {string | null} player Whose turn it was, if it is a move of that turn.
 * @property {number} [points] What its button said it was worth.
 * @property {boolean} [tried] Whether it went out over a live network, and so may have arrived.
 */

/** @typedef {Pick<import("../lib/live.js").LiveGame, "state" | "path" | "accept" | "notify">} Game */
/**
 * @typedef {object} Rejected
 * @property {Unsent[]} moves
 * @property {boolean} [stale] Whether another move came first.
 * @property {string} [reason] Otherwise the server's own words, which are shown only in their `language`.
 * @property {string} [language]
 */
/** @typedef {{state?: GameState, refusal?: string, stale?: boolean, unsent?: boolean}} Outcome */

// Sending again is harmless, so a move gives up on a fading signal sooner than other requests do.
const ANSWER_MS = 5000;
const RETRY_MS = 1500;
const SLOW_MS = 1000;
const STALE = 409;
const TRY_AGAIN = [401, 429, 502, 503, 504];

/**
 * Moves on their way to the server, sent in order until they are answered. They are held in storage alone, so they
 * outlast the page, and two tabs agree on them.
 */
export class Outbox {
  /** Whether the first move has been tried and got no answer. */
  stuck = false;
  /** Whether the answer to the first move is late enough for a person to wonder. */
  slow = false;
  /** @type {number | null} The version that the last refused move was made against. */
  refusedAt = null;
  #game;
  /** @type {Map<string, {resolve: (outcome: Outcome) => void, quiet: boolean}>} */
  #waiting = new Map();
  #sending = false;
  #timer = 0;

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
    addEventListener("online", () => this.#flush());
    this.#flush();
  }

  /** @returns {Unsent[]} */
  get moves() {
    return recall(`outbox.${this.#game.state.id}`) ?? [];
  }

  /** @returns {Rejected[]} Moves that the game did not take. They stay until someone dismisses them or sends them again. */
  get rejected() {
    return recall(`rejected.${this.#game.state.id}`) ?? [];
  }

  /** The version that the game will have once these moves are in, unless someone else moves first. */
  get nextVersion() {
    const last = this.moves.at(-1);
    return last ? last.version + 1 : this.#game.state.version;
  }

  /**
   * @param {string} move
   * @param {{version?: number, quiet?: boolean}} [options] With `quiet`, the caller tells of a prompt refusal.
   * @returns {Promise<Outcome>}
   */
  add(move, { version = this.nextVersion, quiet = false } = {}) {
    const { state } = this.#game;
    const id = randomId();
    const points = state.choices.find((choice) => choice.move === move)?.points;
    const made = { moveCount: state.move_count, player: playerOf(move, state), points };
    this.#keep([...this.moves, { id, move, version, ...made }]);
    const outcome = new Promise((resolve) => this.#waiting.set(id, { resolve, quiet }));
    if (this.stuck) this.#reportUnsent();
    else this.#game.notify();
    this.#flush();
    return outcome;
  }

  /** Takes back the last move, unless it may have arrived. */
  withdrawLast() {
    const last = this.moves.at(-1);
    if (!this.stuck || !last || last.tried) return false;
    this.#keep(this.moves.slice(0, -1));
    if (!this.moves.length) this.stuck = this.slow = false;
    this.#game.notify();
    return true;
  }

  /** @param {Rejected} rejected */
  dismiss(rejected) {
    this.#keepRejected(this.rejected.filter(({ moves }) => moves[0].id !== rejected.moves[0].id));
    this.#game.notify();
  }

  /** @param {Rejected} rejected */
  sendAgain(rejected) {
    this.dismiss(rejected);
    for (const { move } of rejected.moves) {
      const { state } = this.#game;
      const again = { id: randomId(), version: this.nextVersion, moveCount: state.move_count };
      this.#keep([...this.moves, { ...again, move, player: playerOf(move, state) }]);
    }
    this.#flush();
  }

  async #flush() {
    if (this.#sending || !(this.moves.length || this.stuck)) return;
    clearTimeout(this.#timer);
    this.#sending = true;
    const slowTimer = setTimeout(() => this.#reportSlow(), SLOW_MS);
    try {
      while (this.moves.length) await this.#sendFirst();
      this.stuck = this.slow = false;
      this.#game.notify();
    } catch (error) {
      if (!isPassing(error)) throw error;
      if (!this.stuck && this.moves.length) this.#reportUnsent();
      this.#timer = setTimeout(() => this.#flush(), RETRY_MS);
    } finally {
      clearTimeout(slowTimer);
      this.#sending = false;
    }
  }

  async #sendFirst() {
    const [first, ...later] = this.moves;
    const { id, move, version } = first;
    if (navigator.onLine) this.#keep([{ ...first, tried: true }, ...later]);
    /** @type {GameState} */
    let state;
    try {
      state = await post(`${this.#game.path}/moves`, { id, move, version }, { timeout: ANSWER_MS });
    } catch (error) {
      if (isPassing(error)) throw error;
      if (this.moves[0]?.id === id) this.#refuseAll(error);
      return;
    }
    const rest = this.moves.filter((other) => other.id !== id);
    const made = (/** @type {string} */ move) => ({
      moveCount: state.move_count,
      player: playerOf(move, state),
    });
    // If another tab had the answer first, the moves that wait now were made on a later state than this.
    if (this.moves[0]?.id === id)
      this.#keep(
        rest.map((other, place) => ({ ...other, ...made(other.move), version: state.version + place })),
      );
    this.#game.accept(state);
    this.#settle(first, { state });
  }

  /**
   * The later moves were made on top of the refused one, so they cannot stand either.
   * @param {unknown} error
   */
  #refuseAll(error) {
    const lost = this.moves;
    /** @type {GameState | null} */
    const current = error instanceof Refused && error.status === STALE ? error.body : null;
    const missing = current ? lost.slice(alreadyMade(lost, current)) : lost;
    const why = current ? { stale: true } : { reason: messageOf(error), language };
    const refusal = missing.length ? reasonFor(why) : tr("Another phone has already entered that.");

    const maker = lost.length === 1 ? this.#waiting.get(lost[0].id) : undefined;
    const isToldByItsMaker = maker?.quiet;
    const isWorthKeeping = missing.length > 0 && (current || !maker);
    if (!isToldByItsMaker) {
      if (isWorthKeeping) {
        this.#keepRejected([...this.rejected, { moves: missing, ...why }]);
        const move = moveInWords(missing[0], this.#game.state);
        toastOverSheet(tr("Not entered: {move}. {reason}", { move, reason: refusal }));
      } else toast(refusal);
    }
    this.refusedAt = lost[0].version;
    this.#keep([]);
    if (current) this.#game.accept(current);
    for (const entry of lost) this.#settle(entry, { refusal, stale: Boolean(current) });
  }

  #reportSlow() {
    if (this.slow || this.stuck) return;
    this.slow = true;
    this.#game.notify();
  }

  #reportUnsent() {
    this.stuck = true;
    // By then the sheet that made the move may have closed, and left another on top.
    setTimeout(() =>
      toastOverSheet(tr("Out of range. That is kept on this phone, and sent when you are back.")),
    );
    for (const entry of this.moves) this.#settle(entry, { unsent: true });
    this.#game.notify();
  }

  /**
   * @param {Unsent} entry
   * @param {Outcome} outcome
   */
  #settle({ id }, outcome) {
    this.#waiting.get(id)?.resolve(outcome);
    this.#waiting.delete(id);
  }

  /** @param {Unsent[]} moves */
  #keep(moves) {
    remember(`outbox.${this.#game.state.id}`, moves.length ? moves : null);
  }

  /** @param {Rejected[]} rejected */
  #keepRejected(rejected) {
    remember(`rejected.${this.#game.state.id}`, rejected.length ? rejected : null);
  }
}

/** @param {Omit<Rejected, "moves">} rejected */
export function reasonFor({ stale, reason = "", language: saidIn = "en" }) {
  if (stale) return tr("Another move came first.");
  return saidIn === language ? reason : "";
}

/**
 * How many of the moves another phone made just the same, at the same point of the game.
 * @param {Unsent[]} moves
 * @param {GameState} state
 */
function alreadyMade(moves, state) {
  const firstOther = moves.findIndex(({ move }, place) => {
    // A mended throw, or the end of a turn before a throw that is given away, stands at the number that it names.
    const [, at = moves[0].moveCount + 1 + place, made = move] =
      move.match(/^(?:correct|give) (\d+);? (.+)/) ?? [];
    return state.moves.find(({ number }) => number === Number(at))?.move !== made;
  });
  return firstOther < 0 ? moves.length : firstOther;
}

/**
 * Whether the same request may succeed later.
 * @param {unknown} error
 */
export function isPassing(error) {
  return error instanceof OutOfTouch || (error instanceof Refused && TRY_AGAIN.includes(error.status));
}
