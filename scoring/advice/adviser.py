"""What a game's adviser offers: ranked choices, chances to win, and the worth of a state."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from importlib import import_module
from typing import Any, Generic, TypedDict, TypeVar

from pipsight.scoring.advice.cache import Table
from pipsight.scoring.advice.tables import Tables
from pipsight.scoring.games.state import GameState
from pipsight.scoring.phrases import Phrase

State = TypeVar("State", bound=GameState)

TOO_CLOSE = 5e-4
"""Chances to win that differ by less count as equal, and points decide between their moves."""


class Aim(StrEnum):
    """What the value of a choice measures."""

    WIN = "win"
    POINTS = "points"
    TURN_POINTS = "turn-points"
    TURNS = "turns"

    @property
    def sign(self) -> int:
        """1 where more is better, -1 where fewer is."""
        return -1 if self is Aim.TURNS else 1


class ChoiceExtras(TypedDict, total=False):
    bust: float
    """Its chance, in Blackjack 21."""


class RatedChoiceJson(ChoiceExtras):
    move: str
    value: float
    why: str
    cost: float
    """Against the best."""


class AdviceExtras(TypedDict, total=False):
    """What only some games' advice has."""

    best_for_points: str
    """That move, if it differs."""
    next_chance: float
    """Of the next number in Round the Clock."""


@dataclass(frozen=True)
class RatedChoice:
    move: str
    value: float
    reason: Phrase
    extra: ChoiceExtras = field(default_factory=ChoiceExtras)
    cost: float = 0.0
    """How much worse than the best choice it is, in the unit of `value`. The `Analyst` fills it in."""
    names: tuple[str, ...] = ()
    """The players', for `why`. The `Analyst` fills them in too."""

    @property
    def why(self) -> str:
        return self.reason.worded(self.names)

    def to_json(self) -> RatedChoiceJson:
        return {"move": self.move, "value": self.value, "why": self.why, "cost": self.cost, **self.extra}


@dataclass(frozen=True)
class Advice:
    """The mover's choices, best first.

    `caveat` says in what way advice that is not exact is approximate. `ahead` is a line on the coming throw.
    `ruled_out` holds legal moves that are never offered, since they throw the game away.
    """

    choices: tuple[RatedChoice, ...] = ()
    exact: bool = True
    caveat: Phrase | None = None
    ahead: Phrase | None = None
    extra: AdviceExtras = field(default_factory=AdviceExtras)
    ruled_out: tuple[RatedChoice, ...] = ()
    names: tuple[str, ...] = ()

    @property
    def note(self) -> str:
        return self.caveat.worded() if self.caveat else ""

    @property
    def outlook(self) -> str:
        return self.ahead.worded(self.names) if self.ahead else ""


@dataclass(frozen=True)
class Chances:
    """Each seat's chance to win. A shared win is split evenly."""

    by_seat: tuple[float, ...]
    exact: bool
    stand_in: bool = False
    """These are no real chances, and are not for showing: a table is missing, or the game was ended early."""

    @classmethod
    def of(cls, seats: Iterable[int], chances: Iterable[float], seat_count: int, *, exact: bool) -> "Chances":
        """From the chances of some seats, in any order. The others have none."""
        by_seat = [0.0] * seat_count
        for seat, chance in zip(seats, chances, strict=True):
            by_seat[seat] = float(chance)
        return cls(tuple(by_seat), exact)


def even_chances(state: GameState, seats: Sequence[int], *, exact: bool) -> Chances:
    seats = seats or range(len(state.present))
    return Chances.of(seats, [1 / len(seats)] * len(seats), len(state.present), exact=exact)


def stand_in_chances(state: GameState, seats: Sequence[int]) -> Chances:
    return replace(even_chances(state, seats, exact=False), stand_in=True)


def settled_chances(state: GameState) -> Chances | None:
    """The chances where there is no contest. A game that was ended early goes to those who were ahead."""
    if state.ended_early:
        return stand_in_chances(state, state.leaders)
    if state.finished or len(state.seats) == 1:
        return even_chances(state, state.leaders, exact=True)
    return None


def order_of_play(state: GameState) -> tuple[int, ...]:
    """The seats in the game, from the mover on."""
    seats = state.seats
    mover = seats.index(state.seat)
    return seats[mover:] + seats[:mover]


def ranked(choices: Iterable[RatedChoice], aim: Aim = Aim.WIN) -> tuple[RatedChoice, ...]:
    """Best first. Equals stay in the order given."""
    return tuple(sorted(choices, key=lambda choice: -aim.sign * choice.value))


class Adviser(ABC, Generic[State]):
    """Cheap to make, and without memory of its own: whatever is slow to compute comes from `tables`."""

    def __init__(self, tables: Tables) -> None:
        self.tables = tables

    def aim(self, state: State) -> Aim | None:
        """None in a game that has no choices."""
        return None

    @abstractmethod
    def advise(self, state: State) -> Advice:
        """For a game that is not finished."""

    @abstractmethod
    def chances(self, state: State) -> Chances:
        """For a game that is not finished, with two or more players in it."""

    def value(self, state: State, seat: int) -> float:
        """The worth of any state to a seat, by the aim, with best play from there."""
        return (settled_chances(state) or self.chances(state)).by_seat[seat]

    def prepare(self, state: State) -> None:
        """Fetch the tables that this set-up will need."""
        self.advise(state)

    def to_ship(self, game: str) -> Mapping[str, Table]:
        """The small tables, by name, that an app brings along for this game."""
        return {}


def adviser_of(game: GameState | type[GameState], tables: Tables) -> Adviser[Any]:
    """For a game that names one."""
    module, _, name = str(game.adviser).rpartition(".")
    return getattr(import_module(f"{__package__}.{module}"), name)(tables)
