import { element } from "../lib/dom.js";
import { say } from "../lib/speech.js";

/** What happened, and whose turn it is if that has changed. */
export function announcement(state, before) {
  return state.turn && state.seat !== before.seat ? `${state.call} ${state.thrower} to play.` : state.call;
}

/** Tells each move once: to screen readers, and aloud if calls are on. */
export function announceMoves(table, liveRegion) {
  table.onNewVersion((state, before) => {
    const text = announcement(state, before);
    liveRegion.replaceChildren(element("p", null, text));
    say(text);
  });
}
