// The list of games, the bin, and a game's versions.

import { post, request } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { html, part, redraw } from "../lib/dom.js";
import { replacePage } from "../lib/host.js";
import { plural, tr } from "../lib/language.js";
import { confirmSheet } from "../lib/sheet.js";
import { thisTab } from "../lib/storage.js";
import { messageOf, toast } from "../lib/toast.js";

/** @import { Imported } from "../lib/state.js" */

const IMPORT_TIMEOUT_MS = 10 * 60_000;
const DAMAGED_NAMED = 5;

/** @typedef {{text: string, deleted?: string, imported?: string | null}} News With the id that Undo needs. */

/** @param {News} news */
function reloadWith(news, address = location.pathname + location.search) {
  thisTab.remember("history-news", news);
  replacePage(address);
}

/** @param {() => Promise<unknown>} action */
const reporting = (action) => () => action().catch((error) => toast(messageOf(error)));

/** @param {string} game */
async function remove(game) {
  const row = /** @type {HTMLElement} */ (document.querySelector(`[data-game="${CSS.escape(game)}"]`));
  const [title, when] = ["h2", "time"].map((name) => row.querySelector(name)?.textContent);
  const hasVersions = row.querySelector('[href$="/versions"]') ?? document.querySelector("[data-choose]");
  const warning = hasVersions
    ? tr(
        "Only this version of {game} goes, and another one counts in everyone’s figures. The bin keeps it for 30 days.",
        { game: title },
      )
    : tr(
        "{game} of {date} goes from the history and from everyone’s figures. The bin keeps it for 30 days.",
        { game: title, date: when },
      );
  if (!(await confirmSheet(tr("Delete this game?"), warning, tr("Delete")))) return;
  await request("DELETE", `api/games/${game}`).catch(
    (error) => error.status === 404 || Promise.reject(error),
  );
  const isTheLast = document.querySelectorAll("[data-game]").length === 1;
  reloadWith({ text: tr("The game is in the bin."), deleted: game }, isTheLast ? "history" : undefined);
}

/** @param {string} game */
async function restore(game) {
  await post(`api/games/${game}/restore`, {});
  reloadWith({ text: tr("The game is back in the history.") });
}

/** @param {string} game */
async function choose(game) {
  await post(`api/games/${game}/choose`, {});
  reloadWith({ text: tr("That version counts now.") });
}

/** @param {string} id */
async function takeBack(id) {
  const { kept } = await request("DELETE", `api/imports/${id}`, undefined, { timeout: IMPORT_TIMEOUT_MS });
  const text = kept
    ? tr("The import is taken back, but for the games that have been played since.")
    : tr("The import is taken back.");
  reloadWith({ text });
}

/** @param {string} id */
async function askToTakeBack(id) {
  const warning = tr("The games that it brought go to the bin, and the moves that it added are removed.");
  if (await confirmSheet(tr("Take back the last import?"), warning, tr("Take it back"))) await takeBack(id);
}

/** @param {Imported} answer */
function importNews({ imported, skipped, damaged, copies }) {
  const sentences = [
    tr(plural("Imported {n} game.", "Imported {n} games.", imported)),
    skipped > 0 &&
      tr(
        plural(
          "Skipped {n} game that this history already has.",
          "Skipped {n} games that this history already has.",
          skipped,
        ),
      ),
    copies.length > 0 &&
      tr("A game that went on differently here is kept both ways, and says so in the list."),
    ...(damaged.length > DAMAGED_NAMED
      ? [
          tr(
            plural(
              "{n} game of the backup is damaged, and was left out.",
              "{n} games of the backup are damaged, and were left out.",
              damaged.length,
            ),
          ),
        ]
      : damaged.map(({ number }) =>
          tr("Game {number} of the backup is damaged, and was left out.", { number }),
        )),
  ];
  return sentences.filter(Boolean).join(" ");
}

/** @param {HTMLInputElement} chooser */
async function importBackup(chooser) {
  if (!chooser.files?.length) return;
  part("import-problem").textContent = "";
  part("import").toggleAttribute("disabled", true);
  try {
    const answer = await post("api/import", chooser.files[0], { timeout: IMPORT_TIMEOUT_MS });
    reloadWith({ text: importNews(answer), imported: answer.id }, "history");
  } catch (error) {
    part("import-problem").textContent = messageOf(error);
  } finally {
    part("import").toggleAttribute("disabled", false);
    chooser.value = "";
  }
}

/** @param {News} news */
function show({ text, deleted, imported }) {
  const undo = (deleted && (() => restore(deleted))) || (imported && (() => takeBack(imported)));
  const offer = undo && button(tr("Undo"), reporting(undo), { icon: "undo" });
  redraw(part("news"), html`<div class="notice row spread"><p class="grow">${text}</p>${offer}</div>`);
  history.scrollRestoration = "manual";
  scrollTo(0, 0);
}

for (const [name, act] of Object.entries({ delete: remove, restore, choose, "take-back": askToTakeBack })) {
  for (const control of document.querySelectorAll(`[data-${name}]`)) {
    const id =
      control.getAttribute(`data-${name}`) || control.closest("[data-game]")?.getAttribute("data-game");
    control.addEventListener(
      "click",
      reporting(() => act(String(id))),
    );
  }
}
const backup = /** @type {HTMLInputElement | null} */ (document.getElementById("backup"));
if (backup) {
  part("import").addEventListener("click", () => backup.click());
  backup.addEventListener("change", () => importBackup(backup));
}
const news = thisTab.recall("history-news");
if (news?.text) show(news);
thisTab.remember("history-news", null);
