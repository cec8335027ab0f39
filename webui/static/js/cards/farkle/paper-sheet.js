// What a printed page shows in place of the live card: ruled turns to fill in by pencil, and what scores.

import { h, html, playerName } from "../../lib/dom.js";

/** @import { GameState } from "../../lib/state.js" */

const TURNS = 22;
const SIMPLE = "A 1 is 100 and a 5 is 50. Three alike are 100 times the face, but three 1s are 1,000.";
const STANDARD =
  "Four, five and six alike are 1,000, 2,000 and 3,000. A straight, three pairs, or four alike with a pair is 1,500. Two triples are 2,500.";

/** @param {GameState<{banked: number[]}>} state */
export function paperSheet({ order, players, rules, card: { banked } }) {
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
    <p class="small">${SIMPLE} ${rules.scoring === "standard" && STANDARD}</p>
  </div>`;
}
