// The top of the game page: whose turn it is, how far the game has got, and everyone's total.

import { forScreenReaders, html, icon, playerName, scroller } from "../lib/dom.js";
import { openPlayer } from "../sheets/players.js";

/** @import { View } from "../lib/dom.js" */
/** @import { GameState } from "../lib/state.js" */
/** @import { Page } from "./main.js" */
/** @import { GameClient } from "./client.js" */

const ROOM_IN_A_LINE = { players: 2, letters: 14 };
const PICTURE_LETTERS = 3;
const LONG_NAME = 10;
const VERY_LONG_NAME = 24;

/** @param {Page} page */
export function bannerView({ client, card }) {
  const { state } = client;
  const { text, view } = headline(state, Boolean(card.inPairs));
  const pairHasWon = card.inPairs && state.winners.length > 0;
  const length = [...text].length + PICTURE_LETTERS;
  const progress = !state.finished && (state.in_last_round ? "Last round" : card.progress?.(state));
  const team = state.thrower !== state.turn && html`<b>${playerName(state.turn)}: </b>`;
  const open =
    state.finished || card.fixedSeats ? null : (/** @type {number} */ seat) => openPlayer(client, seat);
  const totals = { values: state.players.map(({ total }) => total), unit: state.unit };
  const { values, unit } = (!state.finished && card.standing?.(state)) || totals;
  const letters = [...state.players.map(({ name }) => name).join("")].length;
  const stacked = state.players.length > ROOM_IN_A_LINE.players || letters > ROOM_IN_A_LINE.letters;
  const look = ["headline", length > LONG_NAME && "long", length > VERY_LONG_NAME && "very-long"];
  return [
    html`<h1 class=${look} onclick=${() => open?.(Number(state.seat))}><span key=${text}>${view}</span></h1>`,
    progress && html`<p class="progress">${progress}</p>`,
    html`<p class="prompt">${team}${(!pairHasWon || client.isWaitingForRange) && promptFor(client)}</p>`,
    scroller(
      "Totals",
      html`<ul class=${["plain totals", stacked && "stacked"]}>
        ${state.order.map((seat) => total(state, seat, values[seat], unit, open))}
        ${unit !== "points" && html`<li class="unit" aria-hidden="true">${unit}</li>`}
      </ul>`,
    ),
  ];
}

/**
 * @param {GameState} state
 * @param {boolean} inPairs
 * @returns {{text: string, view: View}}
 */
function headline({ thrower: turn, winners }, inPairs) {
  if (turn) return { text: turn, view: [playerName(turn), forScreenReaders(" to play")] };
  if (!winners.length) return { text: "Game over", view: "Game over" };
  if (inPairs) {
    const [first, second] = winners.map((name) => playerName(name));
    return { text: `${winners.join(" & ")} win!`, view: [icon("trophy"), first, " & ", second, " win!"] };
  }
  if (winners.length > 1) return { text: "Shared win!", view: [icon("trophy"), "Shared win!"] };
  return { text: `${winners[0]} wins!`, view: [icon("trophy"), playerName(winners[0]), " wins!"] };
}

/** @param {GameClient} client */
export function promptFor(client) {
  const { state } = client;
  if (client.isWaitingForRange) return "Waiting for the Wi-Fi…";
  if (!state.finished) return client.mover?.computer ? "The computer is playing…" : state.prompt;
  if (state.ended_early) return `Ended early. ${state.prompt}`;
  return state.winners.length > 1 ? state.prompt : "Well played, everyone.";
}

/**
 * @param {GameState} state
 * @param {number} seat
 * @param {number} value
 * @param {string} unit
 * @param {((seat: number) => unknown) | null} open
 */
function total(state, seat, value, unit, open) {
  const player = state.players[seat];
  const toPlay = seat === state.seat;
  const aside = (player.left && "away") || (player.sits_out && "skips");
  const look = [(toPlay || state.winners.includes(player.name)) && "to-play", player.left && "left"];
  return html`<li key=${seat} class=${look} aria-current=${toPlay || null}>
    ${player.computer && [icon("computer"), forScreenReaders("Computer: ")]}
    ${playerName(player.name, { clipped: true })} ${aside && html`<small>(${aside})</small>`}
    <b key=${value}>${value}${forScreenReaders(` ${unit}`)}</b>
    ${open && html`<button type="button" aria-label="Options for ${player.name}" onclick=${() => open(seat)}></button>`}
  </li>`;
}

/**
 * Scrolls the nearest sideways scroller, and never the page, until `element` shows.
 * @param {Element | null} element
 */
export function bringIntoView(element, leftInset = 0) {
  const region = element?.closest(".scroller");
  if (!element || !region) return;
  const [inner, outer] = [element.getBoundingClientRect(), region.getBoundingClientRect()];
  const left = outer.left + leftInset;
  if (inner.left < left || inner.right > outer.right)
    region.scrollLeft += (inner.left + inner.right - left - outer.right) / 2;
}
