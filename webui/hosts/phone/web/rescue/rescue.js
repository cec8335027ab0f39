// Saves the stored database as it is. This needs neither Python nor a shell that starts.

import { saveFile } from "../shell/files.js";
import { Store } from "../workers/store.js";

const [text, button] = ["cover-text", "cover-button"].map(
  (id) => /** @type {HTMLElement} */ (document.getElementById(id)),
);

/**
 * Without an import, so that a missing file costs only the language.
 * @param {string} english
 * @returns {string}
 */
function tr(english) {
  return Reflect.get(window, "pipsightLanguage")?.messages[english]?.[0] ?? english;
}

/** @param {unknown} error */
function report(error) {
  const words = tr("The games could not be saved. Close the browser, and try again. The cause: {cause}");
  text.textContent = words.replace("{cause}", () => String(error));
}

new Store().read().then((files) => {
  const database = files.get("/data/games.sqlite3");
  const name = `pipsight-${new Date().toISOString().slice(0, 10)}.sqlite3`;
  if (database) button.onclick = () => saveFile(new File([database], name)).catch(report);
  else text.textContent = tr("No games are stored here.");
  button.hidden = !database;
}, report);
