import { watchGames } from "./lib/key.js";
import { pageData } from "./lib/page-data.js";
import { openSettings } from "./sheets/settings.js";

document.getElementById("settings").addEventListener("click", openSettings);

// Whoever scanned the code before the game was set up is taken into it.
const waiting = !document.querySelector(".resume");
const follow = () => (waiting ? location.assign("play") : location.reload());
let { current } = pageData();
watchGames((games) => {
  if (games.current === current) return;
  current = games.current;
  const sheet = document.querySelector("dialog[open]");
  if (sheet) sheet.addEventListener("close", follow);
  else follow();
});
