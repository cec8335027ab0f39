// A table's result without its throws: the pair that won, and who threw Buncos and minis.

import { post, randomId } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { html, playerName, useState } from "../lib/dom.js";
import { openSheet } from "../lib/sheet.js";
import { nameOf, namesAt, pairName, tableName } from "./parts.js";
import { sittings } from "./room.js";

/** @import { Night, RoomState, Tally } from "./room.js" */

/** @typedef {{buncos: Tally, minis: Tally}} Tallies */

const COUNTED = /** @type {const} */ ([
  ["buncos", "Buncos"],
  ["minis", "Minis"],
]);

/**
 * @param {Night} night
 * @param {{round: number, table: number} & Partial<Tallies>} place With what its throws have tallied so far.
 * @param {(room: RoomState) => unknown} [onSaved]
 */
export function openResult(night, { round, table, buncos = {}, minis = {} }, onSaved) {
  const { chairs, result } = sittings(night, round)[table - 1];
  /** @type {Tallies & {winner: number | null}} */
  const first = result ?? { winner: null, buncos, minis };
  const credited = Object.keys({ ...first.buncos, ...first.minis }).map(Number);
  const players = [...new Set([...chairs, ...credited])].filter((player) => player !== null);

  function Form() {
    const [draft, setDraft] = useState({ ...first, id: randomId() });
    const [problem, setProblem] = useState("");
    const change = (/** @type {Partial<typeof draft>} */ part) =>
      setDraft({ ...draft, ...part, id: randomId() });

    async function save() {
      try {
        const room = await post(`api/nights/${night.id}/results`, { ...draft, round, table });
        onSaved?.(room);
        sheet.close();
      } catch (error) {
        setProblem(/** @type {Error} */ (error).message);
      }
    }

    /**
     * @param {number} player
     * @param {(typeof COUNTED)[number]} counted
     */
    function counter(player, [kind, label]) {
      const count = draft[kind][player] ?? 0;
      const whose = `${label} for ${nameOf(night, player)}`;
      const add = (/** @type {number} */ more) => () =>
        change({ [kind]: { ...draft[kind], [player]: count + more } });
      return html`<td><span class="counter">
        ${button("−", add(-1), { look: "quiet", "aria-label": `Fewer ${whose}`, disabled: !count })}
        <output aria-label=${whose}>${count}</output>
        ${button("+", add(1), { "aria-label": `More ${whose}` })}
      </span></td>`;
    }

    const side = (/** @type {number} */ winner) =>
      button(html`<span>${pairName(namesAt(night, chairs), winner)}</span>`, () => change({ winner }), {
        look: "large",
        "aria-pressed": draft.winner === winner,
      });
    return html`<div class="stack" role="group" aria-label="Who won?"><h3>Who won?</h3>${[0, 1].map(side)}</div>
      <table class="scores tallies">
        <thead><tr><td />${COUNTED.map(([, label]) => html`<th scope="col">${label}</th>`)}</tr></thead>
        <tbody>
          ${players.map(
            (player) => html`<tr>
              <th scope="row">${playerName(nameOf(night, player))}</th>
              ${COUNTED.map((counted) => counter(player, counted))}
            </tr>`,
          )}
        </tbody>
      </table>
      ${chairs.includes(null) && html`<p class="soft small">A ghost's Buncos and minis go to its partner.</p>`}
      ${round < night.card.round && html`<p class="soft small">The standings change, and everyone keeps their seat.</p>`}
      <p class="notice error" role="alert">${problem || null}</p>
      ${button("Save the result", save, { look: "primary large", disabled: draft.winner === null })}`;
  }

  const sheet = openSheet(`${tableName(table)}, round ${round}`, html`<${Form} />`);
}
