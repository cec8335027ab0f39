import { dice } from "../lib/dice.js";
import { h } from "../lib/dom.js";
import { number, plural, tr } from "../lib/language.js";
import { paperSheet } from "./parts/paper-sheet.js";
import { badge, cardHeading, figure, raceMeter, roster } from "./parts/roster.js";

export function card(state) {
  const { goal, opening, banked, opened, closer, farkles, pays } = state.card;
  const note = (seat) => {
    if (seat === closer && !state.finished)
      return h("span", { class: "soft small" }, tr("Reached the goal first"));
    return (
      !opened[seat] &&
      h(
        "span",
        { class: "soft small" },
        state.finished ? tr("Never opened") : tr("Needs {opening} in one turn to open", { opening }),
      )
    );
  };
  const describe = (seat) => ({
    value: h("b", null, number(banked[seat])),
    under: [
      opened[seat] && raceMeter(banked[seat], seat === state.seat ? state.card.turn_total : 0, goal),
      note(seat),
      farkles[seat] > 0 &&
        !state.finished &&
        h("span", { class: "soft small" }, tr("Farkles in a row: {count}", { count: farkles[seat] })),
    ],
  });
  return h(
    "div",
    { class: "game-card" },
    cardHeading(
      tr("Race to {goal}", { goal }),
      closer !== null && !state.finished && badge(tr("Last turns")),
    ),
    !state.finished && tray(state.card),
    roster(state, describe),
    paperSheet(state, !state.finished && h("p", { class: "row small" }, Object.entries(pays).map(payment))),
  );
}

function payment([faces, score]) {
  return h("span", null, dice([...faces].map(Number)), " ", h("b", null, number(score)));
}

function tray({ kept, live, turn_total }) {
  return h(
    "div",
    { class: "farkle-tray" },
    h(
      "p",
      null,
      h(
        "span",
        { class: "eyebrow" },
        tr(plural("{n} kept", "{n} kept", kept.length)),
        ", ",
        tr(plural("{n} live", "{n} live", live)),
      ),
      h(
        "span",
        { class: "farkle-dice" },
        dice(kept, "kept"),
        h("span", { "aria-hidden": true }, dice(Array(live).fill(0))),
      ),
    ),
    figure(tr("At risk"), number(turn_total)),
  );
}
