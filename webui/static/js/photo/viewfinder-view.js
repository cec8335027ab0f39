// The live picture: outlines that follow the dice, the dice to keep lit up, and a word on what would help.

import { Video } from "../camera/preview.js";
import { button, iconButton } from "../lib/controls.js";
import { h, html, icon, useEffect, useState } from "../lib/dom.js";
import { keepMarks, outlines } from "./outlines.js";

/** @import { GameClient } from "../game/client.js" */
/** @import { Box, LiveDie, Marks } from "./shapes.js" */
/** @import { Viewfinder } from "./viewfinder.js" */

/** @type {Record<string, string>} */
const HINTS = {
  closer: "Closer",
  "step-back": "Step back a little",
  "hold-still": "Hold still",
  "more-light": "More light, please",
  "from-above": "Look from above",
  rolling: "Still rolling…",
};
const MARGIN = 0.04;

/** @param {{finder: Viewfinder, client: GameClient, marks: Marks, hidden: boolean}} props */
export function ViewfinderView({ finder, client, marks, hidden }) {
  const [, redraw] = useState(0);
  useEffect(() => {
    finder.onFrame = () => redraw((count) => count + 1);
  }, [finder]);
  const { sight, device, resting } = finder;
  const dice = sight?.dice ?? [];
  const settled = sight?.status === "entered" || Boolean(sight?.outcome?.entered);
  const lit = settled
    ? keepMarks(
        dice.map(({ value, spare }) => (spare ? null : value)),
        client.state.dice,
        marks,
      )
    : [];
  const shown = dice.map(({ value, box, number, doubtful }, place) => ({
    value,
    box,
    key: number,
    ...(lit[place] ?? (doubtful && { look: "doubtful", word: "?" })),
  }));
  const [left, top, right, bottom] = around(dice);
  const { videoWidth: width, videoHeight: height } = device.video;
  const style = {
    "--photo-width": width || 16,
    "--photo-height": height || 9,
    "--part-width": (right - left) * (width || 16),
    "--part-height": (bottom - top) * (height || 9),
    "--part-x": ((left + right) / 2) * (width || 16),
    "--part-y": ((top + bottom) / 2) * (height || 9),
  };
  const words = wordsFor(finder, client, settled);
  const offersTorch = device.hasTorch && (finder.dusk || finder.torch);
  return html`<figure class=${["photo viewfinder", finder.justEntered && "ticked"]} style=${style} hidden=${hidden}
    data-status=${sight?.status}>
    <div class="photo-zoomed">${h(Video, { video: device.video, label: "What the camera sees" })}${outlines(shown)}</div>
    <figcaption role="status">${finder.justEntered && icon("check")}${words}</figcaption>
    ${resting && button("Wake the camera", () => finder.start(), { look: "wake", icon: "camera" })}
    <div class="viewfinder-tools">
      ${iconButton("close", "Close the camera", () => finder.stop())}
      ${offersTorch && iconButton("bulb", "Torch", () => finder.toggleTorch(), { "aria-pressed": finder.torch })}
    </div>
  </figure>`;
}

/**
 * @param {Viewfinder} finder
 * @param {GameClient} client
 * @param {boolean} settled
 */
function wordsFor({ trouble, resting, justEntered, sight }, client, settled) {
  if (trouble || justEntered) return trouble ?? "Entered";
  if (resting || settled || !client.canMove) return null;
  const many = Math.abs(sight?.missing ?? 0);
  if (sight?.hint === "more-dice") return many === 1 ? "One more die" : `${many} more dice`;
  if (sight?.hint === "fewer-dice") return many === 1 ? "One die too many" : `${many} dice too many`;
  if (sight?.hint) return HINTS[sight.hint];
  if (sight?.status === "asking") return "Not sure: tap Read";
  return sight?.dice.length || !client.state.waits_for ? null : "Point at the dice";
}

/**
 * The picture fills its frame, and draws back only as far as it must to show this part.
 * @param {LiveDie[]} dice
 * @returns {Box}
 */
function around(dice) {
  return [0, 1, 2, 3].map((side) => {
    const edges = dice.map(({ box }) => box[side]);
    return side < 2 ? Math.min(0.5, ...edges) - MARGIN : Math.max(0.5, ...edges) + MARGIN;
  });
}
