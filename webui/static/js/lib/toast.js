import { element } from "./dom.js";

const SHORTEST_MS = 3500;
const MS_PER_CHARACTER = 55;

/** Tells of something that went otherwise than the person meant. */
export function toast(message) {
  const note = element("p", { class: "toast" }, message);
  // A modal sheet covers the whole page, so the note has to go inside it.
  const sheet = [...document.querySelectorAll("dialog[open]")].at(-1);
  const host = sheet
    ? (sheet.querySelector(".toasts") ??
      sheet.appendChild(element("div", { class: "toasts", role: "alert" })))
    : document.getElementById("toasts");
  host.replaceChildren(note);
  setTimeout(() => note.remove(), SHORTEST_MS + MS_PER_CHARACTER * message.length);
}
