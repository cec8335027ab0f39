// What a printed page shows in place of the live card: the turns so far, and ruled ones to fill in by pencil.

import { html, playerName } from "../../lib/dom.js";
import { number, tr } from "../../lib/language.js";

/** @import { View } from "../../lib/dom.js" */
/** @import { GameState, Turn } from "../../lib/state.js" */

const RULED_TURNS = 22;
const SPARE_TURNS = 5;

/**
 * Only the printed page's state has its turns.
 * @param {GameState & {turns?: Turn[]}} state
 * @param {View} [footnote]
 */
export function paperSheet({ order, players, finished, turns }, footnote) {
  if (!turns) return null;
  const played = new Map(turns.map((each) => [`${each.seat} ${each.turn}`, each]));
  const last = turns.reduce((most, { turn }) => Math.max(most, turn), 0);
  const length = finished ? last : Math.max(RULED_TURNS, last + SPARE_TURNS);

  /**
   * @param {string | number} label
   * @param {(seat: number) => View} cell
   */
  const row = (label, cell) =>
    html`<tr><th scope="row">${label}</th>${order.map((seat) => html`<td>${cell(seat)}</td>`)}</tr>`;

  /** @param {Turn | undefined} turn */
  function entry(turn) {
    if (!turn?.points) return turn && "–";
    const points = number(turn.points, { signDisplay: "always" });
    return html`<small class="soft">${points}</small> <b>${number(turn.total)}</b>`;
  }

  const names = order.map((seat) => html`<th scope="col">${playerName(players[seat].name)}</th>`);
  return html`<div class="stack paper-sheet">
    <table>
      <thead><tr><th scope="col">${tr("Turn")}</th>${names}</tr></thead>
      <tbody>
        ${Array.from({ length }, (_, below) => row(below + 1, (seat) => entry(played.get(`${seat} ${below + 1}`))))}
        ${row(tr("Total"), (seat) => finished && html`<b>${number(players[seat].total)}</b>`)}
      </tbody>
    </table>
    ${footnote}
  </div>`;
}
