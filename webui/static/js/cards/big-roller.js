// The card of every game of boxes. All that differs between Big Roller and Yatzy comes with the state.

import { html } from "../lib/dom.js";
import { tr } from "../lib/language.js";
import { boxInput } from "./big-roller/box-picker.js";
import { gameCount, progress } from "./big-roller/description.js";
import { gameSheet, playerSheet, seriesTable } from "./big-roller/sheet.js";
import { cardHeading } from "./parts/roster.js";

/** @import { GameClient } from "../game/client.js" */
/** @import { BoxGame } from "./big-roller/description.js" */

export { boxInput as input, progress };
export const fillsScreen = true;

/**
 * @param {BoxGame} state
 * @param {GameClient | null} client
 */
export function card(state, client) {
  if (gameCount(state) === 1)
    return html`<div class="game-card">
      <h2 class="visually-hidden">${tr("Scorecard")}</h2>
      ${gameSheet(state, client)}
    </div>`;
  // On paper a series is what comes in the box: a card for each player, with a column for each game.
  return [
    html`<div class="game-card no-print">
      <h2 class="visually-hidden">${tr("Game {game} of {games}", { game: state.card.game, games: gameCount(state) })}</h2>
      ${gameSheet(state, client)} ${cardHeading(tr("The series"))} ${seriesTable(state, client)}
    </div>`,
    !client && state.order.map((seat) => html`<div class="paper-card">${playerSheet(state, seat)}</div>`),
  ];
}
