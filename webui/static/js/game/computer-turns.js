// The computer plays faster than anyone reads, so its turns stay on show until the next person's turn is over.

import { dice } from "../lib/dice.js";
import { html, icon, playerName } from "../lib/dom.js";
import { tr } from "../lib/language.js";

/** @import { GameState, Step } from "../lib/state.js" */

/** @param {GameState} state */
export function computerTurns(state) {
  // At a Bunco night the bell has the computer's source too.
  if (!state.players.some((player) => player.computer)) return null;
  const steps = [...state.moves];
  while (steps.length && steps.at(-1)?.source !== "computer" && steps.at(-1)?.seat === state.seat)
    steps.pop();
  const run = steps.slice(steps.findLastIndex(({ source }) => source !== "computer") + 1);
  const turns = [...new Set(run.map((step) => step.turn_number))];
  if (!turns.length) return null;
  return html`<ol class="plain computer-turns" aria-label=${tr("What the computer did")}>
    ${turns.map((number) => turn(run.filter((step) => step.turn_number === number)))}
  </ol>`;
}

/** @param {Step[]} steps */
function turn(steps) {
  const [{ player, turn_number: number }] = steps;
  const throws = steps.filter((step) => ["roll", "keep"].includes(step.kind) && step.dice.length);
  return html`<li key=${number}>
    <p class="computer-throws">
      <b>${icon("computer")}${playerName(player, { clipped: true })}</b>
      ${throws.map((step) => dice(step.dice, step.kind === "keep" && "kept"))}
    </p>
    <p class="call">${steps.at(-1)?.call}</p>
  </li>`;
}
