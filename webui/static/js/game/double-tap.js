import { tr } from "../lib/language.js";
import { toast } from "../lib/toast.js";

/** @import { GameClient } from "./client.js" */

export const DOUBLE_TAP_MS = 350;
const SAME_SPOT_PX = 32;
const GLANCE_MS = 1000;

/**
 * The `ref` of a button that looks the same when it has come to mean another throw, and has that throw in its key. Two
 * people who reach for it at once mean one thing, so each new one takes no tap until it can have been seen.
 * @param {HTMLElement | null} control
 */
export function onceSeen(control) {
  if (!control) return;
  control.inert = true;
  setTimeout(() => (control.inert = false), GLANCE_MS);
}

/**
 * Drops taps that were meant for something that is no longer there. The page redraws faster than a finger bounces,
 * so the second tap of a double tap may land on something new: "Hold" becomes the next player's "Threw a 1". And
 * another phone's move may arrive under a pressed button, or a camera end the turn under one that is being reached for.
 * A harmless repeat, as for two 6s in a row, goes through.
 *
 * @param {GameClient} client
 */
export function ignoreStrayTaps(client) {
  let press = { byTouch: false, moveCount: client.state.move_count };
  /** @type {{at: number, x: number, y: number, control: unknown}} */
  let first = { at: -Infinity, x: 0, y: 0, control: null };
  let handedOverAt = -Infinity;
  client.onNewVersion(({ moves, move_count: count }, before) => {
    const ended = moves.some((step) => step.automatic && step.entry > before.version);
    const reopened = before.moves.some((step) => step.automatic && step.number > count);
    if (ended || reopened) handedOverAt = performance.now();
  });

  /** @param {PointerEvent} event */
  function onPress(event) {
    press = { byTouch: event.pointerType === "touch", moveCount: client.state.move_count };
  }

  /** @param {MouseEvent} event */
  function onClick(event) {
    if (!event.isTrusted || event.detail === 0) return;
    const target = /** @type {Element} */ (event.target);
    const tap = { at: performance.now(), x: event.clientX, y: event.clientY, control: controlOf(target) };
    // iOS does not count taps in `detail`.
    const isSecond =
      (press.byTouch || event.detail > 1) &&
      tap.at - first.at < DOUBLE_TAP_MS &&
      Math.hypot(tap.x - first.x, tap.y - first.y) < SAME_SPOT_PX;
    const hasChanged = () => controlOf(document.elementFromPoint(first.x, first.y)) !== first.control;
    const isBounce = isSecond && (client.lastMoveAt >= first.at || hasChanged());
    const isOutdated = press.moveCount !== client.state.move_count && target.closest("[data-move]");
    const isLate = tap.at - handedOverAt < GLANCE_MS && target.closest("[data-move]");
    if (isLate && !isBounce) toast(`${tr("Another move came first.")} ${client.state.call}`);
    if (isBounce || isOutdated || isLate) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      first = tap;
    }
  }

  addEventListener("pointerdown", onPress, true);
  addEventListener("click", onClick, true);
}

/** @param {Element | null} element */
function controlOf(element) {
  const control = element?.closest("button, a, label, summary, .outline");
  return control?.getAttribute("data-key") ?? control;
}
