// What each game asks about a position, and how that becomes a question for api/advice.

import { meaning, tr } from "../lib/language.js";
import { pageData } from "../lib/page-data.js";
import { wholeNumber } from "../lib/typed.js";

/** @import { Box, GameKind } from "../lib/state.js" */

/**
 * @typedef {{key: string, label: string, start?: number}} NumberFact
 * @typedef {object} Form
 * @property {[number, number]} dice The fewest and the most that make a question.
 * @property {string} hint
 * @property {NumberFact[]} [numbers]
 * @property {string} [rule] The one house rule that is worth asking about.
 * @property {boolean} [lid]
 * @typedef {Form & GameKind & {boxes: Box[]}} Game
 * @typedef {object} Facts
 * @property {Record<string, number>} filled The points in each box that is crossed off.
 * @property {number} throwsLeft
 * @property {Record<string, string>} numbers As they were typed.
 * @property {number[]} lid
 * @property {Record<string, string>} rules
 */

/** @type {Record<string, Form>} */
const FORMS = {
  "big-roller": { dice: [5, 5], hint: tr("Or tap in your five dice."), rule: "joker" },
  yatzy: { dice: [5, 5], hint: tr("Or tap in your five dice.") },
  farkle: {
    dice: [1, 6],
    hint: tr("Or tap in your throw. With fewer than six dice, say below what you have kept."),
    rule: "scoring",
    numbers: [
      { key: "turn_total", label: tr("Kept this turn") },
      { key: "mine", label: tr("Your score") },
      { key: "theirs", label: tr("Best rival") },
    ],
  },
  pig: {
    dice: [0, 12],
    hint: tr("Or tap in this turn's throws."),
    numbers: [
      { key: "turn_total", label: tr(meaning("the turn's points before these throws", "Before these")) },
      { key: "mine", label: tr("Your score") },
      { key: "theirs", label: tr("Best rival") },
    ],
  },
  blackjack: {
    dice: [3, 6],
    hint: tr("Or tap in all your dice so far."),
    numbers: [
      { key: "beat", label: tr("Total to beat") },
      { key: "players_after", label: tr("Players after you"), start: 1 },
    ],
  },
  "super-six": {
    dice: [0, 2],
    hint: tr("Playing with two dice? Tap them in."),
    lid: true,
    numbers: [
      { key: "mine", label: tr("Your sticks"), start: 18 },
      { key: "theirs", label: tr(meaning("sticks", "Your rival's")), start: 18 },
    ],
  },
};

/** @type {Game[]} */
export const GAMES = pageData().map((/** @type {Game} */ game) => ({ ...game, ...FORMS[game.name] }));

/** @type {Facts} */
export const NO_FACTS = { filled: {}, throwsLeft: 2, numbers: {}, lid: [], rules: {} };

/**
 * The body for api/advice, or null while dice are missing or one too many.
 * @param {Game} game
 * @param {number[]} dice
 * @param {Facts} facts
 */
export function questionOf(game, dice, { filled, throwsLeft, numbers, lid, rules }) {
  const [least, most] = game.dice;
  if (dice.length < least || dice.length > most) return null;
  const question = { game: game.name, dice, rules, wait: false };
  if (game.boxes.length) {
    const usual = Object.fromEntries(game.rules.map((rule) => [rule.name, rule.default]));
    return { ...question, rules: { ...usual, ...rules }, filled, throws_left: throwsLeft };
  }
  // What is no number goes as it was typed, and the answer says what is wrong with it.
  const typed = (game.numbers ?? []).map(({ key, start }) => [
    key,
    numbers[key]?.trim() ? (wholeNumber(numbers[key]) ?? numbers[key]) : (start ?? 0),
  ]);
  const { mine, theirs, ...others } = Object.fromEntries(typed);
  if (game.name === "farkle" && dice.length < most && !others.turn_total) return null;
  return { ...question, ...others, lid, scores: mine === undefined ? [] : [mine, theirs] };
}
