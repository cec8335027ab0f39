// A photo that is being read, or that needs a person's word before it is entered.

import { button, iconButton, sideButton } from "../lib/controls.js";
import { die, diePad } from "../lib/dice.js";
import { h, icon } from "../lib/dom.js";
import { photoView } from "./view.js";

const EDITABLE = ["unsure", "missing", "extra", "choose", "no-dice"];
const CAPTIONS = {
  pick: "Tap the die that was just thrown.",
  drop: "Tap a die to leave it out.",
  change: "Tap a die to change it, or its cross to leave it out.",
};

export function photoInProgress({ photos, table }) {
  const outcome = photos.question;
  if (!outcome) {
    const status = h(
      "p",
      { role: "status" },
      photos.isUnsent ? "Waiting to send the photo…" : "Reading the dice…",
    );
    return h("div", { class: "reading" }, photos.url && h("img", { src: photos.url, alt: "" }), status);
  }
  const { dice, question, hint } = outcome;
  const editable = EDITABLE.includes(question.kind);
  const tap = meaningOfATap(outcome, table.state);
  const edits = dice.map((_, place) => editsOf(photos, place, tap));
  const marks = dice.map((found, place) => ({
    ...markOf(found, place === photos.changing),
    onclick: editable ? edits[place][0].action : null,
  }));
  return [
    h(
      "p",
      { class: "notice warning question", role: "alert" },
      icon("warning"),
      h("span", null, withLead(question.text)),
    ),
    photoView(photos.url, outcome, marks, { whole: question.can_add && question.kind !== "choose" }),
    editable &&
      h(
        "div",
        { class: "found-dice" },
        dice.map((found, place) => foundDie(found, place, marks[place], edits[place])),
      ),
    editable && dice.length > 0 && h("p", { class: "found-caption" }, CAPTIONS[tap]),
    hint && h("p", { class: "notice small" }, hint),
  ];
}

/** The text with what it asks in bold, so that a glance is enough. */
function withLead(text) {
  const sentences = text.match(/.+?(?:[.?!]\s+|$)/gs);
  const lead = sentences.find((sentence) => sentence.trim().endsWith("?")) ?? sentences[0];
  return sentences.map((sentence) => (sentence === lead ? h("b", null, sentence) : sentence));
}

function meaningOfATap({ dice, question }, { waits_for: wanted }) {
  if (wanted?.count === 1 && dice.filter(({ used }) => used).length > 1) return "pick";
  return question.kind === "extra" ? "drop" : "change";
}

function markOf(found, changing) {
  if (changing) return { look: "changing", icon: "pencil" };
  if (!found.used) return { look: "unused", word: "out" };
  if (found.doubt) return { look: "doubtful", word: "?" };
  return found.spare ? { look: "doubtful", word: "spare?" } : {};
}

/** What a tap on the die does, and what the small button under it does. */
function editsOf(photos, place, tap) {
  const { dice } = photos.question;
  const { value, used } = dice[place];
  const answer = (edit) => () => photos.answerWithDice(edit());
  const drop = {
    icon: "close",
    label: `Leave out the ${value}`,
    action: answer(() => settled(dice, place, { used: false })),
  };
  const count = {
    label: `Count the ${value}`,
    action: answer(() => dice.map((found, other) => ({ ...found, used: found.used || other === place }))),
  };
  const pick = {
    label: `The ${value} was thrown`,
    action: answer(() => dice.map((found, other) => ({ ...found, used: other === place }))),
  };
  const change = {
    icon: "pencil",
    label: `Change the ${value}`,
    action: () => photos.change(photos.changing === place ? null : place),
  };
  return used ? { pick: [pick, change], drop: [drop, change], change: [change, drop] }[tap] : [count, change];
}

// A die that a person has put right is no longer in doubt.
function settled(dice, place, changes) {
  const { doubt, why, ...sure } = dice[place];
  return dice.map((found, other) => (other === place ? { ...sure, ...changes } : found));
}

function foundDie(found, place, mark, [first, second]) {
  const label = found.doubt ? `${first.label}. In doubt: ${found.why}` : first.label;
  return h(
    "div",
    { class: ["found-die", mark.look] },
    h(
      "button",
      {
        type: "button",
        class: "die-button",
        "aria-label": label,
        "data-key": `found ${place}`,
        onclick: first.action,
      },
      die(found.value, !found.used && "out"),
      mark.look === "doubtful" && h("span", { class: "die-flag doubt" }, "?"),
    ),
    iconButton(second.icon, second.label, second.action, { "data-key": `found ${place} second` }),
  );
}

export function photoDock({ photos, table }) {
  const outcome = photos.question;
  const discard = sideButton("trash", "Discard", () => photos.discard());
  if (!outcome) return h("div", { class: "dock-row" }, discard);
  return [
    photos.changing === null && answers(photos, outcome, table.state),
    facePad(photos, outcome),
    h(
      "div",
      { class: "dock-row" },
      discard,
      button("Retake", () => photos.open("camera"), { icon: "camera", look: "large grow" }),
      sideButton("gallery", "Gallery", () => photos.open("gallery")),
    ),
  ];
}

function answers(photos, outcome, state) {
  const { choices } = outcome.question;
  const tapsSayItAll = choices.length > 1 && meaningOfATap(outcome, state) !== "change";
  if (!choices.length || tapsSayItAll) return null;
  const style = choices.length === 1 ? { look: "primary", icon: "check" } : {};
  const key = ({ label, answer }) =>
    button(answer.move ? withDice(label) : label, () => photos.answer(answer), {
      ...style,
      "aria-label": label,
      "data-key": label,
    });
  return h("div", { class: "row fill answers", role: "group", "aria-label": "Answers" }, choices.map(key));
}

/** "Kept 4, 4" with its numbers drawn as dice. */
function withDice(label) {
  const parts = label.split(/\b([1-6])\b,? ?/).filter(Boolean);
  return parts.map((part) => (/^[1-6]$/.test(part) ? die(Number(part)) : h("span", null, part)));
}

function facePad(photos, { dice, question }) {
  const pad = (caption, edit) => [
    h("p", { class: "tap-in" }, caption),
    diePad(caption, (value) => photos.answerWithDice(edit(value))),
  ];
  const place = photos.changing;
  if (place !== null)
    return pad(`Change the ${dice[place].value} to`, (value) => settled(dice, place, { value, used: true }));
  return question.can_add && pad("Add a missing die", (value) => [...dice, { value, box: null, used: true }]);
}
