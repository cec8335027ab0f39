// The pieces that a night's pages share.

import { randomId } from "../lib/api.js";
import { die } from "../lib/dice.js";
import { forScreenReaders, html, icon, playerName, useState } from "../lib/dom.js";
import { seatOf } from "./room.js";

/** @import { View } from "../lib/dom.js" */
/** @import { Place, Prize, RoomTable, SeatedTable } from "../lib/state.js" */
/** @import { Chairs, Night } from "./room.js" */

const PRIZES = {
  wins: "Most wins",
  buncos: "Most Buncos",
  minis: "Most minis",
  losses: "Most losses",
  last_bunco: "The last Bunco",
};

/** @param {number} number */
export const tableName = (number) => (number === 1 ? "Head table" : `Table ${number}`);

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
 * The two pairs of a table, with their points or their result.
 * @param {string[]} names By chair.
 * @param {{points?: number[] | null, winner?: number, throwing?: number | null}} score
 */
export function pairs(names, { points, winner, throwing }) {
  const row = (/** @type {number} */ side) =>
    html`<li class=${[side === winner && "won", side === throwing && "throwing"]}>
      <span class="grow">${pairName(names, side)}</span>
      ${side === winner && [icon("trophy"), forScreenReaders(", won ")]}
      ${points && html`<b>${points[side]}</b>`}
    </li>`;
  return html`<ul class="plain pairs">${[0, 1].map(row)}</ul>`;
}

/**
 * @param {{night: Night, number: number, sitting: SeatedTable, live?: RoomTable | null, tool?: View, children?: View}} props
 */
export function TablePanel({ night, number, sitting: { chairs, result }, live, tool, children }) {
  const points = result ? result.points : live?.throws ? live.points : null;
  const status = result ? "Done" : night.finished || !live ? null : statusOf(live);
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
  if (!throws) return rung ? "No result yet" : null;
  if (!rung) return "Playing";
  return rollOff ? "Rolling off a tie" : "Finishing the turn";
}

/** @param {{night: Night}} props */
export function RoundHeading({ night: { card, finished } }) {
  if (finished) return html`<h1>The night is over</h1>`;
  return html`<h1 class="round-heading">
    Round ${card.round} of ${card.last_round}<span>for ${die(card.target)}</span>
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
  const headings = ["Player", ...(night.finished ? [] : ["Table"]), "Won", "Lost", "Buncos", "Minis"];
  return html`<table class="scores night-standings">
    <thead><tr>${headings.map((heading) => html`<th scope="col">${heading}</th>`)}</tr></thead>
    <tbody>
      ${rows.map(
        ({ player, name, left, wins, losses, buncos, minis }) => html`<tr key=${player}>
          <th scope="row">${playerName(name)}</th>
          ${!night.finished && html`<td class="soft">${left ? "left" : (seatOf(night, player)?.table ?? "next")}</td>`}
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
    figure: winners.length === 0 ? "" : name === "last_bunco" ? `round ${figure}` : String(figure),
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
      text: `${tableName(table)} has no result for round ${round}, so the prizes leave it out.`,
    })),
    ...card.reopened.map(({ round, table }) => ({
      round,
      table,
      text: `${tableName(table)} has not finished a turn of round ${round}, so its result may change.`,
    })),
  ];
}

/** @param {{night: Night}} props */
export function Prizes({ night }) {
  const row = (/** @type {Prize} */ prize) => {
    const { title, names, figure } = prizeWords(night, prize);
    const winners = names.map((name, place) => [place > 0 && ", ", playerName(name)]);
    return html`<li class="panel">
      <span class="eyebrow">${title}</span>
      <strong>${names.length ? winners : "Nobody"}</strong>
      ${figure && html`<b class="badge best">${figure}</b>`}
    </li>`;
  };
  return html`<ul class="plain night-prizes" aria-label="Prizes">${night.card.prizes.map(row)}</ul>`;
}

/** @param {{night: Night, number: number}} props */
export function TableCode({ night, number }) {
  // A browser would reuse a picture of the same address, which may hold an earlier key.
  const [at] = useState(randomId);
  const address = `api/invite.svg?page=nights/${night.id}/tables/${number}&at=${at}`;
  return html`<img class="qr-code" src=${address} alt="QR code that joins: ${tableName(number)}" />`;
}
