// What to call a move that the server has not put into words. It is stored without any, so it suits every language.

import { dice } from "../lib/dice.js";
import { rich } from "../lib/dom.js";
import { listed, meaning, tr } from "../lib/language.js";
import { counted } from "../lib/units.js";
import { diceOf, verbOf } from "./move-text.js";

/** @import { View } from "../lib/dom.js" */
/** @import { BoxCard, GameState } from "../lib/state.js" */
/** @import { Unsent } from "./outbox.js" */

/** @type {Record<string, string>} */
const LABELS = {
  undo: tr("Undo"),
  correct: tr("A correction"),
  insert: tr("A correction"),
  remove: tr("A correction"),
  give: tr("It was the next player's throw"),
  rename: tr("A new name"),
  advice: tr("A change of advice"),
  join: tr("A new player"),
  leave: tr("A player leaves"),
  return: tr("A player comes back"),
  "sit-out": tr("A turn sat out"),
  order: tr("A new order of play"),
  end: tr("The end of the game"),
  "last-round": tr("The last round"),
  lay: tr("A tile"),
  open: tr("The opening tile"),
};

/**
 * @param {Unsent} entry
 * @param {GameState} state
 * @param {(values: number[]) => View} [drawn]
 * @returns {View[]}
 */
export function moveLabel(entry, state, drawn = dice) {
  const [verb, values] = [verbOf(entry.move), diceOf(entry.move)];
  if (verb === "roll") return rich("Threw {dice}", { dice: drawn(values) });
  if (verb === "keep")
    return values.length ? rich("Kept {dice}", { dice: drawn(values) }) : [tr("Kept no dice")];
  if (verb === "give" && entry.move.endsWith(" back")) return [tr("That was the same turn")];
  const offered = offeredAs(entry.move, state);
  const label = entry.version === state.version ? offered : (inAnyPosition(entry, state) ?? offered);
  return [label ?? LABELS[verb] ?? tr("A move")];
}

/**
 * @param {Unsent} entry
 * @param {GameState} state
 */
export const moveInWords = (entry, state) =>
  moveLabel(entry, state, (values) => listed(values.map(String))).join("");

/**
 * @param {string} move
 * @param {GameState} state
 */
function offeredAs(move, { choices, short_moves: shortMoves }) {
  const offered = [...choices, ...shortMoves].find((choice) => choice.move === move);
  const numbered = shortMoves.find((choice) => move.startsWith(`${choice.move} `));
  return offered?.label ?? (numbered && numbered.label + move.slice(numbered.move.length));
}

/**
 * A later position may not offer the move, or may offer it under another number, as with "Hold 12".
 * @param {Unsent} entry
 * @param {GameState<Partial<BoxCard>>} state
 */
function inAnyPosition({ move, points: total }, { card }) {
  const [verb, first, ...rest] = move.split(" ");
  if (verb === "points") return counted(Number(first), "points");
  if (verb === "hold") return total === undefined ? tr("Hold") : tr("Hold {total}", { total });
  if (verb === "stand") return total === undefined ? tr("A move") : tr("Stand on {total}", { total });
  if (verb === "hit") return tr(meaning("the number that was needed was thrown", "A hit"));
  if (verb === "place") return tr("A move");
  const box = verb === "score" ? card.boxes?.find(({ name }) => name === first) : undefined;
  return box && [box.label, ...rest].join(" ");
}
