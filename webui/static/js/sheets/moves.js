import { button } from "../lib/controls.js";
import { html, icon, picture } from "../lib/dom.js";
import { tr } from "../lib/language.js";
import { openSheet } from "../lib/sheet.js";
import { messageOf } from "../lib/toast.js";
import { movesOf, openCorrection } from "./correction.js";
import { stepSummary } from "./plan-preview.js";

/** @import { GameClient } from "../game/client.js" */
/** @import { Step } from "../lib/state.js" */

const PAGE = 60;

/**
 * The moves so far, latest first. A tap on one corrects it.
 * @param {GameClient} client
 */
export async function openMoves(client) {
  const sheet = openSheet(tr("Moves"));

  /** @param {Step} step */
  function row(step) {
    const onclick = () => openCorrection(client, step, { onCorrected: sheet.close });
    // Such a move is a Bunco night's, not a player's.
    if (step.source === "computer" && !client.state.players[step.seat].computer)
      return html`<li class="list-row">${stepSummary(step)}</li>`;
    return html`<li>
      <button type="button" class="list-row" onclick=${onclick}>
        <span class="move-number soft">${step.number}</span>${picture(step.player)}${stepSummary(step)}${icon("pencil")}
      </button>
    </li>`;
  }

  /**
   * @param {Step[]} moves
   * @param {number} count
   */
  function draw(moves, count) {
    const guide = moves.length
      ? tr("Tap a move to correct it. The latest is first.")
      : tr("No move has been made yet.");
    sheet.show(
      html`<p class="soft">${guide}</p>
        <ol class="plain move-list">${moves.slice(0, count).map(row)}</ol>`,
      moves.length > count && button(tr("Earlier moves"), () => draw(moves, count + PAGE)),
    );
  }

  try {
    draw((await movesOf(client)).reverse(), PAGE);
  } catch (error) {
    sheet.show(html`<p class="notice error" role="alert">${messageOf(error)}</p>`);
  }
}
