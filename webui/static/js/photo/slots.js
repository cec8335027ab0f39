// The viewfinder's slots, one for each die that is due, and what a person has said of them.

import { button } from "../lib/controls.js";
import { die, diePad } from "../lib/dice.js";
import { html, icon } from "../lib/dom.js";
import { meaning, tr } from "../lib/language.js";
import { openSheet } from "../lib/sheet.js";

/** @import { GameClient } from "../game/client.js" */
/** @import { Sheet } from "../lib/sheet.js" */
/** @import { Slot } from "../lib/state.js" */

export class Slots {
  /** @type {Sheet | null} */
  #sheet = null;
  #client;
  /** @type {Map<number, number>} Faces by the dice's numbers, which are negative for dice tapped in. 0 is out. */
  #said = new Map();
  #saidOf = "";

  /** @param {GameClient} client */
  constructor(client) {
    this.#client = client;
  }

  /** All that was said of the throw that is due. It goes with every frame, so that a lost one loses nothing. */
  get said() {
    const { id, moves, waits_for: wanted } = this.#client.state;
    // A throw that is gathered while a box is due is still the same one after that box.
    const due = `${id} ${(moves.findLast(({ kind }) => kind !== "keep")?.number ?? 0) + (wanted ? 0 : 1)}`;
    if (due !== this.#saidOf) this.clear();
    this.#saidOf = due;
    return [...this.#said].map((pair) => pair.join(":")).join();
  }

  /** Whether a slot is being changed. The camera then goes on following the ground, and enters nothing. */
  get open() {
    return Boolean(this.#sheet?.element.open);
  }

  /** Returns whether one was being changed. */
  close() {
    const { open } = this;
    this.#sheet?.close();
    return open;
  }

  clear() {
    this.#said.clear();
  }

  /**
   * @param {Slot[]} slots
   * @param {(slot: Slot) => unknown} tap
   */
  view(slots, tap = (slot) => this.#change(slot)) {
    const key = (/** @type {Slot} */ slot, /** @type {number} */ place) => {
      const { value: face, doubtful } = slot;
      const change = doubtful ? tr("Check the {face}", { face }) : tr("Change the {face}", { face });
      return html`<button type="button" class=${["die-button slot", doubtful && "doubtful"]} data-key="slot ${place}"
        aria-label=${face ? change : tr("Add a die")} onclick=${() => tap(slot)}>
        ${die(face)}${face > 0 && html`<span class="die-flag">${doubtful ? "?" : icon("check")}</span>`}
      </button>`;
    };
    return (
      slots.length > 0 &&
      html`<div class="slots" role="group" aria-label=${tr("The dice found so far")}>${slots.map(key)}</div>`
    );
  }

  /** @param {Slot} slot */
  #change({ number, value: face }) {
    const say = (/** @type {number} */ value) => {
      this.#said.set(number || Math.min(0, ...this.#said.keys()) - 1, value);
      this.close();
    };
    const title = face ? tr("Change the {face} to", { face }) : tr("Add a missing die");
    const out = face > 0 && button(tr(meaning("a die", "Leave it out")), () => say(0));
    this.#sheet = openSheet(title, diePad(title, say), out);
  }
}
