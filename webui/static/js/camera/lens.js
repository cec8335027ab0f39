import { button, iconButton } from "../lib/controls.js";
import { number, tr } from "../lib/language.js";

/** @import { Camera } from "./camera.js" */

/**
 * The switch of lens and the zoom, each where the device has one.
 * @param {Camera} camera
 */
export function lensButtons(camera) {
  const times = number(camera.zoom);
  return [
    camera.zooms.length > 1 &&
      button(`${times}×`, () => camera.zoomNext(), {
        look: "quiet round",
        "aria-label": tr("Zoom: {times}×", { times }),
        "data-key": "zoom",
      }),
    camera.choices.length > 1 && iconButton("switch", tr("Switch camera"), () => camera.useNext()),
  ];
}
