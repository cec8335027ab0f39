// Correcting an earlier move: what it should have been, any questions that raises, then a preview.

import { choiceButton, tappedChoices } from "../game/choices.js";
import { get } from "../lib/api.js";
import { loadCard } from "../lib/cards.js";
import { button } from "../lib/controls.js";
import { html, playerName, rich } from "../lib/dom.js";
import { tr } from "../lib/language.js";
import { openSheet } from "../lib/sheet.js";
import { messageOf, toast } from "../lib/toast.js";
import { moveEditor } from "./move-editor.js";
import { planPreview, stepSummary } from "./plan-preview.js";

/** @import { Play } from "../game/choices.js" */
/** @import { GameClient } from "../game/client.js" */
/** @import { View } from "../lib/dom.js" */
/** @import { Position, Step } from "../lib/state.js" */
/** @import { Plan } from "./plan-preview.js" */

/**
 * @param {GameClient} client
 * @param {Step} step
 * @param {{thrown?: Step, onCorrected?: () => void}} [options] `thrown` is the throw that `step` made use of.
 */
export function openCorrection(client, step, options = {}) {
  new Correction(client, step, options).edit();
}

/**
 * For a correction of the last move whose question is known, so that it can be answered out of range.
 * @param {GameClient} client
 * @param {Step} step
 * @param {string} move
 * @param {NonNullable<Plan["question"]>} question
 */
export function askAndCorrect(client, step, move, question) {
  new Correction(client, step, {}).ask(move, question);
}

/**
 * Makes a correction without more ado, unless it raises a question or drops a move. That of the last move can drop
 * none, so it is sent like any other move, and is kept while out of range. It is previewed only if it is refused.
 * @param {GameClient} client
 * @param {Step} step
 * @param {string} move
 * @param {Map<number, string>} [following] What later moves become, by their numbers, if they no longer fit.
 * @returns {Promise<Plan | undefined>} What was done, if it was previewed and done at once.
 */
export async function correctAtOnce(client, step, move, following = new Map()) {
  if (isSame(step, client.state.last)) {
    if ((await client.move(move, { quiet: true })).refusal) new Correction(client, step, {}).preview(move);
    return;
  }
  try {
    /** @type {Plan} */
    let plan = await planFor(client, step, move);
    for (const [number, answer] of following)
      if (plan.question && plan.dropped.at(-1)?.number === number)
        plan = await client.preview(`${plan.move}; ${answer}`).catch(() => plan);
    const losesNothing = plan.dropped.every(({ number }) => following.has(number));
    if (plan.question || !losesNothing) await new Correction(client, step, {}).preview(plan.move);
    else if ((await client.move(plan.move, { version: plan.version })).state) return plan;
  } catch (error) {
    toast(messageOf(error));
  }
}

/**
 * @param {GameClient} client
 * @returns {Promise<Step[]>}
 */
export async function movesOf(client) {
  return (await get(`${client.path}/moves`)).moves;
}

/**
 * Moves are corrected by number, and another phone's undo or correction may have given that number to another.
 * @param {Step} step
 * @param {Step | null} other
 */
function isSame({ number, move, seat }, other) {
  return other?.number === number && other.move === move && other.seat === seat;
}

/**
 * @param {GameClient} client
 * @param {Step} step
 * @param {string} correction
 * @returns {Promise<Plan>}
 */
async function planFor(client, step, correction) {
  return client.preview(correction).finally(async () => {
    if (!(await movesOf(client)).some((other) => isSame(step, other)))
      throw new Error(tr("That move has been changed on another phone. Close this, and look at it again."));
  });
}

class Correction {
  #client;
  #step;
  #options;
  #sheet = openSheet(tr("Put it right"));
  #screens = 0;

  /**
   * @param {GameClient} client
   * @param {Step} step
   * @param {{thrown?: Step, onCorrected?: () => void}} options
   */
  constructor(client, step, options) {
    this.#client = client;
    this.#step = step;
    this.#options = options;
  }

