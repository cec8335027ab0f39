// A die that was misread or mistapped is put right where it is seen: a tap on it, and a tap on its true face.

import { keepMove, rollMove } from "../game/move-text.js";
import { die, diePad } from "../lib/dice.js";
import { html, rich } from "../lib/dom.js";
import { tr } from "../lib/language.js";
import { openSheet } from "../lib/sheet.js";
import { toast } from "../lib/toast.js";
import { correctAtOnce } from "./correction.js";

/** @import { GameClient } from "../game/client.js" */
/** @import { GameState, Step } from "../lib/state.js" */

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
      if (face !== value) mendThrow(client, step, value, face);
    };
    return html`<div class="wrong-die">
      <p aria-hidden="true">${rich("The {face} is really a", { face: die(value) })}</p>${diePad(tr("The {face} is really a", { face: value }), mend)}
    </div>`;
  });
  if (!pads.length)
    return toast(tr("That die is not part of the last throw. Look under Moves and corrections."));
  const sheet = openSheet(tr("Wrong die?"), pads);
}

/**
 * The later moves of the turn that name the die follow it.
 * @param {GameClient} client
 * @param {Step} step
 * @param {number} value
 * @param {number} face
 */
async function mendThrow(client, step, value, face) {
  const mended = (/** @type {Step} */ { kind, dice, words }) => {
    const faces = dice.map((other, place) => (place === dice.indexOf(value) ? face : other));
    return kind === "keep" ? keepMove(faces) : rollMove(faces, words);
  };
  const wasKept = step.number !== lastThrow(client.state)?.number;
  const keeps = client.state.moves.filter(
    ({ number, turn_number: turn, dice }) =>
      number > step.number && turn === step.turn_number && dice.includes(value),
  );
  const following = new Map(keeps.map((keep) => [keep.number, mended(keep)]));
  const correct = (/** @type {Step} */ wrong) =>
    correctAtOnce(client, wrong, `correct ${wrong.number} ${mended(wrong)}`, following);
  const plan = await correct(step);
  // With another die of that face in the throw, the keep still fits, and so was left as it stood.
  if (plan && wasKept && keeps.length && !plan.dropped.length) await correct(keeps[0]);
}
