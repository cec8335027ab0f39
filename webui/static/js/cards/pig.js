import { dice } from "../lib/dice.js";
import { h } from "../lib/dom.js";
import { plural, tr } from "../lib/language.js";
import { paperSheet } from "./parts/paper-sheet.js";
import { cardHeading, figure, raceMeter, roster } from "./parts/roster.js";

export function card(state) {
  const { goal, banked, turns, thrown, turn_total: atRisk } = state.card;
  const alone = state.players.length === 1;
  function describe(seat) {
    const progress = raceMeter(banked[seat], seat === state.seat ? atRisk : 0, goal);
    const turnCount =
      alone &&
      h("span", { class: "soft small" }, tr(plural("{n} turn taken", "{n} turns taken", turns[seat])));
    return { value: h("b", null, banked[seat]), under: [progress, turnCount] };
  }
  const run = thrown.length ? dice(thrown) : h("span", { "aria-hidden": true }, dice([0]));
  return h(
    "div",
    { class: "game-card" },
    cardHeading(tr("First to {goal}", { goal })),
    !state.finished &&
      h(
        "div",
        { class: "pig-turn" },
        h("p", null, h("span", { class: "eyebrow" }, tr("This turn")), run),
        figure(tr("At risk"), atRisk),
      ),
    roster(state, describe),
    paperSheet(state),
  );
}
