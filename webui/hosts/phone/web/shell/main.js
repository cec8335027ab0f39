// The app's top window. It installs the app, runs Python in a worker, and shows the pages in a frame.

import { Engine } from "./engine.js";
import { install, startServiceWorker } from "./first-visit.js";
import { nameFor } from "./names.js";
import { installed } from "./releases.js";
import { remind } from "./reminders.js";
import { Screen } from "./screen.js";
import { hideCover, hideNotice, showCover, showNotice } from "./signs.js";
import { Updates } from "./updates.js";

/** @import { Trouble } from "./engine.js" */

const ELSEWHERE = "Pipsight is open in another tab";
const GAME_IS_ON_MS = 12 * 3_600_000;
const SLOW_START_MS = 90_000;
const RELOAD = { label: "Try again", action: () => location.reload() };

const engine = new Engine(onTrouble);
const screen = new Screen(engine, onScreenShown);
const updates = new Updates();
let version = "";
let runs = 0;
let turn = new AbortController();

export const offlineReady = prepare();

// For the pages in the frame, which have it as `shell` in lib/host.js.
Reflect.set(window, "pipsightShell", {
  send: engine.send.bind(engine),
  listen: engine.listen.bind(engine),
  adopt: screen.adopt.bind(screen),
});

offlineReady.then(() => takeTurn({ steal: true }), fail);
document.addEventListener("visibilitychange", () => document.hidden || lookForUpdate());
addEventListener("online", () => lookForUpdate({ anew: true }));

/**
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body]
 */
export async function request(method, path, body) {
  const { status, type, text } = await engine.send(method, path, body);
  return { status, body: text && type.includes("json") ? JSON.parse(text) : text || null };
}

async function prepare() {
  const release = await installed();
  if (release) await startServiceWorker();
  version = (release ?? (await install())).version;
}

/**
 * One tab has the games: the one opened last, or the one that waits for it to close.
 * @param {{steal: boolean}} how
 */
function takeTurn({ steal }) {
  turn.abort();
  const mine = new AbortController();
  turn = mine;
  const holdUntilDisplaced = () => {
    run().catch((error) => (mine.signal.aborted ? undefined : fail(error)));
    return new Promise(() => {});
  };
  navigator.locks
    .request(nameFor("games"), steal ? { steal } : { signal: mine.signal }, holdUntilDisplaced)
    .catch(() => mine.signal.aborted || standBy());
}

async function run() {
  // The other tab may have brought in an update meanwhile.
  if (runs++ && (await installed())?.version !== version) return location.reload();
  showCover("Pipsight", "Starting…");
  const advice = "Pipsight is slow to start. Closing other apps may help.";
  const slow = setTimeout(() => showNotice(advice, { offer: RELOAD }), SLOW_START_MS);
  screen.open(version);
  await engine.start(version).finally(() => clearTimeout(slow));
  navigator.storage?.persist?.();
  lookForUpdate();
}

function standBy() {
  engine.stop(`${ELSEWHERE}. Use that one, or close it.`);
  screen.close();
  hideNotice();
  const offer = { label: "Use it here", action: () => takeTurn({ steal: true }) };
  showCover(ELSEWHERE, "The games are kept by one tab at a time.", { offer });
  takeTurn({ steal: false });
}

/** @param {Trouble} trouble */
function onTrouble({ kind, cause }) {
  if (kind === "unsaved") showNotice(cause, { warning: true });
  else if (kind === "crashed") fail(new Error(cause));
}

/** @param {Error} error */
async function fail(error) {
  console.error(error);
  const cause = error.message.trim().split("\n").at(-1);
  const text = `Your games are safe. If this goes on, update the phone or try another browser. The cause: ${cause}`;
  engine.stop(`Pipsight has stopped. ${text}`);
  screen.close();
  showCover("Pipsight has stopped", text, { offer: RELOAD });
  // A start from nothing, or a newer release, may be the cure.
  await caches.delete(nameFor("scratch"));
  await updates.look(version);
  await updates.apply();
}

/** @param {{anew?: boolean}} [how] */
async function lookForUpdate(how) {
  if (!engine.running) return;
  await updates.look(version, how);
  if (updates.waiting) await atHome();
}

function onScreenShown() {
  hideCover();
  atHome();
}

/** Updates and reminders wait for the home page, and an update also for the end of the game. */
async function atHome() {
  if (!screen.restsAtHome) return;
  const { status, text } = await engine.send("GET", "api/games");
  if (status !== 200 || !screen.restsAtHome) return;
  /** @type {{finished: boolean, updated: string}[]} */
  const games = JSON.parse(text).games;
  const playing = games.some(
    ({ finished, updated }) => !finished && Date.now() - Date.parse(updated) < GAME_IS_ON_MS,
  );
  const played = games.map(({ updated }) => Date.parse(updated));
  if (!updates.waiting) remind(screen, played);
  else if (!playing) await updates.apply();
  else {
    const offer = { label: "Update now", action: () => updates.apply() };
    showNotice("A new version is ready, and waits for the end of your game.", { offer });
  }
}
