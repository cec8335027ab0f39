import { winBar } from "../chances/bar.js";
import { announcement } from "../game/announce.js";
import { loadCard } from "../lib/cards.js";
import { iconButton } from "../lib/controls.js";
import { dice } from "../lib/dice.js";
import { forScreenReaders, h, icon, playerName, redraw } from "../lib/dom.js";
import { LiveGame } from "../lib/live.js";
import { pageData } from "../lib/page-data.js";
import { say } from "../lib/speech.js";
import { Stream } from "../lib/stream.js";
import { openInvite } from "../sheets/invite.js";
import { openSettings } from "../sheets/settings.js";
import { fitText } from "./fit.js";

const part = (id) => document.getElementById(id);

function turn(state) {
  const names = state.finished ? state.winners : [state.turn];
  const heading = names.length
    ? names.map((name, index) => [index > 0 && " & ", playerName(name)])
    : "Ended early";
  return [
    h(
      "p",
      { class: "eyebrow" },
      state.finished
        ? names.length > 0 && [icon("trophy"), names.length > 1 ? " Winners" : " Winner"]
        : "To play",
    ),
    h("div", { class: "board-name" }, h("h1", null, heading)),
    !state.winners.length && h("p", { class: "board-prompt" }, state.prompt),
    !state.finished && dice(state.dice.length ? state.dice : (state.last?.dice ?? [])),
  ];
}

function total(state, player, seat) {
  const won = state.winners.includes(player.name);
  return h(
    "li",
    { class: [seat === state.seat && "mover", won && "winner"] },
    won && icon("trophy"),
    playerName(player.name, { clipped: true }),
    player.left && h("small", null, "left"),
    seat === state.seat && forScreenReaders("to play"),
    h("b", null, player.total.toLocaleString("en")),
  );
}

function trouble(game) {
  if (game.deleted) return "This game has been deleted.";
  return game.inTouch ? "" : "Out of touch: this score may be behind. Trying again…";
}

/** Nobody scrolls a TV, so the name and the card take whatever size fits. */
function fit() {
  const name = document.querySelector(".board-name");
  fitText(name, name, { least: 14, most: Math.max(name.clientHeight * 0.85, 14) });
  if (matchMedia("(orientation: landscape) and (min-height: 30rem)").matches) {
    fitText(part("side"), document.documentElement, { least: 9, most: innerHeight / 24 });
  } else {
    document.documentElement.style.removeProperty("font-size");
  }
}

async function show(first, follows) {
  const { card } = await loadCard(first.game);
  const game = new LiveGame(first);
  new MutationObserver(fit).observe(part("side"), { childList: true, characterData: true, subtree: true });
  game.subscribe((state) => {
    if (state.rematch && !follows && !first.rematch) location.replace(`games/${state.rematch}/board`);
    part("trouble").textContent = trouble(game);
    if (part("call").textContent !== state.call) part("call").textContent = state.call;
    redraw(part("turn"), turn(state));
    redraw(
      part("totals"),
      state.players.map((player, seat) => total(state, player, seat)),
    );
    redraw(
      part("side"),
      winBar(state),
      h("section", { class: "panel", "aria-label": "Scorecard" }, card(state, null)),
    );
  });
  game.onNewVersion((state, before) => say(announcement(state, before)));
  addEventListener("resize", fit);
}

const { state, follows } = pageData();
const fullScreen = () =>
  document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
redraw(
  part("tools"),
  iconButton("qr", "Invite", openInvite),
  iconButton("settings", "Settings", openSettings),
  document.fullscreenEnabled && iconButton("tv", "Full screen", fullScreen),
);
if (follows)
  new Stream("api/events").on("games", ({ current }) => current !== (state?.id ?? null) && location.reload());
if (state) show(state, follows);
