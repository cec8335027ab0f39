// The app's top window. It installs the app, runs Python in a worker, and shows the pages in a frame.

import { tr } from "../app/static/js/lib/language.js";
import { BACKUP, download } from "./downloads.js";
import { Engine, explain } from "./engine.js";
import { install, startServiceWorker, tellServiceWorker } from "./first-visit.js";
import { recall, remember, thisTab } from "./memory.js";
import { nameFor } from "./names.js";
import { installed, prove } from "./releases.js";
import { remind } from "./reminders.js";
import { Screen } from "./screen.js";
import { hideCover, hideNotice, showCover, showNotice } from "./signs.js";
import { takeTurn } from "./turns.js";
import { Updates } from "./updates.js";

/** @import { GameList } from "../../../../static/js/lib/state.js" */
/** @import { Trouble } from "./engine.js" */
/** @import { Installed } from "./releases.js" */

const GAME_IS_ON_MS = 12 * 3_600_000;
const SLOW_START_MS = 90_000;
const MINUTE_MS = 60_000;
const RELOAD = { label: tr("Try again"), action: () => location.reload() };
const SAVE = { label: tr("Save a backup"), action: () => download(engine, BACKUP) };

const engine = new Engine(onTrouble);
const screen = new Screen(engine, onScreenShown);
const updates = new Updates(() => engine.settled().then(() => location.reload()));
const tab = { run, standBy, fail };
/** @type {Installed | undefined} */
let release;
let runs = 0;
/** Whether the app is of little use until it has been fetched again. */
let needsMending = false;

export const offlineReady = prepare();

// For the pages in the frame, which have it as `shell` in lib/host.js.
Reflect.set(window, "pipsightShell", {
  send: engine.send.bind(engine),
  listen: engine.listen.bind(engine),
  adopt: screen.adopt.bind(screen),
  goTo: screen.goTo.bind(screen),
  // A page also fails to come while a long import keeps Python busy.
  async restart() {
    await engine.settled();
    if (!restart()) fail(new Error(tr("The pages cannot be shown.")));
  },
});

offlineReady.then(() => takeTurn({ steal: true }, tab), fail);
document.addEventListener("visibilitychange", () => document.hidden || lookForUpdate());
addEventListener("online", () => lookForUpdate({ anew: true }));
setInterval(() => needsMending && lookForUpdate(), MINUTE_MS);

/**
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body]
 */
export async function request(method, path, body) {
  const { status, type, text } = await engine.send(method, path, body, { language: "en" });
  return { status, body: text && type.includes("json") ? JSON.parse(text) : text || null };
}

async function prepare() {
  const here = await installed();
  if (here) await startServiceWorker();
  release = here ?? (await install());
}

async function run() {
  // The other tab may have brought in an update meanwhile.
  const now = runs++ ? await installed() : release;
  if (!now || now.version !== release?.version) return location.reload();
  release = now;
  showCover("Pipsight", tr("Starting…"));
  const slow = setTimeout(onSlowStart, SLOW_START_MS);
  screen.open(now.version);
  await engine.start(now.version, Boolean(now.earlier)).finally(() => clearTimeout(slow));
  needsMending = false;
  if (!screen.isOpen) screen.open(now.version);
  // Nothing has been stored so far, so the earlier release could still have opened the games.
  if (!(now.proven || (await prove(now.version)))) return location.reload();
  release = { ...now, earlier: undefined };
  engine.letRequestsIn();
  navigator.storage?.persist?.();
  lookForUpdate();
}

/** It may never end, and a newer release may be the cure. */
function onSlowStart() {
  screen.close();
  showCover(tr("Pipsight is slow to start"), tr("Closing other apps may help."), {
    offer: RELOAD,
    rescue: true,
  });
  needsMending = true;
  lookForUpdate();
}

function standBy() {
  needsMending = false;
  engine.stop(explain({ kind: "displaced", cause: "" }));
  screen.close();
  hideNotice();
  const offer = { label: tr("Use it here"), action: () => takeTurn({ steal: true }, tab) };
  showCover(tr("Pipsight is open in another tab"), tr("The games are kept by one tab at a time."), { offer });
  takeTurn({ steal: false }, tab);
}

