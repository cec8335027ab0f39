// Family or expert. The family's page gives hints only on request, no odds, and larger type. theme.js sets it up.

import { segments } from "./controls.js";
import { h, html, useState } from "./dom.js";
import { remember } from "./storage.js";

const MODES = [
  { value: "family", label: "Family" },
  { value: "expert", label: "Expert" },
];

export function isFamily() {
  return document.documentElement.dataset.mode === "family";
}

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
      ? "Hints only when you ask, no odds, and larger type."
      : "The best move, what the others cost, and the chances to win.";
  return html`<div class="field">
    ${segments("Family or expert", MODES, mode, choose)}<small>${meaning}</small>
  </div>`;
}
