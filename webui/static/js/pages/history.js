import { post, request } from "../lib/api.js";
import { confirmSheet } from "../lib/sheet.js";
import { thisTab } from "../lib/storage.js";
import { toast } from "../lib/toast.js";

const IMPORT_TIMEOUT_MS = 10 * 60_000;

const importButton = document.getElementById("import");
const backup = document.getElementById("backup");
const games = (count) => `${count} ${count === 1 ? "game" : "games"}`;

function reloadWith(news, address) {
  thisTab.remember("history-news", news);
  location.replace(address);
}

async function remove(row) {
  const [title, when] = ["h2", "time"].map((part) => row.querySelector(part).textContent);
  const warning = `${title} of ${when} goes from every phone and from everyone’s figures. This cannot be undone.`;
  if (!(await confirmSheet("Delete this game?", warning, "Delete"))) return;
  try {
    await request("DELETE", `api/games/${row.dataset.game}`);
  } catch (error) {
    if (error.status !== 404) return toast(error.message);
  }
  reloadWith("The game is deleted.", location.pathname + location.search);
}

async function importBackup() {
  const problem = document.getElementById("import-problem");
  const [file] = backup.files;
  if (!file) return;
  problem.textContent = "";
  importButton.disabled = true;
  try {
    const answer = await post("api/import", file, { timeout: IMPORT_TIMEOUT_MS });
    const { imported, skipped, damaged, copies } = answer;
    const news = [
      `Imported ${games(imported)}.`,
      skipped && `Skipped ${games(skipped)} that this history already has.`,
      copies?.length && `${games(copies.length)} had gone on differently here, so both versions are kept.`,
      ...damaged.map(({ number }) => `Game ${number} of the backup is damaged, and was left out.`),
    ];
    reloadWith(news.filter(Boolean).join(" "), "history");
  } catch (error) {
    problem.textContent = error.message;
  } finally {
    importButton.disabled = false;
    backup.value = "";
  }
}

for (const row of document.querySelectorAll("[data-game]")) {
  row.querySelector("[data-delete]").addEventListener("click", () => remove(row));
}
importButton.addEventListener("click", () => backup.click());
backup.addEventListener("change", importBackup);
document.getElementById("news").textContent = thisTab.recall("history-news", "");
thisTab.remember("history-news", null);
