import { choiceButton } from "../game/choices.js";
import { verbOf } from "../game/move-text.js";
import { button, textForm } from "../lib/controls.js";
import { die, diePad } from "../lib/dice.js";
import { h, useState } from "../lib/dom.js";

/** Offers every move of a position in the past. `old` is the step that stood there, if it is being changed. */
export function moveEditor(position, onMove, old = null) {
  const wasThrow = old && verbOf(old.move) === "roll";
  const buttons = (choices) =>
    choices.length > 0 &&
    h(
      "div",
      { class: "row fill" },
      choices.map((choice) => choiceButton(choice, onMove)),
    );
  const isOfOldKind = ({ move }) => !old || verbOf(move) === verbOf(old.move);
  const likely = position.choices.filter(isOfOldKind);
  const others = [...position.choices.filter((choice) => !isOfOldKind(choice)), ...position.short_moves];
  const throwing =
    position.waits_for &&
    h(ThrowEditor, {
      key: Math.random(),
      count: position.waits_for.count,
      onMove,
      old: wasThrow ? old : null,
    });
  const typed = textForm("Or type the move", "Check", onMove, { autocapitalize: "none", value: old?.move });
  const throwFirst = !old || wasThrow || !likely.length;
  const few = others.length <= 4;
  return [
    throwFirst && throwing,
    buttons(few ? [...likely, ...others] : likely),
    position.waits_for || position.choices.length
      ? h(
          "details",
          null,
          h("summary", null, "Something else"),
          h("div", { class: "stack" }, !throwFirst && throwing, !few && buttons(others), typed),
        )
      : typed,
  ];
}

function ThrowEditor({ count, onMove, old }) {
  const [values, setValues] = useState(old ? old.dice : Array(count).fill(0));
  const [cursor, setCursor] = useState(0);
  const suffix = old?.move.endsWith(" final") ? " final" : "";
  const submit = (faces) => onMove(`roll ${faces.join("")}${suffix}`);

  function pick(face) {
    if (values.length === 1) return submit([face]);
    setValues(values.map((value, index) => (index === cursor ? face : value)));
    setCursor(Math.min(cursor + 1, values.length - 1));
  }
  function place(value, index) {
    const onclick = () => setCursor(index);
    const label = `Die ${index + 1}: ${value || "not set"}`;
    return h(
      "button",
      {
        type: "button",
        class: "die-button",
        "aria-label": label,
        "aria-pressed": index === cursor,
        "data-key": `die ${index}`,
        onclick,
      },
      die(value),
    );
  }
  const several = values.length > 1;
  return h(
    "div",
    { class: "stack throw-editor" },
    several && h("div", { class: "edited-dice" }, values.map(place)),
    h("p", { class: "tap-in" }, several ? "Set the marked die to" : "The die showed"),
    diePad("The right face", pick),
    several &&
      button("Use these dice", () => submit(values), { look: "primary", disabled: values.includes(0) }),
  );
}
