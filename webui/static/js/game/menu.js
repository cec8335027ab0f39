import { listRow } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { hasServer, hostMenuRows } from "../lib/host.js";
import { confirmSheet, openSheet } from "../lib/sheet.js";
import { openMoves } from "../sheets/moves.js";
import { openPlayers } from "../sheets/players.js";
import { openSettings } from "../sheets/settings.js";

export function openMenu({ table, input }, game) {
  const { id, finished } = table.state;
  const row = (icon, label, action) =>
    listRow(icon, label, () => {
      sheet.close();
      action();
    });
  const sheet = openSheet(
    "Menu",
    h(
      "div",
      { class: "menu" },
      row("pencil", "Moves and corrections", () => openMoves(table)),
      row("people", "Players and advice", () => openPlayers(table)),
      game.uses_dice && !finished && input.menuRows(() => sheet.close()),
      hostMenuRows.map(({ icon, label, action }) => row(icon, label, () => action(table.state))),
      hasServer && listRow("tv", "Big scoreboard", `games/${id}/board`),
      listRow("rules", `Rules of ${game.title}`, `rules/${game.name}`),
      listRow("print", "Print the card", `games/${id}/print`),
      row("settings", "Settings", openSettings),
      !finished && row("flag", "End the game early", () => endEarly(table)),
      listRow("home", "All games", "./"),
    ),
  );
}

async function endEarly(table) {
  const consequence = "It stays in the history, but has no winner and is left out of the averages.";
  if (await confirmSheet("End the game early?", consequence, "End the game")) table.move("end");
}
