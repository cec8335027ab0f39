// A browser's own translation swaps text nodes for its own, and Preact would go on writing to the old ones.
// So a text is given to its element as `textContent`, which replaces whatever is there when the text changes.

import { h } from "../../vendor/preact.js";
import { language } from "./language.js";

/** @import { Attributes, View } from "./dom.js" */

const IN_SVG = ["text", "title", "tspan"];
const ONLY_TEXT = ["option", "textarea"];
/** Only then is it worth more elements. */
const mayBeTranslated = !`${navigator.language}-`.startsWith(`${language}-`);

/** @type {Set<string>} */
const names = new Set();
let anyName = /(?!)/u;

/**
 * Keeps a browser from translating these where they stand in a sentence.
 * @param {string[]} more
 */
export function leaveUntranslated(more) {
  if (!mayBeTranslated || more.every((name) => names.has(name))) return;
  for (const name of more) names.add(name);
  const longestFirst = [...names].sort((one, other) => other.length - one.length);
  const escaped = longestFirst.map((name) => name.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&"));
  anyName = new RegExp(`(?<![\\p{L}\\p{N}])(${escaped.join("|")})(?![\\p{L}\\p{N}])`, "u");
}

/**
 * @param {string} tag
 * @param {Attributes} props
 * @param {View[]} children
 */
export function withLiveText(tag, props, children) {
  const shown = flat(children).filter((child) => child != null && typeof child !== "boolean");
  if (IN_SVG.includes(tag) || !shown.some(isText)) return h(tag, props, ...children);
  const text = shown.every(isText) ? shown.join("") : null;
  if (text !== null && (ONLY_TEXT.includes(tag) || !anyName.test(text)))
    return h(tag, { ...props, textContent: text });
  return h(tag, props, ...(mayBeTranslated ? inElements(children) : children));
}

/** @param {View[]} children */
const flat = (children) => /** @type {unknown[]} */ (children).flat(9);

/** @param {unknown} child */
const isText = (child) => typeof child === "string" || typeof child === "number";

/**
 * Each run of text becomes one element, as a flex container would take it. The other children keep their places.
 * @param {View[]} children
 * @returns {View[]}
 */
function inElements(children) {
  let run = "";
  return children.map((child, at) => {
    if (!isText(child)) return Array.isArray(child) ? inElements(child) : child;
    run += child;
    if (isText(children[at + 1])) return null;
    const text = run;
    run = "";
    if (!text.trim()) return text;
    const pieces = text
      .split(anyName)
      .map((textContent, place) => textContent && h("x-text", { textContent, translate: place % 2 === 0 }));
    return h("x-text", null, ...pieces);
  });
}
