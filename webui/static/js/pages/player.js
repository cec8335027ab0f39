import { lineChart } from "../charts/line-chart.js";
import { ticksAround } from "../charts/scale.js";
import { get } from "../lib/api.js";
import { element, h, redraw } from "../lib/dom.js";
import { number, tr } from "../lib/language.js";
import { pageData } from "../lib/page-data.js";
import { localTime } from "./times.js";

const rounded = (value) => number(value, { maximumFractionDigits: 1 });

const TOTALS = {
  points: tr("Points in each game"),
  rounds: tr("Rounds in each game"),
  wins: tr("Wins in each game"),
  numbers: tr("Numbers in each game"),
  sticks: tr("Sticks in each game"),
};

const COSTS = {
  points: { words: tr("Counted in points. Lower is better."), factor: 1, format: rounded },
  turns: { words: tr("Counted in turns. Lower is better."), factor: 1, format: rounded },
  chance: {
    words: tr("Counted as the chance to win that they gave away, all added up. Lower is better."),
    factor: 100,
    format: (value) => number(value / 100, { style: "percent", maximumFractionDigits: 1 }),
  },
};

function caption(result, link, label) {
  const when = localTime(result.updated);
  return [
    result.won && !result.alone ? tr("{date}, won.", { date: when }) : `${when}.`,
    " ",
    h("a", { href: link }, label),
  ];
}

function totalsChart(record) {
  const results = record.results.filter((result) => result.averaged);
  if (!results.length) return null;
  const values = results.map((result) => result.total);
  return [
    h(
      "h3",
      null,
      TOTALS[record.unit] ?? TOTALS.points,
      " ",
      h("span", { class: "soft small" }, tr("A star is a win, and the dashes are the average.")),
    ),
    lineChart({
      title: tr("{game} results, game by game", { game: record.title }),
      steps: results.map((result) => caption(result, `games/${result.id}`, tr("See the card"))),
      lines: [{ values }],
      ticks: ticksAround(new Set(values).size > 1 ? values : [0, ...values]),
      format: rounded,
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
      h("h3", null, tr("Cost of mistakes"), " ", h("span", { class: "soft small" }, words)),
      lineChart({
        title: `${tr("{game}: cost of mistakes, game by game.", { game: record.title })} ${words}`,
        steps: results.map((result) => caption(result, `games/${result.id}/review`, tr("See the review"))),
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
  const progress =
    pending > 0 &&
    h(
      "p",
      { class: "soft small" },
      tr("Games that the coach has yet to review: {count}.", { count: pending }),
    );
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
