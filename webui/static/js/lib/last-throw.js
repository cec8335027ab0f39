// Every throw, or the last of each turn only. It is chosen at set-up, and a phone that joins follows the game.

import { segments } from "./controls.js";
import { h, html, useState } from "./dom.js";
import { tr } from "./language.js";
import { pageData } from "./page-data.js";
import { recall, remember } from "./storage.js";

/** @import { GameState } from "./state.js" */

/** @type {boolean | null | undefined} */
const AT_THE_START = pageData().lastThrowOnly;
const WAYS = [
  { value: false, label: tr("Every throw") },
  { value: true, label: tr("Last throw only") },
];

/** @param {GameState} [state] Without it, the answer is for the next game. */
export function isLastThrowOnly(state) {
  const chosen = recall("final-only.game");
  if (state && chosen?.id === state.id) return Boolean(chosen.on);
  const throws = state?.moves.filter(({ kind, source }) => kind === "roll" && source !== "computer") ?? [];
  if (throws.some(({ words }) => words.includes("final"))) return true;
  return (state && AT_THE_START) ?? (!throws.length && Boolean(recall("final-only")));
}

/**
 * From now on this phone keeps to its own way in that game, whatever the throws so far suggest.
 * @param {GameState} state
 * @param {boolean} on
 */
export function keepToWay({ id }, on) {
  remember("final-only.game", { id, on });
}

/** @param {{state: GameState, notify: () => void}} [client] */
export function throwsSwitch(client) {
  return h(ThrowsSwitch, { client });
}

/** @param {{client?: {state: GameState, notify: () => void}}} props */
function ThrowsSwitch({ client }) {
  const [on, setOn] = useState(isLastThrowOnly(client?.state));

  /** @param {boolean} chosen */
  function choose(chosen) {
    setOn(chosen);
    remember("final-only", chosen);
    if (client) keepToWay(client.state, chosen);
    client?.notify();
  }

  const meaning = on
    ? tr("Show the five dice that end each turn, and tap a box.")
    : tr("Show each throw, and get advice on what to keep.");
  return html`<div class="field">${segments(tr("Throws to show"), WAYS, on, choose)}<small>${meaning}</small></div>`;
}
