"""The one interface of all games: an immutable state, and the state that a move leads to."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Self, TypeVar

from pipsight.scoring.errors import IllegalMove
from pipsight.scoring.match.players import MAX_PLAYERS
from pipsight.scoring.phrases import Listed, Moment, Phrase, Value, Who
from pipsight.scoring.wording import dice_count

from .house_rules import HouseRule, Rules, RuleValue
from .moves import Dice, Move, Verb, read_move

T = TypeVar("T")


def changed(values: tuple[T, ...], index: int, value: T) -> tuple[T, ...]:
    return (*values[:index], value, *values[index + 1 :])


def added(values: tuple[int, ...], index: int, amount: int) -> tuple[int, ...]:
    return changed(values, index, values[index] + amount)


@dataclass(frozen=True)
class Wanted:
    """The throw that a state would accept now."""

    count: int
    """How many dice are thrown."""
    aside: Dice = ()
    """Dice from earlier in the turn, which may or may not still lie in view."""
    may_keep: Dice = ()
    """Dice of which any may be kept without a word. The `roll` then lists the kept ones too."""
    idle: int = 0
    """How many dice that take no part usually lie about: a spare, or other players' dice."""
    own_dice: bool = False
    """Whether every player throws dice of their own."""
    may_be_final: bool = False
    """Whether `final` may follow the dice, to say that no re-throw is left."""

    def to_json(self) -> dict[str, Any]:
        return {
            "count": self.count,
            "aside": list(self.aside),
            "may_keep": list(self.may_keep),
            "idle": self.idle,
            "own_dice": self.own_dice,
            "may_be_final": self.may_be_final,
        }


@dataclass(frozen=True)
class Choice:
    """A legal move other than a throw. With `values`, it is legal with one of those numbers after it."""

    move: str
    words: Phrase
    points: int | None = None
    values: Sequence[int] | None = None
    dice: Dice | None = None

    @property
    def label(self) -> str:
        return self.words.worded()

    @property
    def kind(self) -> str:
        return self.move.partition(" ")[0]

    def to_json(self, names: Sequence[str] = ()) -> dict[str, Any]:
        json: dict[str, Any] = {"move": self.move, "kind": self.kind, "label": self.words.worded(names)}
        if self.dice is not None:
            json["dice"] = list(self.dice)
        if self.points is not None:
            json["points"] = self.points
        if isinstance(self.values, range):
            json["range"] = {"min": self.values[0], "max": self.values[-1], "step": self.values.step}
        elif self.values is not None:
            json["values"] = list(self.values)
        return json


@dataclass(frozen=True)
class Sheet:
    """The scorecard as plain text, less the totals: labelled rows with a cell for each seat, and a note."""

    rows: Sequence[tuple[str, Sequence[object]]] = ()
    """A cell of None is blank."""
    note: str = ""


