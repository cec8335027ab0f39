// Who comes and goes during the night.

import { button, iconButton, textForm } from "../lib/controls.js";
import { html, playerName, rich, useState } from "../lib/dom.js";
import { meaning, tr } from "../lib/language.js";
import { openSheet } from "../lib/sheet.js";
import { toast } from "../lib/toast.js";
import { nameOf, tableName } from "./parts.js";
import { seatOf } from "./room.js";

/** @import { Night, Room } from "./room.js" */

/** @param {Error} error */
const report = (error) => toast(error.message);

/** @param {Room} room */
export function openPlayers(room) {
  openSheet(tr("Latecomers and leavers"), html`<${Players} room=${room} />`);
}

/** @param {{room: Room}} props */
function Players({ room }) {
  const [night, setNight] = useState(room.night);
  const [renaming, setRenaming] = useState(-1);

  /** @param {string} text */
  async function move(text) {
    await room.move(text);
    setNight(room.night);
    setRenaming(-1);
  }

  /** @param {{name: string, left: boolean, player: number}} entry */
  function row({ name, left, player }) {
    if (player === renaming) {
      const rename = (/** @type {string} */ text) => move(`rename #${player + 1} ${text}`);
      return html`<li key=${player}>${textForm(tr("New name for {name}", { name }), tr("Save"), rename, { value: name })}</li>`;
    }
    const [verb, label] = left ? ["return", tr("Is back")] : ["leave", tr(meaning("goes home", "Leaves"))];
    const act = (/** @type {string} */ what) => () => move(`${what} #${player + 1}`).catch(report);
    const undo =
      night.may_stay.includes(player) &&
      button(tr("Undo"), act("stay"), {
        look: "quiet link",
        "aria-label": tr("Undo: {name} did not leave", { name }),
      });
    return html`<li key=${player} class="row">
      <span class="grow"><b>${playerName(name)}</b><br /><small class="soft">${left ? tr("Has left") : whereabouts(night, player)}</small></span>
      ${undo || iconButton("pencil", tr("Rename {name}", { name }), () => setRenaming(player))}
      ${button(label, act(verb), { "aria-label": left ? tr("{name} is back", { name }) : tr("{name} leaves", { name }) })}
    </li>`;
  }

  const [head] = night.tables;
  const ringIt = () => head && room.moveAt(head, "bell").then(() => setNight(room.night), report);
  const { round } = night.card;
  const when = night.card.held
    ? tr("Round {round} stays with those who played it. Who comes or goes now does so from the next round.", {
        round,
      })
    : tr("A latecomer takes a ghost's seat in round {round}, and who leaves becomes a ghost.", { round });
  const everyone = night.players.map((each, player) => ({ ...each, player }));
  const latecomer = everyone.at(-1);
  const byName = everyone.slice(0, -1).sort((a, b) => a.name.localeCompare(b.name));
  return html`${textForm(tr("A latecomer's name"), tr("Add"), (name) => move(`join ${name}`))}
    <p class="soft small">${when}</p>
    ${head && !head.throws && button(tr("The bell has rung for round {round}", { round }), ringIt, { disabled: night.card.held })}
    <ul class="plain stack">${latecomer && row(latecomer)}${byName.map(row)}</ul>`;
}

/**
 * @param {Night} night
 * @param {number} player
 */
function whereabouts(night, player) {
  const seat = seatOf(night, player);
  if (!seat) return tr("Plays from the next round");
  return rich("{table}, with {partner}", {
    table: tableName(seat.table),
    partner: playerName(nameOf(night, seat.partner)),
  });
}
