// Saves the stored database as it is. This needs neither Python nor a shell that starts.

import { saveFile } from "../shell/files.js";
import { Store } from "../workers/store.js";

const [text, button] = ["cover-text", "cover-button"].map(
  (id) => /** @type {HTMLElement} */ (document.getElementById(id)),
);

/** @param {unknown} error */
function report(error) {
  text.textContent = `The games could not be saved. Close the browser, and try again. The cause: ${error}`;
}

new Store().read().then((files) => {
  const database = files.get("/data/games.sqlite3");
  const name = `pipsight-${new Date().toISOString().slice(0, 10)}.sqlite3`;
  if (database) button.onclick = () => saveFile(new File([database], name)).catch(report);
  else text.textContent = "No games are stored here.";
  button.hidden = !database;
}, report);
