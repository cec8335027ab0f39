// A throw that needs a person's word before it is entered, whether a photo, the viewfinder or the webcam saw it.

import { button } from "../lib/controls.js";
import { die, diePad } from "../lib/dice.js";
import { h, html, icon, playerName } from "../lib/dom.js";

/** @import { View } from "../lib/dom.js" */
/** @import { Mark } from "./outlines.js" */
/** @import { Answer, Option, Question } from "./shapes.js" */

const OPTIONS_SHOWN = 2;
// The next question may appear under the finger, with the same button in the same place.
const DOUBLE_TAP_MS = 500;
const CAPTIONS = {
  pick: "Tap the die that was just thrown.",
  drop: "Tap a die to leave it out.",
  change: "Tap a die to change it or leave it out.",
};

/** What a person has opened of a question, and the one way in which it is answered. */
export class Asking {
  /** @type {Question | null} */
  question = null;
  /** @type {number | "add" | "change" | null} The die being changed, or what the next tap is for. */
  #picked = null;
  #expanded = false;
  #dismissedAt = -Infinity;
  #send;
  #redraw;

  /**
   * @param {(answer: Answer & {question: string}) => unknown} send
   * @param {() => void} redraw
   */
  constructor(send, redraw) {
    this.#send = send;
    this.#redraw = redraw;
  }

  /** @param {Question | null} question */
  follow(question) {
    if (question?.id !== this.question?.id) [this.#picked, this.#expanded] = [null, false];
    this.question = question;
  }

  /** @param {Answer} answer */
  answer(answer) {
    if (!this.question) return;
    if (answer.dismiss) {
      if (performance.now() - this.#dismissedAt < DOUBLE_TAP_MS) return;
      this.#dismissedAt = performance.now();
    }
    this.#send({ question: this.question.id, ...answer });
  }

  /**
   * How each die is marked, and what a tap on it does.
   * @param {number | undefined} due How many dice the game waits for.
   * @returns {(Mark & {label: string})[]}
   */
  marks(due) {
    const tap = this.#meaningOfATap(due);
    return (this.question?.dice ?? []).map(({ value, used, why, spare }, place) => {
      /** @type {Record<string, [string, () => void]>} */
      const taps = {
        count: [`Count the ${value}`, () => this.answer({ die: place, value })],
        pick: [`The ${value} was thrown`, () => this.answer({ die: place, alone: true })],
        drop: [`Leave out the ${value}`, () => this.answer({ die: place })],
        change: [`Change the ${value}`, () => this.#pick(this.#picked === place ? null : place)],
      };
      const [label, onclick] = taps[used ? tap : "count"];
      const doubt = (why || spare) && { look: "doubtful", word: why ? "?" : "spare?" };
      const look =
        this.#picked === place
          ? { look: "changing", icon: "pencil" }
          : used
            ? doubt
            : { look: "unused", word: "out" };
      return {
        ...look,
        label: why ? `${label}. In doubt: ${why}` : label,
        onclick: this.question?.editable ? onclick : null,
      };
    });
  }

  /**
   * @param {number | undefined} due
   * @param {{roomy?: boolean, last?: View}} [options] With room, the faces to add show at once. `last` follows the answers.
   */
  view(due, { roomy = false, last = null } = {}) {
    if (!this.question) return null;
    const { words, dice, editable, can_add: canAdd, likely, reason } = this.question;
    const tap = this.#meaningOfATap(due);
    const adding = this.#picked === "add" || (this.#picked === null && roomy && canAdd && !likely);
    const keys = this.marks(due).map(
      ({ label, look, onclick }, place) =>
        html`<button type="button" class=${["die-button found-die", look]} aria-label=${label} data-key="found ${place}"
          disabled=${!onclick} onclick=${onclick}>
          ${die(dice[place].value, !dice[place].used && "out")}
          ${look === "doubtful" && html`<span class="die-flag doubt">?</span>`}
        </button>`,
    );
    const tool = (
      /** @type {string} */ name,
      /** @type {string} */ label,
      /** @type {"add" | "change"} */ next,
    ) =>
      button(null, () => this.#pick(next), {
        icon: name,
        look: "round",
        "aria-label": label,
        title: label,
        "data-key": label,
      });
    // With too many dice, adding one more waits behind the pencil, so that the row fits a phone.
    const isExcess = tap !== "change" && dice.length > (due ?? Infinity);
    const mayAdd = editable && !adding && !isExcess && reason !== "crowded";
    return html`<div class="question" role="group" aria-label="Question">
      <p class="question-text" role="alert">
        ${icon("warning")}<span>${words.before} <b>${words.lead}</b> ${words.after}</span>
      </p>
      ${
        (editable || !roomy) &&
        html`<div class="found-dice">
          ${keys}${mayAdd && tool("plus", "Add a die", "add")}${tap !== "change" && tool("pencil", "Change a die", "change")}
        </div>`
      }
      ${editable && roomy && dice.length > 0 && typeof this.#picked !== "number" && h("p", { class: "found-caption" }, CAPTIONS[tap])}
      ${adding && pad("Add a missing die", (value) => this.answer({ value }))}
      ${typeof this.#picked === "number" ? this.#changer(this.#picked) : this.#answers(tap !== "change", roomy ? 2 * OPTIONS_SHOWN : OPTIONS_SHOWN, last)}
    </div>`;
  }

  /** @param {number | undefined} due */
  #meaningOfATap(due) {
    const inExcess = ["too-many", "spare-again", "spare-among"].includes(this.question?.reason ?? "");
    if (!inExcess || this.#picked !== null) return "change";
    return due === 1 ? "pick" : "drop";
  }

  /** @param {number | "add" | "change" | null} picked */
  #pick(picked) {
    this.#picked = picked;
    this.#redraw();
  }

  /** @param {number} place */
  #changer(place) {
    return [
      pad(`Change the ${this.question?.dice[place].value} to`, (value) => this.answer({ die: place, value })),
      html`<div class="answers">
        ${button("Leave it out", () => this.answer({ die: place }))}
        ${button("Not a die", () => this.answer({ die: place, no_die: true }))}
        ${button("Back", () => this.#pick(null))}
      </div>`,
    ];
  }

