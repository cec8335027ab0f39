export const DOUBLE_TAP_MS = 350;
const SAME_SPOT_PX = 32;

/**
 * The page redraws faster than a finger bounces, so the second tap of a double tap may land on something new:
 * "Hold" becomes the next player's "Threw a 1". Such a tap is dropped. One that repeats a harmless tap on the
 * same control, as for two 6s in a row, goes through.
 */
export function ignoreSecondTaps(table) {
  let byTouch = false;
  let pressedAtVersion = null;
  let first = { at: -Infinity };

  function onClick(event) {
    if (!event.isTrusted || event.detail === 0) return;
    const tap = {
      at: performance.now(),
      x: event.clientX,
      y: event.clientY,
      control: controlOf(event.target),
    };
    // iOS does not count taps in `detail`.
    const isSecond =
      (byTouch || event.detail > 1) &&
      tap.at - first.at < DOUBLE_TAP_MS &&
      Math.hypot(tap.x - first.x, tap.y - first.y) < SAME_SPOT_PX;
    const outdated =
      pressedAtVersion !== table.state.version && event.target.closest("main button:not(.die-pad *)");
    if (
      outdated ||
      (isSecond &&
        (table.lastMoveAt >= first.at ||
          controlOf(document.elementFromPoint(first.x, first.y)) !== first.control))
    ) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      first = tap;
    }
  }

  addEventListener("pointerdown", (event) => (byTouch = event.pointerType === "touch"), true);
  addEventListener("pointerdown", () => (pressedAtVersion = table.state.version), true);
  addEventListener("click", onClick, true);
}

function controlOf(element) {
  const control = element?.closest("button, a, label, summary, .outline");
  return control?.dataset.key ?? control;
}
