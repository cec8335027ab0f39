import { forScreenReaders, h, icon, scroller } from "../../lib/dom.js";
import { tr } from "../../lib/language.js";
import { standingName } from "./roster.js";

/**
 * A row for each player and a column for each round. Names and totals stay put while the rounds scroll.
 * A round is {heading, cell(seat)}, and the total is {heading, values}.
 */
export function roundsTable(state, rounds, total) {
  const row = (seat) =>
    h(
      "tr",
      { class: seat === state.seat && "mover" },
      h("th", { scope: "row" }, standingName(state, seat)),
      rounds.map((round) => h("td", null, round.cell(seat))),
      h("td", null, total.values[seat]),
    );
  const headings = [tr("Round"), ...rounds.map((round) => round.heading), total.heading];
  const table = h(
    "table",
    { class: "scores rounds" },
    h(
      "thead",
      null,
      h(
        "tr",
        null,
        headings.map((heading) => h("th", { scope: "col" }, heading)),
      ),
    ),
    h("tbody", null, state.order.map(row)),
  );
  return h("div", { class: "latest-in-view" }, scroller(tr("Scores by round"), table));
}

export function wonRound(score) {
  return h("span", { class: "round-won" }, icon("star"), score, forScreenReaders(", ", tr("won")));
}

export function notPlayed() {
  return [h("span", { class: "soft", "aria-hidden": true }, "·"), forScreenReaders(tr("not played"))];
}
