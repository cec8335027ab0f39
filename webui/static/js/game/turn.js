// The turn panel: the dice as they lie, the advice, and the choices too many for the dock.

import { button, iconButton, segments } from "../lib/controls.js";
import { die } from "../lib/dice.js";
import { html, icon, playerName, rich } from "../lib/dom.js";
import { plural, tr } from "../lib/language.js";
import { isLastThrowOnly } from "../lib/last-throw.js";
import { askAndCorrect, correctAtOnce, openCorrection } from "../sheets/correction.js";
import { lastThrow, mendDie } from "../sheets/mend-die.js";
import { adviceView } from "./advice.js";
import { assumedKeep } from "./assumed-keep.js";
import { choiceButton, dockedChoices, tappedChoices } from "./choices.js";
import { computerTurns } from "./computer-turns.js";
import { onceSeen } from "./double-tap.js";
import { diceOf, rollMove, verbOf } from "./move-text.js";
import { placesOf } from "./throw-draft.js";

/** @import { View } from "../lib/dom.js" */
/** @import { Page } from "./main.js" */
/** @import { GameClient } from "./client.js" */
/** @import { ThrowDraft } from "./throw-draft.js" */

/**
 * What a picture of the dice should mark, as places in the state's dice, and what a tap on one of them does.
 * @param {Page} page
 */
export function pictureMarks({ client, draft }) {
  const mend = (/** @type {number} */ value) => mendDie(client, value);
  return { kept: draft.keptPlaces, advised: advisedPlaces(client), mend };
}

/**
 * @param {Page} page
 * @param {View} ownInput The card's own controls, if it has any.
 */
export function turnView({ client, draft, input }, ownInput) {
  if (client.isWaitingForRange)
    return html`<p class="panel waiting">
      ${icon("offline")}<b>${tr("Your move is safe on this phone.")}</b> ${tr("Play goes on as soon as you are back in range.")}
    </p>`;
  const { state } = client;
  const byComputer =
    state.last && state.players[state.last.seat].computer && state.last.source === "computer";
  const recap = computerTurns(state);
  return [
    byComputer && recap,
    draft.keepable.length ? keepPicker(client, draft) : !byComputer && lastMove(client, input.pictured),
    assumedKeep(client),
    automaticBox(client),
    handover(client, input.keptOnTrust),
    draft.keepable.length > 0 && isLastThrowOnly(state) && whichThrow(client, draft),
    draft.keepable.length > 0 && !input.pictured && !input.live && keepCaption(draft),
    adviceView(client, ownInput === null ? dockedChoices(state) : []),
    ownInput ?? choicesInsteadOfAThrow(client),
    !byComputer && recap,
  ];
}

/**
 * No camera sees a forgotten hold, so the page says whose throw it took.
 * @param {GameClient} client
 * @param {boolean} keptOnTrust
 */
function handover(client, keptOnTrust) {
  const { last, may_go_to: next } = client.state;
  if (!last || !next || (next.with_kept && !keptOnTrust)) return null;
  const give = () =>
    next.question
      ? askAndCorrect(client, last, next.move, next.question)
      : correctAtOnce(client, last, next.move);
  const label =
    next.player === last.player
      ? tr("That was the same turn")
      : html`<span>${rich("{name} threw this, not {other}", { name: playerName(next.player), other: playerName(last.player) })}</span>`;
  return button(label, give, { look: "handover", "data-key": `give ${last.number}`, ref: onceSeen });
}

/**
 * The box that the last person's turn was given, at a table with no touch.
 * @param {GameClient} client
 */
function automaticBox(client) {
  const step = client.state.moves.findLast(({ kind, source }) => kind === "score" && source !== "computer");
  if (!step?.automatic) return null;
  const change = () => openCorrection(client, step);
  return html`<div class="notice row"><span class="grow">${step.call}</span>${button(tr("Change the box"), change)}</div>`;
}

/**
 * A family that shows only last throws may ask for advice after either of the others.
 * @param {GameClient} client
 * @param {ThrowDraft} draft
 */
