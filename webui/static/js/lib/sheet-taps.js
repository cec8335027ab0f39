// A sheet opens and closes faster than a finger can stop. A tap counts only for the layer that it was aimed at.

const DOUBLE_TAP_MS = 500;
const SAME_SPOT_PX = 40;
/** A finger that lands sooner than this after a sheet has opened was already on its way. */
const REACTION_MS = 300;

const topSheet = () => [...document.querySelectorAll("dialog[open]")].at(-1);

let openedAt = -Infinity;
/** @type {{at: number, byTouch: boolean, sheet?: Element}} */
let press = { at: -Infinity, byTouch: false };
/** @type {{at: number, x: number, y: number, sheet?: Element}} */
let first = { at: -Infinity, x: 0, y: 0 };

export function noteSheetOpening() {
  openedAt = performance.now();
}

/** @param {PointerEvent} event */
function onPress(event) {
  press = { at: performance.now(), byTouch: event.pointerType !== "mouse", sheet: topSheet() };
}

/** @param {MouseEvent} event */
function onClick(event) {
  if (!event.isTrusted || event.detail === 0) return;
  const sheet = topSheet();
  // iOS does not count taps in `detail`.
  const isSecond =
    (press.byTouch || event.detail > 1) &&
    press.at - first.at < DOUBLE_TAP_MS &&
    Math.hypot(event.clientX - first.x, event.clientY - first.y) < SAME_SPOT_PX;
  const isTooSoon = sheet && press.byTouch && press.at - openedAt < REACTION_MS;
  if (sheet !== press.sheet || (isSecond && sheet !== first.sheet) || isTooSoon) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else {
    first = { at: performance.now(), x: event.clientX, y: event.clientY, sheet };
  }
}

addEventListener("pointerdown", onPress, true);
addEventListener("click", onClick, true);
