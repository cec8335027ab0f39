// The text form of moves, as far as the page has to read and write it. Players never see it.

import { ascending } from "../lib/dice.js";

/** @import { Choice, GameState } from "../lib/state.js" */

// These name earlier moves, and would later hit others.
const ONLY_GOOD_AT_THE_TIME = ["undo", "correct", "insert", "remove", "give"];

const MOVES_OF_NO_TURN = [
  "rename",
  "advice",
  "join",
  "leave",
  "return",
  "sit-out",
  "order",
  "end",
  "last-round",
];

/**
 * The player for whom a move is made, or null if it is the whole table's business.
 * @param {string} move
 * @param {GameState} state
 */
export function playerOf(move, state) {
  return [...MOVES_OF_NO_TURN, ...ONLY_GOOD_AT_THE_TIME].includes(verbOf(move)) ? null : state.turn;
}

/** @param {string} move */
export function verbOf(move) {
  return move.split(" ")[0];
}

/**
 * The dice of "keep 44" or "roll 33345 final".
 * @param {string} move
 */
export function diceOf(move) {
  return [...(move.split(" ")[1] ?? "")].map(Number);
}

/** @param {number[]} values */
export function keepMove(values) {
  return `keep ${ascending(values).join("")}`.trim();
}

/**
 * @param {number[]} values
 * @param {string[]} words Which throw of the turn it is, if earlier ones were not entered.
 */
export function rollMove(values, words) {
  return ["roll", ascending(values).join(""), ...words].join(" ");
}

/**
 * Names a player by seat, which no name can be mistaken for.
 * @param {number} seat
 */
export function seatName(seat) {
  return `#${seat + 1}`;
}

/**
 * Whether a move from another position is worth sending in this one, as far as the page can tell.
 * @param {string} move
 * @param {GameState} state
 */
export function couldBeMade(move, { waits_for: wanted, choices, short_moves: shortMoves }) {
  const verb = verbOf(move);
  if (verb === "roll") return diceOf(move).length === wanted?.count;
  if (ONLY_GOOD_AT_THE_TIME.includes(verb)) return false;
  if ([...MOVES_OF_NO_TURN, "lay", "open"].includes(verb)) return true;
  const takesItsNumber = (/** @type {Choice} */ choice) => move.startsWith(`${choice.move} `);
  const isOffered = (/** @type {Choice} */ choice) => move === choice.move && !choice.values && !choice.range;
  return [...choices, ...shortMoves].some(isOffered) || shortMoves.some(takesItsNumber);
}
