// Buttons for the choices and short moves that a position lists.

import { button, textForm } from "../lib/controls.js";
import { dice } from "../lib/dice.js";
import { h, hidingWords, html, rich } from "../lib/dom.js";
import { meaning, tr } from "../lib/language.js";
import { openSheet } from "../lib/sheet.js";
import { wholeNumber } from "../lib/typed.js";
import { NumberPad } from "./number-pad.js";

/** @import { View } from "../lib/dom.js" */
/** @import { Choice, Position } from "../lib/state.js" */
/** @import { GameClient } from "./client.js" */

/** @typedef {(move: string) => unknown} Play */

const MOST_NUMBER_KEYS = 36;

/**
 * @param {Choice} choice
 * @param {boolean} [terse] Makes a keep only its dice, for a list whose heading says the rest.
 * @returns {View}
 */
export function choiceLabel({ kind, label, points, dice: values }, terse = false) {
  const worth = points !== undefined && ["keep", "score"].includes(kind);
  const keep = kind === "keep" && values?.length ? rich("Keep {dice}", { dice: dice(values) }) : null;
  return [
    keep && terse ? hidingWords(keep) : (keep ?? label),
    worth && html`<span class="badge">${points}</span>`,
  ];
}

/**
 * Tells screen readers what a star or a colour shows.
 * @param {View} label
 */
export const asBest = (label) => hidingWords(rich("Best: {move}", { move: [label] }));

/**
 * @param {Choice} choice
 * @param {Play} play Is given the whole move, after asking for its number if it takes one.
 * @param {{best?: boolean, look?: string, terse?: boolean}} [options]
 */
export function choiceButton(choice, play, { best = false, look, terse } = {}) {
  const numbered = Boolean(choice.values || choice.range);
  const label = choiceLabel(choice, terse);
  return button(
    [best ? asBest(label) : label, numbered && "…"],
    () => (numbered ? askNumber(choice, play) : play(choice.move)),
    {
      look: [look, best && "best"].filter(Boolean).join(" "),
      "data-key": choice.move + (numbered ? " …" : ""),
      "data-move": true,
    },
  );
}

/**
 * @param {Choice} choice
 * @param {Play} play
 */
export function askNumber(choice, play) {
  const sheet = openSheet(choice.label);

  /** @param {number} value */
  function enter(value) {
    sheet.close();
    play(`${choice.move} ${value}`);
  }

  if (choice.range && choice.range.min < 0)
    return sheet.show(h(NumberPad, { most: choice.range.max, enter }));
  const values = choice.range ? spelledOut(choice.range) : (choice.values ?? []);

  /** @param {string} text */
  function enterTyped(text) {
    const number = wholeNumber(text);
    if (number !== null && values.includes(number)) return enter(number);
    const range = { least: values[0], most: values.at(-1), step: choice.range?.step ?? 1 };
    throw new Error(
      range.step > 1
        ? tr("Type a number from {least} to {most}, in steps of {step}.", range)
        : tr("Type a number from {least} to {most}.", range),
    );
  }

  const keys = values.slice(0, MOST_NUMBER_KEYS).map((value) => button(String(value), () => enter(value)));
  sheet.show(
    html`<p class="tap-in">${tr("Tap the points.")}</p>
      <div class=${["number-keys", values[keys.length - 1] >= 1000 && "long"]}>${keys}</div>`,
    values.length > keys.length &&
      textForm(tr("Another number"), tr(meaning("button: put this number in", "Enter")), enterTyped, {
        inputmode: "numeric",
      }),
  );
}

/** @param {NonNullable<Choice["range"]>} range */
function spelledOut({ min, max, step }) {
  return Array.from({ length: (max - min) / step + 1 }, (_, index) => min + index * step);
}

/**
 * The choices that have a button. A keep before a throw is made by tapping the dice themselves.
 * @param {Position} position
 */
export function tappedChoices({ choices, waits_for: wanted }) {
  return choices.filter(({ kind }) => !(wanted && kind === "keep"));
}

/**
 * The choices that stand beside a throw, as Hold does.
 * @param {Position} position
 */
export const dockedChoices = (position) => (position.waits_for ? tappedChoices(position) : []);

/**
 * The move that one key makes: the best advised of the choices, or the only one.
 * @param {GameClient} client
 */
export function markedChoice({ state, advice }) {
  const moves = state.choices.map(({ move }) => move);
  return advice.find(({ move }) => moves.includes(move))?.move ?? (moves.length === 1 ? moves[0] : null);
}
