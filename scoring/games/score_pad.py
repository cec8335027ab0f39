"""The score pad, for any other game: each turn is a number of points."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Self

from pipsight.scoring.errors import IllegalMove
from pipsight.scoring.language import plural
from pipsight.scoring.phrases import Faces, Phrase, Who, phrase, tr

from .house_rules import NumberRule, OptionRule, Rules, yes_or_no
from .moves import Dice, Move, Verb, with_dice, with_number
from .offers import Choice, Sheet, Wanted, round_row
from .state import GameState
from .tuples import added, changed

POINTS = range(-999_999, 1_000_000)


@dataclass(frozen=True, kw_only=True)
class ScorePad(GameState):
    name = "score-pad"
    title = tr("Score pad")
    summary = tr("For any other game. Enter each turn's points, and Pipsight adds them up.")
    emblem = (4, 2)
    house_rules = (
        NumberRule("rounds", tr("Rounds, or 0 for no limit"), 0, 0, 1000),
        NumberRule("goal", tr("Points that end the game, or 0 for none"), 0, 0, 1_000_000),
        yes_or_no("lowest", tr("The lowest total wins")),
        OptionRule(
            "missed",
            tr("Where the lowest wins, a missed round counts as"),
            {"worst": tr("That round's highest score"), "zero": "0"},
        ),
        NumberRule("dice", tr("Dice for the camera to add up"), 0, 0, 6),
    )
    verbs: ClassVar[Mapping[str, Verb]] = {
        "points": with_number("points 12", signed=True),
        "roll": with_dice("roll 345"),
    }

    totals_so_far: tuple[int, ...]
    scores: tuple[int | None, ...]
    """The round being played, by seat. None is a turn not played."""
    played: frozenset[int] = frozenset()
    """Who has had their turn in this round, or sat it out."""
    rounds: tuple[tuple[int | None, ...], ...] = ()
    """The finished rounds."""
    missed: tuple[int, ...]
    """How many of them each seat was given a score for, without playing."""
    dice: Dice = ()

    @classmethod
    def start(cls, seats: int, rules: Rules) -> Self:
        return cls(
            rules=rules,
            lowest_wins=rules["lowest"] == "yes",
            uses_dice=bool(rules["dice"]),
            present=(True,) * seats,
            totals_so_far=(0,) * seats,
            scores=(None,) * seats,
            missed=(0,) * seats,
        )

    @property
    def totals(self) -> tuple[int, ...]:
        return self.totals_so_far

    @property
    def leaders(self) -> tuple[int, ...]:
        level = super().leaders
        fewest = min((self.missed[seat] for seat in level), default=0)
        return tuple(seat for seat in level if self.missed[seat] == fewest)

    @property
    def _charges_missed_rounds(self) -> bool:
        """Where the lowest wins, nothing would be the best score of all."""
        return self.lowest_wins and self.rules["missed"] == "worst"

    @property
    def wanted(self) -> Wanted | None:
        return Wanted(self.rules.number("dice")) if self.uses_dice and not self.dice else None

    @property
    def showing(self) -> Dice:
        return self.dice

    def prompt(self) -> Phrase:
        if self.dice:
            return phrase("Take the sum, or enter other points.")
        if not self.uses_dice:
            return phrase("Enter the points.")
        count = self.rules.number("dice")
        return phrase(
            plural("Throw {n} die, or enter the points.", "Throw {n} dice, or enter the points.", count)
        )

    def choices(self) -> Sequence[Choice]:
        total = sum(self.dice)
        label = phrase(plural("Take {n} point", "Take {n} points", total))
        return [Choice(f"points {total}", label, total)] if self.dice else []

    def short_moves(self) -> Sequence[Choice]:
        return [Choice("points", phrase("Points"), values=POINTS)]

    def _play(self, move: Move) -> Self:
        if move.number is None:
            self._check_throw(move.dice)
            return replace(self, dice=move.dice)._say("{who} throws {dice}.", dice=Faces(move.dice))
        if move.number not in POINTS:
            raise IllegalMove("A turn wins or loses at most {most:,} points.", most=POINTS[-1])
        state = self._scored(self.seat, move.number)
        return state._say(
            "{who} scores {points} and has {total}.", points=move.number, total=state.totals[self.seat]
        )._skip_turn()

    def _scored(self, seat: int, points: int) -> Self:
        return replace(
            self, scores=changed(self.scores, seat, points), totals_so_far=added(self.totals, seat, points)
        )

    def _with_missed_turns_charged(self) -> Self:
        state, worst = self, max((score for score in self.scores if score is not None), default=None)
        for seat, score in enumerate(self.scores):
            if score is None and worst is not None:
                state = replace(state._scored(seat, worst), missed=added(state.missed, seat, 1))
                if self.present[seat]:
                    state = state._say(
                        "{who} missed the round and gets {points}.", who=Who(seat), points=worst
                    )
        return state

    def _skip_turn(self) -> Self:
        state = replace(self, dice=(), played=self.played | {self.seat})
        if waiting := [seat for seat in self.seats if seat not in state.played]:
            return state._pass_turn(self._next_of(waiting))
        state = state._with_missed_turns_charged() if self._charges_missed_rounds else state
        state = replace(
            state, rounds=(*self.rounds, state.scores), scores=(None,) * len(self.scores), played=frozenset()
        )
        goal, best = self.rules.number("goal"), max(state.totals[seat] for seat in self.seats)
        if len(state.rounds) == self.rules["rounds"] or 0 < goal <= best:
            return state._finish()
        return state._pass_to_new_round(self.seats[0], tr("Round {number}."), number=len(state.rounds) + 1)

    def _begin_last_round(self) -> Self:
        return self._cut_short() if self.rounds and not (self.played or self.dice) else self

    def _add_seat(self) -> Self:
        """Where missed rounds are charged, a latecomer starts level with whoever is last."""
        column: Sequence[int | None] = [None] * len(self.rounds)
        if self._charges_missed_rounds:
            others = (seat for seat in self.seats if seat < len(self.scores))
            column = max(([scores[seat] for scores in self.rounds] for seat in others), key=_total)
        return replace(
            self,
            rounds=tuple((*scores, score) for scores, score in zip(self.rounds, column, strict=True)),
            scores=(*self.scores, None),
            totals_so_far=(*self.totals, _total(column)),
            missed=(*self.missed, sum(score is not None for score in column)),
        )

    def sheet(self) -> Sheet:
        rounds = self.rounds if self.winners else (*self.rounds, self.scores)
        rows = [round_row(number, scores) for number, scores in enumerate(rounds, 1)]
        return Sheet(rows, phrase("The lowest total wins.") if self.lowest_wins else None)


def _total(scores: Sequence[int | None]) -> int:
    return sum(filter(None, scores))
