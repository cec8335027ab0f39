import { field } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { hasServer } from "../lib/host.js";
import { tr } from "../lib/language.js";
import { recall, remember } from "../lib/storage.js";

const YEAR_SECONDS = 365 * 86_400;
const others = document.documentElement.dataset.languages?.match(/\S+/g) ?? [];

// Safari keeps a script's cookie for only a week.
if (recall("language")) tellServer(recall("language"));

export function languageField() {
  if (!others.length) return null;
  const options = ["en", ...others].map((code) =>
    h("option", { value: code, lang: code, translate: false }, ownName(code)),
  );
  const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) => choose(target.value);
  const automatic = h("option", { value: "" }, tr("The same as the browser"));
  return field(
    tr("Language"),
    h("select", { value: recall("language") ?? "", onchange }, automatic, options),
  );
}

/** @param {string} code */
function ownName(code) {
  const name = new Intl.DisplayNames(code, { type: "language" }).of(code) ?? code;
  return name[0].toLocaleUpperCase(code) + name.slice(1);
}

/** @param {string} code */
function choose(code) {
  remember("language", code || null);
  tellServer(code);
  (hasServer ? window : window.parent).location.reload();
}

/**
 * The phone app's shell reads the choice for itself.
 * @param {string} code
 */
function tellServer(code) {
  if (!hasServer) return;
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store needs HTTPS.
  document.cookie = `pipsight-language=${code}; path=/; max-age=${code ? YEAR_SECONDS : 0}; samesite=lax`;
}
