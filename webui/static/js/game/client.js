import { post } from "../lib/api.js";
import { tr } from "../lib/language.js";
import { LiveGame } from "../lib/live.js";
import { adviceFor } from "../lib/mode.js";
import { toast } from "../lib/toast.js";
import { DOUBLE_TAP_MS } from "./double-tap.js";
import { diceOf, verbOf } from "./move-text.js";
import { Outbox } from "./outbox.js";

/** @import { GameState } from "../lib/state.js" */
/** @import { Outcome } from "./outbox.js" */

const LEAVES_THE_POSITION = ["advice", "rename"];

/**
 * A game in which this page can move. The page knows no rules, so it cannot follow a move that has had no answer.
 * Out of range it therefore takes one move, or a keep and its throw, and then waits.
 */
export class GameClient extends LiveGame {
  /** @type {{move: string, at: number, outcome: Promise<Outcome>} | null} */
  #lastTap = null;
  /** @type {number | null} */
  #adviceAskedAt = null;
  /** @type {(() => Promise<boolean>) | null} A card sets this where an undo reaches beyond its game. */
  confirmUndo = null;

  /** @param {GameState} state */
  constructor(state) {
    super(state);
    this.outbox = new Outbox(this);
  }

  get mover() {
    const { seat, players } = this.state;
    return seat === null ? null : players[seat];
  }

  get canMove() {
    return Boolean(this.mover) && !this.mover?.computer && !this.deleted && !this.isWaitingForRange;
  }

  /** When this page last made a move, by `performance.now()`. */
  get lastMoveAt() {
    return this.#lastTap?.at ?? -Infinity;
  }

  /** Moves that wait for the network. */
  get unsent() {
    return this.outbox.stuck ? this.outbox.moves : [];
  }

  /** This page's moves that the state on show does not hold yet. */
  get movesAhead() {
    const { moves, stuck } = this.outbox;
    // The stream may bring a move's result before its answer does.
    const unseen = moves.filter(({ version }) => stuck || version >= this.state.version);
    return unseen.map(({ move }) => move).filter((move) => !LEAVES_THE_POSITION.includes(verbOf(move)));
  }

  /** The dice set aside for the next throw, by a keep that may still be on its way. */
  get kept() {
    const keep = this.movesAhead.at(-1);
    return keep && this.#knowsThePosition ? diceOf(keep) : (this.state.waits_for?.aside ?? []);
  }

  get #knowsThePosition() {
    return this.movesAhead.every((move) => verbOf(move) === "keep" && this.state.waits_for);
  }

  get isWaitingForRange() {
    return this.outbox.stuck && !this.#knowsThePosition;
  }

  /** Whether the mover's advice is there for the asking, and has not been asked for. */
  get adviceIsFolded() {
    const onRequest = this.mover !== null && adviceFor(this.mover, this.state.thrower) === "request";
    return onRequest && this.#adviceAskedAt !== this.state.version;
  }

  get showsAdvice() {
    return this.canMove && this.mover?.advice !== "off" && !this.adviceIsFolded && !this.unsent.length;
  }

  /** The ranked choices, or none if the mover is not to see them. */
  get advice() {
    return this.showsAdvice ? this.state.advice : [];
  }

  unfoldAdvice() {
    this.#adviceAskedAt = this.state.version;
    this.notify();
  }

  /** Why no move can be taken just now, if that is so. */
  get holdUp() {
    if (this.#knowsThePosition) return null;
    if (this.outbox.stuck) return tr("That has to wait until you are back in range.");
    return this.outbox.slow ? tr("Still sending the last move, so that tap was not counted.") : null;
  }

  /**
   * A move tapped again, at once or for want of an answer, counts once.
   * @param {string} move
   * @param {{quiet?: boolean, version?: number}} [options] With `quiet`, the caller tells of a prompt refusal.
   * @returns {Promise<Outcome>}
   */
  async move(move, options = {}) {
    const again = move === this.#lastTap?.move ? this.#lastTap : null;
    if (again && performance.now() - again.at < DOUBLE_TAP_MS) return again.outcome;
    // It may also be the next player's, so it is not dropped in silence.
    const isRepeat = again && this.movesAhead.length > 0 && !this.outbox.stuck;
    const refusal = isRepeat ? tr("Still sending that move, so that tap was not counted.") : this.holdUp;
    if (!refusal) return this.#send(move, options);
    if (!options.quiet) toast(refusal);
    return { refusal };
  }

  get canUndo() {
    const last = this.unsent.at(-1);
    return last ? last.move !== "undo" : this.state.can_undo;
  }

  async undo() {
    if (!this.canUndo) return;
    const { version } = this.state;
    if (this.confirmUndo && !this.unsent.length) {
      if (await this.confirmUndo()) this.move("undo", { version });
    } else if (!this.unsent.length) this.move("undo");
    else if (!this.outbox.withdrawLast()) this.#send("undo", {});
  }

  /**
   * What a move would do. Throws `Refused` if it is not legal.
   * @param {string} move
   */
  preview(move) {
    return post(`${this.path}/preview`, { move });
  }

  /**
   * @param {string} move
   * @param {{quiet?: boolean, version?: number}} options
   */
  #send(move, options) {
    const outcome = this.outbox.add(move, options);
    this.#lastTap = { move, at: performance.now(), outcome };
    return outcome;
  }
}
