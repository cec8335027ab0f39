// A die that was misread or mistapped is put right where it is seen: a tap on it, and a tap on its true face.

import { rollMove } from "../game/move-text.js";
import { die, diePad } from "../lib/dice.js";
import { h, html, useState } from "../lib/dom.js";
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
 * @param {number} [value] What the wrong die was taken for. Without it, the sheet asks which die it is.
 */
export function mendDie(client, value) {
  const last = lastThrow(client.state);
  // A die that was kept came in with an earlier throw of the turn.
  const step = client.state.moves.findLast(
    ({ kind, turn_number: turn, dice }) =>
      kind === "roll" && turn === last?.turn_number && (value === undefined || dice.includes(value)),
  );
  if (!step) return toast("That die is not part of the last throw. Look under Moves and corrections.");

  /** @param {number[]} faces */
  function onMended(faces) {
    sheet.close();
    if (!step || faces.every((face, place) => face === step.dice[place])) return;
    correctAtOnce(client, step, `correct ${step.number} ${rollMove(faces, step.words.includes("final"))}`);
  }
  const first = value === undefined ? null : step.dice.indexOf(value);
  const sheet = openSheet("Wrong die?", h(Mender, { step, first, onMended }));
}

/** @param {{step: Step, first: number | null, onMended: (faces: number[]) => void}} props */
function Mender({ step, first, onMended }) {
  const [wrong, setWrong] = useState(first);
  const pick = (/** @type {number} */ face) =>
    onMended(step.dice.map((value, place) => (place === wrong ? face : value)));
  return [
    dicePlaces(step.dice, wrong, setWrong),
    html`<p class="tap-in">${wrong === null ? "Tap the die that is wrong." : "What does it really show?"}</p>`,
    wrong !== null && diePad("The right face", pick),
  ];
}

/**
 * A throw's dice, of which one is marked for changing.
 * @param {number[]} values
 * @param {number | null} marked
 * @param {(place: number) => void} onMark
 */
export function dicePlaces(values, marked, onMark) {
  const keys = values.map(
    (value, place) =>
      html`<button
        type="button"
        class="die-button"
        aria-label="Die ${place + 1}: ${value || "not set"}"
        aria-pressed=${place === marked}
        onclick=${() => onMark(place)}
      >
        ${die(value)}
      </button>`,
  );
  return html`<div class="edited-dice">${keys}</div>`;
}
