import { tr } from "../../lib/language.js";

/** @import { GameClient } from "../../game/client.js" */
/** @import { Box } from "../../lib/state.js" */
/** @import { BoxGame } from "./description.js" */

/** @typedef {{points: number, best: boolean, label: string, play: () => unknown}} Offer */

/**
 * What the dice as they lie would score in a box, if it is open to them.
 * @param {Box} box
 * @param {BoxGame} state
 * @param {GameClient | null} client
 * @returns {Offer | null}
 */
export function offerFor(box, state, client) {
  const move = `score ${box.name}`;
  const points = state.choices.find((choice) => choice.move === move)?.points;
  if (!client?.canMove || points === undefined) return null;
  const best = client.advice[0]?.move === move;
  const values = { points, box: box.label };
  const label = best ? tr("Score {points} in {box} (best)", values) : tr("Score {points} in {box}", values);
  return { points, best, label, play: () => client.move(move) };
}
