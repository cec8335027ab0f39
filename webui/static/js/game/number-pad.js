// A calculator's keys, for points that may be any number. A phone's own numeric keyboard has no minus.

import { button } from "../lib/controls.js";
import { html, useState } from "../lib/dom.js";
import { meaning, tr } from "../lib/language.js";
import { thisTab } from "../lib/storage.js";

/**
 * @param {object} props
 * @param {number} props.most
 * @param {(value: number) => unknown} props.enter
 * @param {string} [props.turn] Names the turn, so that its digits outlive a reload.
 */
export function NumberPad({ most, enter, turn }) {
  const [text, setText] = useState(() => {
    const saved = thisTab.recall("number");
    return turn && saved?.turn === turn ? String(saved.text) : "";
  });
  /** @param {string} next */
  function type(next) {
    if (Math.abs(Number(next)) > most) return;
    if (turn) thisTab.remember("number", { turn, text: next });
    setText(next);
  }
  function submit() {
    type("");
    enter(Number(text));
  }
  const digit = (/** @type {string} */ key) => button(key, () => type(text.replace(/^(-?)0$/, "$1") + key));
  const negate = () => type(text.startsWith("-") ? text.slice(1) : `-${text}`);
  return html`<div class="number-pad" role="group" aria-label=${tr("Points")}>
    <output>${text.replace("-", "−")}</output>
    ${button(null, () => type(text.slice(0, -1)), { icon: "erase", "aria-label": tr("Erase") })}
    ${[..."123456789"].map(digit)} ${button("±", negate, { "aria-label": tr("Plus or minus") })} ${digit("0")}
    ${button(tr(meaning("button: put this number in", "Enter")), submit, { look: "primary", disabled: !/\d/.test(text), "data-move": true })}
  </div>`;
}
