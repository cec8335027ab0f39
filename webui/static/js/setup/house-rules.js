// The form for a game's house rules, from their description alone.

import { field, segments } from "../lib/controls.js";
import { h } from "../lib/dom.js";

const MOST_SEGMENTS = 6;
const MOST_IN_VIEW = 4;

export function houseRules(plan, game) {
  const fields = game.rules.map((rule) => field(rule.label, control(rule, plan)));
  if (fields.length <= MOST_IN_VIEW) return fields;
  const inView = 2;
  const changed = game.rules.slice(inView).some((rule) => plan.rule(rule) !== rule.default);
  return [
    fields.slice(0, inView),
    h(
      "details",
      { open: changed },
      h("summary", null, "More rules"),
      h("div", { class: "stack" }, fields.slice(inView)),
    ),
  ];
}

function control(rule, plan) {
  const set = (value) => plan.setRule(rule.name, value);
  const options = rule.options ?? fewNumbers(rule);
  if (options) return segments(rule.label, options, plan.rule(rule), set);
  // Sent as typed: the rules read "10,000" as well as "10000", and say what they accept.
  const oninput = ({ target }) => set(target.value.trim() || rule.default);
  return h("input", {
    type: "text",
    inputmode: "numeric",
    defaultValue: plan.rule(rule),
    placeholder: rule.default,
    oninput,
  });
}

function fewNumbers({ min, max, step }) {
  const length = Math.floor((max - min) / step) + 1;
  return length > MOST_SEGMENTS
    ? null
    : Array.from({ length }, (_, index) => min + index * step).map((value) => ({
        value,
        label: String(value),
      }));
}
