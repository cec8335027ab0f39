// When the key is renewed, a screen that has the new one redraws its QR codes, and any other asks to join again.

import { get, post, Refused, randomId } from "./api.js";
import { Stream } from "./stream.js";

const UNAUTHORISED = 401;

/** @type {Promise<unknown>} */
let renewal = Promise.resolve();

export function renewKey() {
  const answer = post("api/key");
  renewal = answer.catch(() => {});
  return answer;
}

/**
 * Like `get`, but a browser that is locked out reloads, which shows it the code to join with.
 * @param {string} path
 */
export async function getOrRejoin(path) {
  // The streams end before the browser that renews the key has its new cookie.
  await renewal;
  try {
    return await get(path);
  } catch (error) {
    if (error instanceof Refused && error.status === UNAUTHORISED) location.reload();
    throw error;
  }
}

/** @param {Stream} stream */
export function redrawCodesOnRenewal(stream) {
  stream.on("key", async () => {
    await renewal;
    for (const code of document.querySelectorAll("img")) {
      if (!code.src.includes("api/invite.svg")) continue;
      const address = new URL(code.src);
      address.searchParams.set("at", randomId());
      code.src = address.href;
    }
  });
}

/**
 * Calls `listener` now, and whenever another game becomes the one being played.
 * @param {(games: {current: string | null}) => unknown} listener
 */
export function watchGames(listener) {
  const stream = new Stream("api/events", () => getOrRejoin("api/players").catch(() => {}));
  stream.on("games", listener);
  redrawCodesOnRenewal(stream);
  return stream;
}
