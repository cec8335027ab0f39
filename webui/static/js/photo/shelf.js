// Photos that wait for range or for an answer, one for each game. They outlast the tab.
// They are too large for localStorage, where they would crowd out the moves that wait.

/** @import { Shot } from "./flow.js" */

const KEPT_MS = 7 * 24 * 60 * 60_000;

/**
 * Where storage is blocked or full, nothing is kept or found, and a photo lasts as long as its page.
 * @param {(shots: IDBObjectStore) => IDBRequest} ask
 * @returns {Promise<any>}
 */
function withShots(ask) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("pipsight-photos");
    opening.onupgradeneeded = () => opening.result.createObjectStore("shots");
    opening.onerror = reject;
    opening.onsuccess = () => resolve(opening.result);
  })
    .then((database) => {
      const transaction = database.transaction("shots", "readwrite");
      database.close();
      const request = ask(transaction.objectStore("shots"));
      return new Promise((resolve) => {
        transaction.oncomplete = () => resolve(request.result);
        transaction.onabort = () => resolve(undefined);
      });
    })
    .catch(() => {});
}

/** @param {Shot} shot */
export const shelve = (shot) => withShots((shots) => shots.put({ shot, at: Date.now() }, shot.game));

/** @param {string} game */
export const unshelve = (game) => withShots((shots) => shots.delete(game));

/**
 * The shot that waits in a game. Those of other games go once they are old.
 * @param {string} game
 * @returns {Promise<Shot | undefined>}
 */
export async function shelved(game) {
  /** @type {{shot: Shot, at: number}[]} */
  const all = (await withShots((shots) => shots.getAll())) ?? [];
  for (const { shot, at } of all) if (shot.game !== game && at < Date.now() - KEPT_MS) unshelve(shot.game);
  return all.find(({ shot }) => shot.game === game)?.shot;
}
