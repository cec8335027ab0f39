/** @import { Table } from "../../game/table.js" */
/** @import { Box, BoxGame } from "./description.js" */

/** @typedef {{points: number, best: boolean, label: string, play: () => unknown}} Offer */

/**
 * What the dice as they lie would score in a box, if it is open to them.
 * @param {Box} box
 * @param {BoxGame} state
 * @param {Table | null} table
 * @returns {Offer | null}
 */
export function offerFor(box, state, table) {
  const move = `score ${box.name}`;
  const points = state.choices.find((choice) => choice.move === move)?.points;
  if (!table?.canMove || points === undefined) return null;
  const best = table.advice[0]?.move === move;
  const label = `Score ${points} in ${box.label}${best ? " (best)" : ""}`;
  return { points, best, label, play: () => table.move(move) };
}
