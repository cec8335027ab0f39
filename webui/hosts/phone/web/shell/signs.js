// The shell's own two things to look at: a cover in place of the pages, and a notice beside them.

/** @typedef {{label: string, action: () => void}} Offer */

/** @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @param {string} title
 * @param {string} text
 * @param {{share?: number, offer?: Offer, rescue?: boolean}} [more] With `rescue`, it offers to save the games.
 */
export function showCover(title, text, { share, offer, rescue = false } = {}) {
  setText("cover-title", title);
  setText("cover-text", text);
  Object.assign(part("progress"), { hidden: share === undefined, value: share ?? 0 });
  setButton("cover-button", offer);
  part("rescue").hidden = !rescue;
  part("cover").hidden = false;
}

export function hideCover() {
  part("cover").hidden = true;
}

/**
 * @param {string} text
 * @param {{offer?: Offer, onAnswer?: (taken: boolean) => void, warning?: boolean}} [more]
 */
export function showNotice(text, { offer, onAnswer, warning = false } = {}) {
  setText("notice-text", text);
  setButton("notice-button", offer);
  part("notice").onclick = ({ target }) => {
    if (!(target instanceof HTMLButtonElement)) return;
    hideNotice();
    onAnswer?.(target === part("notice-button"));
  };
  part("notice").classList.toggle("warning", warning);
  part("notice").hidden = false;
}

/** @param {string} [text] Only if it says this. */
export function hideNotice(text) {
  if (!text || part("notice-text").textContent === text) part("notice").hidden = true;
}

/**
 * A screen reader repeats a text each time that it is set.
 * @param {string} id
 * @param {string} text
 */
function setText(id, text) {
  if (part(id).textContent !== text) part(id).textContent = text;
}

/**
 * @param {string} id
 * @param {Offer} [offer]
 */
function setButton(id, offer) {
  Object.assign(part(id), {
    hidden: !offer,
    textContent: offer?.label ?? "",
    onclick: offer?.action ?? null,
  });
}
