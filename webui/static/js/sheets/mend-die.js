// A die that was misread or mistapped is put right where it is seen: a tap on it, and a tap on its true face.

import { rollMove } from "../game/move-text.js";
import { die, diePad } from "../lib/dice.js";
import { html } from "../lib/dom.js";
import { openSheet } from "../lib/sheet.js";
import { toast } from "../lib/toast.js";
import { correctAtOnce } from "./correction.js";

/** @import { GameClient } from "../game/client.js" */
/** @import { GameState } from "../lib/state.js" */

/** @param {GameState} state */
export function lastThrow(state) {
  return state.moves.findLast(({ kind }) => kind === "roll");
}

/**
 * @param {GameClient} client
 * @param {number[]} suspects What the wrong die may have been taken for. Each of these faces gets a pad of its own.
 */
export function mendDie(client, ...suspects) {
  const { moves } = client.state;
  const turn = moves.filter(
    ({ kind, turn_number: number }) => kind === "roll" && number === lastThrow(client.state)?.turn_number,
  );
  const pads = [...new Set(suspects)].flatMap((value) => {
    // A die that was kept came in with an earlier throw of the turn.
    const step = turn.findLast(({ dice }) => dice.includes(value));
    if (!step) return [];
    const mend = (/** @type {number} */ face) => {
      sheet.close();
      const faces = step.dice.map((other, place) => (place === step.dice.indexOf(value) ? face : other));
      const move = rollMove(faces, step.words.includes("final"));
      if (face !== value) correctAtOnce(client, step, `correct ${step.number} ${move}`);
    };
    return html`<div class="wrong-die">
      <p aria-hidden="true">The ${die(value)} is really a</p>${diePad(`The ${value} is really a`, mend)}
    </div>`;
  });
  if (!pads.length) return toast("That die is not part of the last throw. Look under Moves and corrections.");
  const sheet = openSheet("Wrong die?", pads);
}
