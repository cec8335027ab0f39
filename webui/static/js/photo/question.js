// A throw that needs a person's word before it is entered, whether a photo, the viewfinder or the webcam saw it.

import { button, iconButton } from "../lib/controls.js";
import { die, diePad } from "../lib/dice.js";
import { h, html, icon, playerName } from "../lib/dom.js";
import { meaning, tr } from "../lib/language.js";

/** @import { GameClient } from "../game/client.js" */
/** @import { View } from "../lib/dom.js" */
/** @import { Mark } from "./outlines.js" */
/** @import { Answer, Option, Question } from "../lib/state.js" */

/** @typedef {{picked?: number | "add" | "change", expanded?: boolean}} Opened `picked` is the die being changed, or what the next tap is for. */

const OPTIONS_SHOWN = 2;
// The next question may appear under the finger, with the same button in the same place.
const DOUBLE_TAP_MS = 500;
const IN_EXCESS = ["too-many", "spare-again", "spare-among"];
const NAMES = ["turn-open", "other-die"];
const CAPTIONS = {
  pick: tr("Tap the die that was just thrown."),
  drop: tr("Tap a die to leave it out."),
  change: tr("Tap a die to change it or leave it out."),
};

/** What a person has opened of a question, and the one way in which it is answered. */
export class Asking {
  /** @type {Record<string, Opened>} By the question's id. */
  #opened = {};
  #dismissedAt = -Infinity;
  #client;
  #question;
  #send;

  /**
   * @param {GameClient} client
   * @param {() => Question | null} question
   * @param {(answer: Answer & {question?: string}) => unknown} send
   */
  constructor(client, question, send) {
    this.#client = client;
    this.#question = question;
    this.#send = send;
  }

