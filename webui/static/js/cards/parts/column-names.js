// The players' names over the columns of a card, in which no word is broken.

import { h, html, picture } from "../../lib/dom.js";
import { shownName, tr } from "../../lib/language.js";

/** @import { Player } from "../../lib/state.js" */

const LONGEST_WHOLE_WORD = 14;
const NARROWEST_COLUMN = 4;
/** In letters of the smallest type: the room of all the columns, and what a total takes. */
const SNUG = { row: 34, total: 5 };

/**
 * The table takes `letters` as its `--letters`, which sizes the type, and `sideways` as a class.
 * @param {Player[]} players
 */
export function columnNames(players) {
  const wordLengths = players.map(({ name }) =>
    Math.max(
      ...shownName(name)
        .split(" ")
        .map((word) => [...word].length),
    ),
  );
  const headings = players.map(({ name, left }, seat) => {
    const look = ["column-name", wordLengths[seat] > LONGEST_WHOLE_WORD && "name"];
    return [
      picture(name),
      h("bdi", { class: look, translate: false }, shownName(name)),
      left && html`<small class="column-note">${tr("away")}</small>`,
    ];
  });
  const room = (/** @type {number} */ least) =>
    wordLengths.reduce((sum, each) => sum + Math.max(least, each), 0);
  return { headings, letters: room(NARROWEST_COLUMN), sideways: room(SNUG.total) > SNUG.row };
}
