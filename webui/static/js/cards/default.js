// The card of a game that has none of its own: the rows of its sheet, with a column for each player.

import { html, scroller } from "../lib/dom.js";
import { tr } from "../lib/language.js";
import { columnNames } from "./parts/column-names.js";

/** @import { GameState, Row, SheetCard } from "../lib/state.js" */

/** @param {GameState<SheetCard>} state */
export function card({ card: { sheet, note }, players, order, seat: mover, finished }) {
  const snug = order.length > 3 && order.length <= 6;
  const look = (/** @type {number} */ seat) => [seat === mover && "mover"];
  const row = (/** @type {Row} */ { label, cells }) =>
    html`<tr>
      <th scope="row">${label}</th>
      ${order.map((seat) => html`<td class=${look(seat)}>${cells[seat]}</td>`)}
    </tr>`;
  const { headings, letters, sideways } = columnNames(players);
  const heading = (/** @type {number} */ seat) =>
    html`<th scope="col" class=${look(seat)}>${headings[seat]}</th>`;
  const table = html`<table class=${["scores plain-sheet", snug && "snug", sideways && "sideways"]}
    style=${{ "--letters": letters }}>
    <thead><tr><td></td>${order.map(heading)}</tr></thead>
    <tbody>${sheet.map(row)}</tbody>
    <tfoot>${row({ label: tr("Total"), cells: players.map(({ total }) => total) })}</tfoot>
  </table>`;
  return html`<div class="game-card">
    <h2 class="visually-hidden">${tr("Scorecard")}</h2>
    ${note && !finished && html`<p>${note}</p>`} ${scroller(tr("Scorecard"), table)}
  </div>`;
}
