"""What is agreed before the first move: the game, the players and the house rules."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TypedDict

from pipsight.scoring.errors import BadSetup
from pipsight.scoring.games import find_game, game_and_rules
from pipsight.scoring.games.house_rules import Rules, RuleValue, read_rules
from pipsight.scoring.games.state import GameState
from pipsight.scoring.phrases import Quoted

from .players import Player, PlayerJson, read_player

FORMAT = 1
MAX_SEED = 2**53 - 1

# What a stored game that does not name a rule was played by, where that is not the default of a new game.
_UNNAMED_RULES: Mapping[str, Mapping[str, RuleValue]] = {
    "uno-dominos": {"count-early": "no", "challenge": "touching-half"},
    "farkle": {"advice": "points"},
    "score-pad": {"missed": "zero"},
}


class SetupJson(TypedDict):
    format: int
    game: str
    players: list[PlayerJson]
    rules: dict[str, RuleValue]
    seed: int


@dataclass(frozen=True)
class Setup:
    game: str
    players: tuple[Player, ...]
    rules: Rules
    """Every house rule, defaults included, so that a stored match outlives a change of default."""
    seed: int = 0
    """Where the computer players' dice come from."""

    @classmethod
    def create(cls, game: object, players: object, rules: object = None, seed: object = 0) -> "Setup":
        """Check a set-up as it came from a user. Raises `BadSetup`."""
        kind, named_rules = game_and_rules(game)
        if rules is not None and not isinstance(rules, Mapping):
            raise BadSetup('The rules must be names with their values, as in {"goal": 50}.')
        if type(seed) is not int or not 0 <= seed <= MAX_SEED:
            raise BadSetup(
                "The seed is a whole number from 0 to {most}, not {given}.", most=MAX_SEED, given=Quoted(seed)
            )
        house_rules = read_rules(kind.title, kind.house_rules, {**named_rules, **(rules or {})})
        setup = cls(kind.name, _read_players(kind, players), house_rules, seed)
        state = setup.first_state()  # Some rules only suit some numbers of players.
        if any(player.computer for player in setup.players):
            state.check_computer()
        return setup

    def first_state(self) -> GameState:
        return find_game(self.game).start(len(self.players), self.rules)

    def to_json(self) -> SetupJson:
        return {
            "format": FORMAT,
            "game": self.game,
            "players": [player.to_json() for player in self.players],
            "rules": dict(self.rules),
            "seed": self.seed,
        }

    @classmethod
    def from_json(cls, json: object) -> "Setup":
        """A stored set-up, from a database, an export, a link or a recorded game."""
        if not isinstance(json, Mapping):
            raise BadSetup('A set-up looks like {"game": "pig", "players": ["Ann", "Bo"]}.')
        if json.get("format", FORMAT) != FORMAT:
            raise BadSetup(
                "This match is in format {given}, which needs a newer Pipsight.", given=Quoted(json["format"])
            )
        game, rules = json.get("game", ""), json.get("rules")
        if isinstance(rules, Mapping | None):
            rules = {**_UNNAMED_RULES.get(find_game(game).name, {}), **(rules or {})}
        return cls.create(game, json.get("players"), rules, json.get("seed", 0))


def _read_players(game: type[GameState], given: object) -> tuple[Player, ...]:
    if not isinstance(given, Sequence) or isinstance(given, str | bytes):
        raise BadSetup('The players must be a list of names, as in ["Ann", "Bo"].')
    game.check_seats(len(given))
    players: list[Player] = []
    for player in given:
        players.append(
            read_player(player, [name for other in players for name in (other.name, *other.members)])
        )
    return tuple(players)
