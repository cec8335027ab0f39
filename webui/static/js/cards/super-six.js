import { h, rich, svg } from "../lib/dom.js";
import { listed, plural, tr } from "../lib/language.js";
import { badge, roster } from "./parts/roster.js";

// The lid is seen from the side. Each slot and its number lie where no stick can hide them.
const SLOTS = [
  { x: -58, y: 38, number: { x: 25, y: 5 } },
  { x: -98, y: -12, number: { x: -4, y: 21 } },
  { x: 0, y: -44, number: { x: 25, y: 1 } },
  { x: 98, y: -12, number: { x: 4, y: 21 } },
  { x: 58, y: 38, number: { x: -25, y: 5 } },
];
const STICKS_IN_A_BUNDLE = 5;

export function card(state) {
  const { sticks, first_round } = state.card;
  const describe = (seat) => ({
    value: rich(plural("<b>{n}</b> stick", "<b>{n}</b> sticks", sticks[seat])),
    under: stock(sticks[seat]),
  });
  return h(
    "div",
    { class: "game-card" },
    h("h2", { class: "visually-hidden" }, tr("The lid")),
    lid(state.card),
    first_round && !state.finished && h("p", { class: "six-note" }, badge(tr("First round: one throw each"))),
    roster(state, describe),
  );
}

function lid({ lid: filled, hole }) {
  const taken = filled.flatMap((full, index) => (full ? [index + 1] : []));
  const slots = taken.length
    ? tr(plural("A stick in slot {slots}.", "Sticks in slots {slots}.", taken.length), {
        slots: listed(taken.map(String)),
      })
    : tr("Every slot is free.");
  const gone = tr(plural("{n} down the hole", "{n} down the hole", hole));
  return svg(
    "svg",
    { class: "six-lid", viewBox: "-150 -96 300 210", role: "img", "aria-label": `${slots} ${gone}.` },
    svg("path", { class: "six-side", d: "M-146 0v38a146 72 0 0 0 292 0v-38z" }),
    svg("ellipse", { class: "six-top", rx: 146, ry: 72 }),
    svg("ellipse", { class: "six-rim", rx: 137, ry: 65 }),
    svg("ellipse", { class: "six-hole", rx: 27, ry: 15 }),
    svg("text", { class: "six-light" }, 6),
    SLOTS.map((place, index) => slot(place, index + 1, filled[index])),
    svg("text", { class: "six-light six-count", y: 90 }, gone),
  );
}

function slot({ x, y, number: numberPlace }, number, full) {
  return svg(
    "g",
    { transform: `translate(${x} ${y})` },
    svg("ellipse", { class: "six-hole", rx: 12, ry: 7 }),
    full &&
      svg("path", {
        class: "six-stick",
        d: "M-6 1v-46a6 4 0 0 1 12 0v46a6 3.5 0 0 1-12 0zM-6 -45a6 3.5 0 0 0 12 0",
      }),
    svg("text", numberPlace, number),
  );
}

function stock(count) {
  const bundle = (_, index) => {
    const size = Math.min(STICKS_IN_A_BUNDLE, count - index * STICKS_IN_A_BUNDLE);
    return h(
      "span",
      null,
      Array.from({ length: size }, () => h("i")),
    );
  };
  return h(
    "div",
    { class: "six-stock", "aria-hidden": true },
    Array.from({ length: Math.ceil(count / STICKS_IN_A_BUNDLE) }, bundle),
  );
}
