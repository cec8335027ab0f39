// A webcam takes the keep from the dice that were picked up, and cannot see into a bucket. So the page says which it took.

import { button } from "../lib/controls.js";
import { dice } from "../lib/dice.js";
import { html, rich } from "../lib/dom.js";
import { tr } from "../lib/language.js";
import { openCorrection } from "../sheets/correction.js";

/** @import { GameClient } from "./client.js" */

/**
 * The one before the throw that is on show.
 * @param {GameClient} client
 */
export function assumedKeep(client) {
  const { moves, dice: showing } = client.state;
  const step = moves[moves.findLastIndex(({ kind }) => kind === "roll") - 1];
  if (!showing.length || !(step?.assumed && step.dice.length)) return null;
  return html`<div class="notice row assumed-keep">
    <span class="grow">${rich("Kept {dice}", { dice: dice(step.dice) })}</span>
    ${button(tr("Change the keep"), () => openCorrection(client, step))}
  </div>`;
}
