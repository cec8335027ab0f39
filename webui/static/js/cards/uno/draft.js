import { tr } from "../../lib/language.js";
import { thisTab } from "../../lib/storage.js";
import { halfByCode } from "./tiles.js";

/** @import { GameClient } from "../../game/client.js" */
/** @import { GameState } from "../../lib/state.js" */

/**
 * @typedef {object} Taps
 * @property {string[]} codes The halves so far.
 * @property {string | null} colour Of a half whose face is yet to be tapped.
 * @property {number | null} seat Whose hand is being counted.
 * @property {boolean} blocked Nobody went out.
 * @property {boolean} early The hands are being counted while the referee still has tiles in play.
 * @property {string} refusal
 */

/** @type {Taps} */
export const NO_TAPS = { codes: [], colour: null, seat: null, blocked: false, early: false, refusal: "" };

/** What has been tapped on the tile pad but not yet sent. Where it is kept is up to its user. */
export class TileDraft {
  #card;
  #keep;

  /**
   * @param {GameState["card"]} card
   * @param {Taps} now
   * @param {(taps: Taps) => void} keep
   * @param {(move: string) => unknown} send
   */
  constructor(card, now, keep, send) {
    this.#card = card;
    this.#keep = keep;
    this.now = now;
    this.send = send;
  }

  get halves() {
    return this.now.codes.map((code) => halfByCode(this.#card, code));
  }

  get isEmpty() {
    return !this.now.codes.length && !this.now.colour;
  }

  /** @param {Partial<Taps>} changes */
  change(changes) {
    this.#keep({ ...this.now, refusal: "", ...changes });
  }

  /**
   * @param {{code: string}} half
   * @param {number | null} [seat] Whose hand it is from.
   */
  add(half, seat = null) {
    this.change({ codes: [...this.now.codes, half.code], colour: null, seat });
  }

  erase() {
    this.change(this.now.colour ? { colour: null } : { codes: this.now.codes.slice(0, -1) });
  }

  clear() {
    this.change(NO_TAPS);
  }
}

/**
 * The draft of the move that is due. It outlasts a reload, and moves that are beside the point.
 * @param {GameClient} client
 */
export function currentDraft(client) {
  /** @param {Taps} taps */
  function keep(taps) {
    thisTab.remember("uno-draft", { moment: momentOf(client.state, taps), taps });
    client.notify();
  }

  /** @param {string} move A refusal stays on the page, beside the taps that led to it. */
  async function send(move) {
    const sent = recalled(client.state);
    const { refusal } = await client.move(move, { quiet: true });
    keep(refusal ? { ...sent, ...recalled(client.state), refusal } : NO_TAPS);
  }

  return new TileDraft(client.state.card, recalled(client.state), keep, send);
}

/**
 * @param {GameState} state
 * @returns {Taps}
 */
function recalled(state) {
  const { moment, taps } = thisTab.recall("uno-draft") ?? {};
  if (!taps || moment !== momentOf(state, taps)) return NO_TAPS;
  const counted = taps.seat !== null && state.card.counted[taps.seat] !== null;
  if (!counted) return taps;
  const refusal = tr("{name}'s hand has been counted: {points}.", {
    name: state.players[taps.seat].name,
    points: state.card.counted[taps.seat],
  });
  return { ...NO_TAPS, refusal: taps.codes.length ? refusal : "" };
}

/**
 * What the taps depend on. A count depends only on its round, since other phones count other hands meanwhile.
 * @param {GameState} state
 * @param {Taps} taps
 */
function momentOf({ id, seat, card }, taps) {
  if (card.phase === "counting" || taps.early) return JSON.stringify([id, card.round]);
  const ends = card.ends.map((/** @type {{half: string}} */ end) => end.half);
  return JSON.stringify([id, card.round, card.phase, seat, card.drew, ends]);
}
