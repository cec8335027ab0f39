import { dice } from "../../lib/dice.js";
import { html } from "../../lib/dom.js";
import { tr } from "../../lib/language.js";

/** @import { Box, BoxCard, GameState } from "../../lib/state.js" */

/** @typedef {GameState<BoxCard>} BoxGame */

/**
 * @param {BoxGame} state
 * @returns {number}
 */
export function gameCount(state) {
  return Number(state.rules.games ?? 1);
}

/**
 * @param {BoxGame} state
 * @param {number} seat
 */
export function columnOf({ card }, seat) {
  return card.games[card.game - 1][seat];
}

/** @param {BoxGame} state */
export function progress(state) {
  if (state.seat === null) return null;
  const filled = Object.values(columnOf(state, state.seat).boxes).filter((points) => points !== null);
  const values = { game: state.card.game, turn: filled.length + 1, turns: state.card.boxes.length };
  return gameCount(state) > 1
    ? tr("Game {game}, turn\u00a0{turn}\u00a0of\u00a0{turns}", values)
    : tr("Turn {turn} of {turns}", values);
}

/**
 * What a box is for, in dice, which only the family's page shows.
 * @param {Box} box
 */
export function patternOf({ pattern }) {
  return html`<span class=${["pattern no-print", pattern.length === 1 && "single"]} aria-hidden="true">${dice(pattern)}</span>`;
}
