// Before the first throw there is one thing to do. After it, the mover's boxes show, each always in the same place.

import { askNumber } from "../../game/choices.js";
import { button } from "../../lib/controls.js";
import { die } from "../../lib/dice.js";
import { html, rich } from "../../lib/dom.js";
import { listed, meaning, tr } from "../../lib/language.js";
import { isLastThrowOnly } from "../../lib/last-throw.js";
import { openSheet } from "../../lib/sheet.js";
import { columnOf, patternOf } from "./description.js";
import { offerFor } from "./offers.js";

/** @import { GameClient } from "../../game/client.js" */
/** @import { ThrowDraft } from "../../game/throw-draft.js" */
/** @import { View } from "../../lib/dom.js" */
/** @import { Box } from "../../lib/state.js" */
/** @import { BoxGame } from "./description.js" */

/**
 * @param {BoxGame} state
 * @param {GameClient} client
 * @param {ThrowDraft} draft
 */
export function boxInput(state, client, draft) {
  if (!state.dice.length) return invitation(state, client, draft);
  const { extra, extra_bonus: bonus } = state.card;
  const written = columnOf(state, Number(state.seat)).boxes;

  /** @param {Box} box */
  function key(box) {
    const offer = offerFor(box, state, client);
    const isOpen = written[box.name] === null;
    const values = { box: box.label, points: written[box.name] };
    const closed = isOpen ? tr("{box}: not allowed now", values) : tr("{box}: filled with {points}", values);
    return html`<button
      type="button"
      class=${["box-key", !offer && "closed", isOpen && "unfilled", offer?.points === 0 && "nothing", offer?.best && "best"]}
      disabled=${!offer}
      aria-label=${offer?.label ?? closed}
      data-key="box ${box.name}"
      data-move
      onclick=${offer?.play}
    >
      ${patternOf(box)}<span class="box-name">${box.short}</span>${offer && html`<b>${offer.points}</b>`}
    </button>`;
  }

  return [
    bonus > 0 &&
      html`<p class="notice">${rich("<b>{bonus}!</b> It earns {points} more.", { bonus: extra?.label, points: bonus })}</p>`,
    boxRows(state, key),
  ];
}

/**
 * The upper boxes in one row, and the lower ones in two.
 * @param {BoxGame} state
 * @param {(box: Box) => View} key
 */
function boxRows({ card: { boxes } }, key) {
  const lower = boxes.filter((box) => !box.upper);
  const half = Math.ceil(lower.length / 2);
  const rows = [boxes.filter((box) => box.upper), lower.slice(0, half), lower.slice(half)];
  return html`<div class="box-picker" role="group" aria-label=${tr(meaning("on a scorecard", "Boxes"))}>
    ${rows.map((row) => html`<div>${row.map(key)}</div>`)}
  </div>`;
}

/**
 * @param {BoxGame} state
 * @param {GameClient} client
 * @param {ThrowDraft} draft
 */
function invitation(state, client, draft) {
  const { boxes, upper, upper_bonus: earned } = columnOf(state, Number(state.seat));
  const open = state.card.boxes.filter(({ name }) => boxes[name] === null);
  const places = Array.from({ length: draft.count }, (_, place) => draft.tapped[place] ?? 0);
  const chasing = upper > 0 && !earned && open.some((box) => box.upper);
  const stillOpen =
    open.length === state.card.boxes.length
      ? rich("<b>Still open:</b> every box.")
      : rich("<b>Still open:</b> {boxes}.", { boxes: listed(open.map(({ short }) => short)) });
  return html`<div class="panel invitation">
    <p class="invitation-dice" aria-hidden="true">
      ${places.map((value) => html`<span>${die(value)}${!value && html`<b>?</b>`}</span>`)}
    </p>
    ${(draft.finalOnly || isLastThrowOnly(state)) && html`<h2>${draft.finalOnly ? tr("Show only the last throw") : tr("Show your dice as they lie")}</h2>`}
    <p class="soft small">${stillOpen}</p>
    ${chasing && html`<p class="badge">${tr("{points} to go for the bonus", { points: state.card.bonus.from - upper })}</p>`}
    ${draft.finalOnly && button(tr("What to keep?"), () => draft.askForAdvice(), { icon: "bulb" })}
    ${button(tr("Write a score without the dice"), () => openShortCuts(state, client), { look: "quiet link" })}
  </div>`;
}

/**
 * @param {BoxGame} state
 * @param {GameClient} client
 */
function openShortCuts(state, client) {
  /** @param {Box} box */
  function key(box) {
    const choice = state.short_moves.find(({ move }) => move === `score ${box.name}`);
    function onclick() {
      sheet.close();
      if (choice) askNumber(choice, (move) => client.move(move, { version: state.version }));
    }
    return html`<button
      type="button"
      class=${["box-key", !choice && "closed"]}
      disabled=${!choice}
      aria-label=${tr("Fill {box}", { box: box.label })}
      onclick=${onclick}
    >
      ${patternOf(box)}<span class="box-name">${box.short}</span>
    </button>`;
  }
  const sheet = openSheet(tr("Which box?"), boxRows(state, key));
}
