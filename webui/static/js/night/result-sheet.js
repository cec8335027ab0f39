// A table's result without its throws: the pair that won, and who threw Buncos and minis.

import { get, OutOfTouch, post, Refused, randomId } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { html, playerName, useState } from "../lib/dom.js";
import { tr } from "../lib/language.js";
import { openSheet } from "../lib/sheet.js";
import { messageOf } from "../lib/toast.js";
import { nameOf, namesAt, pairName, pairs, placeName } from "./parts.js";
import { sittings } from "./room.js";

/** @import { BuncoTableCard, GameState, Place } from "../lib/state.js" */
/** @import { RoomState, Tally } from "./room.js" */

/** @typedef {{winner?: number, buncos: Tally, minis: Tally}} Edits What this person has changed. */
/** @typedef {Awaited<ReturnType<typeof look>>} Seen */

const STALE = 409;
const COUNTED = /** @type {const} */ (["buncos", "minis"]);
const HEADINGS = [tr("Buncos"), tr("Minis")];
/** A counter's name, and those of its two buttons. */
const LABELS = {
  buncos: (/** @type {{name: string}} */ who) => [
    tr("Buncos for {name}", who),
    tr("Fewer Buncos for {name}", who),
    tr("More Buncos for {name}", who),
  ],
  minis: (/** @type {{name: string}} */ who) => [
    tr("Minis for {name}", who),
    tr("Fewer Minis for {name}", who),
    tr("More Minis for {name}", who),
  ],
};
/** @type {Edits} */
const NO_EDITS = { buncos: {}, minis: {} };

/**
 * @param {string} nightId
 * @param {Place} place
 * @param {(room: RoomState) => unknown} [onSaved]
 */
export async function openResult(nightId, { round, table }, onSaved) {
  const sheet = openSheet(placeName({ round, table }));
  /** @param {RoomState} room */
  function saved(room) {
    onSaved?.(room);
    sheet.close();
  }
  try {
    sheet.show(html`<${Form} first=${await look(nightId, { round, table })} onSaved=${saved} />`);
  } catch (error) {
    sheet.show(html`<p class="notice error" role="alert">${messageOf(error)}</p>`);
  }
}

/**
 * How the table stands now. A result that is saved later says that it saw this.
 * @param {string} nightId
 * @param {Place} place
 */
async function look(nightId, place) {
  /** @type {GameState<BuncoTableCard> | null} Null if it is lost or damaged. */
  const game = await get(`api/games/${nightId}r${place.round}t${place.table}`).catch((error) => {
    if (error instanceof OutOfTouch) throw error;
    return null;
  });
  /** @type {RoomState} */
  const night = await get(`api/nights/${nightId}`);
  const sitting = sittings(night, place.round)[place.table - 1];
  if (!sitting) throw new Error(tr("These seats have been taken back."));
  const { buncos, minis } = game?.card.result ?? game?.card ?? sitting.result ?? NO_EDITS;
  const gone = game?.card.sat_here.filter((player) => night.players[player]?.left) ?? [];
  const credited = Object.keys({ ...buncos, ...minis }).map(Number);
  const players = [...new Set([...sitting.chairs, ...gone, ...credited])].filter((player) => player !== null);
  return { ...sitting, night, place, version: game?.version, buncos, minis, players };
}

/** @param {{first: Seen, onSaved: (room: RoomState) => unknown}} props */
function Form({ first, onSaved }) {
  const [seen, setSeen] = useState(first);
  const [edits, setEdits] = useState({ ...NO_EDITS, id: randomId() });
  const [problem, setProblem] = useState("");
  const { night, place, chairs, result } = seen;
  const draft = {
    winner: edits.winner ?? result?.winner,
    buncos: { ...seen.buncos, ...edits.buncos },
    minis: { ...seen.minis, ...edits.minis },
  };
  const change = (/** @type {Partial<Edits>} */ part) => setEdits({ ...edits, ...part, id: randomId() });

  async function save() {
    const versions = { version: seen.version, night_version: night.version };
    try {
      onSaved(
        await post(`api/nights/${night.id}/results`, { ...draft, ...place, ...versions, id: edits.id }),
      );
    } catch (error) {
      if (!(error instanceof Refused && error.status === STALE)) throw error;
      const now = await look(night.id, place);
      const samePlayers = String(now.chairs) === String(chairs);
      setSeen(now);
      setEdits({ ...(samePlayers ? edits : NO_EDITS), id: randomId() });
      if (!samePlayers)
        setProblem(tr("Not saved: the players at this table have changed. Enter the result again."));
      else if (now.result)
        setProblem(tr("Not saved: this result came first. Replace it only if it is wrong."));
      else setProblem(tr("Not saved: this table has played on. Check the Buncos and minis, and save again."));
    }
  }

  /**
   * @param {number} player
   * @param {(typeof COUNTED)[number]} kind
   */
  function counter(player, kind) {
    const count = draft[kind][player] ?? 0;
    const [whose, lower, raise] = LABELS[kind]({ name: nameOf(night, player) });
    const add = (/** @type {number} */ more) => () =>
      change({ [kind]: { ...edits[kind], [player]: count + more } });
    return html`<td><span class="counter">
      ${button("−", add(-1), { look: "quiet", "aria-label": lower, disabled: !count })}
      <output aria-label=${whose}>${count}</output>
      ${button("+", add(1), { "aria-label": raise })}
    </span></td>`;
  }

  const side = (/** @type {number} */ winner) =>
    button(html`<span>${pairName(namesAt(night, chairs), winner)}</span>`, () => change({ winner }), {
      look: "large",
      "aria-pressed": draft.winner === winner,
    });
  const rival = seen !== first && result;
  const trySaving = () => save().catch((error) => setProblem(messageOf(error)));
  return html`<div class="stack" role="group" aria-label=${tr("Who won?")}><h3>${tr("Who won?")}</h3>${[0, 1].map(side)}</div>
    <table class="scores tallies">
      <thead><tr><td />${HEADINGS.map((label) => html`<th scope="col">${label}</th>`)}</tr></thead>
      <tbody>
        ${seen.players.map(
          (player) => html`<tr>
            <th scope="row">${playerName(nameOf(night, player))}</th>
            ${COUNTED.map((counted) => counter(player, counted))}
          </tr>`,
        )}
      </tbody>
    </table>
    ${chairs.includes(null) && html`<p class="soft small">${tr("A ghost's Buncos and minis go to its partner.")}</p>`}
    ${place.round < night.card.round && html`<p class="soft small">${tr("The standings change, and everyone keeps their seat.")}</p>`}
    <p class="notice error" role="alert">${problem || null}</p>
    ${rival && pairs(namesAt(night, chairs), rival)}
    ${button(rival ? tr("Replace the result") : tr("Save the result"), trySaving, { look: "primary large", disabled: draft.winner === undefined })}`;
}
