import { die } from "../lib/dice.js";
import { html, meter } from "../lib/dom.js";
import { meaning, tr } from "../lib/language.js";
import { cardHeading, roster, standingName } from "./parts/roster.js";
import { notPlayed, wonRound } from "./parts/rounds.js";

/** @import { BuncoCard, BuncoRound, GameState } from "../lib/state.js" */

/** @typedef {GameState<BuncoCard>} State */

/** @param {State} state */
export const progress = ({ card, rules }) =>
  tr("Round {round} of {rounds}", { round: card.round, rounds: String(rules.rounds) });

/**
 * During a round everyone watches the race to 21, not the rounds won.
 * @param {State} state
 */
export const standing = ({ card }) => ({ values: card.points, unit: tr("of {goal}", { goal: card.goal }) });

/** @param {State} state */
export function card(state) {
  const { target, goal, points, rounds } = state.card;
  const describe = (/** @type {number} */ seat) => ({
    value: html`<b>${points[seat]}</b><span class="soft small"> ${tr("of {goal}", { goal })}</span>`,
    under: meter(points[seat] / goal),
  });
  const race = [
    cardHeading(
      progress(state),
      html`<span class="bunco-target">${tr(meaning("number to throw", "Target"))}${die(target)}</span>`,
    ),
    roster(state, describe),
  ];
  return html`<div class="game-card">
    ${state.finished ? cardHeading(tr("Rounds")) : race} ${rounds.length > 0 && everyRound(state)}
  </div>`;
}

/**
 * There are at most six, so they share the width and nothing scrolls.
 * @param {State} state
 */
function everyRound(state) {
  const targets = Array.from({ length: Number(state.rules.rounds) }, (_, before) => before + 1);
  const cell = (/** @type {BuncoRound | undefined} */ round, /** @type {number} */ seat) => {
    if (!round) return notPlayed();
    const won = round.points[seat] === round.points[round.winner];
    return won ? wonRound(round.points[seat]) : round.points[seat];
  };
  const row = (/** @type {number} */ seat) => html`<tr class=${seat === state.seat && "mover"}>
    <th scope="row">${standingName(state, seat)}</th>
    ${targets.map((target) => html`<td>${cell(state.card.rounds[target - 1], seat)}</td>`)}
    <td><b>${state.players[seat].total}</b></td>
  </tr>`;
  const headings = [tr("Round"), ...targets.map((target) => die(target)), tr(meaning("rounds won", "Won"))];
  return html`<table class="scores bunco-rounds" aria-label=${tr("Scores by round")}>
    <thead><tr>${headings.map((heading) => html`<th scope="col">${heading}</th>`)}</tr></thead>
    <tbody>${state.order.map(row)}</tbody>
  </table>`;
}
