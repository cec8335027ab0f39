import { isLastThrowOnly, keepToWay } from "../lib/last-throw.js";
import { recall, remember, thisTab } from "../lib/storage.js";
import { toast } from "../lib/toast.js";
import { keepMove, rollMove } from "./move-text.js";

/** @import { GameClient } from "./client.js" */

/**
 * @typedef {object} Draft
 * @property {string} game
 * @property {number} after The number of moves that it follows.
 * @property {boolean} started Whether the pad was asked for.
 * @property {{among: string, places: number[]} | null} picked
 * @property {number[]} tapped
 */

const OVERTAKEN_MS = 6000;

/** The throw being put together on this phone: the dice picked to keep, and those tapped in so far. */
export class ThrowDraft {
  /**
   * Whether another move came while dice were being tapped in. The rest of those taps are still to come,
   * and must not begin the next throw, so the pad takes none for a while.
   */
  isOvertaken = false;
  #client;
  #timer = 0;

  /** @param {GameClient} client */
  constructor(client) {
    this.#client = client;
    client.subscribe(() => this.#dropIfOutdated());
  }

  get #state() {
    return this.#client.state;
  }

  /**
   * A draft outlives a reload, and the answer to a move that it followed, but no other move.
   * @returns {Draft}
   */
  get #draft() {
    const game = this.#state.id;
    const after = this.#state.move_count + this.#client.movesAhead.length;
    const saved = thisTab.recall("draft");
    const stands = saved?.game === game && saved.after === after;
    return stands ? saved : { game, after, started: false, picked: null, tapped: [] };
  }

  /** @param {Partial<Draft>} changes */
  #change(changes) {
    thisTab.remember("draft", { ...this.#draft, ...changes });
    this.#client.notify();
  }

  #dropIfOutdated() {
    /** @type {Draft | null} */
    const saved = thisTab.recall("draft");
    if (!saved || saved.after === this.#draft.after) return;
    thisTab.remember("draft", null);
    if (saved.game === this.#state.id && saved.tapped.length && !this.#client.outbox.moves.length)
      this.#holdThePad();
  }

  #holdThePad() {
    this.isOvertaken = true;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.carryOn(), OVERTAKEN_MS);
  }

  /** Opens the pad again after it was overtaken. */
  carryOn() {
    clearTimeout(this.#timer);
    this.isOvertaken = false;
    this.#client.notify();
  }

  /** The dice from which the mover may keep some before throwing again. */
  get keepable() {
    const { waits_for: wanted, choices, dice } = this.#state;
    return wanted && this.#client.canMove && choices.some(({ kind }) => kind === "keep") ? dice : [];
  }

  get #picked() {
    const { picked } = this.#draft;
    return picked?.among === this.keepable.join("") ? picked.places : null;
  }

  /** Places in `keepable`. */
  get keptPlaces() {
    return this.#picked ?? placesOf(this.#client.kept, this.keepable);
  }

  get tapped() {
    return this.#draft.tapped;
  }

  get isStarted() {
    return this.#draft.started || this.tapped.length > 0;
  }

  /** How many dice there are to tap in. */
  get count() {
    const keepable = this.keepable.length;
    return keepable ? keepable - this.keptPlaces.length : (this.#state.waits_for?.count ?? 0);
  }

  get isOpen() {
    return this.#client.canMove && this.count > 0;
  }

  /** Whether the next throw ends the turn, since this family shows only those. */
  get finalOnly() {
    const forAdvice = recall("for-advice") === this.#nextThrow;
    // While a box is due, a throw is the next player's.
    return (this.#state.waits_for?.may_be_final ?? true) && isLastThrowOnly(this.#state) && !forAdvice;
  }

  /** A name for it, which a keep does not change. */
  get #nextThrow() {
    const { id, moves } = this.#state;
    return `${id} ${moves.findLast(({ kind }) => kind !== "keep")?.entry}`;
  }

  /** The next throw is shown only to learn what to keep, and the turn goes on. */
  askForAdvice() {
    keepToWay(this.#state, true);
    remember("for-advice", this.#nextThrow);
    this.#client.notify();
  }

  start() {
    this.#change({ started: true });
  }

  /** @param {number} place */
  toggleKept(place) {
    const kept = this.keptPlaces;
    const places = kept.includes(place) ? kept.filter((other) => other !== place) : [...kept, place];
    this.#change({ picked: { among: this.keepable.join(""), places }, tapped: [] });
  }

  /** @param {number} face */
  tap(face) {
    const { holdUp } = this.#client;
    const tapped = [...this.tapped, face];
    if (this.isOvertaken) this.#holdThePad();
    else if (holdUp) toast(holdUp);
    else if (this.isOpen && tapped.length < this.count) this.#change({ tapped });
    else if (this.isOpen) {
      this.#change({ tapped: [] });
      const roll = rollMove(tapped, this.finalOnly ? ["final"] : []);
      this.sendKeep();
      this.#client.move(roll);
    }
  }

  erase() {
    if (this.isOvertaken) this.carryOn();
    else this.#change({ tapped: this.tapped.slice(0, -1) });
  }

  /** Makes the picked dice a move, unless they are what is kept already. */
  sendKeep() {
    const move = this.#picked && keepMove(this.#picked.map((place) => this.keepable[place]));
    if (move && move !== keepMove(this.#client.kept)) this.#client.move(move);
  }
}

/**
 * Where `values` lie among `dice`, taking the first of equal dice.
 * @param {number[]} values
 * @param {number[]} dice
 */
export function placesOf(values, dice) {
  /** @type {number[]} */
  const places = [];
  for (const value of values)
    places.push(dice.findIndex((face, place) => face === value && !places.includes(place)));
  return places.filter((place) => place >= 0);
}
