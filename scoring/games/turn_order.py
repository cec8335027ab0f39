"""Who is in a game and whose turn it is, with the moves by which players come, go, rest and change places."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import ClassVar, Self

from pipsight.scoring.errors import IllegalMove
from pipsight.scoring.match.players import MAX_PLAYERS
from pipsight.scoring.phrases import Listed, Moment, Phrase, Value, Who

from .moves import Move
from .tuples import changed

TABLE_VERBS = ("join", "sit-out", "leave", "return", "order", "end", "last-round")


@dataclass(frozen=True, kw_only=True)
class TurnOrder(ABC):
    """Players are seat numbers from 0, and a seat keeps its number when others come or go."""

    title: ClassVar[str]
    min_players: ClassVar[int] = 1
    max_players: ClassVar[int] = MAX_PLAYERS

    present: tuple[bool, ...]
    """For each seat, whether its player is still in the game."""
    seat: int = 0
    """The mover. It means nothing once the game is finished."""
    finished: bool = False
    ended_early: bool = False
    in_last_round: bool = False
    """The players have called the round under way the last."""
    owed: tuple[int, ...] = ()
    """Then the turns that each seat still has, unless the game has rounds of its own to play out."""
    cut_short: bool = False
    """That round ended the game before its own rules did. It has winners, but smaller totals."""
    resting: frozenset[int] = frozenset()
    """Seats that sit out their next turn."""
    turns_played: int = 0
    turns_had: Mapping[int, int] = field(default_factory=dict, compare=False)
    """By seat, with the turns that were sat out."""
    turn_begun: bool = field(default=False, compare=False)
    order: tuple[int, ...] = ()
    """Every seat in playing order, once that is no longer the order of their numbers."""
    call: tuple[Phrase, ...] = field(default=(), compare=False)
    """What the move that led here did."""

    # What each game provides.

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

    def _begin_last_round(self) -> Self:
        """Whoever has had fewer turns than another gets one. At the very start, everyone does."""
        had = [self.turns_had.get(seat, 0) for seat in range(len(self.present))]
        most = max(1, had[self.seat] + self.turn_begun, *(had[seat] for seat in self.seats))
        return replace(self, owed=tuple(int(turns < most) for turns in had))

    @property
    def _may_rest(self) -> bool:
        """Whether the mover has a turn that can be sat out."""
        return True

    @property
    @abstractmethod
    def _untouched(self) -> bool:
        """Whether nothing but the order has changed since the start."""

    # What all games share.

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

    def seat_after(self, seat: int, direction: int = 1) -> int:
        seating = self.seating
        place, count = seating.index(seat), len(seating)
        around = (seating[(place + step * direction) % count] for step in range(1, count + 1))
        return next(other for other in around if self.present[other])

    def _reseat(self, move: Move) -> Self:
        """Make a move with one of the `TABLE_VERBS`."""
        seat = self.seat if move.seat is None else move.seat
        match move.verb:
            case "join":
                return self._join()
            case "sit-out":
                return self._sit_out(seat)
            case "leave":
                return self._leave(seat)
            case "return":
                return self._return(seat)
            case "order":
                return self._reorder(move.seats)
            case "last-round":
                return self._call_last_round()
        return self._end_early()

    def _skip_the_resting(self) -> Self:
        state = self._with_turn_owed()
        while not state.finished and state.seat in state.resting and state._may_rest:
            rested = replace(state, resting=state.resting - {state.seat})
            state = rested._say("{who} sits this turn out.")._skip_turn()._with_turn_owed()
        return state

    def _call_last_round(self) -> Self:
        if self.in_last_round:
            raise IllegalMove("The last round has already begun.")
        return replace(self, in_last_round=True)._say("This is the last round.")._begin_last_round()

    def _with_turn_owed(self) -> Self:
        """In the last round the turn goes only to those who have one left, and then the game ends."""
        if self.finished or not self.owed or self.owed[self.seat]:
            return self
        waiting = [seat for seat in self.seats if self.owed[seat]]
        return replace(self, seat=self._next_of(waiting)) if waiting else self._cut_short()

    def _cut_short(self) -> Self:
        return replace(self, finished=True, cut_short=True)

    def _check_room(self) -> None:
        if len(self.seats) >= self.max_players:
            raise IllegalMove("{game} is for at most {most} players.", game=self.title, most=self.max_players)

    def _join(self) -> Self:
        if self.in_last_round:
            raise IllegalMove("The last round has begun, so it is too late to join.")
        self._check_room()
        if len(self.present) >= 2 * MAX_PLAYERS:
            raise IllegalMove(
                "A card has room for {most} names, with those who have left.", most=2 * MAX_PLAYERS
            )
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
        if self._untouched:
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
        return replace(
            self,
            seat=seat,
            turns_played=self.turns_played + 1,
            turns_had={**self.turns_had, self.seat: self.turns_had.get(self.seat, 0) + 1},
            turn_begun=False,
            owed=self.owed and changed(self.owed, self.seat, max(self.owed[self.seat] - 1, 0)),
        )

    def _pass_to_new_round(self, starter: int, template: str = "", /, **values: Value) -> Self:
        """In a game of rounds, once one is over and more are due."""
        if self.in_last_round:
            return self._finish()._cut_short()
        return (self._say(template, Moment.ROUND, **values) if template else self)._pass_turn(starter)

    def _finish(self) -> Self:
        return replace(self, finished=True, turns_played=self.turns_played + 1)
