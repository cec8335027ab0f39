import { listRow } from "../lib/controls.js";
import { html } from "../lib/dom.js";
import { hasServer } from "../lib/host.js";
import { tr } from "../lib/language.js";
import { throwsSwitch } from "../lib/last-throw.js";
import { confirmSheet, openSheet } from "../lib/sheet.js";
import { openMoves } from "../sheets/moves.js";
import { openPlayers } from "../sheets/players.js";
import { openSettings } from "../sheets/settings.js";

/** @import { Page } from "./main.js" */
/** @import { GameClient } from "./client.js" */

/** @typedef {(icon: string, label: string, action: () => unknown) => unknown} Row */

/** @param {Page} page */
export function openMenu({ client, input, card, game }) {
  const { id, finished } = client.state;
  const ownGame = !card.fixedSeats;
  const sheet = openSheet(tr("Menu"));
  /** @type {Row} */
  const row = (icon, label, action) => listRow(icon, label, sheet.closing(action));

  const throwing = game.uses_dice && !finished;
  const common = [
    row("pencil", tr("Moves and corrections"), () => openMoves(client)),
    ownGame && row("people", tr("Players and advice"), () => openPlayers(client)),
    ownGame &&
      !finished &&
      !client.state.in_last_round &&
      row("flag", tr("Last round"), () => client.move("last-round")),
    throwing && input.photoRows(row),
    row("settings", tr("Settings"), openSettings),
  ];
  const rest = [
    ownGame && listRow("rules", tr("Rules of {game}", { game: game.title }), `rules/${game.name}`),
    ownGame && hasServer && listRow("tv", tr("Big scoreboard"), `games/${id}/board`),
    ownGame &&
      row("qr", tr("Send this game"), async () => (await import("../sheets/send.js")).openSend(client.state)),
    ownGame && listRow("print", tr("Print the card"), `games/${id}/print`),
    throwing && input.cameraRows(row),
    ownGame && !finished && row("close", tr("End the game early"), () => endEarly(client)),
  ];
  const showTheRest = () =>
    sheet.show(
      client.state.waits_for?.may_be_final && throwsSwitch(client),
      html`<div class="menu" key="rest">${rest}</div>`,
    );
  sheet.show(
    html`<div class="menu">${common}${rest.some(Boolean) && listRow("menu", tr("More"), showTheRest)}</div>`,
  );
}

/** @param {GameClient} client */
async function endEarly(client) {
  const consequence = tr("It stays in the history, but has no winner and is left out of the averages.");
  if (await confirmSheet(tr("End the game early?"), consequence, tr("End the game"))) client.move("end");
}
