import { button, iconButton } from "./controls.js";
import { element, html, redraw } from "./dom.js";
import { tr } from "./language.js";
import { noteSheetOpening } from "./sheet-taps.js";

/** @import { View } from "./dom.js" */

/**
 * @typedef {object} Sheet
 * @property {(...content: View[]) => void} show Replaces what the sheet holds.
 * @property {() => void} close
 * @property {(action: () => unknown) => () => unknown} closing Makes an action close the sheet first.
 * @property {Promise<unknown>} closed
 * @property {HTMLDialogElement} element
 */

/**
 * Opens a modal sheet at the thumb's end of the screen.
 * @param {string} title
 * @param {...View} children
 * @returns {Sheet}
 */
export function openSheet(title, ...children) {
  const header = element("header");
  const body = element("div", { class: "sheet-body stack" });
  const top = element(
    "div",
    { class: "sheet-top" },
    header,
    element("div", { class: "toasts", role: "alert" }),
  );
  const dialog = element("dialog", { class: "sheet", "aria-label": title }, top, body);
  const close = () => dialog.close();
  dialog.addEventListener("click", (event) => event.target === dialog && close());
  const closed = new Promise((resolve) => dialog.addEventListener("close", resolve));
  closed.then(() => {
    redraw(body);
    dialog.remove();
  });
  redraw(header, html`<h2 tabindex="-1" autofocus>${title}</h2>`, iconButton("close", tr("Close"), close));
  redraw(body, children);
  document.body.append(dialog);
  dialog.showModal();
  noteSheetOpening();
  const closing = (/** @type {() => unknown} */ action) => () => {
    close();
    return action();
  };
  return {
    show: (...content) => redraw(body, dialog.open && content),
    close,
    closing,
    closed,
    element: dialog,
  };
}

/**
 * Resolves to whether the person agreed.
 * @param {string} title
 * @param {View} text
 * @param {string} action
 */
export async function confirmSheet(title, text, action, look = "danger") {
  let agreed = false;
  const agree = () => {
    agreed = true;
    sheet.close();
  };
  const sheet = openSheet(
    title,
    html`<p>${text}</p>
      <div class="row fill">${button(tr("Cancel"), () => sheet.close())}${button(action, agree, { look })}</div>`,
  );
  await sheet.closed;
  return agreed;
}
