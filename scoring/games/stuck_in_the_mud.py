"""Stuck in the Mud: five dice score their sum until 2s and 5s have stuck them all."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Self, TypedDict

from pipsight.scoring.language import plural
from pipsight.scoring.phrases import Faces, Phrase, phrase, tr

from .house_rules import NumberRule, OptionRule, Rules
from .moves import Dice, Move, Verb, with_dice, with_number
from .offers import CardJson, Choice, Sheet, Wanted, round_row
from .state import GameState
from .tuples import changed

DICE = 5
MUD = (2, 5)
LARGEST_TYPED_TOTAL = 999

Scores = tuple[int | None, ...]
"""One round, by seat. None is a turn not played."""


class MudDieJson(TypedDict):
    value: int
    stuck: bool


class MudRoundJson(TypedDict):
    scores: list[int | None]
    winners: list[int]


class MudCard(CardJson):
    round: int
    live: int
    stuck: list[int]
    throws: list[list[MudDieJson]]
    turn_total: int
    scores: list[int | None]
    rounds: list[MudRoundJson]
    points: list[int]
    rounds_won: list[int]


@dataclass(frozen=True, kw_only=True)
class StuckInTheMud(GameState):
    name = "stuck-in-the-mud"
    title = tr("Stuck in the Mud")
    summary = tr("Five dice score their sum, but 2s and 5s get stuck. Throw until all are.")
    emblem = (2, 5)
    adviser = "stuck_in_the_mud.StuckInTheMudAdviser"
    house_rules = (
        NumberRule("rounds", tr("Rounds"), 5, 1, 21, odd=True),
        OptionRule(
            "winner",
            tr("The winner has"),
            {"total": tr("The highest total"), "rounds": tr("The most rounds won")},
        ),
    )
    verbs: ClassVar[Mapping[str, Verb]] = {"roll": with_dice("roll 13346"), "total": with_number("total 24")}

    scores: Scores
    """The round being played, with the mover's points so far."""
    rounds: tuple[Scores, ...] = ()
    """The finished rounds."""
    throws: tuple[Dice, ...] = ()
    """This turn's."""
    waiting: tuple[int, ...] | None = None
    """Who has yet to play, in a round during which the order has changed."""

    @classmethod
    def start(cls, seats: int, rules: Rules) -> Self:
        return cls(rules=rules, present=(True,) * seats, scores=(None,) * seats)

    @property
    def stuck(self) -> Dice:
        return tuple(sorted(face for dice in self.throws for face in dice if face in MUD))

    @property
    def live(self) -> int:
        return DICE - len(self.stuck)

    @property
    def turn_total(self) -> int:
        return self.scores[self.seat] or 0

    @property
    def points(self) -> tuple[int, ...]:
        return tuple(sum(filter(None, column)) for column in zip(*self.rounds, self.scores, strict=True))

    @property
    def rounds_won(self) -> tuple[int, ...]:
        winners = [seat for scores in self.rounds for seat in _round_winners(scores)]
        return tuple(winners.count(seat) for seat in range(len(self.present)))

    @property
    def totals(self) -> tuple[int, ...]:
        return self.points if self.rules["winner"] == "total" else self.rounds_won

    @property
    def totals_unit(self) -> str:
        return "points" if self.rules["winner"] == "total" else "rounds"

    @property
    def wanted(self) -> Wanted:
        return Wanted(self.live, aside=self.stuck)

    @property
    def _possible_totals(self) -> range:
        return range(self.turn_total, max(self.turn_total, LARGEST_TYPED_TOTAL) + 1)

    def prompt(self) -> Phrase:
        return phrase(plural("Throw {n} die.", "Throw {n} dice.", self.live))

    def short_moves(self) -> Sequence[Choice]:
        return [Choice("total", phrase("Turn's total"), values=self._possible_totals)]

    def _play(self, move: Move) -> Self:
        if move.number is not None:
            self._check_total(move.number, self._possible_totals)
            return self._scoring(move.number)._say("{who} scores {points}.", points=move.number)._skip_turn()
        self._check_throw(move.dice)
        dice = Faces(move.dice)
        state = replace(self, throws=(*self.throws, move.dice))
        mud = self.live - state.live
        if not mud:
            total = self.turn_total + sum(move.dice)
            return state._scoring(total)._say(
                "{who} throws {dice}: {points}, making {total}.",
                dice=dice,
                points=sum(move.dice),
                total=total,
            )
        state = state._scoring(self.turn_total)
        if state.live:
            return state._say(
                "{who} throws {dice}: {stuck} stuck, {live} left.", dice=dice, stuck=mud, live=state.live
            )
        return state._say(
            "{who} throws {dice}: all stuck, with {total}.", dice=dice, total=self.turn_total
        )._skip_turn()

    def _scoring(self, total: int) -> Self:
        return replace(self, scores=changed(self.scores, self.seat, total))

    def _skip_turn(self) -> Self:
        state = replace(self, throws=())
        if later := self.later_seats:
            return replace(state, waiting=self.waiting and later[1:])._pass_turn(later[0])
        state = replace(
            state, waiting=None, rounds=(*self.rounds, self.scores), scores=(None,) * len(self.scores)
        )
        if len(state.rounds) == self.rules.number("rounds"):
            return state._finish()
        return state._pass_to_new_round(self.seats[0], tr("Round {number}."), number=len(state.rounds) + 1)

    def _begin_last_round(self) -> Self:
        return self._cut_short() if self.rounds and set(self.scores) == {None} else self

    @property
    def later_seats(self) -> tuple[int, ...]:
        if self.waiting is None:
            return super().later_seats
        return tuple(seat for seat in self.seats if seat in self.waiting)

    def _reordered(self, before: Self) -> Self:
        return replace(self, waiting=tuple({before.seat, *before.later_seats} - {self.seat}))

    def _add_seat(self) -> Self:
        rounds = tuple((*scores, None) for scores in self.rounds)
        waiting = None if self.waiting is None else (*self.waiting, len(self.scores))
        return replace(self, rounds=rounds, scores=(*self.scores, None), waiting=waiting)

    def sheet(self) -> Sheet:
        rounds = self.rounds if self.winners else (*self.rounds, self.scores)
        rows = [round_row(number, scores) for number, scores in enumerate(rounds, 1)]
        return Sheet(rows, phrase("Stuck: {dice}", dice=Faces(self.stuck)) if self.stuck else None)

    def card(self) -> MudCard:
        return {
            "round": len(self.rounds) + (not self.winners),
            "live": self.live,
            "stuck": list(self.stuck),
            "throws": [[{"value": face, "stuck": face in MUD} for face in dice] for dice in self.throws],
            "turn_total": self.turn_total,
            "scores": list(self.scores),
            "rounds": [{"scores": list(scores), "winners": _round_winners(scores)} for scores in self.rounds],
            "points": list(self.points),
            "rounds_won": list(self.rounds_won),
        }


def _round_winners(scores: Scores) -> list[int]:
    best = max((score for score in scores if score is not None), default=0)
    return [seat for seat, score in enumerate(scores) if score == best]
