import { dice } from "../lib/dice.js";
import { h } from "../lib/dom.js";
import { paperSheet } from "./parts/paper-sheet.js";
import { badge, cardHeading, figure, raceMeter, roster } from "./parts/roster.js";

const points = (number) => number.toLocaleString("en");

export function card(state) {
  const { goal, opening, banked, opened, closer, farkles, pays } = state.card;
  const note = (seat) => {
    if (seat === closer && !state.finished)
      return h("span", { class: "soft small" }, "Reached the goal first");
    return (
      !opened[seat] &&
      h(
        "span",
        { class: "soft small" },
        state.finished ? "Never opened" : `Needs ${points(opening)} in one turn to open`,
      )
    );
  };
  const describe = (seat) => ({
    value: h("b", null, points(banked[seat])),
    under: [
      opened[seat] && raceMeter(banked[seat], seat === state.seat ? state.card.turn_total : 0, goal),
      note(seat),
      farkles[seat] > 0 && !state.finished && h("span", { class: "soft small" }, `Farkles in a row: ${farkles[seat]}`),
    ],
  });
  return h(
    "div",
    { class: "game-card" },
    cardHeading(`Race to ${points(goal)}`, closer !== null && !state.finished && badge("Last turns")),
    !state.finished && tray(state.card),
    roster(state, describe),
    paperSheet(state, !state.finished && h("p", { class: "row small" }, Object.entries(pays).map(payment))),
  );
}

function payment([faces, score]) {
  return h("span", null, dice([...faces].map(Number)), " ", h("b", null, points(score)));
}

function tray({ kept, live, turn_total }) {
  return h(
    "div",
    { class: "farkle-tray" },
    h(
      "p",
      null,
      h("span", { class: "eyebrow" }, `${kept.length} kept, ${live} live`),
      h(
        "span",
        { class: "farkle-dice" },
        dice(kept, "kept"),
        h("span", { "aria-hidden": true }, dice(Array(live).fill(0))),
      ),
    ),
    figure("At risk", points(turn_total)),
  );
}
