import { element } from "../lib/dom.js";
import { say, sayIfQuiet } from "../lib/speech.js";
import { tr } from "../lib/language.js";

/** What happened, and whose turn it is if that has changed. */
export function announcement(state, before) {
  const made = state.moves.filter((step) => step.entry > before.version);
  // A throw that waited for the computer goes in together with the end of its turn.
  const computers = state.last?.source === "camera" && made.findLast((step) => step.source === "computer");
  const changed = state.seat !== before.seat || made.some((step) => step.kind === "roll" && step.seat !== state.seat);
  const next = state.turn && changed && tr("{name} to play.", { name: state.thrower });
  return [computers && computers.call, state.call, next].filter(Boolean).join(" ");
}

/** Tells each move once: to screen readers, and aloud if calls are on. */
export function announceMoves(table, liveRegion) {
  table.onNewVersion((state, before) => {
    const text = announcement(state, before);
    liveRegion.replaceChildren(element("p", null, text));
    // The computer plays faster than anyone speaks, and would cut off the call of the turn before its own.
    const inPassing = state.last?.source === "computer" && state.players[state.seat]?.computer && state.seat === before.seat;
    (inPassing && !state.finished ? sayIfQuiet : say)(text);
  });
}
