// What is said about moves that are not in the game: those on their way, and those that it did not take.

import { button } from "../lib/controls.js";
import { html, icon, playerName, rich } from "../lib/dom.js";
import { tr } from "../lib/language.js";
import { moveLabel } from "./move-label.js";
import { couldBeMade } from "./move-text.js";
import { reasonFor } from "./outbox.js";

/** @import { GameState } from "../lib/state.js" */
/** @import { Page } from "./main.js" */
/** @import { Rejected, Unsent } from "./outbox.js" */
/** @import { GameClient } from "./client.js" */

/** @param {Page} page */
export function connectionView({ client, input }) {
  if (client.deleted)
    return html`<p class="notice error">${tr("This game has been deleted.")} <a href="./">${tr("Go to the start page")}</a></p>`;
  return [
    client.outbox.rejected.map((rejected) => rejection(client, rejected)),
    status(client, unsentBy(input)),
  ];
}

/** @param {Page["input"]} input */
function unsentBy({ photos, webcam }) {
  if (webcam.answerWaits || (photos.isUnsent && photos.shot?.answer))
    return tr("Waiting to send your answer…");
  return photos.isUnsent ? tr("The photo is sent when you are back in range.") : null;
}

/**
 * @param {GameClient} client
 * @param {string | null} besides What waits that is not yet a move.
 */
function status(client, besides) {
  const { outbox, unsent, state } = client;
  if (client.inTouch && !unsent.length && !besides) {
    const sending = outbox.slow && outbox.moves.length > 0;
    return (
      sending &&
      html`<p class="notice connection">${icon("clock")}${rich("Sending: {moves}", { moves: labels(outbox.moves, state) })}</p>`
    );
  }
  const waiting = besides ?? tr("You can enter one move. It is sent when you are back in range.");
  const detail = unsent.length
    ? rich("Kept on this phone: {moves}", { moves: labels(unsent, state) })
    : waiting;
  return html`<p class="notice warning connection">
    ${icon("offline")}<span><b>${tr("Out of range.")}</b> ${detail}</span>
  </p>`;
}

/**
 * @param {Unsent[]} moves
 * @param {GameState} state
 */
function labels(moves, state) {
  return moves.map((entry) => html`<b class="unsent-move">${moveLabel(entry, state)}</b>`);
}

/**
 * @param {GameClient} client
 * @param {Rejected} rejected
 */
function rejection(client, rejected) {
  const { moves } = rejected;
  const { turn } = client.state;
  const [{ id, player }] = moves;
  const canRepeat = client.canMove && couldBeMade(moves[0].move, client.state);
  const again =
    !player || player === turn
      ? tr("Send again")
      : html`<span>${rich("Enter for {name}", { name: playerName(turn) })}</span>`;
  const lost = { moves: labels(moves, client.state), name: playerName(player) };
  const news = player
    ? rich("<b>Not entered for {name}:</b> {moves}", lost)
    : rich("<b>Not entered:</b> {moves}", lost);
  return html`<div class="notice warning rejected" key=${id} role="group" aria-label=${tr("Not entered")}>
    <p>${news} ${reasonFor(rejected)}</p>
    <div class="row fill">
      ${button(tr("Dismiss"), () => client.outbox.dismiss(rejected))}
      ${canRepeat && button(again, () => client.outbox.sendAgain(rejected))}
    </div>
  </div>`;
}
