// The card: boxes down the side, and a column for each player or for each game. Only paper has every sum.

import { forScreenReaders, h, html, playerName, scroller } from "../../lib/dom.js";
import { meaning, tr } from "../../lib/language.js";
import { openSheet } from "../../lib/sheet.js";
import { messageOf, toast } from "../../lib/toast.js";
import { movesOf, openCorrection } from "../../sheets/correction.js";
import { columnNames } from "../parts/column-names.js";
import { columnOf, gameCount, patternOf, progress } from "./description.js";
import { offerFor } from "./offers.js";

/** @import { GameClient } from "../../game/client.js" */
/** @import { View } from "../../lib/dom.js" */
/** @import { Box, Column } from "../../lib/state.js" */
/** @import { BoxGame } from "./description.js" */

/**
 * @typedef {object} Shown A column of the sheet.
 * @property {View} heading
 * @property {Column | undefined} column Undefined for a game that is still to come.
 * @property {number} seat
 * @property {boolean} [mover]
 */

const LETTERS_IN_A_ROW = 32;
const MOST_ON_A_PHONE = 6;

/**
 * @param {BoxGame} state
 * @param {GameClient | null} client
 */
export function gameSheet(state, client) {
  const { headings, letters, sideways } = columnNames(state.players);
  const columns = state.order.map((seat) => ({
    heading: headings[seat],
    column: columnOf(state, seat),
    seat,
    mover: seat === state.seat,
  }));
  return scroller(
    tr("Scorecard"),
    sheet(state, client, columns, { corner: progress(state), letters, sideways }),
  );
}

/**
 * @param {BoxGame} state
 * @param {number} seat
 */
export function playerSheet(state, seat) {
  const { name, total } = state.players[seat];
  const columns = gameNumbers(state).map((number) => ({
    heading: tr("Game {number}", { number }),
    column: state.card.games[number - 1]?.[seat],
    seat,
  }));
  const lastRow = html`<tr>
    <th scope="row">${tr("Grand total")}</th>
    <td colspan=${columns.length}>${total}</td>
  </tr>`;
  return [
    html`<h3>${playerName(name)}</h3>`,
    scroller(
      tr("The card of {name}", { name }),
      sheet(state, null, columns, { letters: 6 * columns.length, lastRow }),
    ),
  ];
}

/**
 * @param {BoxGame} state
 * @param {GameClient | null} client
 */
export function seriesTable(state, client) {
  const rows = state.order.map((seat) => {
    const { name, total } = state.players[seat];
    const open = () => openSheet(tr("Card of the series"), playerSheet(state, seat));
    const label = playerName(name, { clipped: true });
    return html`<tr>
      <th scope="row">
        ${client ? html`<button type="button" class="series-name" onclick=${open}>${label}</button>` : label}
      </th>
      ${gameNumbers(state).map((number) => html`<td>${state.card.games[number - 1]?.[seat].total}</td>`)}
      <td><b>${total}</b></td>
    </tr>`;
  });
  const headings = [tr(meaning("one of a series", "Game")), ...gameNumbers(state), tr("Grand total")];
  return scroller(
    tr("The series"),
    html`<table class="scores series">
      <thead>
        <tr>${headings.map((heading) => html`<th scope="col">${heading}</th>`)}</tr>
      </thead>
      <tbody>${rows}</tbody>
    </table>`,
  );
}

/** @param {BoxGame} state */
function gameNumbers(state) {
  return Array.from({ length: gameCount(state) }, (_, index) => index + 1);
}

/**
 * @param {BoxGame} state
 * @param {GameClient | null} client
 * @param {Shown[]} columns
 * @param {{corner?: string | null, letters: number, sideways?: boolean, lastRow?: View}} extras
 */
