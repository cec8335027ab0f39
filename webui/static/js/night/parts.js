// The pieces that a night's pages share.

import { randomId } from "../lib/api.js";
import { die } from "../lib/dice.js";
import { forScreenReaders, html, icon, playerName, rich, useState } from "../lib/dom.js";
import { listed, meaning, tr } from "../lib/language.js";
import { seatOf } from "./room.js";

/** @import { View } from "../lib/dom.js" */
/** @import { Place, Prize, RoomTable, SeatedTable } from "../lib/state.js" */
/** @import { Chairs, Night } from "./room.js" */

const PRIZES = {
  wins: tr("Most wins"),
  buncos: tr("Most Buncos"),
  minis: tr("Most minis"),
  losses: tr("Most losses"),
  last_bunco: tr("The last Bunco"),
};

/** @param {number} number */
export const tableName = (number) => (number === 1 ? tr("Head table") : tr("Table {number}", { number }));

/** @param {Place} place */
export const placeName = ({ table, round }) =>
  tr("{table}, round {round}", { table: tableName(table), round });

/**
 * @param {Night} night
 * @param {number | null} player
 */
export const nameOf = (night, player) => (player === null ? "Ghost" : night.players[player].name);

/**
 * @param {Night} night
 * @param {Chairs} chairs
 */
export const namesAt = (night, chairs) => chairs.map((player) => nameOf(night, player));

/**
 * @param {string[]} names By chair.
 * @param {number} side
 */
export const pairName = (names, side) => [playerName(names[side]), " & ", playerName(names[side + 2])];

/**
 * "Ann, Bo and Cy", each with their picture.
 * @param {string[]} names
 */
export const playerNames = (names) =>
  listed(names.map((_, place) => `\0${place}\0`))
    .split("\0")
    .map((piece, at) => (at % 2 ? playerName(names[Number(piece)]) : piece));

/**
 * The two pairs of a table, with their points or their result.
 * @param {string[]} names By chair.
 * @param {{points?: number[] | null, winner?: number, throwing?: number | null}} score
 */
export function pairs(names, { points, winner, throwing }) {
  const row = (/** @type {number} */ side) =>
    html`<li class=${[side === winner && "won", side === throwing && "throwing"]}>
      <span class="grow">${pairName(names, side)}</span>
      ${side === winner && [icon("trophy"), forScreenReaders(", ", tr("won"), " ")]}
      ${points && html`<b>${points[side]}</b>`}
    </li>`;
  return html`<ul class="plain pairs">${[0, 1].map(row)}</ul>`;
}

/**
 * @param {{night: Night, number: number, sitting: SeatedTable, live?: RoomTable | null, tool?: View, children?: View}} props
 */
export function TablePanel({ night, number, sitting: { chairs, result }, live, tool, children }) {
  const points = result ? result.points : live?.throws ? live.points : null;
  const status = result
    ? tr(meaning("of a table's round", "Done"))
    : night.finished || !live
      ? null
      : statusOf(live);
  return html`<section class="panel night-table" aria-label=${tableName(number)}>
    <header class="row spread">
      <h3 class="grow">${tableName(number)}</h3>
      ${status && html`<span class=${["badge", live?.rung && !result && "best"]}>${status}</span>`} ${tool}
    </header>
    ${pairs(namesAt(night, chairs), { points, winner: result?.winner })} ${children}
  </section>`;
}

/** @param {RoomTable} table */
function statusOf({ throws, rung, roll_off: rollOff }) {
  if (!throws) return rung ? tr("No result yet") : null;
  if (!rung) return tr(meaning("of a table's round", "Playing"));
  return rollOff ? tr("Rolling off a tie") : tr("Finishing the turn");
}

/** @param {{night: Night}} props */
export function RoundHeading({ night: { card, finished } }) {
  if (finished) return html`<h1>${tr("The night is over")}</h1>`;
  return html`<h1 class="round-heading">
    ${tr("Round {round} of {rounds}", { round: card.round, rounds: card.last_round })}<span>${rich(meaning("the round's number to throw", "for {die}"), { die: die(card.target) })}</span>
  </h1>`;
}

/**
 * Every player, best first.
 * @param {Night} night
 */
export function ranking({ card, players }) {
  return card.standings
    .map((standing, player) => ({ ...standing, ...players[player], player }))
    .sort((a, b) => b.wins - a.wins || b.buncos - a.buncos || a.name.localeCompare(b.name));
}

/** @param {{night: Night, rows?: ReturnType<typeof ranking>}} props */
export function Standings({ night, rows = ranking(night) }) {
  const headings = [
    tr("Player"),
    ...(night.finished ? [] : [tr(meaning("to sit at", "Table"))]),
    tr(meaning("rounds won", "Won")),
    tr(meaning("rounds lost", "Lost")),
    tr("Buncos"),
    tr("Minis"),
  ];
  return html`<table class="scores night-standings">
    <thead><tr>${headings.map((heading) => html`<th scope="col">${heading}</th>`)}</tr></thead>
    <tbody>
      ${rows.map(
        ({ player, name, left, wins, losses, buncos, minis }) => html`<tr key=${player}>
          <th scope="row">${playerName(name)}</th>
          ${!night.finished && html`<td class="soft">${left ? tr(meaning("has gone home", "left")) : (seatOf(night, player)?.table ?? tr(meaning("plays from the next round", "next")))}</td>`}
          <td><b>${wins}</b></td><td>${losses}</td><td>${buncos}</td><td>${minis}</td>
        </tr>`,
      )}
    </tbody>
  </table>`;
}

/**
 * @param {Night} night
 * @param {Prize} prize
 */
export function prizeWords(night, { name, figure, winners }) {
  return {
    title: PRIZES[name],
    names: winners.map((player) => nameOf(night, player)),
    figure:
      winners.length === 0
        ? ""
        : name === "last_bunco"
          ? tr("round {round}", { round: figure })
          : String(figure),
  };
}

/**
 * What the standings and the prizes do not hold yet.
 * @param {Night} night
 * @returns {(Place & {text: string})[]}
 */
export function gaps({ card }) {
  return [
    ...card.missing.map(({ round, table }) => ({
      round,
      table,
      text: tr("{table} has no result for round {round}, so the prizes leave it out.", {
        table: tableName(table),
        round,
      }),
    })),
    ...card.reopened.map(({ round, table }) => ({
      round,
      table,
      text: tr("{table} has not finished a turn of round {round}, so its result may change.", {
        table: tableName(table),
        round,
      }),
    })),
  ];
}

/** @param {{night: Night}} props */
export function Prizes({ night }) {
  const row = (/** @type {Prize} */ prize) => {
    const { title, names, figure } = prizeWords(night, prize);
    return html`<li class="panel">
      <span class="eyebrow">${title}</span>
      <strong>${names.length ? playerNames(names) : tr("Nobody")}</strong>
      ${figure && html`<b class="badge best">${figure}</b>`}
    </li>`;
  };
  return html`<ul class="plain night-prizes" aria-label=${tr("Prizes")}>${night.card.prizes.map(row)}</ul>`;
}

/** @param {{night: Night, number: number}} props */
export function TableCode({ night, number }) {
  // A browser would reuse a picture of the same address, which may hold an earlier key.
  const [at] = useState(randomId);
  const address = `api/invite.svg?page=nights/${night.id}/tables/${number}&at=${at}`;
  return html`<img class="qr-code" src=${address} alt=${tr("QR code that joins: {table}", { table: tableName(number) })} />`;
}
