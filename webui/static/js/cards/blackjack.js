import { percent } from "../chances/percent.js";
import { h } from "../lib/dom.js";
import { meaning, tr } from "../lib/language.js";
import { isFamily } from "../lib/mode.js";
import { badge, cardHeading, figure } from "./parts/roster.js";
import { notPlayed, roundsTable, wonRound } from "./parts/rounds.js";

const TRACK_LENGTH = 21;

export const progress = ({ card, rules }) =>
  tr("Round {round} of {rounds}", { round: card.round, rounds: rules.rounds });

export function card(state, table) {
  const { replay } = state.card;
  const underWay = !state.finished;
  const advised = table ? table.showsAdvice : ["shown", "always"].includes(state.players[state.seat]?.advice);
  return h(
    "div",
    { class: "game-card" },
    cardHeading(
      underWay ? progress(state) : tr("Rounds"),
      underWay && replay && badge(tr(meaning("round played again", "Replay"))),
    ),
    underWay && hand(state.card, advised),
    roundsTable(state, columns(state), {
      heading: tr(meaning("rounds won", "Won")),
      values: state.players.map((player) => player.total),
    }),
  );
}

function hand(card, advised) {
  const place = (number) =>
    h("span", { class: [number <= card.total && "reached", number === card.to_beat && "to-beat"] });
  const places = Array.from({ length: TRACK_LENGTH }, (_, index) => place(index + 1));
  return h(
    "div",
    { class: "blackjack-hand" },
    figure(tr(meaning("the dice's total", "Hand")), card.total),
    figure(tr("To beat"), card.to_beat || "–"),
    advised && !isFamily() && figure(tr("Bust risk"), card.dice.length ? percent(card.bust_chance) : "–"),
    h("div", { class: "blackjack-track", "aria-hidden": true }, places, h("b", null, TRACK_LENGTH)),
  );
}

function columns(state) {
  const { card } = state;
  const inPlay = { round: card.round, hands: card.hands, winner: null, open: true };
  const played = state.winners.length ? card.rounds : [...card.rounds, inPlay];
  return played.map((round, index) => ({
    heading: [
      round.round,
      played[index - 1]?.round === round.round &&
        h("small", null, " ", tr(meaning("round played again", "replay"))),
    ],
    cell: (seat) =>
      round.open && seat === state.seat && card.dice.length
        ? h("i", null, `${card.total}…`)
        : result(round, seat),
  }));
}

function result(round, seat) {
  const hand = round.hands[seat];
  if (!hand) return notPlayed();
  if (hand.bust)
    return h(
      "span",
      { class: "blackjack-bust" },
      h("s", null, hand.total),
      h("small", null, " ", tr(meaning("over 21", "bust"))),
    );
  return round.winner === seat ? wonRound(hand.total) : hand.total;
}
