// People come, go, come back and change places during a game.

import { seatName } from "../game/move-text.js";
import { button, field, iconButton, segments, textForm } from "../lib/controls.js";
import { h, html, icon, playerName, useState } from "../lib/dom.js";
import { useLiveState } from "../lib/live.js";
import { adviceFor, noteAdviceChosen } from "../lib/mode.js";
import { pageData } from "../lib/page-data.js";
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

/** @param {Pick<Player, "name" | "computer" | "advice">} player */
export function playerDetail(player) {
  if (player.computer) return `Computer, ${player.computer}`;
  return `Advice ${ADVICE_MODES.find(({ value }) => value === adviceFor(player))?.label.toLowerCase()}`;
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
      <span class="list-row"><span class="grow">${playerName(name)}<small>Away</small></span></span>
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
export function openPlayer(client, seat) {
  const sheet = openSheet(client.state.players[seat].name);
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
    const staying = players.filter(({ left }) => !left).length - 1;
    const meaning = "Too few would be left to play, so the game would end with no winner.";
    if (
      staying >= pageData().game.min_players ||
      (await confirmSheet("End the game?", meaning, "End the game"))
    )
      act(`leave ${who}`);
  }
  const rename = (/** @type {string} */ name) => insist(client, `rename ${who} ${name}`).then(close);

  /** @param {string} mode */
  async function advise(mode) {
    noteAdviceChosen(player.name, mode);
    setAdviceOnItsWay(mode);
    const { unsent } = await client.move(`advice ${who} ${mode}`);
    if (!unsent) setAdviceOnItsWay(null);
  }

  const comeOrGo = player.left
    ? button("Back in the game", () => act(`return ${who}`), { look: "primary large" })
    : [
        button("Skip a turn", () => act(`sit-out ${who}`), { look: "large", disabled: player.sits_out }),
        button("Away", leave, { look: "large" }),
      ];
  return [
    player.members && html`<p dir="auto">${player.members.join(", ")}</p>`,
    !finished && [
      html`<div class="row fill">${comeOrGo}</div>`,
      html`<p class="soft small">Whoever is away keeps their score, but must be back to win.</p>`,
    ],
    textForm("Name", "Rename", rename, { value: player.name }),
    !player.computer &&
      field("Advice", segments("Advice", ADVICE_MODES, adviceOnItsWay ?? adviceFor(player), advise)),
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
