// People come, go, come back and change places during a game.

import { seatName } from "../game/move-text.js";
import { button, field, iconButton, segments, textForm } from "../lib/controls.js";
import { h, html, icon, playerName, useState } from "../lib/dom.js";
import { useLiveState } from "../lib/live.js";
import { confirmSheet, openSheet } from "../lib/sheet.js";
import { toast } from "../lib/toast.js";

/** @import { GameClient } from "../game/client.js" */
/** @import { Player } from "../lib/state.js" */

export const ADVICE_MODES = [
  { value: "shown", label: "Shown" },
  { value: "request", label: "On request" },
  { value: "off", label: "Off" },
];

/** @param {GameClient} client */
export function openPlayers(client) {
  openSheet("Players", h(Players, { client }));
}

/** @param {Pick<Player, "computer" | "advice">} player */
export function playerDetail({ computer, advice }) {
  if (computer) return `Computer, ${computer}`;
  return `Advice ${ADVICE_MODES.find(({ value }) => value === advice)?.label.toLowerCase()}`;
}

/** @param {{client: GameClient}} props */
function Players({ client }) {
  const { players, order, finished } = useLiveState(client);
  const present = order.filter((seat) => !players[seat].left);
  const gone = finished ? [] : order.filter((seat) => players[seat].left);

  /**
   * @param {number} seat
   * @param {number} place
   */
  function row(seat, place) {
    const player = players[seat];
    const swapped = [...present.slice(0, place - 1), seat, present[place - 1], ...present.slice(place + 1)];
    const moveUp = () => client.move(`order ${swapped.map(seatName).join(" ")}`);
    return html`<li key=${seat}>
      <button type="button" class="list-row" onclick=${() => openPlayer(client, seat)}>
        <span class="grow">
          ${playerName(player.name)}
          <small>${playerDetail(player)}${player.sits_out && " · sits out the next turn"}</small>
        </span>
        ${icon("pencil")}
      </button>
      ${!finished && iconButton("up", `Move ${player.name} up`, moveUp, { disabled: place === 0 })}
    </li>`;
  }

  /** @param {number} seat */
  function goneRow(seat) {
    const { name } = players[seat];
    return html`<li key=${seat}>
      <span class="list-row"><span class="grow">${playerName(name)}<small>Left the game</small></span></span>
      ${button("Come back", () => client.move(`return ${seatName(seat)}`), { "aria-label": `Come back: ${name}` })}
    </li>`;
  }

  return [
    html`<ol class="plain seats" aria-label="Order of play">${present.map(row)}${gone.map(goneRow)}</ol>`,
    !finished && textForm("Someone joins late", "Add", (name) => insist(client, `join ${name}`)),
  ];
}

/**
 * @param {GameClient} client
 * @param {number} seat
 */
function openPlayer(client, seat) {
  const sheet = openSheet("Player");
  sheet.show(h(OnePlayer, { client, seat, close: sheet.close }));
}

/** @param {{client: GameClient, seat: number, close: () => void}} props */
function OnePlayer({ client, seat, close }) {
  const { players, finished } = useLiveState(client);
  const player = players[seat];
  const who = seatName(seat);
  const [adviceOnItsWay, setAdviceOnItsWay] = useState(/** @type {string | null} */ (null));
  if (!player) return html`<p>This player is no longer in the game.</p>`;

  // The sheet stays open for a refusal, which would otherwise close with it.
  const act = (/** @type {string} */ move) =>
    insist(client, move).then(close, ({ message }) => toast(message));
  async function leave() {
    const meaning = [playerName(player.name), " takes no more turns, but can come back later."];
    if (await confirmSheet("Leave the game?", meaning, "Leave")) act(`leave ${who}`);
  }
  const rename = (/** @type {string} */ name) => insist(client, `rename ${who} ${name}`).then(close);

  /** @param {string} mode */
  async function advise(mode) {
    setAdviceOnItsWay(mode);
    const { unsent } = await client.move(`advice ${who} ${mode}`);
    if (!unsent) setAdviceOnItsWay(null);
  }

  return [
    textForm("Name", "Rename", rename, { value: player.name }),
    !player.computer &&
      field("Advice", segments("Advice", ADVICE_MODES, adviceOnItsWay ?? player.advice, advise)),
    !finished &&
      html`<div class="row fill">
        ${button("Sit out a turn", () => act(`sit-out ${who}`), { icon: "pause", disabled: player.sits_out })}
        ${button("Leave the game", leave, { look: "danger" })}
      </div>`,
  ];
}

/**
 * Makes a move, and throws its refusal.
 * @param {GameClient} client
 * @param {string} move
 */
async function insist(client, move) {
  const { refusal } = await client.move(move, { quiet: true });
  if (refusal) throw new Error(refusal);
}
