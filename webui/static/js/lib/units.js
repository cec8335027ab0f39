// What a game's totals count. A state's `unit` is a key, and one that is not known here is shown as it is.

import { meaning, plural, tr } from "./language.js";

/** @type {Record<string, {name: string, count: (n: number, gaps?: {n: string}) => string}>} */
const UNITS = {
  points: { name: tr("points"), count: (n, gaps) => tr(plural("{n} point", "{n} points", n), gaps) },
  rounds: { name: tr("rounds"), count: (n, gaps) => tr(plural("{n} round", "{n} rounds", n), gaps) },
  wins: { name: tr(meaning("noun", "wins")), count: (n, gaps) => tr(plural("{n} win", "{n} wins", n), gaps) },
  numbers: { name: tr("numbers"), count: (n, gaps) => tr(plural("{n} number", "{n} numbers", n), gaps) },
  sticks: { name: tr("sticks"), count: (n, gaps) => tr(plural("{n} stick", "{n} sticks", n), gaps) },
};

/** @param {string} unit */
export const unitName = (unit) => UNITS[unit]?.name ?? unit;

/**
 * "3 rounds"
 * @param {number} n
 * @param {string} unit
 */
export const counted = (n, unit) => UNITS[unit]?.count(n) ?? `${n} ${unit}`;

/**
 * The word alone, for a figure that is set apart from it.
 * @param {number} n
 * @param {string} unit
 */
export const unitBeside = (n, unit) => UNITS[unit]?.count(n, { n: "" }).trim() ?? unit;
