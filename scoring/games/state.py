"""The one interface of all games: an immutable state, and the state that a move leads to."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Self, TypedDict

from pipsight.scoring.errors import BadSetup, IllegalMove
from pipsight.scoring.language import plural
from pipsight.scoring.phrases import Listed, Phrase, phrase
from pipsight.scoring.wording import digits

from .house_rules import HouseRule, NumberRuleJson, OptionRuleJson, Rules, RuleValue
from .moves import Dice, Move, Verb, read_move
from .offers import CardJson, Choice, Sheet, Wanted
from .turn_order import TABLE_VERBS, TurnOrder


class Preset(TypedDict):
    label: str
    rules: dict[str, RuleValue]


class Description(TypedDict):
    """What a set-up form needs."""

    name: str
    title: str
    summary: str
    other_names: list[str]
    emblem: list[int]
    uses_dice: bool
    has_advice: bool
    lowest_wins: bool
    min_players: int
    max_players: int
    rules: list[OptionRuleJson | NumberRuleJson]
    presets: list[Preset]


@dataclass(frozen=True, kw_only=True)
class GameState(TurnOrder):
    """A position."""

    name: ClassVar[str]
    summary: ClassVar[str]
    other_names: ClassVar[Mapping[str, Mapping[str, RuleValue]]] = {}
    """What else it is sold as, each with the house rules that the name stands for."""
    emblem: ClassVar[Dice] = (5,)
    """The dice on its tile of the home page."""
    adviser: ClassVar[str | None] = None
    """A module and class of `scoring.advice`. It is imported on first use, and NumPy with it."""
    odds_at_stake: ClassVar[float] = 1.0
    """How far one choice moves the odds, beside one in Pig. A weak computer player misjudges by as much."""
    unit: ClassVar[str] = "points"
    """What `totals` counts."""
    is_party: ClassVar[bool] = False
    """It is played at several tables, each a game of its own, and so nobody has the turn."""
    is_part: ClassVar[bool] = False
    """It is played only as a table of a party. It is stored and exported, but never listed."""
    house_rules: ClassVar[tuple[HouseRule, ...]] = ()
    verbs: ClassVar[Mapping[str, Verb]]

    rules: Rules
    lowest_wins: bool = False
    uses_dice: bool = True
    """These two are a game's own, unless its `start` sets them by the house rules."""

    # What each game provides.

    @classmethod
    @abstractmethod
    def start(cls, seats: int, rules: Rules) -> Self: ...

    @property
    @abstractmethod
    def totals(self) -> tuple[int, ...]:
        """What decides the game, by seat."""

    @property
    @abstractmethod
    def wanted(self) -> Wanted | None:
        """The throw that is legal now, if one is. Only asked of an unfinished game."""

    @abstractmethod
    def prompt(self) -> Phrase:
        """What the mover is to do."""

    @abstractmethod
    def _play(self, move: Move) -> Self: ...

    @property
    def showing(self) -> Dice:
        """The dice that the mover has to decide about."""
        return ()

    @property
    def tally(self) -> tuple[int, ...]:
        """The counts that tell one throw's result from another's."""
        return self.totals

    def sheet(self) -> Sheet:
        return Sheet()

    def card(self) -> CardJson:
        """What the page draws. A game that has keys of its own also needs a script, cards/NAME.js."""
        return self.sheet().to_json()

    def situation(self) -> Phrase:
        """What the mover is looking at, for the coach."""
        return phrase("{dice}", dice=digits(self.showing))

    def choices(self) -> Sequence[Choice]:
        return ()

    def short_moves(self) -> Sequence[Choice]:
        """Results that may be entered without their dice."""
        return ()

    def means_as_in(self, earlier: Self, move: Move) -> bool:
        """Whether a move that was chosen in an earlier state still means the same, whatever came between."""
        return False

    # What all games share.

    @classmethod
    def check_seats(cls, count: int) -> None:
        if not cls.min_players <= count <= cls.max_players:
            raise BadSetup(
                "{game} is for {least} to {most} players, not {count}.",
                game=cls.title,
                least=cls.min_players,
                most=cls.max_players,
                count=count,
            )

    def check_computer(self) -> None:
        """Refuses a set-up in which the computer could not take a turn."""
        if not self.uses_dice:
            raise BadSetup(
                "The computer plays only the dice games, and this game of {game} has no dice.",
                game=self.title,
            )

    @classmethod
    def read(cls, text: str, names: Sequence[str] = ()) -> Move:
        return read_move(text, cls.verbs, cls.title, names)

    def misses(self) -> list[Choice]:
        """The short moves that stand for a throw which scores nothing."""
        return [each for each in self.short_moves() if each.kind in ("miss", "bust")]

    @property
    def totals_unit(self) -> str:
        """`unit`, unless a house rule changes what is counted."""
        return self.unit

    @property
    def leaders(self) -> tuple[int, ...]:
        totals = self.totals
        best = (min if self.lowest_wins else max)((totals[seat] for seat in self.seats), default=0)
        return tuple(seat for seat in self.seats if totals[seat] == best)

    @property
    def winners(self) -> tuple[int, ...]:
        return self.leaders if self.finished and not self.ended_early else ()

    def play(self, move: Move | str) -> Self:
        """The state after a move of this game, or after one about the table, such as `join`."""
        if isinstance(move, str):
            move = self.read(move, [f"#{seat + 1}" for seat in range(len(self.present))])
        if self.finished:
            raise IllegalMove("The game is over. Undo takes back the last move.")
        if move.verb in TABLE_VERBS:
            return replace(self, call=())._reseat(move)._skip_the_resting()
        return replace(self, call=(), turn_begun=True)._play(move)._skip_the_resting()

    @property
    def _untouched(self) -> bool:
        return replace(self, order=(), seat=0) == self.start(len(self.present), self.rules)

    def _check_throw(self, dice: Dice) -> None:
        wanted = self.wanted
        if wanted is None:
            raise IllegalMove("No throw is due now. {prompt}", prompt=self.prompt())
        if len(dice) != wanted.count:
            raise IllegalMove(
                plural(
                    "This throw is of {n} die, not {given}.",
                    "This throw is of {n} dice, not {given}.",
                    wanted.count,
                ),
                given=len(dice),
            )

    @staticmethod
    def _check_total(given: int, possible: range) -> None:
        if given not in possible:
            least, most = possible[0], possible[-1]
            raise IllegalMove(
                "This turn can end on {least} to {most}, not {given}.", least=least, most=most, given=given
            )

    @classmethod
    def describe(cls) -> Description:
        return {
            "name": cls.name,
            "title": cls.title,
            "summary": cls.summary,
            "other_names": list(cls.other_names),
            "emblem": list(cls.emblem),
            "uses_dice": cls.uses_dice,
            "has_advice": cls.adviser is not None,
            "lowest_wins": cls.lowest_wins,
            "min_players": cls.min_players,
            "max_players": cls.max_players,
            "rules": [rule.to_json() for rule in cls.house_rules],
            "presets": cls.presets(cls.title),
        }

    @classmethod
    def presets(cls, own_name: str) -> list[Preset]:
        return [cls._preset(own_name, name, rules) for name, rules in cls.other_names.items() if rules]

    @classmethod
    def _preset(cls, own_name: str, name: str, rules: Mapping[str, RuleValue]) -> Preset:
        usual = all(rules.get(rule.name, rule.default) == rule.default for rule in cls.house_rules)
        names = Listed([own_name, name] if usual else [name], "or")
        return {"label": phrase("{names}", names=names).worded(), "rules": dict(rules)}
