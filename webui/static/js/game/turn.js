// The turn panel: what was just thrown, the advice, and the choices too many for the dock.

import { dice, die } from "../lib/dice.js";
import { h, icon } from "../lib/dom.js";
import { adviceView } from "./advice.js";
import { choiceButton, tappedChoices } from "./choices.js";
import { mendDie } from "./mend-die.js";
import { diceOf, verbOf } from "./move-text.js";
import { placesOf } from "./throw-draft.js";

export function pictureMarks({ table, draft }) {
  return { kept: draft.keptPlaces, advised: advisedPlaces(table), mend: (value) => mendDie(table, value) };
}

export function turnView({ table, draft, input }, ownInput) {
  return [
    draft.keepable.length ? keepPicker(draft, advisedPlaces(table)) : lastMove(table.state, input.pictured),
    adviceView(table),
    ownInput ?? choicesInsteadOfAThrow(table),
  ];
}

function advisedPlaces(table) {
  const move = table.advice[0]?.move ?? "";
  return verbOf(move) === "keep" ? placesOf(diceOf(move), table.state.dice) : [];
}

function keepPicker(draft, advised) {
  const kept = draft.keptPlaces;
  function key(value, place) {
    const isKept = kept.includes(place);
    const isAdvised = advised.includes(place);
    return h(
      "button",
      {
        type: "button",
        class: "die-button",
        "aria-label": `Keep the ${value}${isAdvised ? " (advised)" : ""}`,
        "aria-pressed": isKept,
        "data-key": `keep place ${place}`,
        onclick: () => draft.toggleKept(place),
      },
      die(value, isKept && "kept"),
      (isKept || isAdvised) &&
        h("span", { class: ["die-flag", isKept && "chosen"] }, icon(isKept ? "check" : "star")),
    );
  }
  return h(
    "div",
    { class: "keep-picker", role: "group", "aria-label": "Dice to keep" },
    draft.keepable.map(key),
    h("span", { class: "keep-caption" }, kept.length ? `${kept.length} kept` : "Tap to keep"),
  );
}

function lastMove(state, pictured) {
  const thrown = state.last && verbOf(state.last.move) === "roll" ? state.last.dice : [];
  const shown = pictured ? [] : state.dice.length ? state.dice : thrown;
  if (!state.call)
    return (
      state.waits_for &&
      h("p", { class: "soft" }, "Throw, then take a photo of the dice or tap them in below.")
    );
  return h(
    "div",
    { class: "last-move" },
    shown.length > 0 && dice(shown),
    h("p", { class: "call" }, state.call),
  );
}

function choicesInsteadOfAThrow(table) {
  const choices = tappedChoices(table.state);
  if (!table.canMove || table.state.waits_for || !choices.length) return null;
  // The advice above is itself the button for the best of them.
  const others = choices.filter(({ move }) => move !== table.advice[0]?.move);
  if (!others.length) return null;
  const terse = others.every(({ kind }) => kind === "keep");
  const buttons = others.map((choice) => choiceButton(choice, (move) => table.move(move), { terse }));
  return [
    terse && h("p", { class: "tap-in" }, others.length < choices.length ? "Or keep" : "Tap what you keep"),
    h("div", { class: "row fill choices", role: "group", "aria-label": "Choices" }, buttons),
  ];
}
