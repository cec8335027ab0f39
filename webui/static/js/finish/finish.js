// The end of a game: the standings, its highlights, and the way to the next.

import { get } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { forScreenReaders, html, icon, playerName, useEffect, useState } from "../lib/dom.js";
import { watchGames } from "../lib/key.js";
import { meaning, tr } from "../lib/language.js";
import { unitBeside } from "../lib/units.js";
import { highlights } from "./highlights.js";
import { playAgain } from "./play-again.js";
import { openShare } from "./share.js";
import { standings } from "./standings.js";

/** @import { GameClient } from "../game/client.js" */
/** @import { GameKind, GameState } from "../lib/state.js" */
/** @import { Highlight } from "./highlights.js" */
/** @import { Standing } from "./standings.js" */

/** @param {{state: GameState, game: GameKind}} props */
export function Finish({ state, game }) {
  const nextGame = useGameBeingPlayed(state.id);
  const [best, setBest] = useState(/** @type {Highlight[]} */ ([]));
  const [news, setNews] = useState(/** @type {string[]} */ ([]));
  const places = standings(state, game);
  useEffect(() => {
    // Out of range, the standings alone will do.
    highlights(state).then(setBest, () => {});
    get(`api/games/${state.id}/news`).then(
      (answer) => setNews(answer.news),
      () => setNews([]),
    );
  }, [state.version]);

  const highlight = (/** @type {Highlight} */ { icon: name, player, deed }) =>
    html`<li>${icon(name)}<span>${deed(html`<b>${playerName(player)}</b>`)}</span></li>`;
  return [
    nextGame &&
      html`<a class="button best" href="games/${nextGame}">${tr("Go to the game being played")}${icon("next")}</a>`,
    // The call ends with the outcome, which the headline has.
    html`<p class="call">${state.call.replace(state.prompt, "")}</p>`,
    html`<ol class="plain standings" aria-label=${tr("Standings")}>
      ${places.map((standing) => row(standing, state))}
    </ol>`,
    news.map((sentence) => html`<p class="news name">${sentence}</p>`),
    best.length > 0 &&
      html`<ul class="plain panel highlights" aria-label=${tr("Highlights")}>${best.map(highlight)}</ul>`,
    html`<div class="afterwards">
      ${button(tr(meaning("verb", "Share")), () => openShare(state, places, best), { icon: "share" })}
      ${game.uses_dice && html`<a class="button" href="games/${state.id}/review">${icon("chart")}${tr(meaning("a look back at the game", "Review"))}</a>`}
      <a class="button" href="games/${state.id}/print">${icon("print")}${tr("Print")}</a>
      <a class="button" href="./">${icon("plus")}${tr("New game")}</a>
    </div>`,
  ];
}

/** @param {GameClient} client */
export function finishDock(client) {
  return button(tr("Play again"), () => playAgain(client.state.id, client.state), {
    icon: "dice",
    look: "primary large grow",
  });
}

/**
 * @param {Standing} standing
 * @param {GameState} state
 */
function row({ name, total, place, won }, state) {
  return html`<li class=${[won && "won"]} key=${name}>
    <span class="place">${won ? [icon("trophy"), forScreenReaders(tr("Winner"))] : place}</span>
    <span class="grow">${playerName(name)}</span>
    <b>${total}</b>${state.unit !== "points" && html`<small class="soft">${unitBeside(total, state.unit)}</small>`}
  </li>`;
}

/**
 * The id of another game, while one is under way.
 * @param {string} ownId
 */
function useGameBeingPlayed(ownId) {
  const [id, setId] = useState(/** @type {string | null} */ (null));
  useEffect(() => {
    const stream = watchGames(async ({ current }) => {
      const other = current && current !== ownId ? await get(`api/games/${current}`).catch(() => null) : null;
      setId(other && !other.finished ? other.id : null);
    });
    return () => stream.end();
  }, [ownId]);
  return id;
}
