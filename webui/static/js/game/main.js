import { speakAdvice } from "../camera/large.js";
import { winBar } from "../chances/bar.js";
import { Finish, finishDock } from "../finish/finish.js";
import { keepAwake } from "../lib/awake.js";
import { loadCard } from "../lib/cards.js";
import { h, part, redraw } from "../lib/dom.js";
import { goTo } from "../lib/host.js";
import { shownName, tr } from "../lib/language.js";
import { pageData } from "../lib/page-data.js";
import { dealByPlace, dealPictures } from "../lib/pictures.js";
import { ThrowInput } from "../photo/input.js";
import { inviteTo } from "../sheets/invite.js";
import { announceMoves } from "./announce.js";
import { bannerView, bringIntoView } from "./banner.js";
import { CardScreen } from "./card-screen.js";
import { GameClient } from "./client.js";
import { connectionView } from "./connection.js";
import { dockRow, dockView, whatIsAwaited } from "./dock.js";
import { ignoreStrayTaps } from "./double-tap.js";
import { bindKeys } from "./keyboard.js";
import { sendLeftMoves } from "./left-moves.js";
import { openMenu } from "./menu.js";
import { celebrateMoments } from "./moments.js";
import { holdingThePad } from "./steady-pad.js";
import { ThrowDraft } from "./throw-draft.js";
import { pictureMarks, turnView } from "./turn.js";

/** @import { CardModule } from "../lib/cards.js" */
/** @import { View } from "../lib/dom.js" */
/** @import { GameKind, GameState } from "../lib/state.js" */

/**
 * @typedef {object} Page The parts of the game page.
 * @property {GameKind} game
 * @property {CardModule} card
 * @property {GameClient} client
 * @property {ThrowDraft} draft
 * @property {ThrowInput} input
 * @property {CardScreen} cardScreen
 */

/** @type {{state: GameState, game: GameKind}} */
const { state: first, game } = pageData();
const card = await loadCard(first);
const client = new GameClient(first);
const draft = new ThrowDraft(client);
const input = new ThrowInput(client, draft, drawPicture);
const cardScreen = new CardScreen(/** @type {HTMLElement} */ (document.querySelector("main")), () => {
  client.notify();
  showMover();
});
/** @type {Page} */
const page = { game, card, client, draft, input, cardScreen };

/** @returns {[View, View]} */
function turnAndDock() {
  const { state } = client;
  if (client.deleted) return [null, null];
  if (input.asking) return [null, input.controls()];
  if (state.finished && card.Finish)
    return [h(card.Finish, { state, client }), dockRow(page, whatIsAwaited(client))];
  if (state.finished) return [h(Finish, { state, game }), dockRow(page, finishDock(client))];
  const ownInput = client.canMove ? (card.input?.(state, client, draft) ?? null) : null;
  const dock = cardScreen.isOpen ? dockRow(page, whatIsAwaited(client)) : dockView(page, ownInput !== null);
  return [turnView(page, ownInput), dock];
}

/** @param {GameState} state */
function draw(state) {
  if (card.guests) dealByPlace(state.players, card.guests(state));
  else dealPictures(state.players);
  const [turn, dock] = turnAndDock();
  document.title = `${shownName(state.turn ?? tr("Game over"))} · ${state.title} · Pipsight`;
  document.body.classList.toggle("asking", input.asking);
  document.body.classList.toggle("just-settled", input.finder.justSettled);
  document.body.classList.toggle("live", input.live);
  document.body.classList.toggle("card-open", cardScreen.isOpen && !input.asking);
  document.body.classList.toggle("card-apart", Boolean(card.fillsScreen) && !state.finished);
  redraw(part("banner"), bannerView(page));
  redraw(part("over-turn"), card.Banner && h(card.Banner, { state, client }));
  drawPicture();
  redraw(part("moves"), turn);
  redraw(part("connection"), connectionView(page));
  redraw(part("dock"), dock);
  redraw(part("card"), card.card(state, client));
  redraw(part("chances"), winBar(state));
  shareOutTheHeight();
}

function drawPicture() {
  redraw(part("picture"), input.picture(pictureMarks(page)));
}

/** The dock floats over the foot of the page. A picture gets the height that the turn's controls leave above it. */
function shareOutTheHeight() {
  const dock = part("dock-frame").offsetHeight;
  const rest = part("turn").getBoundingClientRect().bottom + scrollY - part("picture").offsetHeight;
  document.documentElement.style.setProperty("--dock-height", `${dock}px`);
  part("turn").style.setProperty("--picture-room", `${Math.floor(innerHeight - dock - rest)}px`);
}

function showMover() {
  bringIntoView(part("banner").querySelector(".to-play"));
  const heading = part("card").querySelector("thead .mover");
  bringIntoView(heading, heading?.closest("table")?.querySelector("th")?.offsetWidth);
}

client.subscribe((state) => holdingThePad(() => draw(state)));
client.onNewVersion((state, before) => state.seat !== before.seat && showMover());
// Only a rematch that starts while this page is open takes it along: an old game can be looked at in peace.
if (!first.rematch) client.subscribe(({ rematch }) => rematch && goTo(`games/${rematch}`));
showMover();
announceMoves(client, part("announcer"));
speakAdvice(input.webcam);
celebrateMoments(client, card.Finish ? ["win"] : []);
bindKeys(page);
ignoreStrayTaps(client);
sendLeftMoves(first.id);
client.onNewVersion(keepAwake(() => !client.state.finished));
new ResizeObserver(shareOutTheHeight).observe(part("dock-frame"));
addEventListener("resize", shareOutTheHeight);
const invite = () => inviteTo(card.invitesTo?.(client.state));
for (const [id, open] of Object.entries({ invite, menu: () => openMenu(page) })) {
  document.getElementById(id)?.addEventListener("click", open);
  document.getElementById(id)?.removeAttribute("disabled");
}
document.querySelector("main")?.removeAttribute("aria-busy");