function whichThrow(client, draft) {
  const [step, ...later] = client.state.moves.filter(
    ({ kind, turn_number: turn }) => kind === "roll" && turn === client.state.last?.turn_number,
  );
  if (!step || later.length || !client.state.waits_for?.may_be_final) return null;
  const isSecond = step.words.includes("second");
  const ways = [
    { value: false, label: tr("First throw") },
    { value: true, label: tr("Second throw") },
  ];
  const choose = (/** @type {boolean} */ second) =>
    correctAtOnce(client, step, `correct ${step.number} ${rollMove(step.dice, second ? ["second"] : [])}`);
  const again = draft.finalOnly
    ? button(tr("Advise on my second throw too"), () => draft.askForAdvice(), { look: "quiet link" })
    : html`<p class="keep-caption">${tr("Show your second throw.")}</p>`;
  return [segments(tr("Which throw is this?"), ways, isSecond, choose), !isSecond && again];
}

/** @param {GameClient} client */
function advisedPlaces(client) {
  const move = client.advice[0]?.move ?? "";
  return verbOf(move) === "keep" ? placesOf(diceOf(move), client.state.dice) : [];
}

/**
 * @param {GameClient} client
 * @param {ThrowDraft} draft
 */
function keepPicker(client, draft) {
  const kept = draft.keptPlaces;
  const advised = kept.length ? [] : advisedPlaces(client);
  const keys = draft.keepable.map((value, place) => {
    const isKept = kept.includes(place);
    const isAdvised = advised.includes(place);
    return html`<button
      type="button"
      class=${["die-button", isAdvised && "advised"]}
      aria-label=${isAdvised ? tr("Keep the {face} (advised)", { face: value }) : tr("Keep the {face}", { face: value })}
      aria-pressed=${isKept}
      data-key="keep place ${place}"
      onclick=${() => draft.toggleKept(place)}
    >
      ${die(value, isKept && "kept")} ${isKept && html`<span class="die-flag chosen">${icon("check")}</span>`}
    </button>`;
  });
  return html`<div class="keep-picker" role="group" aria-label=${tr("Dice to keep")}>
    <div class="thrown" key=${lastThrow(client.state)?.entry}>${keys}</div>
    ${iconButton("pencil", tr("A die is wrong"), () => mendDie(client, ...draft.keepable))}
  </div>`;
}

/** @param {ThrowDraft} draft */
function keepCaption({ keptPlaces: { length: kept }, count }) {
  const words = kept
    ? tr(plural("{n} kept, {count} to throw.", "{n} kept, {count} to throw.", kept), { count })
    : tr("Tap the dice that you keep.");
  return html`<p class="keep-caption">${words}</p>`;
}

/**
 * @param {GameClient} client
 * @param {boolean} pictured
 */
function lastMove(client, pictured) {
  const { state } = client;
  const thrown = state.last?.kind === "roll" ? state.last.dice : [];
  const shown = pictured ? [] : state.dice.length ? state.dice : thrown;
  const keys = shown.map(
    (value) =>
      html`<button type="button" class="die-button" aria-label=${tr("Change the {face}", { face: value })} onclick=${() => mendDie(client, value)}>
        ${die(value)}
      </button>`,
  );
  if (!state.call) return null;
  return html`<div class="last-move">
    ${keys.length > 0 && html`<div class="thrown" key=${lastThrow(state)?.entry}>${keys}</div>`}
    <p class="call">${state.call}</p>
  </div>`;
}

/** @param {GameClient} client */
function choicesInsteadOfAThrow(client) {
  const choices = tappedChoices(client.state);
  if (!client.canMove || client.state.waits_for) return null;
  // The advice above is itself the button for the best of them.
  const others = choices.filter(({ move }) => move !== client.advice[0]?.move);
  if (!others.length) return null;
  const terse = others.every(({ kind }) => kind === "keep");
  const buttons = others.map((choice) => choiceButton(choice, (move) => client.move(move), { terse }));
  return [
    terse &&
      html`<p class="tap-in">${others.length < choices.length ? tr("Or keep") : tr("Tap what you keep")}</p>`,
    html`<div class="row fill choices" role="group" aria-label=${tr("Choices")}>${buttons}</div>`,
  ];
}
