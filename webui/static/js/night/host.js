// The host's page: every table of the round, the standings, and all that can be mended.

import { button, iconButton, listRow } from "../lib/controls.js";
import { html, icon, part, redraw, rich } from "../lib/dom.js";
import { hasServer } from "../lib/host.js";
import { meaning, tr } from "../lib/language.js";
import { pageData } from "../lib/page-data.js";
import { confirmSheet, openSheet } from "../lib/sheet.js";
import { toast } from "../lib/toast.js";
import { openSend } from "../sheets/send.js";
import {
  gaps,
  nameOf,
  Prizes,
  playerNames,
  RoundHeading,
  Standings,
  TableCode,
  TablePanel,
  tableName,
} from "./parts.js";
import { openPlayers } from "./players-sheet.js";
import { openResult } from "./result-sheet.js";
import { Room, sittings } from "./room.js";

/** @import { Place, RoomTable } from "../lib/state.js" */

/** @param {() => Promise<unknown>} act */
const attempt = (act) => () => act().catch((/** @type {Error} */ error) => toast(error.message));

/** @param {{room: Room}} props */
function Host({ room }) {
  const { night } = room;
  return html`<header class="row spread"><${RoundHeading} night=${night} />${bell(room)}</header>
    <p class="notice warning" role="status">${room.trouble || null}</p>
    ${gaps(night).map((gap) => gapNotice(room, gap))}
    ${night.finished ? html`<${Prizes} night=${night} />` : notices(room)}
    ${night.finished && html`<a class="button primary large" href="nights/${night.id}/prizes">${icon("print")}${tr("Print or share the prizes")}</a>`}
    ${!night.finished && html`<h2 class="visually-hidden">${tr("Tables")}</h2>${tables(room, night.card.round)}`}
    <div class="night-columns">
      <section class="panel stack"><h2>${tr("Standings")}</h2><${Standings} night=${night} /></section>
      <div class="stack"><nav class="panel" aria-label=${tr(meaning("Bunco night", "The night"))}>${menu(room)}</nav>${earlierRounds(room)}</div>
    </div>`;
}

/** @param {Room} room */
function bell(room) {
  const { tables, card, finished } = room.night;
  const [head, ...others] = tables;
  if (finished || !head) return null;
  if (card.rung) return html`<b class="badge best" role="status">${tr("The bell has rung")}</b>`;
  const othersHavePhones = others.some((table) => table?.throws);
  const ringIt = attempt(() => room.moveAt(head, "bell"));
  return othersHavePhones && !head.throws && button(tr("Ring the bell"), ringIt, { look: "best" });
}

/**
 * @param {Room} room
 * @param {Place} place
 */
const enterResult = (room, place) => () => openResult(room.night.id, place, (next) => room.accept(next));

/**
 * @param {Room} room
 * @param {Place & {text: string}} gap
 */
function gapNotice(room, gap) {
  return html`<div class="notice warning stack"><p>${gap.text}</p>${button(tr("Settle it"), enterResult(room, gap))}</div>`;
}

/** @param {Room} room */
function notices(room) {
  const { night } = room;
  const { round, waiting, mended_since_seating: mended } = night.card;
  const names = playerNames(waiting.map((player) => nameOf(night, player)));
  const seatAgain = attempt(() => room.move("back"));
  return [
    !night.round_begun &&
      html`<p class="notice" role="status">
        ${round === 1 ? tr("Take your seats.") : tr("Move to your new seats.")} ${tr("Partners sit opposite, and the first named starts.")}
      </p>`,
    mended &&
      !night.round_begun &&
      html`<div class="notice warning stack">
        <p>${tr("A result was mended after these seats were given out. If nobody has moved yet, they can follow it.")}</p>
        ${button(tr("Seat everyone again"), seatAgain)}
      </div>`,
    waiting.length > 0 &&
      html`<p class="notice">${rich("Playing from the next round: {names}.", { names })}</p>`,
  ];
}

/**
 * @param {Room} room
 * @param {number} round
 */
function tables(room, round) {
  const { night } = room;
  const panels = sittings(night, round).map((sitting, place) => {
    const table = place + 1;
    const live = round === night.card.round ? night.tables[place] : null;
    const enter = enterResult(room, { round, table });
    const playing = live && !sitting.result && !night.finished;
    const code =
      playing &&
      hasServer &&
      iconButton("qr", tr("QR code: {table}", { table: tableName(table) }), () => showCode(room, table));
    return html`<${TablePanel} key=${table} night=${night} number=${table} sitting=${sitting} live=${live} tool=${code}>
      <div class="row fill">
        ${button(sitting.result ? tr("Mend the result") : tr("Enter the result"), enter)}
        ${playing && html`<a class="button" href="games/${live.id}">${tr("Keep score")}</a>`}
        ${live && !night.ended_early && undo(room, live)}
      </div>
    <//>`;
  });
  return html`<div class="night-tables">${panels}</div>`;
}

/**
 * Only what a host may have entered. Throws are taken back at their own table.
 * @param {Room} room
 * @param {RoomTable} table
 */
function undo(room, table) {
  const byHand = table.can_undo && (!table.throws || table.result?.points === null);
  return (
    byHand &&
    button(
      tr("Undo"),
      attempt(() => room.moveAt(table, "undo")),
      { icon: "undo" },
    )
  );
}

/**
 * @param {Room} room
 * @param {number} table
 */
function showCode({ night }, table) {
  openSheet(
    tableName(table),
    html`<${TableCode} night=${night} number=${table} />
      <p>${tr("Scan this with the phone that keeps this table's score. The phone stays at the table all night.")}</p>`,
  );
}

/** @param {Room} room */
function earlierRounds(room) {
  const { finished, card } = room.night;
  const count = finished ? card.round : card.round - 1;
  const round = (/** @type {number} */ number) =>
    html`<details key=${number}><summary>${tr("Round {round}", { round: number })}</summary>${tables(room, number)}</details>`;
  const rounds = Array.from({ length: count }, (_, ago) => round(count - ago));
  return (
    count > 0 &&
    html`<section class="panel earlier-rounds"><h2>${tr("Earlier rounds")}</h2>${rounds}</section>`
  );
}

/** @param {Room} room */
function menu(room) {
  const { night } = room;
  async function end() {
    const consequence = tr("The prizes go by the results so far. You can carry on afterwards.");
    if (await confirmSheet(tr("End the night now?"), consequence, tr("End the night")))
      await room.move("end");
  }
  return [
    !night.finished && listRow("people", tr("Latecomers and leavers"), () => openPlayers(room)),
    !night.finished && hasServer && listRow("qr", tr("QR codes for the tables"), `nights/${night.id}/codes`),
    hasServer && listRow("tv", tr("Big scoreboard"), `nights/${night.id}/board`),
    listRow("trophy", tr("Prize sheet"), `nights/${night.id}/prizes`),
    listRow("share", tr("Send this night"), () => openSend(night)),
    listRow("rules", tr("Rules"), "rules/bunco#night"),
    !night.finished && listRow("flag", tr("End the night now"), attempt(end)),
    night.ended_early &&
      listRow(
        "play",
        tr("Carry on with the night"),
        attempt(() => room.move("resume")),
      ),
  ];
}

new Room(pageData().night, (room) => redraw(part("night"), html`<${Host} room=${room} />`));
