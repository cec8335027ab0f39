// What is said about moves that are not in the game: those on their way, and those that it did not take.

import { button } from "../lib/controls.js";
import { dice } from "../lib/dice.js";
import { html, icon, playerName } from "../lib/dom.js";
import { couldBeMade } from "./move-text.js";

/** @import { Page } from "./main.js" */
/** @import { Rejected, Unsent } from "./outbox.js" */
/** @import { GameClient } from "./client.js" */

/** @param {Page} page */
export function connectionView({ client, input }) {
  if (client.deleted)
    return html`<p class="notice error">This game has been deleted. <a href="./">Go to the start page</a></p>`;
  return [
    client.outbox.rejected.map((rejected) => rejection(client, rejected)),
    status(client, input.photos.isUnsent),
  ];
}

/**
 * @param {GameClient} client
 * @param {boolean} photoIsUnsent
 */
function status(client, photoIsUnsent) {
  const { outbox, unsent } = client;
  if (client.inTouch && !unsent.length && !photoIsUnsent) {
    const sending = outbox.slow && outbox.moves.length > 0;
    return sending && html`<p class="notice connection">${icon("clock")}Sending: ${listed(outbox.moves)}</p>`;
  }
  const waiting = photoIsUnsent ? "The photo is sent" : "You can enter one move. It is sent";
  const detail = unsent.length
    ? ["Kept on this phone: ", listed(unsent)]
    : `${waiting} when you are back in range.`;
  return html`<p class="notice warning connection">
    ${icon("offline")}<span><b>Out of range. </b>${detail}</span>
  </p>`;
}

/** @param {Unsent[]} moves */
function listed(moves) {
  return moves.map(({ label }) => html`<b class="unsent-move">${label.text} ${dice(label.dice)}</b>`);
}

/**
 * @param {GameClient} client
 * @param {Rejected} rejected
 */
function rejection(client, rejected) {
  const { moves, reason } = rejected;
  const { turn } = client.state;
  const [{ id, player }] = moves;
  const canRepeat = client.canMove && couldBeMade(moves[0].move, client.state);
  const again = !player || player === turn ? "Send again" : html`<span>Enter for ${playerName(turn)}</span>`;
  return html`<div class="notice warning rejected" key=${id} role="group" aria-label="Not entered">
    <p><b>Not entered${player && [" for ", playerName(player)]}: </b>${listed(moves)} ${reason}</p>
    <div class="row fill">
      ${button("Dismiss", () => client.outbox.dismiss(rejected))}
      ${canRepeat && button(again, () => client.outbox.sendAgain(rejected))}
    </div>
  </div>`;
}
