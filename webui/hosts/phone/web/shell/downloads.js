// The pages' downloads. A link's own would go past the service worker.

import { meaning, tr } from "../app/static/js/lib/language.js";
import { saveFile } from "./files.js";
import { remember } from "./memory.js";
import { PAGES } from "./names.js";
import { hideNotice, showNotice } from "./signs.js";

/** @import { Engine } from "./engine.js" */

export const BACKUP = `${PAGES}api/export.json`;
const MAKING = tr("The file is being made. You can play on meanwhile.");
const SLOW_MS = 700;

/** Addresses whose file is on its way. A second tap must not make another. */
const underWay = new Set();

/**
 * @param {Engine} engine
 * @param {string} address Of a file that Python makes, or of a blob.
 * @param {string} [name] For a blob.
 */
export async function download(engine, address, name = "") {
  if (underWay.has(address)) return;
  underWay.add(address);
  await makeAndSave(engine, address, name).finally(() => underWay.delete(address));
}

/**
 * @param {Engine} engine
 * @param {string} address
 * @param {string} name
 */
async function makeAndSave(engine, address, name) {
  const slow = setTimeout(() => showNotice(MAKING), SLOW_MS);
  const response = await (address.startsWith(PAGES.href) ? madeBy(engine, address) : fetch(address));
  clearTimeout(slow);
  hideNotice(MAKING);
  if (!response.ok) return showNotice((await response.json()).error, { warning: true });
  const given = response.headers.get("Content-Disposition")?.match(/filename="?([^";]+)/)?.[1];
  const content = await response.blob();
  const file = new File([content], given ?? name, { type: content.type.split(";")[0] });
  const save = () =>
    saveFile(file).then(
      (saved) => saved && address === BACKUP && remember("backed up", Date.now()),
      () =>
        showNotice(tr("The file is ready."), {
          offer: { label: tr(meaning("a file", "Save it")), action: save },
        }),
    );
  await save();
}

/**
 * @param {Engine} engine
 * @param {string} address
 */
async function madeBy(engine, address) {
  const { body, ...head } = await engine.answer({ method: "GET", path: address.slice(PAGES.href.length) });
  return new Response(body, head);
}
