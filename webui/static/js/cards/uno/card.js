import { h, rich, svg } from "../../lib/dom.js";
import { meaning, plural, tr } from "../../lib/language.js";
import { badge, cardHeading, roster } from "../parts/roster.js";
import { notPlayed, roundsTable, wonRound } from "../parts/rounds.js";
import { endPicture } from "./tiles.js";

export function card(state) {
  const { round, goal, refereed, ends, rounds, blocked } = state.card;
  const onTheTable = !state.winners.length && refereed;
  return h(
    "div",
    { class: "game-card" },
    cardHeading(
      state.finished ? tr("Rounds") : tr("Round {round}", { round }),
      blocked && !state.finished && badge(tr(meaning("of a round", "Blocked"))),
      badge(tr("First to {goal}", { goal })),
    ),
    onTheTable && ends.length > 0 && layout(state.card),
    !state.finished && roster(state, (seat) => hand(state.card, seat)),
    (rounds.length > 0 || state.finished) && scores(state),
  );
}

function layout(card) {
  const end = (open) =>
    h(
      "li",
      null,
      h("span", { class: "eyebrow" }, tr("End {end}", { end: open.id })),
      endPicture(card, open),
      open.waiting
        ? badge(tr("{face} waits", { face: open.waiting }))
        : h(
            "small",
            null,
            (open.dead && tr(meaning("of an end", "closed"))) || (open.doublet && tr("doublet")) || "",
          ),
    );
  return h(
    "div",
    { class: "uno-table" },
    h("ol", { class: "plain uno-ends", "aria-label": tr("Open ends") }, card.ends.map(end)),
    h(
      "p",
      { class: "row spread" },
      direction(card.direction),
      h("span", null, rich("<b>{count}</b> in the pile", { count: card.pile })),
    ),
  );
}

function direction(way) {
  const arrow = svg("path", { d: "M19.5 8.5A8.2 8.2 0 1 0 20 13M20.5 3.5V9H15" });
  return h(
    "span",
    { class: ["uno-direction", way < 0 && "reversed"] },
    svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, arrow),
    way < 0 ? tr("Reversed order") : tr("Seat order"),
  );
}

function hand(card, seat) {
  const counted = card.counted[seat];
  if (counted !== null)
    return { value: rich(plural("<b>{n}</b> point left", "<b>{n}</b> points left", counted)) };
  if (seat === card.went_out) return { value: badge(tr(meaning("has no tiles left", "Out")), "best") };
  if (!card.refereed) return { value: h("span", { class: "soft" }, tr("not counted")) };
  const tiles = card.tiles[seat];
  return {
    value: [
      card.called_uno[seat] && [badge(tr("UNO!"), "best"), " "],
      rich(plural("<b>{n}</b> tile", "<b>{n}</b> tiles", tiles)),
    ],
    under: h(
      "div",
      { class: "uno-backs", "aria-hidden": true },
      Array.from({ length: tiles }, () => h("i")),
    ),
  };
}

function scores(state) {
  const column = (round, index) => ({
    heading: [index + 1, round.blocked && h("small", null, " ", tr(meaning("of a round", "blocked")))],
    cell(seat) {
      if (round.winners.includes(seat)) return wonRound(round.points);
      return round.hands[seat] === null
        ? notPlayed()
        : h("small", null, tr("held {points}", { points: round.hands[seat] }));
    },
  });
  return roundsTable(state, state.card.rounds.map(column), {
    heading: tr("Total"),
    values: state.players.map((player) => player.total),
  });
}
