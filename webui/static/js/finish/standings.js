/** @import { GameKind, GameState } from "../lib/state.js" */

/** @typedef {{name: string, total: number, place: number, won: boolean}} Standing */

/**
 * Those who played to the end, best first. Equal totals share a place.
 * @param {GameState} state
 * @param {GameKind} game
 * @returns {Standing[]}
 */
export function standings({ players, winners }, game) {
  const sign = game.lowest_wins ? -1 : 1;
  const present = players.filter((player) => !player.left).sort((a, b) => sign * (b.total - a.total));
  return present.map(({ name, total }) => ({
    name,
    total,
    place: 1 + present.filter((other) => sign * other.total > sign * total).length,
    won: winners.includes(name),
  }));
}
