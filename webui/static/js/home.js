// The home page. It is brought up to date in place, since a reload would cancel a tap whose page has not come yet.

import { playAgain } from "./finish/play-again.js";
import { part } from "./lib/dom.js";
import { hasServer } from "./lib/host.js";
import { watchGames } from "./lib/key.js";
import { pageData } from "./lib/page-data.js";
import { fillPictures } from "./lib/pictures.js";
import { openSettings } from "./sheets/settings.js";

const CARRY_ON = "[aria-labelledby='carry-on']";
const CLICK_FOLLOWS_MS = 300;

/** @type {string | null | undefined} Unknown in a page that the phone app shows from memory. */
let current = "remembered" in document.documentElement.dataset ? undefined : pageData().current;
let leaving = false;
/** @type {Promise<unknown>} */
let tapOver = Promise.resolve();
/** @type {Promise<unknown>} */
let following = Promise.resolve();

document.getElementById("settings")?.addEventListener("click", openSettings);

addEventListener("pointerdown", () => {
  tapOver = new Promise((resolve) => {
    for (const type of ["pointerup", "pointercancel"])
      addEventListener(type, () => setTimeout(resolve, CLICK_FOLLOWS_MS), { once: true });
  });
});
addEventListener("click", (event) => {
  const inNewTab = event.ctrlKey || event.metaKey || event.shiftKey;
  const target = /** @type {Element} */ (event.target);
  const again = target.closest("[data-again]")?.getAttribute("data-again");
  if (again || (!inNewTab && target.closest("a[href]"))) leaving = true;
  if (again) playAgain(again);
});

watchGames((games) => {
  if (games.current === current) return;
  current = games.current;
  // Whoever scanned the code before the game was set up is taken into it.
  const follow = hasServer && current && !document.querySelector(CARRY_ON) ? joinTheGame : redrawGames;
  following = following.then(follow).catch(() => (current = undefined));
});

async function joinTheGame() {
  const sheet = document.querySelector("dialog[open]");
  if (sheet) await new Promise((resolve) => sheet.addEventListener("close", resolve));
  await tapOver;
  if (leaving) await redrawGames();
  else location.assign("play");
}

async function redrawGames() {
  const response = await fetch("./", { cache: "no-store" });
  if (!response.ok) throw new Error(`The home page answered ${response.status}.`);
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html").getElementById("latest");
  if (fresh) fillPictures(fresh);
  await tapOver;
  if (fresh && !part("latest").isEqualNode(fresh)) part("latest").replaceWith(fresh);
}
