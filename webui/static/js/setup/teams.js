// Teams at set-up. The plan holds people and a number of teams, and the people are dealt out like cards.

import { button, segments } from "../lib/controls.js";
import { h, html, playerName, useState } from "../lib/dom.js";
import { listed, meaning, plural, tr } from "../lib/language.js";
import { TEAMS } from "../lib/pictures.js";

/** @import { Entrant } from "../lib/state.js" */
/** @import { Plan } from "./plan.js" */

const NAMES = [...TEAMS.keys()];
export const MOST_IN_TEAMS = 24;

/**
 * The seats of the game. A computer keeps its own, and so does whoever is dealt no partner.
 * @param {Entrant[]} players
 * @param {number} count
 * @returns {Entrant[]}
 */
export function dealt(players, count) {
  const people = players.filter(({ computer }) => !computer);
  if (!count || people.length <= count) return players;
  const teams = NAMES.slice(0, count).map((name, team) => {
    const hand = people.filter((_, place) => place % count === team);
    return hand.length > 1 ? { ...hand[0], name, members: hand.map((member) => member.name) } : hand[0];
  });
  return [...teams, ...players.filter(({ computer }) => computer)];
}

/**
 * The people of an earlier game, in the order that deals them into the same teams.
 * @param {Entrant[]} seats
 * @param {{name: string, advice: string}[]} remembered
 */
export function gathered(seats, remembered) {
  if (!seats.some(({ members }) => members)) return { players: seats, teams: 0 };
  const hands = seats.filter(({ computer }) => !computer).map(({ name, members }) => members ?? [name]);
  hands.sort((one, other) => other.length - one.length);
  const people = hands[0]
    .flatMap((_, place) => hands.flatMap((hand) => hand.slice(place, place + 1)))
    .map((name) => ({
      name,
      computer: null,
      advice: remembered.find((one) => one.name === name)?.advice ?? "shown",
    }));
  const players = [...people, ...seats.filter(({ computer }) => computer)];
  return { players, teams: Math.min(hands.length, NAMES.length) };
}

/** @param {Plan} plan */
export const teamsView = (plan) => h(Teams, { plan, players: plan.players });

/** @param {{plan: Plan, players: Entrant[]}} props */
function Teams({ plan, players }) {
  const [open, setOpen] = useState(false);
  const most = Math.min(NAMES.length, players.filter(({ computer }) => !computer).length - 1);
  if (most < 2) return null;
  if (!open && !plan.teams) return button(tr("Teams"), () => setOpen(true), { icon: "people" });
  const counts = [0, 2, 3, 4].filter((count) => count <= most);
  const options = counts.map((value) => ({
    value,
    label: value ? tr(plural("{n} team", "{n} teams", value)) : tr("No teams"),
  }));
  const line = (/** @type {Entrant} */ { name, members }) =>
    html`<li><b>${playerName(name)}</b> <bdi>${members && listed(members)}</bdi></li>`;
  function shuffle() {
    const drawn = players.map((player) => ({ player, lot: Math.random() }));
    plan.seat(drawn.sort((one, other) => one.lot - other.lot).map(({ player }) => player));
  }
  return [
    segments(tr("Teams"), options, plan.teams, (count) => plan.setTeams(count)),
    plan.teams > 0 && [
      html`<ul class="plain" aria-label=${tr("The teams")}>${plan.seats.map(line)}</ul>`,
      button(tr(meaning("into teams", "Deal again")), shuffle),
    ],
  ];
}
