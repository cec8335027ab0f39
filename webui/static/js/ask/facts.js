// The controls for what the dice do not tell: the used boxes, the throws left, the scores.

import { button, field, segments } from "../lib/controls.js";
import { h, html } from "../lib/dom.js";
import { meaning, tr } from "../lib/language.js";

/** @import { Box } from "../lib/state.js" */
/** @import { Facts, Game, NumberFact } from "./games.js" */
/** @typedef {{game: Game, facts: Facts, change: (changes: Partial<Facts>) => void}} Props */

const THROWS = [
  { value: 2, label: tr("1st throw") },
  { value: 1, label: tr(meaning("throw", "2nd")) },
  { value: 0, label: tr(meaning("throw", "Last")) },
];
const PAR = 3;

/** @param {Props} props */
export function ThrowsLeft({ facts, change }) {
  return segments(tr("Which throw"), THROWS, facts.throwsLeft, (throwsLeft) => change({ throwsLeft }));
}

/** @param {Props} props */
export function Position(props) {
  const { game } = props;
  return html`<section class="panel stack">
    ${game.boxes.length ? h(Boxes, props) : h(Numbers, props)} ${game.lid && h(Lid, props)} ${h(HouseRule, props)}
  </section>`;
}

/** @param {Props} props */
function Boxes({ game, facts: { filled }, change }) {
  /** @param {Box} box */
  function key({ name, label, short, face }) {
    const { [name]: points, ...others } = filled;
    const used = points !== undefined;
    const cross = () => change({ filled: used ? others : { ...others, [name]: PAR * (face ?? 0) } });
    return button(short, cross, { "aria-pressed": used, title: label });
  }

  /**
   * The points in a used box matter only for the bonuses.
   * @param {Box} box
   */
  function holds({ name, label, face }) {
    const values = face ? [0, 1, 2, 3, 4, 5].map((count) => count * face) : name === "big-roll" && [0, 50];
    if (!values || !(name in filled)) return null;
    const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) =>
      change({ filled: { ...filled, [name]: Number(target.value) } });
    const options = values.map((value) => h("option", { value, selected: value === filled[name] }, value));
    return h(
      "label",
      { class: "field", key: name },
      tr(meaning("the points in a box", "In {box}"), { box: label }),
      h("select", { onchange }, options),
    );
  }

  const held = game.boxes.map(holds).filter(Boolean);
  const clear = button(tr(meaning("verb", "Clear")), () => change({ filled: {} }), {
    look: "quiet link",
    disabled: !Object.keys(filled).length,
  });
  return html`<div class="row spread"><h2>${tr("Cross off used boxes")}</h2>${clear}</div>
    <div class="ask-boxes" role="group" aria-label=${tr("Used boxes")}>${game.boxes.map(key)}</div>
    ${held.length > 0 && html`<p class="soft small">${tr("These count towards a bonus. Are they right?")}</p><div class="ask-fields">${held}</div>`}`;
}

/** @param {Props} props */
function Numbers({ game, facts: { numbers }, change }) {
  /** @param {NumberFact} fact */
  function number({ key, label, start }) {
    const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) =>
      change({ numbers: { ...numbers, [key]: target.value } });
    const box = { type: "text", inputmode: "numeric", placeholder: String(start ?? 0) };
    return field(label, h("input", { ...box, key: game.name + key, defaultValue: numbers[key], oninput }));
  }
  return html`<h2>${tr("How the game stands")}</h2><div class="ask-fields">${game.numbers?.map(number)}</div>`;
}

/** @param {Props} props */
function Lid({ facts: { lid }, change }) {
  const slots = [1, 2, 3, 4, 5].map((slot) => {
    const others = lid.filter((other) => other !== slot);
    const full = others.length < lid.length;
    return button(String(slot), () => change({ lid: full ? others : [...lid, slot] }), {
      "aria-pressed": full,
    });
  });
  return field(
    tr("Slots with a stick"),
    h("div", { class: "row fill", role: "group", "aria-label": tr("Slots with a stick") }, slots),
  );
}

/** @param {Props} props */
function HouseRule({ game, facts: { rules }, change }) {
  const rule = game.rules.find(({ name }) => name === game.rule);
  if (!rule || !("options" in rule)) return null;
  const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) =>
    change({ rules: { [rule.name]: target.value } });
  const options = rule.options.map(({ value, label }) =>
    h("option", { value, selected: value === (rules[rule.name] ?? rule.default) }, label),
  );
  return html`<details><summary>${tr("House rules")}</summary>${field(rule.label, h("select", { onchange }, options))}</details>`;
}
