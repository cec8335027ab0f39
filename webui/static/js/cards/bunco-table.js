// One table of a Bunco night, on the page of any game: the pairs' points, the bell, and where everyone goes next.

import { get } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { die } from "../lib/dice.js";
import { html, playerName, rich, useEffect, useRef, useState } from "../lib/dom.js";
import { listed, meaning, tr } from "../lib/language.js";
import { LiveGame } from "../lib/live.js";
import { confirmSheet } from "../lib/sheet.js";
import { nameOf, namesAt, pairs, placeName, tableName } from "../night/parts.js";
import { openResult } from "../night/result-sheet.js";
import { ring, seatOf, sittings } from "../night/room.js";

/** @import { GameClient } from "../game/client.js" */
/** @import { BuncoTableCard, GameState } from "../lib/state.js" */
/** @import { Night } from "../night/room.js" */

/** @typedef {GameState<BuncoTableCard>} State */

const RETRY_MS = 2000;
const ON_PAPER = tr("If this lasts, play on with a pencil, and give the host your result after the bell.");

export const oneTap = true;
export const fixedSeats = true;
export const fillsScreen = true;
export const inPairs = true;

/** @param {State} state */
export const progress = ({ card }) => placeName(card);

/** @param {State} state */
export const guests = ({ card }) => card.chairs;

/** @param {State} state */
const nightId = ({ id, card }) => id.slice(0, -`r${card.round}t${card.table}`.length);

/** @param {State} state */
export const invitesTo = (state) => `nights/${nightId(state)}/tables/${state.card.table}`;

/** @type {Promise<LiveGame> | undefined} */
let followed;

/**
 * @param {string} id
 * @returns {Promise<LiveGame>}
 */
