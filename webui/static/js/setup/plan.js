import { randomId } from "../lib/api.js";
import { plural, tr } from "../lib/language.js";
import { recall, remember, thisTab } from "../lib/storage.js";
import { dealt, gathered, MOST_IN_TEAMS } from "./teams.js";

const COMPUTER_NAME = "Robot";

const likeness = (name) => name.normalize("NFC").toLowerCase().replace(/\s+/g, " ");

/** The game being set up. It outlives a reload, and its `id` makes starting it twice start one game. */
export class Plan {
  #data;
  #onChange;
  #draft;

  constructor(data, onChange) {
    this.#data = data;
    this.#onChange = onChange;
    const { game, lastPlayers } = data;
    const seats = lastPlayers
      .filter(({ computer }) => game.uses_dice || !computer)
      .slice(0, game.max_players);
    this.#draft = thisTab.recall(this.#key) ?? { id: randomId(), ...gathered(seats, data.remembered), rules: recall(this.#key, {}) };
    thisTab.remember(this.#key, this.#draft);
  }

  get #key() {
    return `setup.${this.#data.game.name}`;
  }

  get players() {
    return this.#draft.players;
  }

  get teams() {
    return this.#draft.teams ?? 0;
  }

  /** The players, or their teams. */
  get seats() {
    return dealt(this.players, this.teams);
  }

  get #mostPlayers() {
    return this.teams ? MOST_IN_TEAMS : this.#data.game.max_players;
  }

  get isFull() {
    return this.players.length >= this.#mostPlayers;
  }

  setTeams(teams) {
    this.#change({ teams });
  }

  rule(rule) {
    return this.#draft.rules[rule.name] ?? rule.default;
  }

  includes(name) {
    return this.players.some((player) => likeness(player.name) === likeness(name));
  }

  /** Throws an error that says why the name will not do. */
  addPerson(typed) {
    const { game, longestName, remembered } = this.#data;
    const name = typed.trim();
    if (!name) throw new Error(tr("Type a name first."));
    if ([...name].length > longestName)
      throw new Error(tr("That name is too long: at most {most} characters.", { most: longestName }));
    if (this.includes(name))
      throw new Error(tr("“{name}” is already playing. Give each player a different name.", { name }));
    if (this.isFull)
      throw new Error(
        tr("{game} is for at most {most} players.", { game: game.title, most: this.#mostPlayers }),
      );
    const known = remembered.find((player) => likeness(player.name) === likeness(name));
    this.seat([
      ...this.players,
      { name: known?.name ?? name, computer: null, advice: known?.advice ?? "shown" },
    ]);
  }

  addComputer(strength) {
    let name = COMPUTER_NAME;
    for (let number = 2; this.includes(name); number++) name = `${COMPUTER_NAME} ${number}`;
    this.seat([...this.players, { name, computer: strength, advice: "shown" }]);
  }

  seat(players) {
    this.#change({ players });
  }

  setRule(name, value) {
    this.#change({ rules: { ...this.#draft.rules, [name]: value } });
  }

  /** The body that starts this game. Throws an error if there are too few players. */
  request() {
    const { game } = this.#data;
    if (this.players.length < game.min_players)
      throw new Error(
        tr(
          plural(
            "{game} needs a player. Add a name above.",
            "{game} needs {n} players or more. Add a name above.",
            game.min_players,
          ),
          { game: game.title },
        ),
      );
    const rules = Object.fromEntries(game.rules.map((rule) => [rule.name, this.rule(rule)]));
    return { id: this.#draft.id, game: game.name, players: this.seats, rules };
  }

  /** A house keeps its rules from game to game. */
  started() {
    remember(this.#key, this.#draft.rules);
    thisTab.remember(this.#key, null);
  }

  #change(changes) {
    this.#draft = { ...this.#draft, ...changes, id: randomId() };
    thisTab.remember(this.#key, this.#draft);
    this.#onChange();
  }
}
