import { dice } from "../lib/dice.js";
import { h } from "../lib/dom.js";
import { paperSheet } from "./parts/paper-sheet.js";
import { cardHeading, figure, raceMeter, roster } from "./parts/roster.js";

export function card(state) {
  const { goal, banked, turns, thrown, turn_total: atRisk } = state.card;
  const alone = state.players.length === 1;
  function describe(seat) {
    const progress = raceMeter(banked[seat], seat === state.seat ? atRisk : 0, goal);
    const turnCount =
      alone &&
      h("span", { class: "soft small" }, `${turns[seat]} ${turns[seat] === 1 ? "turn" : "turns"} taken`);
    return { value: h("b", null, banked[seat]), under: [progress, turnCount] };
  }
  const run = thrown.length ? dice(thrown) : h("span", { "aria-hidden": true }, dice([0]));
  return h(
    "div",
    { class: "game-card" },
    cardHeading(`First to ${goal}`),
    !state.finished &&
      h(
        "div",
        { class: "pig-turn" },
        h("p", null, h("span", { class: "eyebrow" }, "This turn"), run),
        figure("At risk", atRisk),
      ),
    roster(state, describe),
    paperSheet(state),
  );
}
