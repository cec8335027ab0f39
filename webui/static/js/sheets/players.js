// People come, go, come back and change places during a game.

import { seatName } from "../game/move-text.js";
import { button, field, iconButton, segments, textForm } from "../lib/controls.js";
import { h, html, icon, playerName, useState } from "../lib/dom.js";
import { meaning, shownName, tr } from "../lib/language.js";
import { useLiveState } from "../lib/live.js";
import { adviceFor, noteAdviceChosen } from "../lib/mode.js";
import { pageData } from "../lib/page-data.js";
import { confirmSheet, openSheet } from "../lib/sheet.js";
import { toast } from "../lib/toast.js";

/** @import { GameClient } from "../game/client.js" */
/** @import { Player } from "../lib/state.js" */

export const ADVICE_MODES = [
  { value: "shown", label: tr(meaning("advice", "Shown")) },
  { value: "request", label: tr(meaning("advice", "On request")) },
  { value: "off", label: tr(meaning("advice", "Off")) },
];

const AWAY = tr(meaning("a player who has left for now", "Away"));

/** @type {Record<string, string>} By a computer's strength, or a person's advice. */
const DETAILS = {
  easy: tr("Computer, easy"),
  medium: tr("Computer, medium"),
  hard: tr("Computer, hard"),
  shown: tr("Advice shown"),
  request: tr("Advice on request"),
  off: tr("Advice off"),
};

/** @param {GameClient} client */
export function openPlayers(client) {
  openSheet(tr("Players"), h(Players, { client }));
}

/**
 * Null for a person in a game that has no advice.
 * @param {Pick<Player, "name" | "computer" | "advice">} player
 */
export function playerDetail(player) {
  if (player.computer) return DETAILS[player.computer];
  return pageData().game.has_advice ? DETAILS[adviceFor(player)] : null;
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
    const details = [playerDetail(player), player.sits_out && tr("sits out the next turn")];
    const swapped = [...present.slice(0, place - 1), seat, present[place - 1], ...present.slice(place + 1)];
    const moveUp = () => client.move(`order ${swapped.map(seatName).join(" ")}`);
    return html`<li key=${seat}>
      <button type="button" class="list-row" onclick=${() => openPlayer(client, seat)}>
        <span class="grow">
          ${playerName(player.name)}
          <small>${details.filter(Boolean).join(" · ")}</small>
        </span>
        ${icon("pencil")}
      </button>
      ${!finished && iconButton("up", tr("Move {name} up", { name: player.name }), moveUp, { disabled: place === 0 })}
    </li>`;
  }

  /** @param {number} seat */
  function goneRow(seat) {
    const { name } = players[seat];
    return html`<li key=${seat}>
      <span class="list-row"><span class="grow">${playerName(name)}<small>${AWAY}</small></span></span>
      ${button(tr("Come back"), () => client.move(`return ${seatName(seat)}`), { "aria-label": tr("Come back: {name}", { name }) })}
    </li>`;
  }

  return [
    html`<ol class="plain seats" aria-label=${tr("Order of play")}>${present.map(row)}${gone.map(goneRow)}</ol>`,
    !finished && textForm(tr("Someone joins late"), tr("Add"), (name) => insist(client, `join ${name}`)),
  ];
}

/**
 * @param {GameClient} client
 * @param {number} seat
 */
export function openPlayer(client, seat) {
  const sheet = openSheet(shownName(client.state.players[seat].name));
  sheet.show(h(OnePlayer, { client, seat, close: sheet.close }));
}

/** @param {{client: GameClient, seat: number, close: () => void}} props */
function OnePlayer({ client, seat, close }) {
  const { players, finished } = useLiveState(client);
  const player = players[seat];
  const who = seatName(seat);
  const [adviceOnItsWay, setAdviceOnItsWay] = useState(/** @type {string | null} */ (null));
  if (!player) return html`<p>${tr("This player is no longer in the game.")}</p>`;

  // The sheet stays open for a refusal, which would otherwise close with it.
  const act = (/** @type {string} */ move) =>
    insist(client, move).then(close, ({ message }) => toast(message));
  const { members = [], away } = player;
  /** @param {string} [member] */
  async function leave(member) {
    const teamPlaysOn = member && members.length - away.length > 1;
    const staying = players.filter(({ left }) => !left).length - (teamPlaysOn ? 0 : 1);
    const consequence = tr("Too few would be left to play, so the game would end with no winner.");
    if (
      staying >= pageData().game.min_players ||
      (await confirmSheet(tr("End the game?"), consequence, tr("End the game")))
    )
      act(member ? `leave ${who} ${member}` : `leave ${who}`);
  }
  const shown = shownName(player.name);
  const rename = async (/** @type {string} */ name) => {
    if (name !== shown) await insist(client, `rename ${who} ${name}`);
    close();
  };

  /** @param {string} mode */
  async function advise(mode) {
    const stored = noteAdviceChosen(player.name, mode);
    setAdviceOnItsWay(mode);
    const { unsent } = await client.move(`advice ${who} ${stored}`);
    if (!unsent) setAdviceOnItsWay(null);
  }

  /** @param {string} name */
  function memberRow(name) {
    const isAway = player.left || away.includes(name);
    const comeBack = () => act(`return ${who} ${name}`);
    const change = isAway
      ? button(tr("Come back"), comeBack, { "aria-label": tr("Come back: {name}", { name }) })
      : button(AWAY, () => leave(name), { "aria-label": `${AWAY}: ${name}` });
    return html`<li key=${name}>
      <span class="list-row"><span class="grow">${playerName(name)}${isAway && html`<small>${AWAY}</small>`}</span></span>
      ${!finished && change}
    </li>`;
  }

  const comeOrGo = player.left
    ? button(tr("Back in the game"), () => act(`return ${who}`), { look: "primary large" })
    : [
        button(tr("Skip a turn"), () => act(`sit-out ${who}`), { look: "large", disabled: player.sits_out }),
        button(player.members ? tr("All are away") : AWAY, () => leave(), { look: "large" }),
      ];
  return [
    player.members && html`<ul class="plain seats">${members.map(memberRow)}</ul>`,
    !finished && [
      html`<div class="row fill">${comeOrGo}</div>`,
      html`<p class="soft small">${tr("Whoever is away keeps their score, but must be back to win.")}</p>`,
    ],
    textForm(tr("Name"), tr("Rename"), rename, { value: shown }),
    !player.computer &&
      pageData().game.has_advice &&
      field(tr("Advice"), segments(tr("Advice"), ADVICE_MODES, adviceOnItsWay ?? adviceFor(player), advise)),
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
