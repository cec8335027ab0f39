// Who comes and goes during the night.

import { button, iconButton, textForm } from "../lib/controls.js";
import { html, playerName, useState } from "../lib/dom.js";
import { openSheet } from "../lib/sheet.js";
import { toast } from "../lib/toast.js";
import { nameOf, tableName } from "./parts.js";
import { seatOf } from "./room.js";

/** @import { Night, Room } from "./room.js" */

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
    const act = () =>
      move(`${verb} #${player + 1}`).catch((/** @type {Error} */ error) => toast(error.message));
    return html`<li key=${player} class="row">
      <span class="grow"><b>${playerName(name)}</b><br /><small class="soft">${left ? "Has left" : whereabouts(night, player)}</small></span>
      ${iconButton("pencil", `Rename ${name}`, () => setRenaming(player))}
      ${button(label, act, { "aria-label": `${name} ${label.toLowerCase()}` })}
    </li>`;
  }

  const everyone = night.players.map((each, player) => ({ ...each, player }));
  const latecomer = everyone.at(-1);
  const byName = everyone.slice(0, -1).sort((a, b) => a.name.localeCompare(b.name));
  return html`${textForm("A latecomer's name", "Add", (name) => move(`join ${name}`))}
    <p class="soft small">A latecomer takes a ghost's seat, and who leaves becomes a ghost.</p>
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
