// What the TV shows: the turn and the totals on one side, the card on the other.

import { winBar } from "../chances/bar.js";
import { iconButton } from "../lib/controls.js";
import { dice } from "../lib/dice.js";
import { forScreenReaders, html, icon, playerName } from "../lib/dom.js";
import { hasServer } from "../lib/host.js";
import { meaning, number, plural, shownName, tr } from "../lib/language.js";
import { dealPictures } from "../lib/pictures.js";
import { openInvite } from "../sheets/invite.js";
import { openSettings } from "../sheets/settings.js";
import { soundButton } from "./sound-button.js";

/** @import { CardModule } from "../lib/cards.js" */
/** @import { LiveGame } from "../lib/live.js" */
/** @import { CameraStatus, GameState } from "../lib/state.js" */

/** @typedef {{game: LiveGame, card: CardModule, camera: CameraStatus | null}} Showing */

/** @param {Showing | null} showing */
export function boardView(showing) {
  const state = /** @type {GameState | undefined} */ (showing?.game.state);
  dealPictures(state?.players ?? []);
  return html`<section class="board-stage" aria-label=${tr("The turn")}>
      <header class="row spread">
        <a class="board-brand" href=${state ? `games/${state.id}` : "./"}>
          ${icon("logo")}${state?.title ?? "Pipsight"}
        </a>
        <div class="row" id="tools">${tools()}</div>
      </header>
      <p class="notice warning" id="trouble" role="status">${showing && trouble(showing)}</p>
      <div class="board-turn" id="turn">${showing ? turn(showing.game.state, showing.card) : idle()}</div>
      <p class="board-call" id="call" aria-live="polite">${state?.call}</p>
      ${state && totals(state, showing?.card.standing?.(state)?.values)}
    </section>
    <div class="board-side" id="side">${showing ? side(showing) : invitation()}</div>`;
}

function tools() {
  const fullScreen = () =>
    document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
  return [
    soundButton(),
    hasServer && iconButton("qr", tr(meaning("verb", "Invite")), openInvite),
    iconButton("settings", tr("Settings"), openSettings),
    document.fullscreenEnabled && iconButton("tv", tr("Full screen"), fullScreen),
  ];
}

function idle() {
  return html`<h1>${tr("Ready to play")}</h1><p class="board-prompt">${tr("Start a game on a phone, and its score appears here.")}</p>`;
}

function invitation() {
  return (
    hasServer && html`<img class="qr-code" src="api/invite.svg" alt=${tr("QR code that joins this table")} />`
  );
}

/** @param {Showing} showing */
export function trouble({ game, camera }) {
  if (game.deleted) return tr("This game has been deleted.");
  if (!game.inTouch) return tr("No connection: this score may be behind. Trying again…");
  if (camera?.question) {
    const held = tr(
      plural(
        "A throw is waiting for an answer on a phone.",
        "{n} throws are waiting for an answer on a phone.",
        camera.held || 1,
      ),
    );
    return `${held} ${camera.question.text}`;
  }
  return camera?.problem ? `${tr("The camera is not scoring.")} ${camera.problem}` : null;
}

/**
 * @param {GameState} state
 * @param {CardModule} card
 */
function turn(state, card) {
  const names = state.finished ? state.winners : [state.thrower];
  const heading = names.map((name, index) => [index > 0 && " & ", playerName(name)]);
  const won = names.length > 0 && [icon("trophy"), " ", names.length > 1 ? tr("Winners") : tr("Winner")];
  const toPlay = [
    tr("To play"),
    state.thrower !== state.turn && state.turn && shownName(state.turn),
    state.in_last_round ? tr("Last round") : card.progress?.(state),
  ]
    .filter(Boolean)
    .join(" · ");
  return html`<p class="eyebrow">${state.finished ? won : toPlay}</p>
    <div class="board-name"><h1>${names.length ? heading : tr("Ended early")}</h1></div>
    ${!state.winners.length && html`<p class="board-prompt">${state.prompt}</p>`}
    ${!state.finished && dice(state.dice.length ? state.dice : (state.last?.dice ?? []))}`;
}

/**
 * @param {GameState} state
 * @param {number[]} [figures] By seat, where the totals are not what players are watching.
 */
function totals(state, figures) {
  const row = (/** @type {number} */ seat) => {
    const { name, left, total } = state.players[seat];
    const won = state.winners.includes(name);
    return html`<li class=${[seat === state.seat && "mover", won && "winner"]}>
      ${won && icon("trophy")}${playerName(name, { clipped: true })}${left && html`<small>${tr("away")}</small>`}
      ${seat === state.seat && forScreenReaders(tr("to play"))}
      <b>${number(figures?.[seat] ?? total)}</b>
    </li>`;
  };
  return html`<ol class="plain board-totals" id="totals" aria-label=${tr("Totals")}>${state.order.map(row)}</ol>`;
}

/** @param {Showing} showing */
function side({ game: { state }, card }) {
  return [
    winBar(state),
    html`<section class="panel" aria-label=${tr("Scorecard")} key=${state.id}>${card.card(state, null)}</section>`,
  ];
}
