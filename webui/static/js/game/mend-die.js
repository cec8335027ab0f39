// A die that was misread or mistapped is put right where it is seen: a tap on it, and a tap on its true face.

import { ascending, die, diePad, without } from "../lib/dice.js";
import { html } from "../lib/dom.js";
import { openSheet } from "../lib/sheet.js";
import { verbOf } from "./move-text.js";

/** @import { GameState } from "../lib/state.js" */
/** @import { Table } from "./table.js" */

/** @param {GameState} state */
export function lastThrow(state) {
  return state.moves.findLast(({ move }) => verbOf(move) === "roll");
}

/**
 * @param {Table} table
 * @param {number} value What one die of the last throw was taken for.
 */
export function mendDie(table, value) {
  const { version } = table.state;
  const step = lastThrow(table.state);
  const others = step && without(step.dice, [value]);
  if (!step || !others) return;
  const sheet = openSheet(
    "Wrong die?",
    html`<p class="tap-in">What does this die really show? ${die(value)}</p>`,
    diePad("The right face", (/** @type {number} */ face) => {
      sheet.close();
      if (face !== value)
        table.move(`correct ${step.number} roll ${ascending([...others, face]).join("")}`, { version });
    }),
  );
}
