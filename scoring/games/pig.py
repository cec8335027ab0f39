"""Pig: throw one die until you hold, or lose the turn's total to a 1."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Self

from pipsight.scoring.errors import IllegalMove
from pipsight.scoring.language import meaning
from pipsight.scoring.phrases import Faces, Moment, Phrase, phrase, tr

from .house_rules import NumberRule, Rules, no_touch_rule
from .moves import Dice, Move, Verb, bare, with_dice, with_number
from .offers import CardJson, Choice, Sheet, Wanted
from .state import GameState
from .tuples import added


class PigCard(CardJson):
    goal: int
    banked: list[int]
    turns: list[int]
    thrown: list[int]
    turn_total: int


@dataclass(frozen=True, kw_only=True)
class Pig(GameState):
    name = "pig"
    title = tr("Pig")
    summary = tr("Throw one die as often as you dare. A 1 loses the turn's total.")
    emblem = (1,)
    adviser = "pig.PigAdviser"
    house_rules = (
        NumberRule("goal", tr("Points to win"), 100, 1, 1000),
        no_touch_rule(tr("No touch: leave your die lying, and the next player's is a hold")),
    )
    verbs: ClassVar[Mapping[str, Verb]] = {
        "roll": with_dice("roll 4"),
        "hold": bare("hold"),
        "bank": with_number("bank 18"),
        "bust": bare("bust"),
    }

    banked: tuple[int, ...]
    turns: tuple[int, ...]
    """Turns that each player has finished."""
    thrown: Dice = ()
    """This turn's throws, in order."""

    @classmethod
    def start(cls, seats: int, rules: Rules) -> Self:
        return cls(rules=rules, present=(True,) * seats, banked=(0,) * seats, turns=(0,) * seats)

    @property
    def goal(self) -> int:
        return self.rules.number("goal")

    @property
    def turn_total(self) -> int:
        return sum(self.thrown)

    @property
    def totals(self) -> tuple[int, ...]:
        return self.banked

    @property
    def wanted(self) -> Wanted:
        return Wanted(1, idle=len(self.seats) - 1, own_dice=True)

    @property
    def _further_totals(self) -> range:
        """What more throws could make of this turn. Players who add aloud may pass the goal unawares."""
        return range(self.turn_total + 2, self.goal + 6)

    @property
    def showing(self) -> Dice:
        return self.thrown[-1:]

    def prompt(self) -> Phrase:
        return phrase(
            "Throw again, or hold {total}." if self.thrown else "Throw one die.", total=self.turn_total
        )

    def situation(self) -> Phrase:
        return phrase(
            "{total} at risk, {banked} banked", total=self.turn_total, banked=self.banked[self.seat]
        )

    def choices(self) -> Sequence[Choice]:
        return (
            [Choice("hold", phrase("Hold {total}", total=self.turn_total), self.turn_total)]
            if self.thrown
            else []
        )

    def short_moves(self) -> Sequence[Choice]:
        return [
            Choice("bank", phrase(meaning("verb", "Bank")), values=self._further_totals),
            Choice("bust", phrase("Threw a 1")),
        ]

    def _play(self, move: Move) -> Self:
        if move.verb == "roll":
            return self._roll(move.dice)
        if move.verb == "bust":
            return self._bust()
        if move.number is None:
            if not self.thrown:
                raise IllegalMove("There is nothing to hold yet. Throw first.")
            return self._bank(self.turn_total)
        further = self._further_totals
        if move.number not in further and not (self.thrown and move.number == self.turn_total):
            template = (
                "This turn cannot bank {given}, only {now}, or {least} to {most}. A lost turn is a bust."
                if self.thrown
                else "This turn cannot bank {given}, only {least} to {most}. A lost turn is a bust."
            )
            raise IllegalMove(
                template, given=move.number, now=self.turn_total, least=further[0], most=further[-1]
            )
        return self._bank(move.number)

    def _roll(self, dice: Dice) -> Self:
        self._check_throw(dice)
        if dice == (1,):
            return self._bust()
        state = replace(self, thrown=self.thrown + dice)
        state = state._say(
            "{who} throws {dice}: {total} this turn.", dice=Faces(dice), total=state.turn_total
        )
        return (
            state._bank(state.turn_total) if self.banked[self.seat] + state.turn_total >= self.goal else state
        )

    def _bust(self) -> Self:
        loss = "{who} throws 1 and loses {total}." if self.thrown else "{who} throws 1 and scores nothing."
        state = replace(self, turns=added(self.turns, self.seat, 1))
        return state._say(loss, Moment.BUST, total=self.turn_total)._skip_turn()

    def _bank(self, points: int) -> Self:
        banked = added(self.banked, self.seat, points)
        state = replace(self, banked=banked, turns=added(self.turns, self.seat, 1), thrown=())
        state = state._say("{who} banks {points} and has {total}.", points=points, total=banked[self.seat])
        return state._finish() if banked[self.seat] >= self.goal else state._pass_turn()

    def _skip_turn(self) -> Self:
        return replace(self, thrown=())._pass_turn()

    def _add_seat(self) -> Self:
        return replace(self, banked=(*self.banked, 0), turns=(*self.turns, 0))

    def sheet(self) -> Sheet:
        note = phrase("First to {goal}. This turn: {total}", goal=self.goal, total=self.turn_total)
        return Sheet([(phrase("Turns"), self.turns)], note)

    def card(self) -> PigCard:
        return {
            "goal": self.goal,
            "banked": list(self.banked),
            "turns": list(self.turns),
            "thrown": list(self.thrown),
            "turn_total": self.turn_total,
        }
