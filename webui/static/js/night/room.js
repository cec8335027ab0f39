// A Bunco night as its pages know it. docs/json.md says what each key means.

import { post, Refused, randomId } from "../lib/api.js";
import { getOrRejoin, redrawCodesOnRenewal } from "../lib/key.js";
import { tr } from "../lib/language.js";
import { reloadIfRestored } from "../lib/live.js";
import { dealByPlace } from "../lib/pictures.js";
import { playUnprompted } from "../lib/sound.js";
import { Stream } from "../lib/stream.js";

/** @import { GameState, NightCard, Room as RoomJson, RoomTable } from "../lib/state.js" */

/**
 * @typedef {(number | null)[]} Chairs Four players, of whom the first and third are partners. Null is a ghost.
 * @typedef {Record<string, number>} Tally A count for each player who has one.
 * @typedef {GameState<NightCard>} Night
 * @typedef {RoomJson<NightCard>} RoomState
 */

const NOT_FOUND = 404;

/** The night and all its tables, kept in step with the server. */
export class Room {
  trouble = "";
  deleted = false;
  #draw;
  #stream;

  /**
   * @param {RoomState} night
   * @param {(room: Room) => unknown} draw Called now, and after every change.
   */
  constructor(night, draw) {
    this.night = night;
    this.path = `api/nights/${night.id}`;
    this.#draw = draw;
    this.#stream = new Stream(`${this.path}/events`, () => this.#probe());
    this.#stream.on("night", (/** @type {RoomState} */ next) => this.accept(next));
    this.#stream.on("deleted", () => this.#markDeleted());
    redrawCodesOnRenewal(this.#stream);
    dealByPlace(night.players);
    draw(this);
  }

  /** @param {RoomState} next */
  accept(next) {
    const { version, card } = this.night;
    if (next.version < version) return void reloadIfRestored(this.path, version);
    // A whole round can end between two events.
    if (!card.rung && (next.card.rung || next.card.round > card.round)) ring();
    this.night = next;
    dealByPlace(next.players);
    this.trouble = "";
    this.deleted = false;
    this.#draw(this);
  }

  /** @param {string} move One of the host's. */
  async move(move) {
    this.accept(await post(`${this.path}/moves`, { move, id: randomId() }));
  }

  /**
   * @param {RoomTable} table
   * @param {string} move
   */
  async moveAt({ id, version }, move) {
    await post(`api/games/${id}/moves`, { move, version, id: randomId() });
    await this.#probe();
  }

  /** Stops following the night. */
  end() {
    this.#stream.end();
    this.#draw = () => {};
  }

  async #probe() {
    try {
      this.accept(await getOrRejoin(this.path));
    } catch (error) {
      if (error instanceof Refused && error.status === NOT_FOUND) return this.#markDeleted();
      this.trouble = tr("No Wi-Fi just now, so these scores may be behind.");
      this.#draw(this);
    }
  }

  #markDeleted() {
    this.deleted = true;
    this.trouble = tr("This night has been deleted.");
    this.#draw(this);
  }
}

export function ring() {
  playUnprompted("bell");
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.([250, 80, 250, 80, 250]);
}

/**
 * @param {Night} night
 * @param {number} [round]
 */
export function sittings({ card }, round = card.round) {
  return card.rounds[round - 1] ?? [];
}

/**
 * Where a player sits in this round, and with whom.
 * @param {Night} night
 * @param {number} player
 */
export function seatOf(night, player) {
  const place = sittings(night).findIndex(({ chairs }) => chairs.includes(player));
  if (place < 0) return null;
  const { chairs } = sittings(night)[place];
  return { table: place + 1, partner: chairs[(chairs.indexOf(player) + 2) % chairs.length] };
}
