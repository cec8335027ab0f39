import { lineChart } from "../charts/line-chart.js";
import { ticksAround } from "../charts/scale.js";
import { get } from "../lib/api.js";
import { element, h, redraw } from "../lib/dom.js";
import { pageData } from "../lib/page-data.js";
import { localTime } from "./times.js";

const number = (value) => value.toLocaleString("en", { maximumFractionDigits: 1 });

const COSTS = {
  points: { words: "in points", factor: 1, format: number },
  turns: { words: "in turns", factor: 1, format: number },
  chance: {
    words: "as the chance to win that they gave away, all added up",
    factor: 100,
    format: (value) => `${number(value)}%`,
  },
};

function caption(result, link, label) {
  return [`${localTime(result.updated)}${result.won && !result.alone ? ", won" : ""}. `, h("a", { href: link }, label)];
}

function totalsChart(record) {
  const results = record.results.filter((result) => result.averaged);
  if (!results.length) return null;
  const values = results.map((result) => result.total);
  return [
    h(
      "h3",
      null,
      `${record.unit[0].toUpperCase()}${record.unit.slice(1)} in each game `,
      h("span", { class: "soft small" }, "A star is a win, and the dashes are the average."),
    ),
    lineChart({
      title: `${record.title} results, game by game`,
      steps: results.map((result) => caption(result, `games/${result.id}`, "See the card")),
      lines: [{ values }],
      ticks: ticksAround(new Set(values).size > 1 ? values : [0, ...values]),
      format: number,
      reference: record.average,
      starred: results.map((result) => result.won && !result.alone),
    }),
  ];
}

/** One chart for each unit, because games played for points and games played to win cannot share an axis. */
function mistakeCharts(record) {
  return Object.entries(COSTS).flatMap(([unit, { words, factor, format }]) => {
    const results = record.results.filter(
      (result) => result.averaged && result.mistakes !== null && result.mistakes_unit === unit,
    );
    if (!results.length) return [];
    const values = results.map((result) => result.mistakes * factor);
    return [
      h(
        "h3",
        null,
        "Cost of mistakes ",
        h("span", { class: "soft small" }, `Counted ${words}. Lower is better.`),
      ),
      lineChart({
        title: `${record.title}: cost of mistakes ${words}, game by game`,
        steps: results.map((result) => caption(result, `games/${result.id}/review`, "See the review")),
        lines: [{ values }],
        ticks: ticksAround([0, ...values], 0.1),
        format,
      }),
    ];
  });
}

const POLL_MS = 2000;
const charts = [...document.querySelectorAll("[data-record]")].map((section) =>
  section.appendChild(element("div", { class: "stack" })),
);

// The coach works through the games in the background, and its charts fill in as it does.
function show({ name, games, reviews_pending: pending }) {
  const records = games.flatMap((kind) => kind.by_goal.map((alike) => ({ ...kind, ...alike })));
  if (records.length !== charts.length) return location.reload();
  const progress = pending > 0 && h("p", { class: "soft small" }, `Games that the coach has yet to review: ${pending}.`);
  records.forEach((record, index) =>
    redraw(
      charts[index],
      totalsChart(record),
      h("div", { class: "stack expert-only" }, mistakeCharts(record), index === 0 && progress),
    ),
  );
  const again = () => get(`api/statistics?player=${encodeURIComponent(name)}&wait=no`).then(show, () => {});
  if (pending > 0) setTimeout(again, POLL_MS);
}

show(pageData());
