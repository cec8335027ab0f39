// The controls at the foot of the screen, under the thumb.

import { sideButton } from "../lib/controls.js";
import { die, diePad } from "../lib/dice.js";
import { h, playerName } from "../lib/dom.js";
import { choiceButton, tappedChoices } from "./choices.js";

export function dockView({ table, draft, input }, hasOwnInput) {
  const throwing = draft.isOpen;
  // Whoever uses a camera needs the room for the picture and the choices more than for the pad.
  const padFolded = (input.live || (hasOwnInput && input.pictured)) && !draft.isStarted;
  const cameraButtons = throwing && [
    input.button(),
    padFolded && sideButton("dice", "Tap in", () => draft.start()),
  ];
  return [
    !hasOwnInput && quickMoves(table),
    throwing && !padFolded && tapIn(draft),
    h(
      "div",
      { class: "dock-row" },
      draft.tapped.length ? sideButton("erase", "Erase", () => draft.erase()) : undoButton(table),
      cameraButtons || whatIsAwaited(table),
    ),
  ];
}

// This holds the camera's place: a thumb that goes there by habit must not find Undo.
function whatIsAwaited({ state, canMove }) {
  return h(
    "p",
    { class: "dock-note grow", "aria-hidden": true },
    h("b", null, playerName(state.turn, { clipped: true })),
    h("span", null, canMove ? state.prompt : "The computer is playing…"),
  );
}

export function undoButton(table) {
  return sideButton("undo", "Undo", () => table.undo(), {
    disabled: !table.state.can_undo && !table.unsent.length,
  });
}

function quickMoves(table) {
  const { state } = table;
  if (!table.canMove) return null;
  const play = (move) => table.move(move);
  const best = table.advice[0]?.move;
  const choices = state.waits_for ? tappedChoices(state) : [];
  const buttons = [
    ...state.short_moves.map((choice) => choiceButton(choice, play)),
    ...choices.map((choice) => choiceButton(choice, play, { best: choice.move === best, look: "decisive" })),
  ];
  return (
    buttons.length > 0 &&
    h("div", { class: "row fill quick-moves", role: "group", "aria-label": "Moves" }, buttons)
  );
}

function tapIn(draft) {
  const { count, tapped } = draft;
  const places = Array.from({ length: count }, (_, place) => die(tapped[place] ?? 0));
  const caption = count === 1 ? "Tap in the die" : `Tap in ${count} dice`;
  return [
    h("p", { class: "tap-in" }, h("span", null, caption), count > 1 && h("span", { class: "dice" }, places)),
    diePad("Tap in a die", (face) => draft.tap(face)),
  ];
}
