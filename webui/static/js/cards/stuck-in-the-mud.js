import { dice } from "../lib/dice.js";
import { h } from "../lib/dom.js";
import { cardHeading, figure } from "./parts/roster.js";
import { notPlayed, roundsTable, wonRound } from "./parts/rounds.js";

export const progress = ({ card, rules }) => `Round ${card.round} of ${rules.rounds}`;

export function card(state) {
  const { round } = state.card;
  const heading = state.unit === "rounds" ? "Won" : "Total";
  return h(
    "div",
    { class: "game-card" },
    cardHeading(state.finished ? "Rounds" : `Round ${round} of ${state.rules.rounds}`),
    !state.finished && field(state.card),
    roundsTable(state, columns(state), { heading, values: state.players.map((player) => player.total) }),
  );
}

function field({ live, stuck, turn_total }) {
  return h(
    "div",
    { class: "mud-field" },
    h(
      "div",
      { class: "mud-grass" },
      h(
        "p",
        null,
        h("span", { class: "eyebrow" }, `${live} live`),
        h("span", { "aria-hidden": true }, dice(Array(live).fill(0))),
      ),
      figure("This turn", turn_total),
    ),
    h(
      "p",
      { class: "mud-pit" },
      h("span", { class: "eyebrow" }, stuck.length ? `${stuck.length} stuck` : "None stuck"),
      dice(stuck),
    ),
  );
}

function columns(state) {
  const { rounds, scores } = state.card;
  const played = state.winners.length ? rounds : [...rounds, { scores, winners: [] }];
  return played.map((round, index) => ({
    heading: index + 1,
    cell: (seat) =>
      round.winners.includes(seat) && round.scores[seat] > 0
        ? wonRound(round.scores[seat])
        : (round.scores[seat] ?? notPlayed()),
  }));
}
