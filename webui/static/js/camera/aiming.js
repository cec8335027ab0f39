// The screen on which a fixed camera is aimed. No throw counts while it is up.

import { button, iconButton } from "../lib/controls.js";
import { h, html } from "../lib/dom.js";
import { meaning, tr } from "../lib/language.js";
import { say } from "../lib/speech.js";
import { lensButtons } from "./lens.js";
import { Preview } from "./preview.js";

/** @import { View } from "../lib/dom.js" */
/** @import { Webcam } from "./webcam.js" */

const PUT_A_DIE = tr("Put a die where you will throw");
/** Each is a word to act on, and its reason. */
const AIM_HINTS = {
  "no-die": [PUT_A_DIE, tr("Stand the camera on something steady. If the die is not outlined, come closer.")],
  outside: [PUT_A_DIE, tr("No die lies in the throwing area that you marked.")],
  higher: [
    tr(meaning("put the camera", "Higher")),
    tr("The camera sees too little of the top of the dice. More dice make this check surer."),
  ],
  closer: [tr("Closer"), tr("The dice are too small in the picture.")],
  ready: [
    tr(meaning("the camera is well aimed", "Ready")),
    tr("Tap “Start playing”, then throw inside the green line."),
  ],
};

/**
 * "Ready" alone would be heard as the word to throw.
 * @param {keyof typeof AIM_HINTS} hint
 */
export const sayHint = (hint) => say(hint === "ready" ? AIM_HINTS[hint].join(". ") : AIM_HINTS[hint][0]);

/**
 * @param {Webcam} webcam
 * @param {View} notices
 */
export function aimingScreen(webcam, notices) {
  const { status, lent, marking } = webcam;
  const hint = status.aim ?? "no-die";
  const [word, reason] = AIM_HINTS[hint];
  const area = status.area
    ? button(tr("Watch the whole picture"), () => webcam.send("", { area: null }), { look: "quiet" })
    : button(tr("Mark the throwing area"), () => webcam.mark(!marking), { look: "quiet", icon: "pencil" });
  return html`<section class="propped aiming" key="aiming" data-hint=${hint} aria-label=${tr("Aim the camera")}>
    <div class="aiming-picture">${(lent.running || (!lent.on && webcam.working)) && h(Preview, { webcam })}</div>
    <div class="aiming-side">
      <div role="status"><p class="aiming-word">${word}</p><p>${reason}</p></div>
      <div class="camera-notices" role="status">${notices}</div>
      <div class="aiming-tools">
        ${lent.on && lensButtons(lent)}${area}
        ${lent.on && iconButton("close", tr("Stop this camera"), () => lent.stop())}
      </div>
      ${button(tr("Start playing"), () => webcam.aim(false), { look: hint === "ready" ? "large best" : "large" })}
    </div>
  </section>`;
}
