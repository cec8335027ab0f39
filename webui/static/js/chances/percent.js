import { number } from "../lib/language.js";

const written = (/** @type {number} */ whole) => number(whole / 100, { style: "percent" });

/**
 * A chance as a whole percentage, which says 0% or 100% only of a certainty.
 * @param {number} chance
 */
export function percent(chance, whole = Math.round(chance * 100)) {
  if (whole === 0 && chance > 1e-9) return `<${written(1)}`;
  if (whole === 100 && chance < 1 - 1e-9) return `>${written(99)}`;
  return written(whole);
}

/**
 * Everyone's chances, rounded by largest remainder so that they add up as shown.
 * @param {number[]} chances
 */
export function percents(chances) {
  const wholes = chances.map((chance) => Math.floor(chance * 100));
  const remainder = (/** @type {number} */ place) => chances[place] * 100 - Math.floor(chances[place] * 100);
  const spare = Math.round(chances.reduce((sum, _, place) => sum + remainder(place), 0));
  const roundedUp = [...chances.keys()].sort((a, b) => remainder(b) - remainder(a)).slice(0, spare);
  return chances.map((chance, place) => percent(chance, wholes[place] + Number(roundedUp.includes(place))));
}
