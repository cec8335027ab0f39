import { choiceButton } from "../game/choices.js";
import { rollMove } from "../game/move-text.js";
import { button } from "../lib/controls.js";
import { die, diePad } from "../lib/dice.js";
import { h, html, useState } from "../lib/dom.js";
import { tr } from "../lib/language.js";

/** @import { Play } from "../game/choices.js" */
/** @import { Choice, Position, Step } from "../lib/state.js" */

const FEW = 4;

/**
 * Offers every move of a position in the past, the likeliest first.
 * @param {Position} position
 * @param {Play} onMove
 * @param {Step | null} old The move that stood there, if it is being changed.
 */
export function moveEditor({ choices, short_moves: shortMoves, waits_for: wanted }, onMove, old) {
  // A webcam has at least seen how many dice were thrown after its keep.
  const isOfOldKind = (/** @type {Choice} */ { kind, dice = [] }) =>
    !old || (kind === old.kind && (!old.assumed || dice.length === old.dice.length));
  const wasShort = old && !choices.some(({ move }) => move === old.move);
  const likely = (wasShort && shortMoves.some(isOfOldKind) ? shortMoves : choices).filter(isOfOldKind);
  const sameMove = likely.filter(({ move }) => old?.move.startsWith(`${move} `));
  const others = [...choices, ...shortMoves].filter((choice) => !likely.includes(choice));
  const oldThrow = old?.kind === "roll" ? old : null;
  const throwing = wanted && h(ThrowEditor, { count: wanted.count, onMove, old: oldThrow });
  const throwFirst = !old || oldThrow || !likely.length;
  const few = others.length <= FEW;

  const buttons = (/** @type {Choice[]} */ offered) =>
    offered.length > 0 &&
    html`<div class="row fill choices">${offered.map((one) => choiceButton(one, onMove))}</div>`;
  const folded = [!throwFirst && throwing, !few && buttons(others)];
  return [
    throwFirst && throwing,
    sameMove.map((choice) => choiceButton(choice, onMove, { look: "primary" })),
    buttons((few ? [...likely, ...others] : likely).filter((choice) => !sameMove.includes(choice))),
    folded.some(Boolean) &&
      html`<details>
        <summary>${tr("Something else")}</summary>
        <div class="stack">${folded}</div>
      </details>`,
  ];
}

/** @param {{count: number, onMove: Play, old: Step | null}} props */
function ThrowEditor({ count, onMove, old }) {
  const [values, setValues] = useState(/** @type {number[]} */ (old?.dice ?? Array(count).fill(0)));
  const [cursor, setCursor] = useState(0);
  const several = values.length > 1;
  const submit = (/** @type {number[]} */ faces) => onMove(rollMove(faces, old?.words ?? []));

  /** @param {number} face */
  function pick(face) {
    if (!several) return void submit([face]);
    setValues(values.map((value, place) => (place === cursor ? face : value)));
    setCursor(Math.min(cursor + 1, values.length - 1));
  }

  return html`<div class="stack throw-editor">
    ${several && dicePlaces(values, cursor, setCursor)}
    <p class="tap-in">${several ? tr("Set the marked die to") : tr("The die showed")}</p>
    ${diePad(tr("The right face"), pick)}
    ${several && button(tr("Use these dice"), () => submit(values), { look: "primary", disabled: values.includes(0) })}
  </div>`;
}

/**
 * A throw's dice, of which one is marked for changing.
 * @param {number[]} values
 * @param {number | null} marked
 * @param {(place: number) => void} onMark
 */
function dicePlaces(values, marked, onMark) {
  const keys = values.map(
    (value, place) =>
      html`<button
        type="button"
        class="die-button"
        aria-label=${value ? tr("Die {place}: {face}", { place: place + 1, face: value }) : tr("Die {place}: not set", { place: place + 1 })}
        aria-pressed=${place === marked}
        onclick=${() => onMark(place)}
      >
        ${die(value)}
      </button>`,
  );
  return html`<div class="edited-dice">${keys}</div>`;
}
