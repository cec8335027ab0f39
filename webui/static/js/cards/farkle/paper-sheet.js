// What a printed page shows in place of the live card: ruled turns to fill in by pencil, and what scores.

import { dice } from "../../lib/dice.js";
import { h, html, playerName } from "../../lib/dom.js";

/** @import { GameState } from "../../lib/state.js" */

const TURNS = 22;

/** @param {[string, number]} example */
function payment([faces, points]) {
  return html`<span>${dice([...faces].map(Number))} <b>${points.toLocaleString("en")}</b></span>`;
}

/** @param {GameState<{banked: number[], pays: Record<string, number>}>} state */
export function paperSheet({ order, players, card: { banked, pays } }) {
  const seats = order.filter((seat) => !players[seat].left);
  /**
   * @param {string | number} label
   * @param {(seat: number) => string | null} cell
   */
  const row = (label, cell = () => null) =>
    h(
      "tr",
      null,
      h("th", { scope: "row" }, label),
      seats.map((seat) => h("td", null, cell(seat))),
    );
  const names = seats.map((seat) => h("th", { scope: "col" }, playerName(players[seat].name)));
  return html`<div class="farkle-sheet">
    <table>
      <thead><tr><th scope="col">Turn</th>${names}</tr></thead>
      <tbody>
        ${banked.some(Boolean) && row("So far", (seat) => banked[seat].toLocaleString("en"))}
        ${Array.from({ length: TURNS }, (_, turn) => row(turn + 1))} ${row("Total")}
      </tbody>
    </table>
    <p class="row small">${Object.entries(pays).map(payment)}</p>
  </div>`;
}
