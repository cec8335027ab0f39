import { winBar } from "../chances/bar.js";
import { loadCard } from "../lib/cards.js";
import { part, redraw } from "../lib/dom.js";
import { pageData } from "../lib/page-data.js";
import { ThrowInput } from "../photo/input.js";
import { makeRoom } from "../photo/view.js";
import { openInvite } from "../sheets/invite.js";
import { announceMoves } from "./announce.js";
import { bringIntoView, drawBanner } from "./banner.js";
import { drawConnection } from "./connection.js";
import { dockView } from "./dock.js";
import { ignoreSecondTaps } from "./double-tap.js";
import { Finish } from "./finish.js";
import { bindKeys } from "./keyboard.js";
import { openMenu } from "./menu.js";
import { Table } from "./table.js";
import { ThrowDraft } from "./throw-draft.js";
import { pictureMarks, turnView } from "./turn.js";

const { state: firstState, game } = pageData();
const cardModule = await loadCard(game.name);
const table = new Table(firstState);
const draft = new ThrowDraft(table);
const input = new ThrowInput(table, draft);
const finish = new Finish(table, game);
const page = { table, draft, input };

function turnAndDock() {
  if (table.deleted) return [null, null];
  if (input.asking) return [null, input.controls()];
  if (table.state.finished) return [finish.view(), finish.dock()];
  const ownInput = table.canMove ? (cardModule.input?.(table.state, table, draft) ?? null) : null;
  return [turnView(page, ownInput), dockView(page, ownInput !== null)];
}

let scoresDrawn = {};

// Most redraws are for a tapped die, which changes none of this.
function drawScores(state) {
  const offers = JSON.stringify([table.canMove, table.showsAdvice, table.unsent]);
  if (scoresDrawn.state === state && scoresDrawn.offers === offers) return;
  scoresDrawn = { state, offers };
  document.title = `${state.turn ?? "Game over"} · ${state.title} · Pipsight`;
  drawBanner(part("banner"), state);
  redraw(part("chances"), winBar(state));
  redraw(part("card"), cardModule.card(state, table));
}

function draw(state) {
  const [turn, dock] = turnAndDock();
  drawScores(state);
  drawConnection(part("connection"), page);
  redraw(part("turn"), input.picture(pictureMarks(page)), turn);
  redraw(part("dock"), dock);
  makeRoom(part("turn"), part("dock-frame"));
}

function showMoversColumn() {
  const cell = part("card").querySelector("thead .mover");
  bringIntoView(cell, cell?.closest("table").querySelector("th").offsetWidth);
}

table.subscribe(draw);
table.onNewVersion((state, before) => state.seat !== before.seat && showMoversColumn());
showMoversColumn();
announceMoves(table, part("announcer"));
bindKeys(page);
ignoreSecondTaps(table);
part("invite").addEventListener("click", openInvite);
part("menu").addEventListener("click", () => openMenu(page, game));
part("invite").disabled = part("menu").disabled = false;

// The dock floats over the foot of the page, which must leave room for it, also when focus scrolls it.
new ResizeObserver(([{ target }]) => {
  document.documentElement.style.setProperty("--dock-height", `${target.offsetHeight}px`);
}).observe(part("dock-frame"));