/** Reloads on the same page, unless that has just failed to help. */
function restart() {
  if (Date.now() - (thisTab.recall("restarted") ?? 0) < MINUTE_MS) return false;
  thisTab.remember("restarted", Date.now());
  location.reload();
  return true;
}

/** @param {Trouble} trouble */
function onTrouble({ kind, cause }) {
  if (kind === "crashed") fail(new Error(cause));
  else if (kind === "cleared") onCleared();
  else if (kind === "full" || kind === "unsaved" || (kind === "cut" && !restart())) {
    const text = explain({ kind, cause });
    showNotice(text, { warning: true, offer: SAVE });
    engine.addEventListener("stored", () => hideNotice(text), { once: true });
  }
}

/** The worker has put the games back from its memory. The app's own files must come from the host. */
async function onCleared() {
  thisTab.remember("cleared", true);
  // The browser clears one kind of storage after another.
  await new Promise((resolve) => setTimeout(resolve, 1000));
  await lookForUpdate();
  showNews();
}

/** @param {Error} error */
async function fail(error) {
  console.error(error);
  const cause = error.message.trim().split("\n").at(-1);
  const text = tr(
    "Your games are safe. If this goes on, update the phone or try another browser. The cause: {cause}",
    { cause },
  );
  engine.stop(tr("Pipsight has stopped. {advice}", { advice: text }));
  screen.close();
  if (release?.earlier && (await tellServiceWorker("failed"))) return location.reload();
  showCover(tr("Pipsight has stopped"), text, { offer: RELOAD, rescue: true });
  // A start from nothing, or a newer release, may be the cure.
  needsMending = true;
  await caches.delete(nameFor("scratch"));
  await lookForUpdate();
}

/** @param {{anew?: boolean}} [how] */
async function lookForUpdate(how) {
  if (!engine.running && !needsMending) return;
  if (engine.running && !(await installed())) {
    needsMending = true;
    const text = tr(
      "This browser has cleared Pipsight's storage. Your games are stored again, and you can play on here. Other pages need a network once.",
    );
    screen.stay = () => showNotice(text, { warning: true, offer: SAVE });
    screen.stay();
  }
  await updates.look(needsMending ? { anew: true } : how);
  if (needsMending) await updates.apply();
  else if (updates.waiting) await atHome();
}

function onScreenShown() {
  hideCover();
  if (!showNews()) atHome();
}

/** Says, once, what has happened to the app. Returns whether there was anything to say. */
function showNews() {
  if (needsMending) return false;
  if (thisTab.recall("cleared")) {
    thisTab.remember("cleared", null);
    const text = tr(
      "This browser cleared Pipsight's storage. Your games are stored again, but keep a backup.",
    );
    showNotice(text, { offer: SAVE });
  } else if (release?.refused && release.refused.version !== recall("said refused")) {
    remember("said refused", release.refused.version);
    showNotice(
      tr("The new version did not start, so Pipsight has gone back to this one. Your games are safe."),
    );
  } else return false;
  return true;
}

/** Updates and reminders wait for the home page, and an update also for the end of the game. */
async function atHome() {
  if (!screen.restsAtHome) return;
  const { status, text } = await engine.send("GET", "api/games");
  if (!screen.restsAtHome) return;
  // A release that cannot list the games must not keep out the one that mends that.
  if (status !== 200) return updates.apply();
  /** @type {GameList} */
  const { games } = JSON.parse(text);
  // A clock that has been put right leaves games in the future.
  const playing = games.some(
    ({ finished, updated }) => !finished && Math.abs(Date.now() - Date.parse(updated)) < GAME_IS_ON_MS,
  );
  const played = games.map(({ updated }) => Date.parse(updated));
  if (!updates.waiting) remind(SAVE, played);
  else if (!playing) await updates.apply();
  else {
    const offer = { label: tr("Update now"), action: () => updates.apply() };
    showNotice(tr("A new version is ready, and waits for the end of your game."), { offer });
  }
}
