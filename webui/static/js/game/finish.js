// The end of a game: the standings, and the way to the next.

import { get, post } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { h, icon, playerName } from "../lib/dom.js";
import { Stream } from "../lib/stream.js";
import { toast } from "../lib/toast.js";
import { undoButton } from "./dock.js";

export class Finish {
  #table;
  #lowestWins;
  #otherGames = null;
  #nextGame = null;

  constructor(table, { lowest_wins: lowestWins }) {
    this.#table = table;
    this.#lowestWins = lowestWins;
    let { rematch } = table.state;
    table.subscribe((state) => {
      // Only a rematch that starts while this page is open takes it along: an old game can be looked at in peace.
      if (state.rematch && !rematch) location.assign(`games/${state.rematch}`);
      rematch = state.rematch;
      if (state.finished) this.#watchForNextGame();
    });
  }

  #watchForNextGame() {
    if (this.#otherGames) return;
    this.#otherGames = new Stream("api/events");
    this.#otherGames.on("games", async ({ current }) => {
      const other =
        current && current !== this.#table.state.id
          ? await get(`api/games/${current}`).catch(() => null)
          : null;
      this.#nextGame = other && !other.finished ? other.id : null;
      this.#table.notify();
    });
  }

  view() {
    const { state } = this.#table;
    const link = (iconName, label, href) =>
      h("a", { class: "button", href, "data-key": label }, icon(iconName), label);
    return [
      this.#nextGame &&
        h(
          "a",
          { class: "button best", href: `games/${this.#nextGame}` },
          "Join the game being played",
          icon("next"),
        ),
      h("p", { class: "call" }, state.call),
      h("ol", { class: "plain standings", "aria-label": "Standings" }, this.#standings(state)),
      h(
        "div",
        { class: "afterwards" },
        link("chart", "Review", `games/${state.id}/review`),
        link("print", "Print", `games/${state.id}/print`),
        link("plus", "New game", "./"),
      ),
    ];
  }

  dock() {
    const rematch = button("Rematch", () => this.#rematch(), { icon: "dice", look: "primary large grow" });
    return h("div", { class: "dock-row" }, undoButton(this.#table), rematch);
  }

  #standings({ players, winners, unit }) {
    const merit = (player) => (this.#lowestWins ? -player.total : player.total);
    const present = players.filter((player) => !player.left).sort((a, b) => merit(b) - merit(a));
    return present.map((player) => {
      const won = winners.includes(player.name);
      const place = 1 + present.filter((other) => merit(other) > merit(player)).length;
      return h(
        "li",
        { class: won && "won" },
        h("span", { class: "place" }, place),
        h(
          "span",
          { class: "grow" },
          playerName(player.name),
          won && h("span", { class: "badge best" }, icon("trophy"), "Winner"),
        ),
        h("b", null, player.total),
        h("small", { class: "soft" }, player.total === 1 ? unit.replace(/s$/, "") : unit),
      );
    });
  }

  async #rematch() {
    try {
      const next = await post(`${this.#table.path}/rematch`);
      location.assign(`games/${next.id}`);
    } catch (error) {
      toast(error.message);
    }
  }
}
