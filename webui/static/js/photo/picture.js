// A photo or a live picture with its dice outlined. This names the part worth seeing, and photo.css zooms to it in
// whatever room there is.

import { lensButtons } from "../camera/lens.js";
import { iconButton } from "../lib/controls.js";
import { h, html } from "../lib/dom.js";
import { tr } from "../lib/language.js";
import { outlines } from "./outlines.js";

/** @import { Camera } from "../camera/camera.js" */
/** @import { Attributes, View } from "../lib/dom.js" */
/** @import { Mark, Outline } from "./outlines.js" */
/** @import { Box } from "./outlines.js" */

/** @typedef {{width: number, height: number, dice: {value: number, box?: Box | null}[]}} Photo Its boxes are in pixels. */

const WIDEST = 2.4;
const TALLEST = 1.3;
const MARGIN_IN_DICE = 0.45;
const LEAST_WIDTH_IN_DICE = 4.5;
const LIVE_MARGIN = 0.04;

/**
 * @param {Photo} photo
 * @param {Mark[]} marks One for each die of the photo.
 * @returns {Outline[]}
 */
export function outlinesOf({ width, height, dice }, marks = []) {
  return dice.flatMap(({ value, box }, place) =>
    box ? { ...marks[place], value, box: box.map((edge, side) => edge / (side % 2 ? height : width)) } : [],
  );
}

/**
 * @param {{url?: string, showable?: boolean}} file If it cannot be shown, the outlines lie on plain ground.
 * @param {Photo} photo
 * @param {Mark[]} marks
 * @param {{whole?: boolean, corner?: View}} options `whole` shows all of the photo, where a missed die may lie.
 *   `corner` is laid over the lower corner that has the most room.
 */
export function photoView({ url, showable }, photo, marks, { whole = false, corner = null } = {}) {
  const dice = outlinesOf(photo, marks);
  if (!showable && !dice.length) return null;
  const part = (whole && showable) || !dice.length ? [0, 0, 1, 1] : closeUp(dice, photo);
  const style = zoomTo(part, photo.width, photo.height);
  const ratio = Math.max(TALLEST, Math.min(WIDEST, style["--part-width"] / style["--part-height"]));
  return html`<figure class=${["photo", !showable && "unseen"]} style=${{ ...style, "aspect-ratio": String(ratio) }}>
      ${showable && html`<img class="photo-backdrop" src=${url} alt="" />`}
      <div class="photo-zoomed">${showable && html`<img src=${url} alt=${tr("The photo of the throw")} />`}${outlines(dice)}</div>
      ${corner && html`<div class=${["photo-corner", freestSide(dice, part)]}>${corner}</div>`}
    </figure>
    ${!showable && html`<p class="found-caption">${tr("This browser cannot show the photo.")}</p>`}`;
}

/**
 * The picture fills its frame, and draws back only as far as it must to show the dice.
 * @param {Camera} camera
 * @param {Outline[]} dice
 * @param {{caption: View, over?: View, slots?: View, attributes?: Attributes}} options
 */
export function liveView(camera, dice, { caption, over, slots, attributes }) {
  const { video, torch } = camera;
  const part = grown(around([{ box: [0.5, 0.5, 0.5, 0.5] }, ...dice]), LIVE_MARGIN, LIVE_MARGIN);
  const style = zoomTo(part, video.videoWidth || 16, video.videoHeight || 9);
  return html`<figure class="photo viewfinder" style=${style} ...${attributes}>
    <div class="photo-zoomed">${h("div", { ref: camera.mount })}${outlines(dice)}</div>
    <figcaption role="status">${camera.trouble ?? caption}</figcaption>
    ${slots}${over}
    <div class="viewfinder-tools">
      ${camera.hasTorch && iconButton("bulb", tr("Torch"), () => camera.setTorch(!torch), { "aria-pressed": torch })}
      ${lensButtons(camera)}
      ${iconButton("close", tr("Close the camera"), () => camera.stop())}
    </div>
  </figure>`;
}

/** @type {(part: Box, width: number, height: number) => Record<string, number>} */
const zoomTo = ([left, top, right, bottom], width, height) => ({
  "--photo-width": width,
  "--photo-height": height,
  "--part-width": (right - left) * width,
  "--part-height": (bottom - top) * height,
  "--part-x": ((left + right) / 2) * width,
  "--part-y": ((top + bottom) / 2) * height,
});

/** @type {(dice: {box: Box}[]) => Box} */
const around = (dice) =>
  [Math.min, Math.min, Math.max, Math.max].map((outermost, side) =>
    outermost(...dice.map(({ box }) => box[side])),
  );

/** @type {(box: Box, across: number, down: number) => Box} */
const grown = ([left, top, right, bottom], across, down) =>
  [left - across, top - down, right + across, bottom + down].map((edge) => Math.max(0, Math.min(1, edge)));

/** @type {(dice: Outline[], photo: Photo) => Box} */
function closeUp(dice, { width, height }) {
  const [die, all] = [Math.max(...dice.map(({ box }) => box[2] - box[0])), around(dice)];
  const across = Math.max(MARGIN_IN_DICE * die, (LEAST_WIDTH_IN_DICE * die - (all[2] - all[0])) / 2);
  return grown(all, across, (MARGIN_IN_DICE * die * width) / height);
}

/** @type {(dice: Outline[], part: Box) => string} */
function freestSide(dice, [left, top, right, bottom]) {
  const [x, y] = [(left + right) / 2, (top + bottom) / 2];
  const low = around([{ box: [x, y, x, y] }, ...dice.filter(({ box }) => box[3] > y)]);
  return low[2] - x > 1.2 * (x - low[0]) ? "left" : "right";
}
