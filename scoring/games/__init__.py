"""The registry of games. A new game is a rules file here and a line below. The home page leads with six."""

from collections.abc import Mapping
from functools import cache

from ..errors import BadSetup
from ..phrases import Listed, Quoted
from .big_roller import BigRoller
from .blackjack import Blackjack
from .bunco import Bunco
from .bunco_night import BuncoNight, BuncoTable
from .farkle import Farkle
from .house_rules import RuleValue, slug
from .pig import Pig
from .round_the_clock import RoundTheClock
from .score_pad import ScorePad
from .state import GameState
from .stuck_in_the_mud import StuckInTheMud
from .super_six import SuperSix
from .uno_dominos import UnoDominos
from .yatzy import Yatzy

_REGISTRY: tuple[type[GameState], ...] = (
    BigRoller,
    Pig,
    Bunco,
    Blackjack,
    RoundTheClock,
    StuckInTheMud,
    SuperSix,
    Farkle,
    UnoDominos,
    Yatzy,
    ScorePad,
    BuncoNight,
    BuncoTable,
)

EVERY_GAME: Mapping[str, type[GameState]] = {game.name: game for game in _REGISTRY}
GAMES: Mapping[str, type[GameState]] = {
    name: game for name, game in EVERY_GAME.items() if not (game.is_party or game.is_part)
}
"""What a list of games offers. A party and its tables have a set-up and pages of their own."""


def find_game(name: object) -> type[GameState]:
    """By any of its names, however that is spelled."""
    return game_and_rules(name)[0]


def game_and_rules(name: object) -> tuple[type[GameState], Mapping[str, RuleValue]]:
    """A game, and the house rules that this name for it stands for."""
    letters = _letters(str(name))
    for game in EVERY_GAME.values():
        for known, rules in {game.name: {}, game.title: {}, **game.other_names}.items():
            if _known_letters(known) == letters:
                return game, rules
    raise BadSetup("There is no game {name}. The games: {games}.", name=Quoted(name), games=Listed([*GAMES]))


def _letters(name: str) -> str:
    return slug(name).replace("-", "")


_known_letters = cache(_letters)
