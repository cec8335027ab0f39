import { h, svg } from "../../lib/dom.js";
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
      state.finished ? "Rounds" : `Round ${round}`,
      blocked && !state.finished && badge("Blocked"),
      badge(`First to ${goal}`),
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
      h("span", { class: "eyebrow" }, `End ${open.id}`),
      endPicture(card, open),
      open.waiting
        ? badge(`${open.waiting} waits`)
        : h("small", null, (open.dead && "closed") || (open.doublet && "doublet") || ""),
    );
  return h(
    "div",
    { class: "uno-table" },
    h("ol", { class: "plain uno-ends", "aria-label": "Open ends" }, card.ends.map(end)),
    h(
      "p",
      { class: "row spread" },
      direction(card.direction),
      h("span", null, h("b", null, card.pile), " in the pile"),
    ),
  );
}

function direction(way) {
  const arrow = svg("path", { d: "M19.5 8.5A8.2 8.2 0 1 0 20 13M20.5 3.5V9H15" });
  return h(
    "span",
    { class: ["uno-direction", way < 0 && "reversed"] },
    svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, arrow),
    way < 0 ? "Reversed order" : "Seat order",
  );
}

function hand(card, seat) {
  const counted = card.counted[seat];
  if (counted !== null) return { value: [h("b", null, counted), " points left"] };
  if (seat === card.went_out) return { value: badge("Out", "best") };
  if (!card.refereed) return { value: h("span", { class: "soft" }, "not counted") };
  const tiles = card.tiles[seat];
  return {
    value: [
      card.called_uno[seat] && [badge("UNO!", "best"), " "],
      h("b", null, tiles),
      tiles === 1 ? " tile" : " tiles",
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
    heading: [index + 1, round.blocked && h("small", null, " blocked")],
    cell(seat) {
      if (round.winners.includes(seat)) return wonRound(round.points);
      return round.hands[seat] === null ? notPlayed() : h("small", null, `held ${round.hands[seat]}`);
    },
  });
  return roundsTable(state, state.card.rounds.map(column), {
    heading: "Total",
    values: state.players.map((player) => player.total),
  });
}
