"""The score of UNO Dominos: counting the tiles left at the end of each round."""

from dataclasses import dataclass, replace
from typing import Self, TypedDict

from pipsight.scoring.errors import IllegalMove
from pipsight.scoring.games.moves import Move
from pipsight.scoring.games.state import GameState
from pipsight.scoring.games.tuples import changed
from pipsight.scoring.language import plural
from pipsight.scoring.phrases import Listed, Moment, Who

from .tiles import HALVES

TILES = 81
HAND = 6


class UnoRoundJson(TypedDict):
    winners: list[int]
    points: int
    hands: list[int | None]
    blocked: bool


@dataclass(frozen=True)
class UnoRound:
    winners: tuple[int, ...]
    points: int
    """What each winner scored."""
    hands: tuple[int | None, ...]
    blocked: bool

    def to_json(self, seats: int) -> UnoRoundJson:
        return {
            "winners": list(self.winners),
            "points": self.points,
            "hands": [*self.hands, *[None] * (seats - len(self.hands))],
            "blocked": self.blocked,
        }


@dataclass(frozen=True, kw_only=True)
class Counting(GameState):
    """All that `mode=score` needs. The referee adds the play that leads up to each count."""

    phase: str
    """`opening`, `playing` or `counting`. Without the referee it is always `counting`."""
    tiles: tuple[int, ...]
    """How many each player holds. Only the referee knows."""
    hands: tuple[int | None, ...]
    """The points of each hand counted so far in this round."""
    went_out: int | None = None
    rounds: tuple[UnoRound, ...] = ()
    counted_early: bool = False
    """The referee has stood down for the rest of this round."""

    @property
    def refereed(self) -> bool:
        return self.rules["mode"] == "referee" and not self.counted_early

    @property
    def totals(self) -> tuple[int, ...]:
        seats = range(len(self.present))
        return tuple(sum(played.points for played in self.rounds if seat in played.winners) for seat in seats)

    @property
    def to_count(self) -> tuple[int, ...]:
        if self.phase != "counting" or self.finished:
            return ()
        return tuple(seat for seat in self.seats if self.hands[seat] is None and seat != self.went_out)

    def _possible_points(self, seat: int) -> range:
        values = [half.value(self.rules) for half in HALVES.values()]
        fewest, most = (self.tiles[seat],) * 2 if self.refereed else (1, TILES)
        return range(2 * fewest * min(values), 2 * most * max(values) + 1)

    def _check_uncounted(self, seat: int) -> None:
        self._check_present(seat)
        if seat not in self.to_count:
            raise IllegalMove("That player's hand is already counted. Undo or correct it.")

    def _go_out(self, seat: int) -> Self:
        self._check_uncounted(seat)
        if self.went_out is not None:
            raise IllegalMove("Only one player goes out in a round. Give the tiles left.")
        return replace(self, went_out=seat)._say("{who} is out.", who=Who(seat))._count_next()

    def _count(self, move: Move) -> Self:
        seat = self.seat if move.seat is None else move.seat
        self._check_uncounted(seat)
        if move.number is None:
            if self.refereed and len(move.words) != 2 * self.tiles[seat]:
                raise IllegalMove(
                    plural(
                        "That hand has {n} tile, not {given}. Give them all, or their points.",
                        "That hand has {n} tiles, not {given}. Give them all, or their points.",
                        self.tiles[seat],
                    ),
                    given=len(move.words) // 2,
                )
            points = sum(HALVES[code].value(self.rules) for code in move.words)
        else:
            points, possible = move.number, self._possible_points(seat)
            if points not in possible and not points and not self.refereed:
                return self._go_out(seat)
            if points not in possible:
                raise IllegalMove(
                    "That hand is worth {least} to {most}, not {points}.",
                    least=possible[0],
                    most=possible[-1],
                    points=points,
                )
        state = replace(self, hands=changed(self.hands, seat, points))
        return state._say("{who} is left with {points}.", who=Who(seat), points=points)._count_next()

    def _count_next(self) -> Self:
        return self._pass_turn(self.to_count[0]) if self.to_count else self._score_round()

    def _score_round(self) -> Self:
        hands = {seat: points for seat, points in enumerate(self.hands) if points is not None}
        if self.went_out is None:
            lowest = min(hands[seat] for seat in self.seats)
            winners = tuple(seat for seat in self.seats if hands[seat] == lowest)
        else:
            winners = (self.went_out,)
        points = sum(points for seat, points in hands.items() if seat not in winners)
        played = UnoRound(winners, points, self.hands, blocked=self.went_out is None)
        state = replace(self, rounds=(*self.rounds, played))
        if played.blocked:
            state = state._say("Nobody is out, so the lowest hand wins.")
        scores = plural(
            "{who} scores {points} for round {number}.",
            "{who} each score {points} for round {number}.",
            len(winners),
        )
        state = state._say(
            scores, Moment.ROUND, who=Listed([*map(Who, winners)]), points=points, number=len(state.rounds)
        )
        if any(state.totals[seat] >= self.rules.number("goal") for seat in self.seats):
            return state._finish()
        return state._finish()._cut_short() if self.in_last_round else state._deal()._pass_turn(self.seats[0])

    def _begin_last_round(self) -> Self:
        """Without the referee, a round is under way at the table though nothing of it is entered."""
        return self._cut_short() if self.rounds and self.phase == "opening" else self

    def _deal(self) -> Self:
        return replace(
            self,
            counted_early=False,
            phase="opening" if self.rules["mode"] == "referee" else "counting",
            tiles=tuple(HAND if here else 0 for here in self.present),
            hands=(None,) * len(self.present),
            went_out=None,
        )
