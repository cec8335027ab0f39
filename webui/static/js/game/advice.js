import { button, iconButton } from "../lib/controls.js";
import { h, html, icon } from "../lib/dom.js";
import { meaning, number, tr } from "../lib/language.js";
import { isFamily } from "../lib/mode.js";
import { openSheet } from "../lib/sheet.js";
import { asBest, choiceLabel } from "./choices.js";

/** @import { Advice, Choice, GameState } from "../lib/state.js" */
/** @import { GameClient } from "./client.js" */

const COSTS = {
  win: { heading: tr("Chance to win given up"), scale: 100, digits: 1, sign: "−" },
  points: { heading: tr("Points given up, on average"), scale: 1, digits: 1, sign: "−" },
  "turn-points": { heading: tr("Points given up this turn"), scale: 1, digits: 0, sign: "−" },
  turns: { heading: tr("Extra turns, on average"), scale: 1, digits: 2, sign: "+" },
};

/**
 * The one best move and why, as far as the mover wants to see it.
 * @param {GameClient} client
 * @param {Choice[]} docked These have their buttons in the dock, so the advice only names them.
 */
export function adviceView(client, docked) {
  const { state } = client;
  if (!client.canMove) return null;
  const hasChoice = state.advice.length > 0 || (state.advice_pending && state.choices.length > 0);
  if (client.adviceIsFolded)
    return hasChoice && button(tr("Hint"), () => client.unfoldAdvice(), { icon: "bulb" });
  if (!client.showsAdvice) return null;
  if (!hasChoice) return state.outlook && !isFamily() && html`<p class="outlook">${state.outlook}</p>`;
  if (!state.advice.length)
    return html`<p class="advice pending">${icon("clock")}${tr("Working out the best move…")}</p>`;

  const [best] = state.advice;
  const content = [
    html`<strong>${icon("star")}${asBest(labelOf(best, state))}</strong>`,
    !isFamily() && html`<span>${best.why}${!state.advice_exact && ` ${tr("(An estimate.)")}`}</span>`,
  ];
  const tappable = { type: "button", "data-move": true, onclick: () => client.move(best.move) };
  const playable = isChoice(best, state) && !docked.some(({ move }) => move === best.move);
  return html`<div class="advice" role="group" aria-label=${tr("Advice")}>
    ${h(playable ? "button" : "p", { class: "advice-best", "data-key": "advice", ...(playable && tappable) }, content)}
    ${state.advice.length > 1 && !isFamily() && iconButton("list", tr("All choices"), () => openRanking(client))}
  </div>`;
}

/**
 * What a choice gives up against the best one.
 * @param {Advice} advice
 * @param {GameState} state
 */
export function costOf(advice, state) {
  if (advice === state.advice[0]) return tr(meaning("the best move", "Best"));
  const { scale, digits, sign } = COSTS[state.advice_aim ?? "points"];
  if (Math.round(advice.cost * scale * 10 ** digits) === 0) return tr(meaning("as the best move", "As good"));
  const style = state.advice_aim === "win" ? "percent" : "decimal";
  return sign + number(advice.cost, { style, minimumFractionDigits: digits, maximumFractionDigits: digits });
}

/**
 * @param {Advice} advice
 * @param {GameState} state
 */
function isChoice({ move }, state) {
  return state.choices.some((choice) => choice.move === move);
}

/**
 * @param {Advice} advice
 * @param {GameState} state
 */
function labelOf({ move }, state) {
  const choice = state.choices.find((other) => other.move === move);
  return choice ? choiceLabel(choice) : tr("Throw again");
}

/** @param {GameClient} client */
function openRanking(client) {
  const { state } = client;

  /** @param {Advice} advice */
  function row(advice) {
    function onclick() {
      sheet.close();
      client.move(advice.move, { version: state.version });
    }
    const content = html`<span class="grow">
        <span class="ranked-move">${labelOf(advice, state)}</span><small>${advice.why}</small>
      </span>
      <b class=${[advice === state.advice[0] && "badge best"]}>${costOf(advice, state)}</b>`;
    return isChoice(advice, state)
      ? html`<li><button type="button" class="list-row" onclick=${onclick}>${content}</button></li>`
      : html`<li><div class="list-row">${content}</div></li>`;
  }

  const sheet = openSheet(
    tr("All choices"),
    html`<p class="eyebrow ranking-heading">${COSTS[state.advice_aim ?? "points"].heading}</p>
      <ol class="plain ranking">
        ${state.advice.map(row)}
      </ol>`,
    state.advice_note && html`<p class="soft small">${state.advice_note}</p>`,
  );
}
