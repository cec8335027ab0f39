// The top of the game page: whose turn it is, how far the game has got, and everyone's total.

import { forScreenReaders, hidingWords, html, icon, playerName, rich, scroller } from "../lib/dom.js";
import { meaning, tr } from "../lib/language.js";
import { unitBeside, unitName } from "../lib/units.js";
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
  const progress = !state.finished && (state.in_last_round ? tr("Last round") : card.progress?.(state));
  const prompt = (!pairHasWon || client.isWaitingForRange) && promptFor(client);
  const forTeam =
    state.thrower !== state.turn && rich("<b>{team}:</b> {prompt}", { team: playerName(state.turn), prompt });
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
    html`<p class="prompt">${forTeam || prompt}</p>`,
    scroller(
      tr("Totals"),
      html`<ul class=${["plain totals", stacked && "stacked"]}>
        ${state.order.map((seat) => total(state, seat, values[seat], unit, open))}
        ${unit !== "points" && html`<li class="unit" aria-hidden="true">${unitName(unit)}</li>`}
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
  if (turn) return { text: turn, view: hidingWords(rich("{name} to play", { name: playerName(turn) })) };
  if (!winners.length) return { text: tr("Game over"), view: tr("Game over") };
  /** @param {View[]} names */
  function won([first, second]) {
    if (inPairs) return rich("{first} & {second} win!", { first, second });
    return second ? [tr("Shared win!")] : rich("{name} wins!", { name: first });
  }
  return {
    text: won(winners).join(""),
    view: [icon("trophy"), won(winners.map((name) => playerName(name)))],
  };
}

/** @param {GameClient} client */
export function promptFor(client) {
  const { state } = client;
  if (client.isWaitingForRange) return tr("Waiting for the Wi-Fi…");
  if (!state.finished) return client.mover?.computer ? tr("The computer is playing…") : state.prompt;
  if (state.ended_early) return tr("Ended early. {outcome}", { outcome: state.prompt });
  return state.winners.length > 1 ? state.prompt : tr("Well played, everyone.");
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
  const aside =
    (player.left && tr(meaning("a player who has left for now", "away"))) ||
    (player.sits_out && tr(meaning("a player who skips a turn", "skips")));
  const name = playerName(player.name, { clipped: true });
  const look = [(toPlay || state.winners.includes(player.name)) && "to-play", player.left && "left"];
  return html`<li key=${seat} class=${look} aria-current=${toPlay || null}>
    ${player.computer ? [icon("computer"), hidingWords(rich("Computer: {name}", { name }))] : name} ${aside && html`<small>(${aside})</small>`}
    <b key=${value}>${value}${forScreenReaders(` ${unitBeside(value, unit)}`)}</b>
    ${open && html`<button type="button" aria-label=${tr("Options for {name}", { name: player.name })} onclick=${() => open(seat)}></button>`}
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