function sheet(state, client, columns, { corner, letters, sideways, lastRow }) {
  const { boxes, bonus, extra } = state.card;
  const anyExtra = columns.some(({ column }) => column?.extra_bonus);

  /**
   * @param {string | null} look
   * @param {View} label
   * @param {string | null} note
   * @param {(column: Column, shown: Shown) => View} cell
   */
  const row = (look, label, note, cell) =>
    html`<tr class=${look}>
      <th scope="row">${label}${note && html`<small class="on-paper">${note}</small>`}</th>
      ${columns.map((shown) => html`<td class=${[shown.mover && "mover"]}>${shown.column && cell(shown.column, shown)}</td>`)}
    </tr>`;

  /**
   * Sums stay empty until a box is filled, so that a new game prints as a blank card.
   * @param {(column: Column) => View} read
   */
  const sum = (read) => (/** @type {Column} */ column) =>
    Object.values(column.boxes).some((points) => points !== null) && read(column);

  const boxRow = (/** @type {Box} */ box) =>
    row(
      null,
      [
        patternOf(box),
        html`<span class="no-print" aria-hidden="true">${box.short}</span>`,
        html`<span class="whole-label">${box.label}</span>`,
      ],
      box.how,
      (column, shown) => boxCell(box, column, shown, state, client),
    );

  /** @param {Column} column */
  function bonusCell(column) {
    const chasing =
      !column.upper_bonus && boxes.some(({ name, upper }) => upper && column.boxes[name] === null);
    return chasing
      ? html`<span class="to-go">${tr("{points} to go", { points: bonus.from - column.upper })}</span>`
      : column.upper_bonus;
  }

  const headings = columns.map(
    ({ heading, mover }) =>
      html`<th scope="col" class=${[mover && "mover"]}>${heading}${mover && forScreenReaders(", ", tr("to play"))}</th>`,
  );
  const style = {
    "--letters": letters,
    "--columns": columns.length,
    "--rows": boxes.length + (anyExtra ? 4 : 3),
  };
  const snug =
    columns.length === MOST_ON_A_PHONE || (columns.length < MOST_ON_A_PHONE && letters > LETTERS_IN_A_ROW);
  return html`<table class=${["scores roller-sheet", snug && "snug", snug && sideways && "sideways"]} style=${style}>
    <thead>
      <tr>
        <th scope="col"><span class="no-print">${corner}</span>${forScreenReaders(" ", tr(meaning("on a scorecard", "Box")))}</th>
        ${headings}
      </tr>
    </thead>
    <tbody>
      ${boxes.filter((box) => box.upper).map(boxRow)}
      ${row(
        "sum on-paper",
        tr("Sum"),
        null,
        sum((column) => column.upper),
      )}
      ${row("sum", tr("Bonus"), tr("{points} for {least} or more", { points: bonus.points, least: bonus.from }), sum(bonusCell))}
      ${row(
        "sum on-paper",
        tr("Upper total"),
        null,
        sum((column) => column.upper_total),
      )}
      ${boxes.filter((box) => !box.upper).map(boxRow)}
      ${
        extra &&
        row(
          anyExtra ? "sum" : "sum on-paper",
          extra.label,
          tr("{points} for each extra", { points: extra.points }),
          sum((column) => column.extra_bonus),
        )
      }
      ${row(
        "sum on-paper",
        tr("Lower total"),
        null,
        sum((column) => column.lower_total),
      )}
    </tbody>
    <tfoot>
      ${row(
        null,
        tr("Total"),
        null,
        sum((column) => column.total),
      )} ${lastRow}
    </tfoot>
  </table>`;
}

/**
 * @param {Box} box
 * @param {Column} column
 * @param {Shown} shown
 * @param {BoxGame} state
 * @param {GameClient | null} client
 */
function boxCell(box, column, { seat, mover }, state, client) {
  const points = column.boxes[box.name];
  if (points !== null) {
    const mending = client && {
      type: "button",
      "aria-label": tr("{points}: correct {box} for {name}", {
        points,
        box: box.label,
        name: state.players[seat].name,
      }),
      onclick: () => correctBox(client, box, seat),
    };
    return h(client ? "button" : "span", { class: ["written", points === 0 && "zero"], ...mending }, points);
  }
  const offer = mover && offerFor(box, state, client);
  if (!offer)
    return html`<span class="open-box">${forScreenReaders(tr(meaning("an empty box", "open")))}</span>`;
  return html`<button
    type="button"
    class=${["open-box", "offer", offer.best && "best"]}
    aria-label=${offer.label}
    data-key="cell ${box.name}"
    data-move
    onclick=${offer.play}
  >
    +${offer.points}
  </button>`;
}

/**
 * @param {GameClient} client
 * @param {Box} box
 * @param {number} seat
 */
async function correctBox(client, box, seat) {
  try {
    const moves = await movesOf(client);
    const step = moves.findLast(
      (one) => one.seat === seat && one.kind === "score" && one.words[0] === box.name,
    );
    const thrown = moves.findLast((one) => one.kind === "roll" && one.turn_number === step?.turn_number);
    if (step) openCorrection(client, step, { thrown });
  } catch (error) {
    toast(messageOf(error));
  }
}
