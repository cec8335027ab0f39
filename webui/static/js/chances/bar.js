import { seatBadge, seatMarks } from "../charts/seats.js";
import { get } from "../lib/api.js";
import { h, playerName, useEffect, useState } from "../lib/dom.js";
import { chanceHeading, winGraph } from "./graph.js";
import { percent } from "./percent.js";

const ROOM_FOR_A_LETTER = 0.06;

/** The chances to win: a bar during play, and the graph of the whole game afterwards. Null where there are none. */
export function winBar(state) {
  if (!state.win_chance || state.players.length < 2) return null;
  const names = state.players.map((player) => player.name);
  return h(
    "section",
    { class: "panel chances", "aria-label": "Chance to win" },
    state.finished ? h(Graph, { key: state.version, id: state.id, names }) : bar(state, names),
  );
}

function bar(state, names) {
  const playing = seatMarks(names).filter((_, seat) => !state.players[seat].left);
  const chanceOf = (mark) => state.win_chance[mark.name] ?? 0;
  const share = (mark) =>
    h(
      "span",
      { style: { ...mark.style, "flex-grow": chanceOf(mark) * 100 } },
      chanceOf(mark) >= ROOM_FOR_A_LETTER && mark.letter,
    );
  const entry = (mark) =>
    h(
      "li",
      null,
      seatBadge(mark),
      playerName(mark.name, { clipped: true }),
      h("b", null, percent(chanceOf(mark))),
    );
  return [
    chanceHeading("Chance to win", state.win_chance_exact),
    h("div", { class: "win-bar", "aria-hidden": true }, playing.filter(chanceOf).map(share)),
    h("ul", { class: "legend plain" }, playing.map(entry)),
  ];
}

function Graph({ id, names }) {
  const [{ points, message }, setGraph] = useState({ message: "Drawing the game’s graph…" });
  useEffect(() => {
    get(`games/${id}/graph`).then((answer) => setGraph({ points: answer }), setGraph);
  }, [id]);
  return points ? winGraph(names, points) : h("p", { class: "soft" }, message);
}
