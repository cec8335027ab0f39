import { get, Refused } from "../lib/api.js";
import { tr } from "../lib/language.js";
import { remember, storedUnder } from "../lib/storage.js";
import { toast } from "../lib/toast.js";
import { moveInWords } from "./move-label.js";
import { Outbox } from "./outbox.js";

const NOT_FOUND = 404;

/**
 * Sends the moves that were still waiting when their game's page was closed, and says what became of them.
 * @param {string} [except] The game on this page, which sends its own.
 */
export function sendLeftMoves(except) {
  for (const id of storedUnder("outbox.")) {
    if (id === except) continue;
    get(`api/games/${id}`).then(send, (error) => {
      if (error instanceof Refused && error.status === NOT_FOUND) remember(`outbox.${id}`, null);
    });
  }
}

/** @param {import("../lib/state.js").GameState} state */
function send(state) {
  const outbox = new Outbox({ state, path: `api/games/${state.id}`, accept() {}, notify });
  const left = outbox.moves;

  function notify() {
    if (outbox.moves.length || !left.length) return;
    const last = /** @type {(typeof left)[number]} */ (left.splice(0).at(-1));
    if (outbox.rejected.some(({ moves }) => moves.some((move) => move.id === last.id)))
      toast(
        tr("Not entered in {game}: {move}. Open that game to send it again.", {
          game: state.title,
          move: moveInWords(last, state),
        }),
      );
    else toast(tr("The move that waited on this phone is now in {game}.", { game: state.title }));
  }
}
