// What a correction would do: what it writes, what it drops, and the totals.

import { dice } from "../lib/dice.js";
import { html, playerName } from "../lib/dom.js";
import { meaning, plural, tr } from "../lib/language.js";

/** @import { Correction, GameState, Step } from "../lib/state.js" */

/** @typedef {Correction & {version: number}} Plan */

/** @param {Step} step */
export function stepSummary({ kind, dice: values, call, corrected }) {
  return html`<span class="grow move-summary">
    ${kind === "roll" && dice(values)}<span class="move-call">${call}</span>
    ${corrected && html`<span class="badge">${tr(meaning("a move", "corrected"))}</span>`}
  </span>`;
}

/**
 * @param {Plan} plan
 * @param {GameState} state
 */
export function planPreview({ written, dropped, totals_before: before, totals_after }, { players }) {
  const after = totals_after ?? before;
  const rows = players.map(
    ({ name }) =>
      html`<tr>
        <th scope="row">${playerName(name, { clipped: true })}</th>
        <td>${before[name]}</td>
        <td>${before[name] === after[name] ? after[name] : html`<b class="badge best">${after[name] ?? tr(meaning("a player who is no longer in the game", "out"))}</b>`}</td>
      </tr>`,
  );
  return [
    stepList(tr("This will be written:"), written, "to-write"),
    stepList(
      tr(plural("This move will be dropped:", "These {n} moves will be dropped:", dropped.length)),
      dropped,
      "warning dropped",
    ),
    html`<table class="scores">
      <thead>
        <tr>
          ${[tr("Totals"), tr("Before"), tr("After")].map((heading) => html`<th scope="col">${heading}</th>`)}
        </tr>
      </thead>
      <tbody>${rows}</tbody>
    </table>`,
  ];
}

/**
 * @param {string} heading
 * @param {Step[]} steps
 * @param {string} look
 */
function stepList(heading, steps, look) {
  if (!steps?.length) return null;
  const items = steps.map((step) => html`<li class="row">${stepSummary({ ...step, corrected: false })}</li>`);
  return html`<div class=${["notice stack", look]}>
    <b>${heading}</b>
    <ol class="plain stack">${items}</ol>
  </div>`;
}
