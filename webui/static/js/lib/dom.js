// Views are Preact's. No markup is ever parsed from data, so whatever people type stays text.

import htm from "../../vendor/htm.js";
import { h as createView, render } from "../../vendor/preact.js";
import { filled, shownName, wording } from "./language.js";
import { leaveUntranslated, withLiveText } from "./live-text.js";
import { pictureOf } from "./pictures.js";

export { useEffect, useLayoutEffect, useMemo, useRef, useState } from "../../vendor/hooks.js";
export { Fragment } from "../../vendor/preact.js";

/** @typedef {import("../../vendor/preact.js").ComponentChildren} View Anything that can be drawn. */
/** @typedef {Record<string, unknown>} Attributes */

/**
 * Preact's `h`, with two additions. `class` may be a list, of which the falsy entries are left out. `data-key` names
 * a control: it is also the `key`, so an element under a finger is never reused for something else.
 *
 * @param {string | Function} type
 * @param {Attributes | null} [attributes]
 * @param {...View} children
 */
export function h(type, attributes, ...children) {
  const props = { ...attributes };
  if ("class" in props) props.class = [props.class].flat().filter(Boolean).join(" ");
  props.key ??= props["data-key"];
  return typeof type === "string"
    ? withLiveText(type, props, children)
    : createView(type, props, ...children);
}

export const svg = h;

/** html`<button class=${["button", best && "best"]} onclick=${hold}>Hold</button>` */
export const html = htm.bind(h);

/**
 * A message with views in its gaps: rich("{name} has <b>won</b>.", {name: playerName(name)}).
 * A tag becomes that element, with the attributes that are given under its name, as in {a: {href: "rules"}}.
 *
 * @param {import("./language.js").Template} template
 * @param {Record<string, any>} [values]
 * @returns {View[]}
 */
export function rich(template, values = {}) {
  return wording(template)
    .split(/<(\w+)>(.*?)<\/\1>/)
    .flatMap((piece, at, pieces) => {
      if (at % 3 === 1) return h(piece, values[piece], ...filled(pieces[at + 1], template, values));
      return at % 3 ? [] : filled(piece, template, values);
    });
}

/**
 * Draws into a container, changing only what differs. If the focused control goes, the focus stays in the container.
 *
 * @param {HTMLElement} container
 * @param {...View} children
 */
export function redraw(container, ...children) {
  const focused = document.activeElement;
  const hadFocus = container.contains(focused);
  render(children, container);
  if (!hadFocus || focused?.isConnected) return;
  const key = CSS.escape(focused?.getAttribute("data-key") ?? "");
  const namesake = /** @type {HTMLElement | null} */ (
    container.querySelector(`[data-key="${key}"]:not(:disabled)`)
  );
  if (!namesake) container.tabIndex = -1;
  (namesake ?? container).focus({ preventScroll: true });
}

/**
 * A real element, for a script that holds on to it or draws into it.
 *
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes | null} [attributes]
 * @param {...(Node | string)} nodes
 */
export function element(tag, attributes, ...nodes) {
  const holder = document.createElement("div");
  const texts = nodes.every((node) => typeof node === "string") ? nodes.splice(0) : [];
  render(h(tag, attributes, ...texts), holder);
  const made = /** @type {HTMLElementTagNameMap[Tag]} */ (holder.firstElementChild);
  made.append(...nodes);
  return made;
}

/**
 * An element that the page's template is known to hold.
 * @param {string} id
 */
export function part(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} name One of those in templates/parts/sprite.html. */
export function icon(name) {
  return html`<svg class="icon" aria-hidden="true"><use href="#icon-${name}" /></svg>`;
}

/**
 * A player's name, isolated so that right-to-left text cannot reorder what is around it.
 * @param {string | null} name
 */
export function playerName(name, { clipped = false } = {}) {
  const shown = name && shownName(name);
  if (shown) leaveUntranslated([shown]);
  return h(
    "bdi",
    { class: ["name", clipped && "clipped"], translate: false, title: clipped ? shown : null },
    picture(name),
    shown,
  );
}

/**
 * A player's picture, which only the family's page shows.
 * @param {string | null} name
 */
export function picture(name) {
  const own = pictureOf(name);
  return own && h("span", { class: "picture", "data-shape": own.shape, style: own.style });
}

/** @param {...View} children */
export function forScreenReaders(...children) {
  return h("span", { class: "visually-hidden" }, children);
}

/**
 * A message from `rich` of which the eye gets only the views. Screen readers get its words too.
 * @param {View[]} pieces
 */
export function hidingWords(pieces) {
  return pieces.map((piece) => (typeof piece === "string" ? piece !== "" && forScreenReaders(piece) : piece));
}

/**
 * A region that scrolls sideways on its own and can be reached by keyboard.
 * @param {string} label
 * @param {...View} children
 */
export function scroller(label, ...children) {
  return h("div", { class: "scroller", role: "region", "aria-label": label, tabindex: 0 }, children);
}

/**
 * @param {number} share From 0 to 1.
 * @param {...View} after
 */
export function meter(share, ...after) {
  const style = { "--share": Math.max(0, Math.min(1, share)) };
  return h("div", { class: "meter", "aria-hidden": true }, h("span", { style }), after);
}
