"""Round the Clock: make 1, then 2, and so on to 12, with either of two dice or their sum."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import ClassVar, Self

from pipsight.scoring.language import meaning
from pipsight.scoring.phrases import Faces, Phrase, Value, phrase, tr

from .house_rules import Rules, yes_or_no
from .moves import FACES, Dice, Move, Verb, bare, with_dice
from .offers import CardJson, Choice, Sheet, Wanted
from .state import GameState
from .tuples import added

LAST_NUMBER = 12


def makes(dice: Dice, number: int) -> bool:
    return number in dice or sum(dice) == number


def chance_to_make(number: int) -> float:
    return sum(makes(dice, number) for dice in product(FACES, repeat=2)) / len(FACES) ** 2


class ClockCard(CardJson):
    made: list[int]
    target: int
    chance: float


@dataclass(frozen=True, kw_only=True)
class RoundTheClock(GameState):
    name = "round-the-clock"
    title = tr("Round the Clock")
    summary = tr("Make 1 to 12 in order with two dice. The first round the dial wins.")
    emblem = (1, 2)
    adviser = "round_the_clock.RoundTheClockAdviser"
    unit = "numbers"
    house_rules = (yes_or_no("keep-rolling", tr("Throw again until you miss")),)
    verbs: ClassVar[Mapping[str, Verb]] = {
        "roll": with_dice("roll 36"),
        "hit": bare("hit"),
        "miss": bare("miss"),
    }

    made: tuple[int, ...]
    """The last number that each player made."""

    @classmethod
    def start(cls, seats: int, rules: Rules) -> Self:
        return cls(rules=rules, present=(True,) * seats, made=(0,) * seats)

    @property
    def target(self) -> int:
        return min(self.made[self.seat] + 1, LAST_NUMBER)

    @property
    def totals(self) -> tuple[int, ...]:
        return self.made

    @property
    def wanted(self) -> Wanted:
        return Wanted(2)

    def prompt(self) -> Phrase:
        return phrase("Throw two dice for {target}.", target=self.target)

    def short_moves(self) -> Sequence[Choice]:
        return [Choice("miss", phrase("Miss")), Choice("hit", phrase("Made {target}", target=self.target))]

    def _play(self, move: Move) -> Self:
        facts: dict[str, Value] = {"dice": Faces(move.dice), "target": self.target}
        hit = move.verb == "hit"
        if move.verb == "roll":
            self._check_throw(move.dice)
            hit = makes(move.dice, self.target)
        if not hit:
            missed = "{who} throws {dice} and misses {target}." if move.dice else "{who} misses {target}."
            return self._say(missed, None, **facts)._pass_turn()
        state = replace(self, made=added(self.made, self.seat, 1))._say(
            "{who} throws {dice} and makes {target}." if move.dice else "{who} makes {target}.", None, **facts
        )
        if self.target == LAST_NUMBER:
            return state._finish()
        return state if self.rules["keep-rolling"] == "yes" else state._pass_turn()

    def _skip_turn(self) -> Self:
        return self._pass_turn()

    def _add_seat(self) -> Self:
        return replace(self, made=(*self.made, 0))

    def sheet(self) -> Sheet:
        return Sheet(
            [
                (
                    phrase(meaning("the number to make next", "Needs")),
                    [made + 1 if made < LAST_NUMBER else None for made in self.made],
                )
            ]
        )

    def card(self) -> ClockCard:
        return {"made": list(self.made), "target": self.target, "chance": chance_to_make(self.target)}
