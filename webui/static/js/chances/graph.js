import { lineChart } from "../charts/line-chart.js";
import { seatMarks } from "../charts/seats.js";
import { h } from "../lib/dom.js";
import { percent } from "./percent.js";
import { tr } from "../lib/language.js";

const TICKS = [0, 0.25, 0.5, 0.75, 1];

export function chanceHeading(title, exact) {
  return h(
    "div",
    { class: "row spread" },
    h("h2", { class: "eyebrow" }, title),
    h("span", { class: "badge chance-kind" }, exact ? tr("Exact") : tr("Estimate")),
  );
}

/** Everyone's chance to win through a game. `points` is the answer of /games/ID/graph. */
export function winGraph(names, points) {
  const line = (mark) => ({ mark, values: points.map((point) => point.win_chance[mark.name] ?? null) });
  const chart = lineChart({
    title: tr("Chance to win, move by move"),
    steps: points.map((point) =>
      point.moves
        ? tr("Move {number}: {call}", { number: point.moves, call: point.call })
        : tr("Before the first throw."),
    ),
    lines: seatMarks(names).map(line),
    ticks: TICKS,
    format: percent,
  });
  return [
    chanceHeading(
      tr("How the chances went"),
      points.every((point) => point.exact),
    ),
    chart,
  ];
}
