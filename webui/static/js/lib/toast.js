import { element, part } from "./dom.js";

const SHORTEST_MS = 3500;
const MS_PER_CHARACTER = 55;

/**
 * Tells of something that went otherwise than the person meant. The note has a place of its own, and covers nothing.
 * @param {string} message
 */
export function toast(message) {
  const note = element("p", { class: "toast" }, message);
  // A modal sheet covers the whole page, so the note has to go inside it.
  const inSheet = [...document.querySelectorAll("dialog[open] .toasts")].at(-1);
  (inSheet ?? part("toasts")).replaceChildren(note);
  setTimeout(() => note.remove(), SHORTEST_MS + MS_PER_CHARACTER * message.length);
}

/** For when the person has moved on from what the note was about. */
export function clearToast() {
  part("toasts").replaceChildren();
}

/**
 * For news that has a lasting place on the page, where an open sheet would cover it.
 * @param {string} message
 */
export function toastOverSheet(message) {
  if (document.querySelector("dialog[open]")) toast(message);
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}
