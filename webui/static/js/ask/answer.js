// Asks for the advice, and shows the best choice with what each other one costs.

import { post, Refused } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { dice } from "../lib/dice.js";
import { h, html, icon, rich, useEffect, useState } from "../lib/dom.js";
import { meaning, number, tr } from "../lib/language.js";

/** @import { AdvisedChoice, DiceAdvice } from "../lib/state.js" */

/** @typedef {{to: string, advice?: DiceAdvice, problem?: string, retry?: () => void}} Reply */

const ASK_AGAIN_MS = 500;

/**
 * The reply to the latest question. The one before stands in until it comes, so that the page does not jump.
 * @param {object | null} question
 */
export function useAdvice(question) {
  const asked = JSON.stringify(question);
  const [reply, setReply] = useState(/** @type {Reply | null} */ (null));
  useEffect(() => {
    let wanted = true;
    async function ask() {
      if (!wanted) return;
      try {
        const advice = await post("api/advice", question);
        if (wanted) setReply({ to: asked, advice });
        if (advice.advice_pending) setTimeout(ask, ASK_AGAIN_MS);
      } catch (error) {
        const problem = /** @type {Error} */ (error).message;
        if (wanted) setReply({ to: asked, problem, retry: error instanceof Refused ? undefined : ask });
      }
    }
    if (question) ask();
    else setReply(null);
    return () => {
      wanted = false;
    };
  }, [asked]);
  return { reply: question && reply, isStale: reply?.to !== asked };
}

/** @param {{reply: Reply | null, isStale: boolean}} props */
export function Answer({ reply, isStale }) {
  const attributes = {
    class: "ask-answer",
    "aria-label": tr("Advice"),
    "aria-live": "polite",
    "aria-busy": isStale,
  };
  return h("section", attributes, reply && content(reply));
}

/** @param {Reply} reply */
function content({ advice, problem, retry }) {
  if (!advice) return html`<p class="notice error">${problem} ${retry && button(tr("Try again"), retry)}</p>`;
  if (advice.advice_pending)
    return html`<p class="notice">${tr("Working it out. This takes a moment, but only once.")}</p>`;
  const [best, ...rest] = advice.advice;
  if (!best) return advice.outlook && html`<p class="notice">${advice.outlook}</p>`;
  const otherKind = rest.find(({ kind }) => kind !== best.kind);
  const others = rest.filter((choice) => choice !== otherKind);
  const row = (/** @type {AdvisedChoice} */ choice) => choiceRow(choice, costOf(choice, advice.advice_aim));
  return html`<div class="panel">
    <ul class="plain">
      ${choiceRow(best, html`<span class="badge best">${icon("star")}${tr(meaning("the best move", "Best"))}</span>`, "best")}
      ${otherKind && row(otherKind)}
    </ul>
    ${
      others.length > 0 &&
      html`<details><summary>${tr("What the other choices cost")}</summary><ul class="plain">${others.map(row)}</ul></details>`
    }
  </div>`;
}

/**
 * @param {AdvisedChoice} choice
 * @param {import("../lib/dom.js").View} beside
 * @param {string} [look]
 */
function choiceRow(choice, beside, look) {
  return html`<li key=${choice.move} class=${["ask-choice", look]}>
    <b>${wordsOf(choice)}</b><span class="ask-cost">${beside}</span><small>${choice.why}</small>
  </li>`;
}

/** @param {AdvisedChoice} choice */
function wordsOf({ kind, label, dice: faces }) {
  if (kind === "keep")
    return faces?.length ? rich("Keep {dice}", { dice: dice(faces) }) : tr("Throw all again");
  return kind === "score" ? tr("Fill {box}", { box: label }) : label;
}

/**
 * @param {AdvisedChoice} choice
 * @param {DiceAdvice["advice_aim"]} aim
 */
function costOf({ cost }, aim) {
  const amount = aim === "win" ? 100 * cost : cost;
  if (amount < 0.05) return cost ? tr("About as good") : tr("As good");
  const digits = amount < 10 ? 1 : 0;
  const style = { minimumFractionDigits: digits, maximumFractionDigits: digits };
  return aim === "win"
    ? tr("−{chance} to win", { chance: number(cost, { ...style, style: "percent" }) })
    : tr("−{points} points", { points: number(cost, style) });
}
