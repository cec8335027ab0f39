// The form for a game's house rules, from their description alone. It is folded away, but names what was changed.

import { field, segments } from "../lib/controls.js";
import { h, html } from "../lib/dom.js";
import { meaning, tr } from "../lib/language.js";

/** @import { GameKind, NumberRule, OptionRule, Preset } from "../lib/state.js" */
/** @import { Plan } from "./plan.js" */

/**
 * @typedef {string | number} Value
 * @typedef {OptionRule | NumberRule} Rule
 */

const MOST_SEGMENTS = 7;

/** @param {Rule} rule */
const isProminent = (rule) => "options" in rule && rule.prominent;

/**
 * @param {Plan} plan
 * @param {GameKind} game
 */
export function houseRules(plan, game) {
  const folded = game.rules.filter((rule) => !isProminent(rule));
  const row = (/** @type {Rule} */ rule) => field(rule.label, control(rule, plan));
  const changed = folded.filter((rule) => String(plan.rule(rule)) !== String(rule.default));
  const summary = changed
    .map((rule) => tr("{rule}: {value}", { rule: rule.label, value: labelOf(rule, plan.rule(rule)) }))
    .join(". ");
  return [
    game.presets.length > 0 && html`<div class="panel">${presets(plan, game)}</div>`,
    game.rules.map((rule) => isProminent(rule) && html`<div class="panel">${row(rule)}</div>`),
    folded.length > 0 &&
      html`<details class="panel house-rules">
      <summary>${tr("House rules")}<small class="soft">${summary || tr("The usual ones")}</small></summary>
      <div class="stack">${folded.map(row)}</div>
    </details>`,
  ];
}

/**
 * @param {Plan} plan
 * @param {GameKind} game
 */
function presets(plan, game) {
  /** @param {Preset} preset */
  const inForce = ({ rules }) =>
    game.rules.every((rule) => (rules[rule.name] ?? plan.rule(rule)) === plan.rule(rule));
  /** @param {number} chosen */
  function choose(chosen) {
    for (const [name, value] of Object.entries(game.presets[chosen].rules)) plan.setRule(name, value);
  }
  const options = game.presets.map(({ label }, value) => ({ value, label }));
  return field(
    tr(meaning("a brand's or a country's", "Rules of")),
    segments(
      tr(meaning("a brand's or a country's", "Rules of")),
      options,
      game.presets.findIndex(inForce),
      choose,
    ),
  );
}

/**
 * @param {Rule} rule
 * @param {Value} value
 */
function labelOf(rule, value) {
  const options = "options" in rule ? rule.options : [];
  return options.find((option) => option.value === value)?.label ?? value;
}

/**
 * @param {Rule} rule
 * @param {Plan} plan
 */
function control(rule, plan) {
  const set = (/** @type {Value} */ value) => plan.setRule(rule.name, value);
  const options = "options" in rule ? rule.options : fewNumbers(rule);
  if (options) return segments(rule.label, options, plan.rule(rule), set);
  // Sent as typed: the rules read "10,000" as well as "10000", and say what they accept.
  const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) =>
    set(target.value.trim() || rule.default);
  const box = { type: "text", inputmode: "numeric", placeholder: rule.default, oninput };
  return h("input", { ...box, defaultValue: plan.rule(rule) });
}

/** @param {NumberRule} rule */
function fewNumbers({ min, max, step }) {
  const length = Math.floor((max - min) / step) + 1;
  const values = length > MOST_SEGMENTS ? null : Array.from({ length }, (_, index) => min + index * step);
  return values?.map((value) => ({ value, label: String(value) }));
}
