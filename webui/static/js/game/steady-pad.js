// The dock's pads stand on the foot of the screen. One in the page would move with all that comes and goes above it.

/**
 * Draws, and leaves the pad that is marked `data-pad` where it was on the screen.
 * @param {() => void} draw
 */
export function holdingThePad(draw) {
  const pad = /** @type {HTMLElement | null} */ (document.querySelector("main [data-pad]"));
  const top = pad?.offsetParent ? pad.getBoundingClientRect().top : null;
  draw();
  if (!pad?.offsetParent) document.body.style.minHeight = "";
  if (top === null || !pad?.offsetParent) return;
  const drift = () => pad.getBoundingClientRect().top - top;
  if (Math.abs(drift()) < 1) return;
  pad.style.marginTop = "";
  // A page can be scrolled only as far as it is long, and a gap makes up for what is missing at its top.
  document.body.style.minHeight = `${scrollY + drift() + innerHeight}px`;
  scrollBy({ top: drift(), behavior: "instant" });
  pad.style.marginTop = `${Math.max(0, -drift())}px`;
}
