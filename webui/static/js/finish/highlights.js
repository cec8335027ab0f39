// What people will talk about afterwards, from the game's moves and its chances.

import { percent } from "../chances/percent.js";
import { fiveAlike } from "../game/moments.js";
import { get } from "../lib/api.js";
import { isFamily } from "../lib/mode.js";

/** @import { GameState, Moment, Step } from "../lib/state.js" */

/** @typedef {{icon: string, player: string, deed: string}} Highlight */

const MOST = 4;
const LONG_RUN = 5;
const LONG_ODDS = 0.25;

/**
 * @param {GameState} state
 * @returns {Promise<Highlight[]>}
 */
export async function highlights(state) {
  const contested = state.players.length > 1 && state.winners.length === 1 && state.win_chance;
  const [{ moves }, chances] = await Promise.all([
    get(`api/games/${state.id}/moves`),
    contested ? get(`games/${state.id}/graph`).catch(() => []) : [],
  ]);
  const all = [...feats(state, moves), ...comeback(state, chances), ...longestRun(moves)];
  // In a crowd, everyone is mentioned once before anyone is twice.
  const firsts = all.filter((one) => one === all.find((other) => other.player === one.player));
  const shown = [...new Set([...firsts, ...all])].slice(0, MOST);
  return all.filter((one) => shown.includes(one));
}

/**
 * @param {GameState} state
 * @param {Step[]} moves
 */
function feats(state, moves) {
  /** @type {[Moment, string, string][]} */
  const kinds = [
    ["big-roll", "star", `threw a ${fiveAlike(state)}`],
    ["bunco", "star", "threw a Bunco"],
    ["hot-dice", "dice", "scored with all six dice"],
    ["bonus", "plus", "earned the bonus"],
  ];
  return kinds.flatMap(([moment, icon, deed]) =>
    state.players.flatMap(({ name }, seat) => {
      const count = moves.filter((step) => step.seat === seat && step.moments.includes(moment)).length;
      const times = count > 2 ? ` ${count} times` : count === 2 ? " twice" : "";
      return count ? [{ icon, player: name, deed: `${deed}${times}.` }] : [];
    }),
  );
}

/**
 * @param {GameState} state
 * @param {{win_chance: Record<string, number>}[]} chances
 */
function comeback({ winners: [player], players }, chances) {
  const known = chances.map((point) => point.win_chance[player]).filter((chance) => chance > 0);
  const lowest = Math.min(...known);
  if (lowest > (LONG_ODDS * 2) / players.length) return [];
  const deed = isFamily() ? "came from far behind." : `came back from a chance of ${percent(lowest)}.`;
  return [{ icon: "chart", player, deed }];
}

/** @param {Step[]} moves */
function longestRun(moves) {
  let best = { player: "", length: 0 };
  let run = { turn: 0, length: 0 };
  for (const step of moves.filter(({ kind }) => kind === "roll")) {
    run = { turn: step.turn_number, length: step.turn_number === run.turn ? run.length + 1 : 1 };
    if (run.length > best.length) best = { player: step.player, length: run.length };
  }
  const deed = `threw ${best.length} times in one turn.`;
  return best.length >= LONG_RUN ? [{ icon: "dice", player: best.player, deed }] : [];
}