  async edit() {
    const { number } = this.#step;
    const { thrown, onCorrected } = this.#options;
    const position = await this.#attempt(() => get(`${this.#client.path}/moves/${number}`));
    if (!position) return;
    const mayBeTheNextPlayers = this.#step.kind === "roll" && position.choices.length > 0;
    // Nobody chose an assumed move, so another needs no second look.
    const correct = (/** @type {string} */ move) =>
      this.preview(`correct ${number} ${move}`, undefined, this.#step.assumed);
    const mendTheThrow = (/** @type {Step} */ step) => {
      this.#sheet.close();
      openCorrection(this.#client, step, { onCorrected });
    };
    this.#show(
      html`<p class="notice row">${stepSummary(this.#step)}</p>
        <h3>${tr("What should it have been?")}</h3>`,
      await this.#editor(position, correct, this.#step),
      html`<div class="row fill divided">
        ${thrown && button(tr("The dice were different"), () => mendTheThrow(thrown), { icon: "dice" })}
        ${mayBeTheNextPlayers && button(tr("It was the next player's throw"), () => this.preview(`give ${number}`), { icon: "people" })}
        ${button(tr("A move is missing before it"), () => this.#insert(position), { icon: "plus" })}
        ${button(tr("Remove this move"), () => this.preview(`remove ${number}`), { icon: "trash", look: "danger" })}
      </div>`,
    );
  }

  /**
   * @param {string} move
   * @param {string} [news]
   * @param {boolean} [atOnce] Whether to make it without asking, if it drops no move.
   * @returns {Promise<void>}
   */
  async preview(move, news, atOnce = false) {
    /** @type {Plan | null} */
    const plan = await this.#attempt(() => planFor(this.#client, this.#step, move));
    if (!plan) return;
    const notice = news && html`<p class="notice warning" role="alert">${news}</p>`;
    const answer = (/** @type {string} */ next) => this.preview(`${plan.move}; ${next}`, undefined, atOnce);
    if (plan.question) return this.#show(notice, await this.#question(plan.move, plan.question, answer));
    if (atOnce && !plan.dropped.length) return this.#apply(plan);
    const apply = button(tr("Make the correction"), () => this.#apply(plan), { look: "primary" });
    this.#show(
      notice,
      planPreview(plan, this.#client.state),
      html`<div class="row fill">${this.#startOver()}${apply}</div>`,
    );
  }

  /** @param {Position} position */
  async #insert(position) {
    this.#show(
      html`<h3>${rich("What did {name} do before it?", { name: playerName(position.turn) })}</h3>`,
      await this.#editor(position, (move) => this.preview(`insert ${this.#step.number} ${move}`), null),
      this.#startOver(),
    );
  }

  /**
   * @param {string} move
   * @param {NonNullable<Plan["question"]>} question
   */
  async ask(move, question) {
    const version = this.#client.outbox.nextVersion;
    const answer = async (/** @type {string} */ next) => {
      const { refusal, stale } = await this.#client.move(`${move}; ${next}`, { version, quiet: true });
      if (refusal) this.preview(`${move}; ${next}`, undefined, !stale);
      else this.#sheet.close();
    };
    this.#show(await this.#question(move, question, answer));
  }

  /**
   * @param {string} move
   * @param {NonNullable<Plan["question"]>} question
   * @param {Play} answer
   */
  async #question(move, question, answer) {
    const asked = html`<p class="notice warning" role="alert">${question.text}</p>`;
    const anyAnswer = html`<p class="soft">${question.prompt}</p>
      ${await this.#editor(question, answer, null)}
      <div class="stack divided">
        ${question.other_answers.map((other) => button(other.label, () => answer(other.move)))} ${this.#startOver()}
      </div>`;
    // A throw is handed on outdoors and at once, and the turn before it was nearly always held, lost or scored.
    const misses = question.short_moves.filter(({ kind }) => kind === "miss" || kind === "bust");
    const boxes = question.choices.filter(({ kind }) => kind === "score");
    boxes.sort((one, other) => (other.points ?? 0) - (one.points ?? 0));
    if (!((misses.length || boxes.length) && /^give \d+$/.test(move))) return [asked, anyAnswer];
    const endings = misses.length
      ? [...tappedChoices(question), ...misses].map((each) => choiceButton(each, answer, { look: "large" }))
      : html`<div class="row fill choices">${boxes.map((box) => choiceButton(box, answer))}</div>`;
    return html`${asked} ${endings}
      <details>
        <summary>${tr("Something else")}</summary>
        <div class="stack">${anyAnswer}</div>
      </details>`;
  }

  /** @param {Plan} plan */
  async #apply(plan) {
    const { refusal, stale } = await this.#client.move(plan.move, { version: plan.version, quiet: true });
    if (stale)
      return this.preview(plan.move, tr("Someone moved meanwhile. This is what the correction does now."));
    if (refusal) return toast(refusal);
    this.#sheet.close();
    this.#options.onCorrected?.();
  }

  /**
   * @param {Position} position
   * @param {Play} onMove
   * @param {Step | null} old
   */
  async #editor(position, onMove, old) {
    const { players } = this.#client.state;
    const { editor } = await loadCard(this.#client.state);
    return editor?.({ ...position, players }, onMove, old) ?? moveEditor(position, onMove, old);
  }

  #startOver() {
    return button(tr("Start over"), () => this.edit());
  }

  /**
   * Each screen starts afresh, with nothing left of the dice tapped in on the last.
   * @param {...View} content
   */
  #show(...content) {
    this.#sheet.show(html`<div class="stack" key=${++this.#screens}>${content}</div>`);
  }

  /** @param {() => Promise<any>} request */
  async #attempt(request) {
    try {
      return await request();
    } catch (error) {
      if (this.#screens) toast(messageOf(error));
      else
        this.#sheet.show(
          html`<p class="notice error" role="alert">${messageOf(error)}</p>${this.#startOver()}`,
        );
      return null;
    }
  }
}
