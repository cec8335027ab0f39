// The scoreboard for a TV. It changes games without loading a page, which would end full screen and sound.

import { announcement } from "../game/announce.js";
import { celebrateMoments } from "../game/moments.js";
import { get, Refused } from "../lib/api.js";
import { keepAwake } from "../lib/awake.js";
import { loadCard } from "../lib/cards.js";
import { element, part, redraw } from "../lib/dom.js";
import { watchGames } from "../lib/key.js";
import { LiveGame } from "../lib/live.js";
import { pageData } from "../lib/page-data.js";
import { say } from "../lib/speech.js";
import { showNight } from "../night/scoreboard.js";
import { fitText } from "../pages/fit.js";
import { boardView, trouble } from "./view.js";

/** @import { CameraStatus, GameState } from "../lib/state.js" */
/** @import { Showing } from "./view.js" */

const RETRY_MS = 2000;

/** @type {{state: GameState | null, follows: boolean}} */
const { state: first, follows } = pageData();
const cardStyles = element("link", { rel: "stylesheet", onload: fit });
/** @type {Showing | null} */
let showing = null;
/** @type {(() => void) | null} */
let endNight = null;
let wanted = first?.id ?? null;
let current = wanted;
const sideWatcher = new MutationObserver(fit);

function draw() {
  if (endNight) return;
  redraw(part("board"), boardView(showing));
  sideWatcher.observe(part("side"), { childList: true, characterData: true, subtree: true });
  fit();
}

/** Nobody scrolls a TV, so the name and the card take whatever size fits. */
function fit() {
  const name = document.querySelector(".board-name");
  if (!name) return;
  fitText(name, name, { least: 14, most: Math.max(name.clientHeight * 0.85, 14) });
  if (matchMedia("(orientation: landscape) and (min-height: 30rem)").matches) {
    fitText(part("side"), document.documentElement, { least: 9, most: innerHeight / 24 });
  } else {
    document.documentElement.style.removeProperty("font-size");
  }
}

/** @param {GameState | null} state */
async function show(state) {
  const night = state?.party && (await get(`api/nights/${state.id}`));
  const card = state && !night && (await loadCard(state));
  if ((state?.id ?? null) !== wanted) return;
  showing?.game.end();
  endNight?.();
  showing = null;
  part("board").className = night ? "night-board" : "board";
  endNight = night ? showNight(night, part("board"), () => follows && follow()) : null;
  if (!state || !card) return draw();
  if (!state.card.sheet) cardStyles.href = new URL(`../../css/cards/${state.game}.css`, import.meta.url).href;
  const game = new LiveGame(state);
  /** @type {Showing} */
  const shown = { game, card, camera: null };
  showing = shown;
  game.on("camera", (/** @type {CameraStatus} */ camera) => {
    const before = trouble(shown);
    shown.camera = camera.game === state.id ? camera : null;
    // The camera reports many times a second, which is more often than a TV can fit the card.
    if (trouble(shown) !== before) draw();
  });
  game.subscribe((/** @type {GameState} */ { rematch }) => {
    if (rematch && !follows && !state.rematch) turnTo(rematch);
    draw();
  });
  game.onNewVersion((/** @type {GameState} */ now, /** @type {GameState} */ before) =>
    say(announcement(now, before)),
  );
  celebrateMoments(game);
}

/** @param {string | null} id */
function turnTo(id) {
  if (id === wanted) return;
  wanted = id;
  if (!follows) history.replaceState(null, "", `games/${id}/board`);
  async function load() {
    try {
      await show(id ? await get(`api/games/${id}`) : null);
    } catch (error) {
      if (error instanceof Refused) {
        wanted = null;
        return show(null);
      }
      if (id === wanted) setTimeout(load, RETRY_MS);
    }
  }
  load();
}

/** A night that is under way keeps the TV, whatever else is played. */
async function follow() {
  const played = current;
  try {
    const { under_way: night } = await get("api/nights");
    if (played === current) turnTo(night ?? played);
  } catch {
    setTimeout(follow, RETRY_MS);
  }
}

document.querySelector('link[href$="board.css"]')?.before(cardStyles);
part("board").replaceChildren();
await show(first);
if (follows) {
  watchGames((games) => {
    current = games.current;
    follow();
  });
}
keepAwake();
addEventListener("resize", fit);
addEventListener("click", draw);
part("board").removeAttribute("aria-busy");
