// Correcting an earlier tile on the same pad that laid it.

import { button } from "../../lib/controls.js";
import { h, html, useState } from "../../lib/dom.js";
import { tr } from "../../lib/language.js";
import { NO_TAPS, TileDraft } from "./draft.js";
import { tileTaps } from "./lay.js";
import { opening } from "./open.js";
import { draftLine, STEP } from "./pad.js";
import { endPicture, tilePicture } from "./tiles.js";

/** @import { Player, Position } from "../../lib/state.js" */
/** @typedef {Position & {players: Player[]}} Earlier */

/**
 * @param {Earlier} position
 * @param {(move: string) => unknown} onMove
 */
export function editor(position, onMove) {
  return position.card.phase === "counting" ? null : h(TileEditor, { position, onMove });
}

/** @param {{position: Earlier, onMove: (move: string) => unknown}} props */
function TileEditor({ position, onMove }) {
  const [taps, setTaps] = useState(NO_TAPS);
  const { card, choices } = position;
  const draft = new TileDraft(card, taps, setTaps, onMove);
  const others = choices.filter(({ kind }) => kind !== "out");
  const pad = card.phase === "opening" ? opening : taps.codes.length < 2 ? tileTaps : whichEnd;
  return html`<div class="stack uno-input">
    ${pad({ state: position }, draft)}
    <div class="row fill">${others.map(({ move, label }) => button(label, () => onMove(move)))}</div>
  </div>`;
}

/**
 * The preview of the correction says so if the tile cannot go there.
 * @param {{state: Position}} table
 * @param {TileDraft} draft
 */
function whichEnd({ state: { card } }, draft) {
  /** @param {{id: number, dead: boolean}} end */
  const endButton = (end) =>
    button(
      [endPicture(card, end), html`<span class="grow">${tr("End {end}", { end: end.id })}</span>`],
      () => draft.send(`lay ${draft.now.codes.join(" ")} on ${end.id}`),
      { look: "uno-way", disabled: end.dead, ...STEP },
    );
  return [
    draftLine(draft, tilePicture(draft.halves), tr("Where did its first half go?")),
    card.ends.map(endButton),
  ];
}
