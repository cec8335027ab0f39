// Counting the tiles left in a hand. Colours are worth nothing, so a half takes one tap.

import { choiceButton } from "../../game/choices.js";
import { button, segments } from "../../lib/controls.js";
import { h, playerName } from "../../lib/dom.js";
import { plural, tr } from "../../lib/language.js";
import { draftLine, keypad } from "./pad.js";
import { faceLabel, isNumber, lookOf, printing } from "./tiles.js";

export function counting(table, draft) {
  const { card, players, short_moves: shortMoves } = table.state;
  const uncounted = card.phase === "counting" ? card.to_count : table.state.order.filter((each) => !players[each].left);
  const seat = draft.now.seat ?? uncounted[0];
  const { halves } = draft;
  const points = halves.reduce((sum, half) => sum + half.value, 0);
  const expected = card.refereed && card.phase === "counting" ? 2 * card.tiles[seat] : null;
  const complete = expected ? halves.length === expected : halves.length > 0 && halves.length % 2 === 0;
  const typed = shortMoves.find(({ move }) => move === `left #${seat + 1}`);

  const hands = uncounted.map((other) => ({
    value: other,
    label: playerName(players[other].name, { clipped: true }),
  }));
  const progress = expected
    ? tr(plural("{tapped} of {n} half", "{tapped} of {n} halves", expected), { tapped: halves.length })
    : tr(plural("{n} half", "{n} halves", halves.length));
  return [
    hands.length > 1 &&
      h(
        "div",
        { class: "uno-hands" },
        segments(tr("Whose hand"), hands, seat, (other) => draft.change({ seat: other })),
      ),
    draftLine(draft, null, [
      tr("Tap both halves of each tile."),
      h("span", { class: "soft" }, playerName(players[seat].name, { clipped: true }), `: ${progress}`),
    ]),
    facePad(card.halves, (half) => halves.length !== expected && draft.add(half, seat)),
    h(
      "div",
      { class: "row fill" },
      choiceButton({ ...typed, label: tr("Type the points") }, (move) => draft.send(move)),
      button(tr("Count {points}", { points }), () => draft.send(`${typed.move} ${points}`), {
        look: "primary",
        disabled: !complete,
        "data-key": "count",
      }),
    ),
    halves.length > 0 && countedTiles(halves),
  ];
}

const uncoloured = (half) => lookOf({ ...half, colour: null });

function facePad(halves, onPick) {
  const faces = halves.filter((half) => half === halves.find((other) => other.face === half.face));
  const key = (half) => ({
    name: faceLabel(half),
    look: uncoloured(half),
    content: printing(half.face, !isNumber(half) && (half.face === "wild4" ? tr("Wild 4") : faceLabel(half))),
    onclick: () => onPick(half),
    "data-key": half.face,
  });
  return keypad(tr("Halves to count"), "values", faces.map(key));
}

function countedTiles(halves) {
  const picture = (half) =>
    half
      ? h(
          "span",
          {
            class: ["uno-half", uncoloured(half)],
            role: "img",
            "aria-label": tr("{face}, worth {points}", { face: faceLabel(half), points: half.value }),
          },
          printing(half.face, `= ${half.value}`),
        )
      : h("span", { class: "uno-half uno-empty next" });
  const tile = (_, index) =>
    h("span", { class: "uno-tile" }, picture(halves[2 * index]), picture(halves[2 * index + 1]));
  return h("div", { class: "row uno-counted" }, Array.from({ length: Math.ceil(halves.length / 2) }, tile));
}
