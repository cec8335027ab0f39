// Who comes and goes during the night.

import { button, iconButton, textForm } from "../lib/controls.js";
import { html, playerName, useState } from "../lib/dom.js";
import { openSheet } from "../lib/sheet.js";
import { toast } from "../lib/toast.js";
import { nameOf, tableName } from "./parts.js";
import { seatOf } from "./room.js";

/** @import { Night, Room } from "./room.js" */

/** @param {Error} error */
const report = (error) => toast(error.message);

/** @param {Room} room */
export function openPlayers(room) {
  openSheet("Latecomers and leavers", html`<${Players} room=${room} />`);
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
      return html`<li key=${player}>${textForm(`New name for ${name}`, "Save", rename, { value: name })}</li>`;
    }
    const [verb, label] = left ? ["return", "Is back"] : ["leave", "Leaves"];
    const act = (/** @type {string} */ what) => () => move(`${what} #${player + 1}`).catch(report);
    const undo =
      night.may_stay.includes(player) &&
      button("Undo", act("stay"), { look: "quiet link", "aria-label": `Undo: ${name} did not leave` });
    return html`<li key=${player} class="row">
      <span class="grow"><b>${playerName(name)}</b><br /><small class="soft">${left ? "Has left" : whereabouts(night, player)}</small></span>
      ${undo || iconButton("pencil", `Rename ${name}`, () => setRenaming(player))}
      ${button(label, act(verb), { "aria-label": `${name} ${label.toLowerCase()}` })}
    </li>`;
  }

  const [head] = night.tables;
  const ringIt = () => head && room.moveAt(head, "bell").then(() => setNight(room.night), report);
  const when = night.card.held
    ? `Round ${night.card.round} stays with those who played it. Who comes or goes now does so from the next round.`
    : `A latecomer takes a ghost's seat in round ${night.card.round}, and who leaves becomes a ghost.`;
  const everyone = night.players.map((each, player) => ({ ...each, player }));
  const latecomer = everyone.at(-1);
  const byName = everyone.slice(0, -1).sort((a, b) => a.name.localeCompare(b.name));
  return html`${textForm("A latecomer's name", "Add", (name) => move(`join ${name}`))}
    <p class="soft small">${when}</p>
    ${head && !head.throws && button(`The bell has rung for round ${night.card.round}`, ringIt, { disabled: night.card.held })}
    <ul class="plain stack">${latecomer && row(latecomer)}${byName.map(row)}</ul>`;
}

/**
 * @param {Night} night
 * @param {number} player
 */
function whereabouts(night, player) {
  const seat = seatOf(night, player);
  if (!seat) return "Plays from the next round";
  return [`${tableName(seat.table)}, with `, playerName(nameOf(night, seat.partner))];
}
