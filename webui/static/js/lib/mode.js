// Family or expert. The family's page gives hints only on request, no odds, and larger type. theme.js sets it up.

import { segments } from "./controls.js";
import { h, html, useState } from "./dom.js";
import { tr } from "./language.js";
import { recall, remember } from "./storage.js";

const MODES = [
  { value: "family", label: tr("Family") },
  { value: "expert", label: tr("Expert") },
];

export function isFamily() {
  return document.documentElement.dataset.mode === "family";
}

/**
 * How this device offers a player advice. "Shown" is also what everyone starts with, so the family's page shows it
 * only to those for whom it was chosen, which is stored as "always".
 * @param {{name: string, advice: string}} player
 * @param {string | null} [thrower] In a team, the member whose turn it is.
 */
export function adviceFor({ name, advice }, thrower) {
  if (advice === "always" || (thrower && thrower !== name && advised().includes(thrower))) return "shown";
  return advice === "shown" && isFamily() ? "request" : advice;
}

/**
 * A team stores only its members' names, so the device remembers the choice too.
 * @param {string} name
 * @param {string} advice
 * @returns {string} The value to store with the player.
 */
export function noteAdviceChosen(name, advice) {
  const others = advised().filter((other) => other !== name);
  remember("advised", advice === "shown" ? [...others, name] : others);
  return advice === "shown" && isFamily() ? "always" : advice;
}

/** @returns {string[]} */
const advised = () => recall("advised") ?? [];

/** The one switch. A change is announced on the window as "pipsight:mode". */
export function modeSwitch() {
  return h(ModeSwitch, null);
}

function ModeSwitch() {
  const [mode, setMode] = useState(isFamily() ? "family" : "expert");

  /** @param {string} chosen */
  function choose(chosen) {
    setMode(chosen);
    remember("mode", chosen);
    document.documentElement.dataset.mode = chosen;
    dispatchEvent(new Event("pipsight:mode"));
  }

  const meaning =
    mode === "family"
      ? tr("Dice for each box, larger type, no odds, and hints when you ask.")
      : tr("The best move, what the others cost, and the chances to win.");
  return html`<div class="field">
    ${segments(tr("Family or expert"), MODES, mode, choose)}<small>${meaning}</small>
  </div>`;
}
