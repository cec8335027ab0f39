import { dice } from "../lib/dice.js";
import { h } from "../lib/dom.js";
import { meaning, plural, tr } from "../lib/language.js";
import { cardHeading, figure } from "./parts/roster.js";
import { notPlayed, roundsTable, wonRound } from "./parts/rounds.js";

export const progress = ({ card, rules }) =>
  tr("Round {round} of {rounds}", { round: card.round, rounds: rules.rounds });

export function card(state) {
  const heading = state.unit === "rounds" ? tr(meaning("rounds won", "Won")) : tr("Total");
  return h(
    "div",
    { class: "game-card" },
    cardHeading(state.finished ? tr("Rounds") : progress(state)),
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
        h("span", { class: "eyebrow" }, tr(plural("{n} live", "{n} live", live))),
        h("span", { "aria-hidden": true }, dice(Array(live).fill(0))),
      ),
      figure(tr("This turn"), turn_total),
    ),
    h(
      "p",
      { class: "mud-pit" },
      h(
        "span",
        { class: "eyebrow" },
        stuck.length ? tr(plural("{n} stuck", "{n} stuck", stuck.length)) : tr("None stuck"),
      ),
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
