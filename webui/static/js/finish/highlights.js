// What people will talk about afterwards, from the game's moves and its chances.

import { percent } from "../chances/percent.js";
import { get } from "../lib/api.js";
import { rich } from "../lib/dom.js";
import { filled, plural, wording } from "../lib/language.js";
import { isFamily } from "../lib/mode.js";

/** @import { View } from "../lib/dom.js" */
/** @import { Template } from "../lib/language.js" */
/** @import { GameState, Moment, Step } from "../lib/state.js" */

/** @typedef {{icon: string, player: string, deed: (name: View) => View[]}} Highlight `deed` is the whole sentence. */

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
  /** @type {(n: number) => Template} */
  const fiveAlike = (n) =>
    state.game === "yatzy"
      ? plural("{name} threw a Yatzy.", "{name} threw {n} Yatzys.", n)
      : plural("{name} threw a Big Roll.", "{name} threw {n} Big Rolls.", n);
  /** @type {[Moment, string, (n: number) => Template][]} */
  const kinds = [
    ["big-roll", "star", fiveAlike],
    ["bunco", "star", (n) => plural("{name} threw a Bunco.", "{name} threw {n} Buncos.", n)],
    [
      "hot-dice",
      "dice",
      (n) => plural("{name} scored with all six dice.", "{name} scored with all six dice {n} times.", n),
    ],
    ["bonus", "plus", (n) => plural("{name} earned the bonus.", "{name} earned {n} bonuses.", n)],
  ];
  return kinds.flatMap(([moment, icon, told]) =>
    state.players.flatMap(({ name }, seat) => {
      const count = moves.filter((step) => step.seat === seat && step.moments.includes(moment)).length;
      return count ? [{ icon, player: name, deed: about(told(count)) }] : [];
    }),
  );
}

/** @type {(template: Template) => Highlight["deed"]} */
const about = (template) => (name) => filled(wording(template), template, { name });

/**
 * @param {GameState} state
 * @param {{win_chance: Record<string, number>}[]} chances
 */
function comeback({ winners: [player], players }, chances) {
  const known = chances.map((point) => point.win_chance[player]).filter((chance) => chance > 0);
  const lowest = Math.min(...known);
  if (lowest > (LONG_ODDS * 2) / players.length) return [];
  const deed = (/** @type {View} */ name) =>
    isFamily()
      ? rich("{name} came from far behind.", { name })
      : rich("{name} came back from a chance of {chance}.", { name, chance: percent(lowest) });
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
  const deed = about(
    plural("{name} threw {n} time in one turn.", "{name} threw {n} times in one turn.", best.length),
  );
  return best.length >= LONG_RUN ? [{ icon: "dice", player: best.player, deed }] : [];
}