  /**
   * @param {boolean} tapsSayItAll Whether a tap on a die picks among the likely options.
   * @param {number} most How many show before the rest are folded away.
   * @param {View} last
   */
  #answers(tapsSayItAll, most, last) {
    const { options, likely, editable } = /** @type {Question} */ (this.question);
    const first = tapsSayItAll && likely > 1 ? 0 : likely;
    const shown = this.#expanded ? options.length : first > most + 1 ? most : first;
    const expand = () => {
      this.#expanded = true;
      this.#redraw();
    };
    const key = (/** @type {Option} */ { label, parts }, /** @type {number} */ option) =>
      button(parts.map(drawn), () => this.answer({ option }), {
        look: option === 0 && likely === 1 && editable && "primary",
        "aria-label": label,
        "data-key": `${this.question?.id} ${option}`,
      });
    return html`<div class="answers" role="group" aria-label="Answers">
      ${options.slice(0, shown).map(key)}
      ${options.length > (first ? shown : Math.max(shown, likely)) && button("Something else…", expand)}${last}
    </div>`;
  }
}

/** @param {Option["parts"][number]} part */
function drawn({ text, dice, player }) {
  if (dice) return dice.map((value) => die(value));
  return player ? playerName(player) : h("span", null, text);
}

/**
 * @param {string} caption
 * @param {(value: number) => void} onPick
 */
function pad(caption, onPick) {
  return html`<div class="question-pad"><p class="tap-in">${caption}</p>${diePad(caption, onPick)}</div>`;
}