  /** @param {Answer} answer */
  answer(answer) {
    if (answer.dismiss && performance.now() - this.#dismissedAt < DOUBLE_TAP_MS) return;
    if (answer.dismiss) this.#dismissedAt = performance.now();
    this.#send({ question: this.#question()?.id, ...answer });
  }

  /**
   * How each die is marked, and what a tap on it does.
   * @returns {(Mark & {label: string})[]}
   */
  marks() {
    const { dice, editable, picked, tap } = this.#asked;
    return dice.map(({ value: face, used, why, spare }, place) => {
      /** @type {Record<string, [string, () => void]>} */
      const taps = {
        count: [tr("Count the {face}", { face }), () => this.answer({ die: place, value: face })],
        pick: [tr("The {face} was thrown", { face }), () => this.answer({ die: place, alone: true })],
        drop: [tr("Leave out the {face}", { face }), () => this.answer({ die: place })],
        change: [
          tr("Change the {face}", { face }),
          () => this.#open({ picked: picked === place ? undefined : place }),
        ],
      };
      const [label, onclick] = taps[used ? tap : "count"];
      const key = {
        label: why ? tr("{action}. In doubt: {why}", { action: label, why }) : label,
        onclick: editable ? onclick : null,
      };
      if (picked === place) return { ...key, look: "changing", icon: "pencil" };
      if (!used) return { ...key, look: "unused", word: tr(meaning("a die that does not count", "out")) };
      return why || spare
        ? { ...key, look: "doubtful", word: why ? "?" : tr(meaning("a die that is not in play", "spare?")) }
        : key;
    });
  }

  /** @param {{roomy?: boolean, last?: View}} options With room, the faces to add show at once. `last` follows the answers. */
  view({ roomy = false, last }) {
    if (!this.#question()) return null;
    const { words, dice, editable, can_add: canAdd, likely, reason, picked, tap, due } = this.#asked;
    const adding = picked === "add" || (picked === undefined && roomy && canAdd && !likely);
    const most = !roomy ? OPTIONS_SHOWN : reason === "which-box" ? likely : 2 * OPTIONS_SHOWN;
    const changing = typeof picked === "number";
    const keys = this.marks().map(
      ({ label, look, onclick }, place) =>
        html`<button type="button" class=${["die-button found-die", look]} aria-label=${label} data-key="found ${place}"
          disabled=${!onclick} onclick=${onclick}>
          ${die(dice[place].value, !dice[place].used && "out")}
          ${look === "doubtful" && html`<span class="die-flag doubt">?</span>`}
        </button>`,
    );
    // With too many dice, adding one more waits behind the pencil, so that the row fits a phone.
    const mayAdd = editable && !adding && reason !== "crowded" && (tap === "change" || dice.length <= due);
    const tools = [
      mayAdd && iconButton("plus", tr("Add a die"), () => this.#open({ picked: "add" }), { look: "round" }),
      tap !== "change" &&
        iconButton("pencil", tr("Change a die"), () => this.#open({ picked: "change" }), { look: "round" }),
    ];
    return html`<div class="question" role="group" aria-label=${tr("Question")}>
      <p class="question-text" role="alert">
        ${icon("warning")}<span>${words.before} <b>${words.lead}</b> ${words.after}</span>
      </p>
      ${(editable || !roomy) && html`<div class="found-dice">${keys}${tools}</div>`}
      ${editable && roomy && dice.length > 0 && !changing && html`<p class="found-caption">${CAPTIONS[tap]}</p>`}
      ${adding && pad(tr("Add a missing die"), (value) => this.answer({ value }))}
      ${changing ? this.#changer(picked) : this.#answers(most, last)}
    </div>`;
  }

  /** The open question, with what has been opened of it, how many dice are `due`, and what a `tap` on one means. */
  get #asked() {
    const question = /** @type {Question} */ (this.#question());
    const opened = this.#opened[question.id] ?? {};
    const due = this.#client.state.waits_for?.count ?? Infinity;
    const chooses = IN_EXCESS.includes(question.reason) && opened.picked === undefined;
    /** @type {keyof typeof CAPTIONS} */
    const tap = chooses ? (due === 1 ? "pick" : "drop") : "change";
    return { ...question, ...opened, due, tap };
  }

  /** @param {Opened} change */
  #open(change) {
    const { id } = this.#asked;
    this.#opened = { [id]: { ...this.#opened[id], ...change } };
    this.#client.notify();
  }

  /** @param {number} place */
  #changer(place) {
    return html`${pad(tr("Change the {face} to", { face: this.#asked.dice[place].value }), (value) => this.answer({ die: place, value }))}
      <div class="answers">
        ${button(tr(meaning("a die", "Leave it out")), () => this.answer({ die: place }))}
        ${button(tr("Not a die"), () => this.answer({ die: place, no_die: true }))}
        ${button(tr("Back"), () => this.#open({ picked: undefined }))}
      </div>`;
  }

  /**
   * @param {number} most How many show before the rest are folded away.
   * @param {View} last
   */
  #answers(most, last) {
    const { id, kind, reason, options, likely, editable, expanded, tap } = this.#asked;
    // A tap on a die may itself pick among the likely options.
    const first = tap !== "change" && likely > 1 ? 0 : likely;
    const leads = reason === "which-box" || (likely === 1 && editable && kind !== "whose");
    const shown = expanded ? options.length : first > most + 1 ? most : first;
    const hasMore = options.length > (first ? shown : Math.max(shown, likely));
    const key = (/** @type {Option} */ { label, parts }, /** @type {number} */ option) =>
      button(parts.map(drawn), () => this.answer({ option }), {
        look: NAMES.includes(reason) ? "large" : option === 0 && leads && "primary",
        "aria-label": label,
        "data-key": `${id} ${option}`,
      });
    return html`<div class="answers" role="group" aria-label=${tr("Answers")}>
      ${options.slice(0, shown).map(key)}
      ${hasMore && button(tr("Something else…"), () => this.#open({ expanded: true }))}${last}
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
