// The controls at the foot of the screen, under the thumb.

import { button, sideButton } from "../lib/controls.js";
import { die, diePad } from "../lib/dice.js";
import { h, html, playerName } from "../lib/dom.js";
import { meaning, plural, tr } from "../lib/language.js";
import { recall, remember } from "../lib/storage.js";
import { promptFor } from "./banner.js";
import { choiceButton, dockedChoices } from "./choices.js";
import { NumberPad } from "./number-pad.js";

/** @import { View } from "../lib/dom.js" */
/** @import { Page } from "./main.js" */
/** @import { GameClient } from "./client.js" */
/** @import { ThrowDraft } from "./throw-draft.js" */

/**
 * @param {Page} page
 * @param {boolean} hasOwnInput Whether the card draws the choices itself.
 */
export function dockView(page, hasOwnInput) {
  const { client, draft, input, card } = page;
  const padShows = draft.isOvertaken || (draft.isOpen && wantsThePad(page));
  function openPad() {
    remember("pad", true);
    draft.start();
  }
  const second = padShows || card.oneTap || !draft.isOpen;
  const throwing = (draft.isOpen || input.mayThrowEarly) && [
    html`<div class=${["dock-camera", second && "second"]}>${input.button()}</div>`,
    draft.isOpen &&
      !padShows &&
      sideButton("dice", tr(meaning("button: enter the dice by hand", "Tap in")), openPad),
  ];
  return [
    !hasOwnInput && quickMoves(client, Boolean(card.oneTap)),
    padShows && pad(client, draft),
    dockRow(page, throwing || whatIsAwaited(client)),
  ];
}

/**
 * Undo and the card keep their corners, whatever stands between them.
 * @param {Page} page
 * @param {View} middle
 */
export function dockRow({ client, draft, cardScreen }, middle) {
  const back = draft.tapped.length
    ? sideButton("erase", tr("Erase"), () => draft.erase())
    : sideButton("undo", tr("Undo"), () => client.undo(), { disabled: !client.canUndo, "data-move": true });
  const flip = cardScreen.isOpen
    ? sideButton(
        "dice",
        tr(meaning("button: back from the scorecard to the turn", "Play")),
        () => cardScreen.close(),
        { look: "side flip on", "data-key": "flip" },
      )
    : sideButton("card", tr(meaning("the scorecard", "Card")), () => cardScreen.open(), {
        look: "side flip",
        "data-key": "flip",
      });
  return html`<div class="dock-row" key="row">${back}${middle}${flip}</div>`;
}

/**
 * One way in leads at a time. Where the card's own controls need the room, it is the way that this phone used last.
 * @param {Page} page
 */
function wantsThePad({ draft, input, card }) {
  if (draft.isStarted) return true;
  if (input.live || card.oneTap) return false;
  if (!card.fillsScreen) return true;
  if (input.pictured) remember("pad", null);
  return Boolean(recall("pad"));
}

/**
 * This holds the camera's place: a thumb that goes there by habit must not find Undo.
 * @param {GameClient} client
 */
export function whatIsAwaited(client) {
  return html`<p class="dock-note grow" aria-hidden="true">
    <b>${playerName(client.state.thrower, { clipped: true })}</b><span>${promptFor(client)}</span>
  </p>`;
}

/**
 * @param {GameClient} client
 * @param {boolean} large
 */
function quickMoves(client, large) {
  const { state } = client;
  if (!client.canMove) return null;
  const play = (/** @type {string} */ move) => client.move(move);
  const [first] = state.short_moves;
  if (!state.waits_for && first?.range && first.range.min < 0) {
    const turn = `${state.id} ${state.move_count} ${state.seat}`;
    const enter = (/** @type {number} */ value) => play(`${first.move} ${value}`);
    return h(NumberPad, { key: turn, turn, most: first.range.max, enter });
  }
  const best = client.advice[0]?.move;
  const choices = dockedChoices(state);
  const buttons = [
    ...state.short_moves.map((choice) => choiceButton(choice, play)),
    ...choices.map((choice) => choiceButton(choice, play, { best: choice.move === best, look: "decisive" })),
  ];
  const look = ["row fill quick-moves", large && "large"];
  return (
    buttons.length > 0 && html`<div class=${look} role="group" aria-label=${tr("Moves")}>${buttons}</div>`
  );
}

/**
 * @param {GameClient} client
 * @param {ThrowDraft} draft
 */
function pad({ state }, draft) {
  const { count, tapped, isOvertaken } = draft;
  const places = Array.from({ length: count }, (_, place) => die(tapped[place] ?? 0));
  const news = state.last?.kind === "roll" ? tr("That throw is already in.") : tr("Another move came first.");
  const caption = isOvertaken
    ? html`<div class="notice warning overtaken" role="alert">
        <span class="grow"><b>${news}</b> ${tr("Your taps were not needed.")}</span>
        ${button(tr("OK"), () => draft.carryOn())}
      </div>`
    : html`<p class="tap-in">
        <span>${tr(plural("Tap in the die", "Tap in {n} dice", count))}</span>
        ${count > 1 && html`<span class="dice">${places}</span>`}
      </p>`;
  return html`<div class=${["pad", isOvertaken && "held"]} key="pad">
    ${caption} ${diePad(tr("Tap in a die"), (/** @type {number} */ face) => draft.tap(face))}
  </div>`;
}
