import { button } from "../lib/controls.js";
import { tr } from "../lib/language.js";
import { speechIsBlocked } from "../lib/speech.js";

/** Any tap lets a page make sound, so the button has nothing of its own to do. */
export const soundButton = () =>
  speechIsBlocked() && button(tr("Tap for sound"), null, { look: "best board-sound" });
