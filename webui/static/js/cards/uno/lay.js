// Tapping in a tile, and choosing among the ends that the referee allows it on.

import { get, OutOfTouch } from "../../lib/api.js";
import { button } from "../../lib/controls.js";
import { h, icon, rich } from "../../lib/dom.js";
import { tr } from "../../lib/language.js";
import { draftLine, halfPad, STEP } from "./pad.js";
import { COLOURS, endPicture, halfByCode, tilePicture } from "./tiles.js";

let asked = { question: null };

export function laying(table, draft) {
  return draft.halves.length === 2 ? placing(table, draft) : tileTaps(table, draft);
}

export function tileTaps(table, draft) {
  const { halves } = draft;
  const { colour } = draft.now;
  const instruction = colour
    ? COLOURS[colour].whichHalf
    : halves.length
      ? tr("Now the other half.")
      : tr("Tap in one half of your tile.");
  return [draftLine(draft, tilePicture(halves), instruction), halfPad(table.state.card.halves, draft)];
}

/** Asks once for each tile and version, and redraws when the answer comes. */
function placements(table, tile) {
  const question = `${table.state.version} ${table.inTouch} ${tile}`;
  if (asked.question !== question) {
    const request = (asked = { question });
    get(`${table.path}/placements?tile=${encodeURIComponent(tile)}`)
      .then(
        ({ ends }) => (request.ends = ends),
        (error) => (request.error = error),
      )
      .then(() => table.notify());
  }
  return asked;
}

function placing(table, draft) {
  const tile = draft.now.codes.join(" ");
  const { ends, error } = placements(table, tile);
  const line = (instruction) => draftLine(draft, tilePicture(draft.halves), instruction);
  if (error instanceof OutOfTouch) {
    const send = button(tr("Lay it, and check it later"), () => draft.send(`lay ${tile}`), {
      look: "primary",
      ...STEP,
    });
    return [line(tr("The referee is out of range.")), send];
  }
  if (!ends)
    return line(h("span", { tabindex: -1, ...STEP }, error?.message ?? tr("Looking for its place…")));

  const { card } = table.state;
  const described = ends.map((end) => ({ ...card.ends.find(({ id }) => id === end.end), ...end }));
  const distinct = described.filter((end) => end === described.find((other) => alike(end, other)));
  const ways = distinct.flatMap((end) => end.moves.map((move) => ({ end, move })));
  const refused = distinct.filter((end) => end.why_not);
  return [
    line(
      ways.length
        ? tr("Tap where it goes.")
        : h("span", { class: "uno-no", role: "alert" }, tr("This tile fits nowhere.")),
    ),
    ways.map((way) => wayButton(card, way, draft)),
    refused.length > 0 &&
      h(
        "ul",
        { class: "plain uno-refusals", "aria-label": tr("Where it cannot go") },
        refused.map((end) => refusal(card, end)),
      ),
    !ways.length && button(tr("Another tile"), () => draft.clear(), STEP),
  ];
}

// The sides of a doublet look the same on the table, so they are offered once.
function alike(end, other) {
  return String(end.halves) === String(other.halves) && end.doublet === other.doublet;
}

function wayButton(card, { end, move }, draft) {
  const [touching, outer] = move
    .split(" ")
    .slice(1, 3)
    .map((code) => halfByCode(card, code));
  const words = tr("{half} against {other}", { half: touching.label, other: end.label });
  return h(
    "button",
    { type: "button", class: "button uno-way", key: move, ...STEP, onclick: () => draft.send(move) },
    h(
      "span",
      { class: "uno-joint", "aria-hidden": true },
      endPicture(card, end),
      tilePicture([touching, outer]),
    ),
    h(
      "span",
      { class: "grow" },
      tr("End {end}", { end: end.end }),
      h("small", null, ` ${words}`),
      end.waiting && h("small", null, " ", tr("{face} will act", { face: end.waiting })),
    ),
    icon("next"),
  );
}

function refusal(card, end) {
  return h(
    "li",
    null,
    endPicture(card, end),
    h("span", null, rich("<b>Not on end {end}:</b> {reason}.", { end: end.end, reason: end.why_not })),
  );
}
