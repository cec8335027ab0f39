// One tab has the games: the one opened last, or, once that has closed, the one in view.

import { nameFor } from "./names.js";

let turn = new AbortController();

/**
 * @param {{steal: boolean}} how
 * @param {{run: () => Promise<void>, standBy: () => void, fail: (error: Error) => void}} tab
 */
export function takeTurn({ steal }, { run, standBy, fail }) {
  turn.abort();
  turn = new AbortController();
  const { signal } = turn;
  const holdUntilDisplaced = () => {
    // The other tab may only be reloading. After an update this one would follow, and take the games from it.
    if (!steal && document.hidden) {
      const again = () => takeTurn({ steal }, { run, standBy, fail });
      return document.addEventListener("visibilitychange", again, { signal });
    }
    run().catch((error) => signal.aborted || fail(error));
    return new Promise(() => {});
  };
  navigator.locks
    .request(nameFor("games"), steal ? { steal } : { signal }, holdUntilDisplaced)
    // WebKit also rejects as the page unloads, and then refuses each new request at once. No timer runs by then.
    .catch((error) =>
      setTimeout(() => signal.aborted || (error.name === "AbortError" ? standBy() : fail(error))),
    );
}
