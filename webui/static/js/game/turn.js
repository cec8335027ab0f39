// The turn panel: the dice as they lie, the advice, and the choices too many for the dock.

import { iconButton } from "../lib/controls.js";
import { die } from "../lib/dice.js";
import { html, icon } from "../lib/dom.js";
import { lastThrow, mendDie } from "../sheets/mend-die.js";
import { adviceView } from "./advice.js";
import { choiceButton, tappedChoices } from "./choices.js";
import { computerTurns } from "./computer-turns.js";
import { diceOf, verbOf } from "./move-text.js";
import { placesOf } from "./throw-draft.js";

/** @import { View } from "../lib/dom.js" */
/** @import { Page } from "./main.js" */
/** @import { Table } from "./table.js" */
/** @import { ThrowDraft } from "./throw-draft.js" */

/**
 * What a picture of the dice should mark, as places in the state's dice, and what a tap on one of them does.
 * @param {Page} page
 */
export function pictureMarks({ table, draft }) {
  const mend = (/** @type {number} */ value) => mendDie(table, value);
  return { kept: draft.keptPlaces, advised: advisedPlaces(table), mend };
}

/**
 * @param {Page} page
 * @param {View} ownInput The card's own controls, if it has any.
 */
export function turnView({ table, draft, input }, ownInput) {
  if (table.isWaitingForRange)
    return html`<p class="panel waiting">
      ${icon("offline")}<b>Your move is safe on this phone.</b> Play goes on as soon as you are back in range.
    </p>`;
  const { state } = table;
  const byComputer =
    state.last && state.players[state.last.seat].computer && state.last.source === "computer";
  const recap = computerTurns(state);
  return [
    byComputer && recap,
    draft.keepable.length ? keepPicker(table, draft) : !byComputer && lastMove(table, input.pictured),
    draft.keepable.length > 0 && !input.pictured && !input.live && keepCaption(draft),
    adviceView(table),
    ownInput ?? choicesInsteadOfAThrow(table),
    !byComputer && recap,
  ];
}

/** @param {Table} table */
function advisedPlaces(table) {
  const move = table.advice[0]?.move ?? "";
  return verbOf(move) === "keep" ? placesOf(diceOf(move), table.state.dice) : [];
}

/**
 * @param {Table} table
 * @param {ThrowDraft} draft
 */
function keepPicker(table, draft) {
  const kept = draft.keptPlaces;
  const advised = kept.length ? [] : advisedPlaces(table);
  const keys = draft.keepable.map((value, place) => {
    const isKept = kept.includes(place);
    const isAdvised = advised.includes(place);
    return html`<button
      type="button"
      class=${["die-button", isAdvised && "advised"]}
      aria-label="Keep the ${value}${isAdvised ? " (advised)" : ""}"
      aria-pressed=${isKept}
      data-key="keep place ${place}"
      onclick=${() => draft.toggleKept(place)}
    >
      ${die(value, isKept && "kept")} ${isKept && html`<span class="die-flag chosen">${icon("check")}</span>`}
    </button>`;
  });
  return html`<div class="keep-picker" role="group" aria-label="Dice to keep">
    <div class="thrown" key=${lastThrow(table.state)?.entry}>${keys}</div>
    ${iconButton("pencil", "A die is wrong", () => mendDie(table))}
  </div>`;
}

/** @param {ThrowDraft} draft */
function keepCaption({ keptPlaces: { length: kept }, count }) {
  const words = kept ? `${kept} kept, ${count} to throw.` : "Tap the dice that you keep.";
  return html`<p class="keep-caption">${words}</p>`;
}

/**
 * @param {Table} table
 * @param {boolean} pictured
 */
function lastMove(table, pictured) {
  const { state } = table;
  const thrown = state.last?.kind === "roll" ? state.last.dice : [];
  const shown = pictured ? [] : state.dice.length ? state.dice : thrown;
  const keys = shown.map(
    (value) =>
      html`<button type="button" class="die-button" aria-label="Change the ${value}" onclick=${() => mendDie(table, value)}>
        ${die(value)}
      </button>`,
  );
  if (!state.call) return null;
  return html`<div class="last-move">
    ${keys.length > 0 && html`<div class="thrown" key=${lastThrow(state)?.entry}>${keys}</div>`}
    <p class="call">${state.call}</p>
  </div>`;
}

/** @param {Table} table */
function choicesInsteadOfAThrow(table) {
  const choices = tappedChoices(table.state);
  if (!table.canMove || table.state.waits_for) return null;
  // The advice above is itself the button for the best of them.
  const others = choices.filter(({ move }) => move !== table.advice[0]?.move);
  if (!others.length) return null;
  const terse = others.every(({ kind }) => kind === "keep");
  const buttons = others.map((choice) => choiceButton(choice, (move) => table.move(move), { terse }));
  return [
    terse && html`<p class="tap-in">${others.length < choices.length ? "Or keep" : "Tap what you keep"}</p>`,
    html`<div class="row fill choices" role="group" aria-label="Choices">${buttons}</div>`,
  ];
}
