// Tapping in a tile, and choosing among the ends that the referee allows it on.

import { get, OutOfTouch } from "../../lib/api.js";
import { button } from "../../lib/controls.js";
import { h, icon } from "../../lib/dom.js";
import { draftLine, halfPad, STEP } from "./pad.js";
import { endPicture, halfByCode, tilePicture } from "./tiles.js";

let asked = { question: null };

export function laying(table, draft) {
  return draft.halves.length === 2 ? placing(table, draft) : tileTaps(table, draft);
}

export function tileTaps(table, draft) {
  const { halves } = draft;
  const { colour } = draft.now;
  const instruction = colour
    ? `Which ${colour} half?`
    : halves.length
      ? "Now the other half."
      : "Tap in one half of your tile.";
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
    const send = button("Lay it, and check it later", () => draft.send(`lay ${tile}`), {
      look: "primary",
      ...STEP,
    });
    return [line("The referee is out of range."), send];
  }
  if (!ends) return line(h("span", { tabindex: -1, ...STEP }, error?.message ?? "Looking for its place…"));

  const { card } = table.state;
  const described = ends.map((end) => ({ ...card.ends.find(({ id }) => id === end.end), ...end }));
  const distinct = described.filter((end) => end === described.find((other) => alike(end, other)));
  const ways = distinct.flatMap((end) => end.moves.map((move) => ({ end, move })));
  const refused = distinct.filter((end) => end.why_not);
  return [
    line(
      ways.length
        ? "Tap where it goes."
        : h("span", { class: "uno-no", role: "alert" }, "This tile fits nowhere."),
    ),
    ways.map((way) => wayButton(card, way, draft)),
    refused.length > 0 &&
      h(
        "ul",
        { class: "plain uno-refusals", "aria-label": "Where it cannot go" },
        refused.map((end) => refusal(card, end)),
      ),
    !ways.length && button("Another tile", () => draft.clear(), STEP),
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
  const words = `${touching.label} against ${end.label}`;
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
      `End ${end.end}`,
      h("small", null, ` ${words}`),
      end.waiting && h("small", null, ` ${end.waiting} will act`),
    ),
    icon("next"),
  );
}

function refusal(card, end) {
  return h(
    "li",
    null,
    endPicture(card, end),
    h("span", null, h("b", null, `Not on end ${end.end}: `), `${end.why_not}.`),
  );
}
