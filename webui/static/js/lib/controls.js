import { h, html, icon, useRef, useState } from "./dom.js";
import { tr } from "./language.js";

/** @import { Attributes, View } from "./dom.js" */

/**
 * button("Hold", onclick, {look: "primary large", icon: "check", disabled})
 *
 * @param {View} label
 * @param {((event: MouseEvent) => unknown) | null} onclick
 * @param {Attributes & {look?: string | false | null, icon?: string}} [options]
 */
export function button(label, onclick, { look, icon: iconName, ...attributes } = {}) {
  const key = typeof label === "string" ? label : null;
  return h(
    "button",
    { type: "button", class: ["button", look], "data-key": key, onclick, ...attributes },
    iconName && icon(iconName),
    label,
  );
}

/**
 * @param {string} iconName
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {Attributes} [attributes]
 */
export function iconButton(iconName, label, onclick, attributes = {}) {
  const named = { "aria-label": label, title: label, "data-key": label };
  return button(null, onclick, { look: "quiet round", icon: iconName, ...named, ...attributes });
}

/**
 * A small button at either end of the dock.
 * @param {string} iconName
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {Attributes} [attributes]
 */
export function sideButton(iconName, label, onclick, attributes) {
  return button(label, onclick, { icon: iconName, look: "side", ...attributes });
}

/**
 * A warning that stays until it is dismissed.
 * @param {string} text
 * @param {() => unknown} dismiss
 * @param {View} [action]
 */
export function warning(text, dismiss, action) {
  return html`<div class="notice warning row spread" key=${text}>
    <span class="grow">${text}</span>${action}${iconButton("close", tr("Dismiss"), dismiss)}
  </div>`;
}

/**
 * A row of a menu.
 * @param {string} iconName
 * @param {string} label
 * @param {string | (() => unknown)} action An address, or what a tap does.
 */
export function listRow(iconName, label, action) {
  const link = typeof action === "string";
  const attributes = link ? { href: action } : { type: "button", onclick: action };
  return h(
    link ? "a" : "button",
    { class: "list-row", ...attributes },
    icon(iconName),
    h("span", { class: "grow" }, label),
  );
}

let groupCount = 0;

/**
 * One choice out of a few.
 * @template Value
 * @param {string} label
 * @param {{value: Value, label: View}[]} options
 * @param {Value} chosen
 * @param {(value: Value) => unknown} onChange
 */
export function segments(label, options, chosen, onChange) {
  return h(Segments, { label, options, chosen, onChange });
}

/**
 * @template Value
 * @param {{label: string, options: {value: Value, label: View}[], chosen: Value, onChange: (value: Value) => unknown}} props
 */
function Segments({ label, options, chosen, onChange }) {
  const [name] = useState(() => `segments-${groupCount++}`);
  return html`<div class="segments" role="radiogroup" aria-label=${label}>
    ${options.map(({ value, label: words }) => {
      const radio = { type: "radio", name, checked: value === chosen, onchange: () => onChange(value) };
      return h("label", { key: value }, h("input", radio), words);
    })}
  </div>`;
}

/**
 * @param {View} label
 * @param {{type: unknown} & View} control
 * @param {View} [help]
 */
export function field(label, control, help) {
  const tag = control.type === "input" || control.type === "select" ? "label" : "div";
  return h(tag, { class: "field" }, label, control, help && h("small", null, help));
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} onChange
 * @param {View} [help]
 */
export function toggle(label, checked, onChange, help) {
  const onchange = (/** @type {{target: HTMLInputElement}} */ { target }) => onChange(target.checked);
  return html`<label class="switch" key=${label}>
    <span>${label}${help && html`<small>${help}</small>`}</span>
    <input type="checkbox" checked=${checked} onchange=${onchange} />
  </label>`;
}

/**
 * A text box with its button. An error thrown by `onSubmit` is shown under it, and the text stays.
 * @param {string} label
 * @param {string} action
 * @param {(text: string) => unknown} onSubmit
 * @param {Attributes} [attributes] For the box. Its `value` is the text that it starts with.
 */
export function textForm(label, action, onSubmit, attributes = {}) {
  return h(TextForm, { key: label, label, action, onSubmit, attributes });
}

/** @param {{label: string, action: string, onSubmit: (text: string) => unknown, attributes: Attributes}} props */
function TextForm({ label, action, onSubmit, attributes: { value, ...attributes } }) {
  const box = useRef(/** @type {HTMLInputElement | null} */ (null));
  const [problem, setProblem] = useState("");

  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    const input = /** @type {HTMLInputElement} */ (box.current);
    try {
      await onSubmit(input.value);
      input.value = "";
      setProblem("");
    } catch (error) {
      setProblem(/** @type {Error} */ (error).message);
    }
  }

  const usual = { type: "text", "aria-label": label, placeholder: label, autocomplete: "off", dir: "auto" };
  return html`<form class="stack" onsubmit=${onsubmit}>
    <div class="inline-form">
      ${h("input", { ...usual, ref: box, defaultValue: value, ...attributes })}
      ${button(action, null, { type: "submit" })}
    </div>
    <p class="notice error" role="alert">${problem || null}</p>
  </form>`;
}
