import { seatMarks } from "../charts/seats.js";
import { get } from "../lib/api.js";
import { h, html, picture, playerName, useEffect, useState } from "../lib/dom.js";
import { tr } from "../lib/language.js";
import { isFamily } from "../lib/mode.js";
import { messageOf } from "../lib/toast.js";
import { chanceHeading, winGraph } from "./graph.js";
import { percents } from "./percent.js";

/** @import { GameState } from "../lib/state.js" */

const ROOM_FOR_A_PICTURE = 0.08;

/**
 * The chances to win: a bar during play, and the graph of the whole game afterwards. Null while none are real.
 * @param {GameState} state
 */
export function winBar(state) {
  const { win_chance: chances, finished } = state;
  if (!chances || state.players.length < 2 || isFamily() || (state.win_chance_stand_in && !finished))
    return null;
  const names = state.players.map((player) => player.name);
  return html`<section class="panel chances" aria-label=${tr("Chance to win")}>
    ${finished ? h(Graph, { key: state.version, id: state.id, names }) : bar(state, names, chances)}
  </section>`;
}

/**
 * @param {GameState} state
 * @param {string[]} names
 * @param {Record<string, number>} chances
 */
function bar(state, names, chances) {
  const marks = seatMarks(names);
  const playing = state.order.filter((seat) => !state.players[seat].left).map((seat) => marks[seat]);
  const shares = playing.map(({ name }) => chances[name] ?? 0);
  const texts = percents(shares);
  const blocks = playing.map(({ name, style }, place) => {
    const look = { ...style, "flex-grow": shares[place] * 100 };
    return (
      shares[place] > 0 &&
      h("span", { key: name, style: look }, shares[place] >= ROOM_FOR_A_PICTURE && picture(name))
    );
  });
  const entries = playing.map(
    (mark, place) => html`<li>${playerName(mark.name, { clipped: true })}<b>${texts[place]}</b></li>`,
  );
  return [
    chanceHeading(tr("Chance to win"), state.win_chance_exact),
    html`<div class="win-bar" aria-hidden="true">${blocks}</div>`,
    html`<ul class="legend plain">${entries}</ul>`,
  ];
}

/** @param {{id: string, names: string[]}} props */
function Graph({ id, names }) {
  const [points, setPoints] = useState(null);
  const [news, setNews] = useState(tr("Drawing the game’s graph…"));
  useEffect(() => {
    get(`games/${id}/graph`).then(setPoints, (error) => setNews(messageOf(error)));
  }, [id]);
  return points ? winGraph(names, points) : html`<p class="soft">${news}</p>`;
}