@dataclass(frozen=True, kw_only=True)
class GameState(ABC):
    """A position. Players are seat numbers from 0, and a seat keeps its number when others come or go."""

    name: ClassVar[str]
    title: ClassVar[str]
    summary: ClassVar[str]
    unit: ClassVar[str] = "points"
    """What `totals` counts."""
    lowest_wins: ClassVar[bool] = False
    uses_dice: ClassVar[bool] = True
    min_players: ClassVar[int] = 1
    max_players: ClassVar[int] = MAX_PLAYERS
    house_rules: ClassVar[tuple[HouseRule, ...]]
    verbs: ClassVar[Mapping[str, Verb]]
    presets: ClassVar[Mapping[str, Mapping[str, RuleValue]]] = {}
    """House rules that people know by the name of the set that they own."""

    rules: Rules
    present: tuple[bool, ...]
    """For each seat, whether its player is still in the game."""
    seat: int = 0
    """The mover. It means nothing once the game is finished."""
    finished: bool = False
    ended_early: bool = False
    resting: frozenset[int] = frozenset()
    """Seats that sit out their next turn."""
    turns_played: int = 0
    order: tuple[int, ...] = ()
    """Every seat in playing order, once that is no longer the order of their numbers."""
    call: tuple[Phrase, ...] = field(default=(), compare=False)
    """What the move that led here did."""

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
    def card(self) -> dict[str, Any]:
        """The scorecard as JSON. Whatever is per player is a list in seat order."""

    @abstractmethod
    def _play(self, move: Move) -> Self: ...

    @abstractmethod
    def _skip_turn(self) -> Self:
        """Give up what is left of the mover's turn."""

    @abstractmethod
    def _add_seat(self) -> Self:
        """Make room on the card for a late player, whom `present` already lists."""

    def _remove_seat(self, seat: int) -> Self:
        """Tidy up after a player who has left, before their turn is skipped."""
        return self

    def _restore_seat(self, seat: int) -> Self:
        """Equip a player who has come back, and whom `present` lists again."""
        return self

    def _reordered(self, before: Self) -> Self:
        """Keep a round fair when `order` has just changed."""
        return self

    @property
    def showing(self) -> Dice:
        """The dice that the mover has to decide about."""
        return ()

    @property
    def _may_rest(self) -> bool:
        """Whether the mover has a turn that can be sat out."""
        return True

    def sheet(self) -> Sheet:
        return Sheet()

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
    def read(cls, text: str, names: Sequence[str] = ()) -> Move:
        return read_move(text, cls.verbs, cls.title, names)

    @property
    def seats(self) -> tuple[int, ...]:
        """The seats still in the game, in playing order."""
        return tuple(seat for seat in self.seating if self.present[seat])

    @property
    def seating(self) -> Sequence[int]:
        """Every seat in playing order, with those of players who have left."""
        return self.order or range(len(self.present))

    @property
    def later_seats(self) -> tuple[int, ...]:
        """Who plays after the mover before the order begins again."""
        seating = self.seating
        return tuple(seat for seat in seating[seating.index(self.seat) + 1 :] if self.present[seat])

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

    def seat_after(self, seat: int, direction: int = 1) -> int:
        seating = self.seating
        place, count = seating.index(seat), len(seating)
        around = (seating[(place + step * direction) % count] for step in range(1, count + 1))
        return next(other for other in around if self.present[other])

    def play(self, move: Move | str) -> Self:
        """The state after a move of this game, or after one about the table, such as `join`."""
        if isinstance(move, str):
            move = self.read(move)
        if self.finished:
            raise IllegalMove("The game is over. Undo takes back the last move.")
        state = replace(self, call=())
        seat = self.seat if move.seat is None else move.seat
        match move.verb:
            case "join":
                state = state._join()
            case "sit-out":
                state = state._sit_out(seat)
            case "leave":
                state = state._leave(seat)
            case "return":
                state = state._return(seat)
            case "order":
                state = state._reorder(move.seats)
            case "end":
                state = state._end_early()
            case _:
                state = state._play(move)
        while not state.finished and state.seat in state.resting and state._may_rest:
            rested = replace(state, resting=state.resting - {state.seat})
            state = rested._say("{who} sits this turn out.")._skip_turn()
        return state

    def _check_room(self) -> None:
        if len(self.seats) >= self.max_players:
            raise IllegalMove(f"{self.title} is for at most {self.max_players} players.")

    def _join(self) -> Self:
        self._check_room()
        if len(self.present) >= 2 * MAX_PLAYERS:
            raise IllegalMove(f"A card has room for {2 * MAX_PLAYERS} names, with those who have left.")
        seat = len(self.present)
        seated = replace(self, present=(*self.present, True), order=self.order and (*self.order, seat))
        return seated._say("{who} joins the game.", who=Who(seat))._add_seat()

    def _return(self, seat: int) -> Self:
        if seat >= len(self.present) or self.present[seat]:
            raise IllegalMove("That player has not left.")
        self._check_room()
        seated = replace(self, present=changed(self.present, seat, True))
        return seated._say("{who} is back in the game.", who=Who(seat))._restore_seat(seat)

    def _reorder(self, seats: tuple[int, ...]) -> Self:
        """The mover keeps the turn, unless the game has yet to begin."""
        if sorted(seat for seat in seats if seat in self.seats) != sorted(self.seats):
            raise IllegalMove("A new order names everyone who is in the game, once each.")
        named = [seat for seat in dict.fromkeys(seats) if seat < len(self.present)]
        state = replace(self, order=(*named, *(seat for seat in self.seating if seat not in named)))
        if replace(self, order=(), seat=0) == self.start(len(self.present), self.rules):
            state = replace(state, seat=state.seats[0])
        state = state._say("The order is now {players}.", players=Listed([*map(Who, state.seats)]))
        return state._reordered(self)

    def _sit_out(self, seat: int) -> Self:
        self._check_present(seat)
        if len(self.seats) == 1:
            raise IllegalMove("The only player cannot sit out. End the game early instead.")
        if seat in self.resting:
            raise IllegalMove("That player already sits out their next turn.")
        state = replace(self, resting=self.resting | {seat})
        return state if seat == self.seat else state._say("{who} will sit out a turn.", who=Who(seat))

    def _leave(self, seat: int) -> Self:
        self._check_present(seat)
        state = replace(self, present=changed(self.present, seat, False), resting=self.resting - {seat})
        state = state._say("{who} leaves the game.", who=Who(seat))
        if len(state.seats) < self.min_players:
            return state._end_early()
        state = state._remove_seat(seat)
        return state._skip_turn() if state.seat == seat and not state.finished else state

    def _check_present(self, seat: int) -> None:
        if seat not in self.seats:
            raise IllegalMove("That player is not in the game at this point.")

    def _end_early(self) -> Self:
        return replace(self, finished=True, ended_early=True)._say("The game is ended early.")

    # Pieces that the games' own rules are made of.

    def _say(self, template: str, moment: Moment | None = None, /, **values: Value) -> Self:
        """`{who}` is the mover, unless it is given."""
        return replace(self, call=(*self.call, Phrase(template, {"who": Who(self.seat), **values}, moment)))

    def _next_of(self, waiting: Sequence[int]) -> int:
        """The first of these seats that play comes round to."""
        return next((seat for seat in self.later_seats if seat in waiting), waiting[0])

    def _pass_turn(self, to: int | None = None) -> Self:
        seat = self.seat_after(self.seat) if to is None else to
        return replace(self, seat=seat, turns_played=self.turns_played + 1)

    def _finish(self) -> Self:
        return replace(self, finished=True, turns_played=self.turns_played + 1)

    def _check_throw(self, dice: Dice) -> None:
        wanted = self.wanted
        if wanted is None:
            raise IllegalMove(f"No throw is due now. {self.prompt()}")
        if len(dice) != wanted.count:
            raise IllegalMove(f"This throw is of {dice_count(wanted.count)}, not {len(dice)}.")

    @classmethod
    def describe(cls) -> dict[str, Any]:
        """What a set-up form needs."""
        return {
            "name": cls.name,
            "title": cls.title,
            "summary": cls.summary,
            "uses_dice": cls.uses_dice,
            "lowest_wins": cls.lowest_wins,
            "min_players": cls.min_players,
            "max_players": cls.max_players,
            "rules": [rule.to_json() for rule in cls.house_rules],
            "presets": [{"label": label, "rules": dict(rules)} for label, rules in cls.presets.items()],
        }