async function follow(id) {
  for (;;) {
    const night = await get(`api/nights/${id}`).catch(() => null);
    if (night) return new LiveGame(night);
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

/**
 * The night that the table belongs to, once it is known.
 * @param {State} state
 */
function useNight(state) {
  const [night, setNight] = useState(/** @type {Night | null} */ (null));
  const id = nightId(state);
  useEffect(() => {
    followed ??= follow(id);
    const subscribed = followed.then((game) => game.subscribe(setNight));
    return () => subscribed.then((unsubscribe) => unsubscribe());
  }, [id]);
  return night;
}

/** @param {{state: State, client: GameClient}} props */
export function Banner({ state, client }) {
  const { card, seat, players, finished } = state;
  const night = useNight(state);
  const wasRung = useRef(card.rung);
  const justRung = card.rung && !wasRung.current;
  const rungAt = useRef(-1);
  if (justRung) rungAt.current = state.version;
  useEffect(() => {
    if (justRung) ring();
    wasRung.current = card.rung;
  }, [card.rung]);
  const score = {
    points: card.result ? card.result.points : card.points,
    winner: card.result?.winner,
    throwing: seat === null ? null : seat % 2,
  };
  const names = players.map(({ name }) => name);
  const bell = finished
    ? rungAt.current === state.version && tr("The bell!")
    : card.rung && afterTheBell(card, names);
  return html`<div class="stack table-score">
    ${night && !finished && elsewhere(night, card)}
    <div role="alert">${bell && html`<p class="bell">${bell}</p>`}</div>
    <div class="panel row">${!finished && die(card.target)}${pairs(names, score)}</div>
    ${!finished && card.throws > 0 && alreadyThrowing(state, client)}
    ${!finished && client.isWaitingForRange && html`<p class="notice">${ON_PAPER}</p>`}
  </div>`;
}

/**
 * @param {BuncoTableCard} card
 * @param {string[]} names
 */
function afterTheBell({ roll_off: rollOff, throws, thrower }, names) {
  if (!throws) return tr("The bell! If you kept the score on paper, enter the result.");
  if (rollOff) return tr("The bell, and a tie! Everyone has one more turn.");
  return rich("The bell! {name} finishes this turn.", { name: playerName(names[thrower]) });
}

/**
 * Tells a table that is not part of the round being played.
 * @param {Night} night
 * @param {BuncoTableCard} card
 */
function elsewhere(night, { round, table }) {
  const open = table <= sittings(night).length;
  if (night.card.round === round && open && !night.finished) return null;
  const notice = (/** @type {string} */ news, /** @type {string} */ label, page = "") =>
    html`<p class="notice warning row spread">${news}<a class="button" href="nights/${night.id}${page}">${label}</a></p>`;
  if (night.finished) return notice(tr("The night is over."), tr("See the prizes"), "/prizes");
  if (night.card.round < round)
    return notice(
      tr("Wait: round {round} is open again, so these seats may change.", { round: night.card.round }),
      tr("All tables"),
    );
  if (!open) return notice(tr("This table has closed."), tr("All tables"));
  if (night.card.reopened.some((place) => place.round === round && place.table === table))
    return notice(
      tr("This turn is still of round {round}. Finish it, or mend the result.", { round }),
      tr("All tables"),
    );
  return notice(
    tr("The others are playing round {round}.", { round: night.card.round }),
    tr("Join them"),
    `/tables/${table}`,
  );
}

/**
 * @param {State} state
 * @param {GameClient} client
 */
function alreadyThrowing({ card, players }, client) {
  const name = playerName(players[card.thrower].name);
  const label = html`<span>${rich("{name} was already throwing", { name })}</span>`;
  return card.may_reopen && button(label, () => client.move("throwing"), { look: "quiet link" });
}

/**
 * Where it is too late there is nothing to ask: the undo is refused, and the refusal says why.
 * @param {State} state
 */
async function confirmReopening(state) {
  const { round } = state.card;
  const room = await get(`api/nights/${nightId(state)}`).catch(() => null);
  if (room && (room.ended_early || room.card.round + Number(room.round_begun) > round + 1)) return true;
  const consequence = tr(
    "This takes back the table's result, and any new seats or prizes that followed from it.",
  );
  return confirmSheet(tr("Reopen round {round}?", { round }), consequence, tr("Reopen the round"));
}

/** @param {{state: State, client: GameClient}} props */
export function Finish({ state, client }) {
  const night = useNight(state);
  const { card } = state;
  const movedOn = night && (night.finished || night.card.round > card.round);
  useEffect(() => {
    client.confirmUndo = movedOn ? () => confirmReopening(state) : null;
    return () => {
      client.confirmUndo = null;
    };
  }, [movedOn]);
  return html`<div class="stack table-next">
    ${night && whatNext(night, card)}
    ${night && night.card.round <= card.round + 1 && alreadyThrowing(state, client)}
  </div>`;
}

/**
 * @param {Night} night
 * @param {BuncoTableCard} card
 */
function whatNext(night, { round, table, chairs }) {
  if (night.finished)
    return html`<a class="button primary large" href="nights/${night.id}/prizes">${tr("See the prizes")}</a>`;
  if (night.card.round === round) {
    const playing = sittings(night).flatMap(({ result }, at) => (result ? [] : tableName(at + 1)));
    const news = playing.length
      ? tr("Stay seated. Still to finish: {tables}.", { tables: listed(playing) })
      : tr("Stay seated.");
    return html`<p class="notice" role="status">${news}</p>`;
  }
  const goes = (/** @type {number | null} */ player) => {
    const seat = player === null ? null : seatOf(night, player);
    if (!seat) return null;
    const values = {
      name: playerName(nameOf(night, player)),
      partner:
        seat.partner === null
          ? tr(meaning("after “with”", "a ghost"))
          : playerName(nameOf(night, seat.partner)),
      number: seat.table,
    };
    const where =
      seat.table === table
        ? rich("<b>{name}</b> stays here, with {partner}", values)
        : seat.table === 1
          ? rich("<b>{name}</b> goes to the head table, with {partner}", values)
          : rich("<b>{name}</b> goes to table {number}, with {partner}", values);
    return html`<li>${where}</li>`;
  };
  const next = sittings(night)[table - 1];
  return [
    html`<section class="panel stack" role="status">
      <h2>${tr("Where to go")}</h2>
      <ul class="plain where-to-go">${[0, 2, 1, 3].map((chair) => goes(chairs[chair]))}</ul>
    </section>`,
    html`<a class="button primary large" href="nights/${night.id}/tables/${table}">
      ${next ? tr("Start round {round} here", { round: night.card.round }) : tr("This table closes: see the night")}
    </a>`,
    next &&
      html`<p class="notice camera-waits">${tr("The camera counts no throw until you start the round.")}</p>`,
    next &&
      html`<section class="panel stack"><h2>${tr("Next at this table")}</h2>${pairs(namesAt(night, next.chairs), {})}</section>`,
  ];
}

/** @param {{state: State}} props */
function Card({ state }) {
  const night = useNight(state);
  const { chairs, result, round, table } = state.card;
  const { buncos, minis } = result ?? state.card;
  const row = (/** @type {number | null} */ player, /** @type {number} */ chair) =>
    player !== null &&
    html`<tr>
      <th scope="row">${playerName(state.players[chair].name)}</th>
      <td>${buncos[player] ?? 0}</td><td>${minis[player] ?? 0}</td><td>${night?.card.standings[player]?.wins}</td>
    </tr>`;
  const known = night && sittings(night, round)[table - 1];
  return html`<div class="game-card">
    <h2>${progress(state)}</h2>
    <table class="scores">
      <thead><tr>${[tr("Player"), tr("Buncos"), tr("Minis"), tr("Wins")].map((heading) => html`<th scope="col">${heading}</th>`)}</tr></thead>
      <tbody>${chairs.map(row)}</tbody>
    </table>
    <div class="row fill">
      ${known && button(known.result ? tr("Mend the result") : tr("Enter the result"), () => openResult(night.id, state.card))}
      <a class="button" href="nights/${nightId(state)}">${tr("All tables")}</a>
    </div>
  </div>`;
}

/** @param {State} state */
export const card = (state) => html`<${Card} state=${state} />`;
