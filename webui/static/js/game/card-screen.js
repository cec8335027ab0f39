const SWIPE_PX = 70;

/** On a phone the scorecard has a screen of its own, a tap or a sideways swipe away. Wider screens show it anyway. */
export class CardScreen {
  #wanted = false;
  #onChange;
  // The same query as in game.css.
  #sideBySide = matchMedia("(min-width: 46rem), (min-width: 36rem) and (max-height: 30rem)");

  /**
   * @param {HTMLElement} area Where a swipe counts.
   * @param {() => void} onChange
   */
  constructor(area, onChange) {
    this.#onChange = onChange;
    this.#sideBySide.addEventListener("change", onChange);
    /** @type {Touch | null} */
    let start = null;
    area.addEventListener(
      "touchstart",
      ({ touches, target }) => (start = touches.length === 1 && !takesSwipes(target) ? touches[0] : null),
      { passive: true },
    );
    area.addEventListener("touchend", ({ changedTouches }) => {
      if (!start) return;
      const across = changedTouches[0].clientX - start.clientX;
      const down = changedTouches[0].clientY - start.clientY;
      if (Math.abs(across) > Math.max(SWIPE_PX, 2 * Math.abs(down))) this.#show(across < 0);
    });
  }

  get isOpen() {
    return this.#wanted && !this.#sideBySide.matches;
  }

  open() {
    this.#show(true);
  }

  close() {
    this.#show(false);
  }

  /** @param {boolean} wanted */
  #show(wanted) {
    if (wanted === this.#wanted) return;
    this.#wanted = wanted;
    this.#onChange();
    scrollTo(0, 0);
  }
}

/** @param {EventTarget | null} target */
function takesSwipes(target) {
  if (!(target instanceof Element)) return false;
  const region = target.closest(".scroller");
  return Boolean(
    target.closest(".chart, .marking, .dock") || (region && region.scrollWidth > region.clientWidth),
  );
}
