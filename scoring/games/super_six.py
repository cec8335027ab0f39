"""Super Six: be rid of your sticks, into five slots that give them back or a hole that does not."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import ClassVar, Self

from pipsight.scoring.errors import BadSetup, IllegalMove
from pipsight.scoring.language import meaning, plural
from pipsight.scoring.phrases import Faces, Listed, Phrase, Value, phrase, tr
from pipsight.scoring.wording import digits

from .house_rules import NumberRule, OptionRule, Rules
from .moves import FACES, Dice, Move, Verb, bare, with_dice
from .offers import CardJson, Choice, Sheet, Wanted
from .state import GameState
from .tuples import added, changed

HOLE = 6
SLOTS = (1, 2, 3, 4, 5)


def placings(dice: Dice) -> list[Dice]:
    """Every way to play a throw of the two-dice variant, each in the order of play."""
    total = sum(dice)
    if total <= HOLE:
        return sorted({dice, dice[::-1], (total,)})
    return [(first, total - first) for first in FACES if total - first in FACES]


def sevens_number(dice: Dice) -> int:
    return abs(sum(dice) - 7) or HOLE


class SuperSixCard(CardJson):
    sticks: list[int]
    lid: list[bool]
    hole: int
    out: int
    dice: list[int]
    last_played: list[int]
    first_round: bool


@dataclass(frozen=True, kw_only=True)
class SuperSix(GameState):
    name = "super-six"
    title = tr("Super Six")
    summary = tr("Put your sticks in the lid, or down the hole. The first with none wins.")
    emblem = (6,)
    adviser = "super_six.SuperSixAdviser"
    unit = "sticks"
    lowest_wins: bool = True
    min_players = 2
    max_players = 6
    house_rules = (
        OptionRule(
            "variant",
            tr("Variant"),
            {"one-die": tr("One die"), "two-dice": tr("Two dice"), "sevens": tr("Sevens")},
        ),
        NumberRule("sticks", tr("Sticks to share out"), 36, 2, 120),
    )
    verbs: ClassVar[Mapping[str, Verb]] = {
        "roll": with_dice("roll 4"),
        "hold": bare("hold"),
        "place": with_dice("place 16", ordered=True),
    }

    sticks: tuple[int, ...]
    """Each player's stock."""
    lid: frozenset[int] = frozenset()
    """The slots that hold a stick."""
    hole: int = 0
    out: int = 0
    """Sticks left over from sharing out, or by players who have left."""
    first_round: bool = True
    may_hold: bool = False
    dice: Dice = ()
    """A two-dice throw that waits for its `place`."""
    last_played: Dice = field(default=(), compare=False)

    @classmethod
    def start(cls, seats: int, rules: Rules) -> Self:
        each, out = divmod(rules.number("sticks"), seats)
        if not each:
            raise BadSetup("{seats} players need at least {seats} sticks, not {out}.", seats=seats, out=out)
        return cls(rules=rules, present=(True,) * seats, sticks=(each,) * seats, out=out)

    @property
    def variant(self) -> str:
        return str(self.rules["variant"])

    @property
    def totals(self) -> tuple[int, ...]:
        return self.sticks

    @property
    def wanted(self) -> Wanted | None:
        return None if self.dice else Wanted(1 if self.variant == "one-die" else 2)

    @property
    def showing(self) -> Dice:
        return self.dice

    def prompt(self) -> Phrase:
        if self.dice:
            ways: list[Value] = [Listed(way) for way in placings(self.dice) if way[0] <= way[-1]]
            either = reduce(lambda one, other: phrase("{one}, or {other}", one=one, other=other), ways)
            return phrase("Place {ways}.", ways=either)
        if self.may_hold:
            return phrase("Throw again, or hold.")
        return phrase("Throw one die." if self.variant == "one-die" else "Throw two dice.")

    def situation(self) -> Phrase:
        sticks = self.sticks[self.seat]
        template = (
            plural("{dice}, {n} stick, {lid} on the lid", "{dice}, {n} sticks, {lid} on the lid", sticks)
            if self.dice
            else plural("{n} stick, {lid} on the lid", "{n} sticks, {lid} on the lid", sticks)
        )
        return phrase(template, dice=digits(self.dice), lid=len(self.lid))

    def choices(self) -> Sequence[Choice]:
        if self.dice:
            return [
                Choice(f"place {digits(way)}", self._effect(way), dice=way) for way in self.distinct_placings
            ]
        return [Choice("hold", phrase(meaning("end the turn", "Hold")))] if self.may_hold else []

    @property
    def distinct_placings(self) -> list[Dice]:
        """In ascending order, and the other way round too where that decides who wins."""
        return [way for way in placings(self.dice) if way[0] <= way[-1] or self._order_counts(way)]

    def _order_counts(self, numbers: Dice) -> bool:
        return self._play_numbers(numbers).finished != self._play_numbers(numbers[::-1]).finished

    def _effect(self, numbers: Dice) -> Phrase:
        after = self._play_numbers(numbers).sticks[self.seat]
        return phrase(
            plural("{numbers}: {n} stick left", "{numbers}: {n} sticks left", after)
            if after
            else "{numbers}: wins",
            numbers=Listed(numbers, "then" if self._order_counts(numbers) else "and"),
        )

    def _play(self, move: Move) -> Self:
        if move.verb == "roll":
            return self._roll(move.dice)
        if move.verb == "hold":
            if self.variant != "one-die":
                raise IllegalMove(
                    "With two dice a turn is one throw, so there is no hold. {prompt}", prompt=self.prompt()
                )
            if not self.may_hold:
                raise IllegalMove("A turn begins with a throw. Throw first.")
            return self._say("{who} holds.")._skip_turn()
        if self.variant != "two-dice":
            raise IllegalMove(
                "Only the game with two dice has a choice of holes. {prompt}", prompt=self.prompt()
            )
        if not self.dice:
            raise IllegalMove("There is nothing to place yet. Throw first.")
        if move.dice not in placings(self.dice):
            ways = Listed([*map(digits, placings(self.dice))], "or")
            raise IllegalMove(
                "{dice} cannot be played as {given}. Place {ways}.",
                dice=digits(self.dice),
                given=digits(move.dice),
                ways=ways,
            )
        return self._play_numbers(move.dice)

    def _roll(self, dice: Dice) -> Self:
        self._check_throw(dice)
        state = self._say("{who} throws {dice}.", dice=Faces(dice))
        if self.variant == "two-dice":
            return replace(state, dice=dice)
        return state._play_numbers((sevens_number(dice),) if self.variant == "sevens" else dice)

    def _play_numbers(self, numbers: Dice) -> Self:
        state = replace(self, dice=(), last_played=numbers)
        for number in numbers:
            state = state._play_number(number)
            if not state.sticks[self.seat]:
                return replace(state, may_hold=False)._finish()
        state = state._say(plural("{who} has {n} stick.", "{who} has {n} sticks.", state.sticks[self.seat]))
        placed = state.sticks[self.seat] < self.sticks[self.seat]
        if self.variant == "one-die" and placed and not self.first_round:
            return replace(state, may_hold=True)
        return state._skip_turn()

    def _play_number(self, number: int) -> Self:
        taken = number in self.lid
        state = replace(self, sticks=added(self.sticks, self.seat, 1 if taken else -1))
        if number == HOLE:
            return replace(state, hole=self.hole + 1)._say("Down the hole.")
        return replace(state, lid=self.lid ^ {number})._say(
            "Out of slot {slot}." if taken else "Into slot {slot}.", slot=number
        )

    def _skip_turn(self) -> Self:
        first_round = self.first_round and bool(self.later_seats)
        return replace(self, dice=(), may_hold=False, first_round=first_round)._pass_turn()

    def _add_seat(self) -> Self:
        return replace(self, sticks=(*self.sticks, 0))._restore_seat(len(self.sticks))

    def _restore_seat(self, seat: int) -> Self:
        """A late player takes sticks until level with the largest stock: spare ones first, then from that."""
        stocks, share, out, hole = list(self.sticks), 0, self.out, self.hole
        while share < max(stocks) - (0 if out or hole else 1):
            if out:
                out -= 1
            elif hole:
                hole -= 1
            else:
                stocks[stocks.index(max(stocks))] -= 1
            share += 1
        if not share:
            raise IllegalMove("There are no sticks to spare for another player.")
        return replace(self, sticks=changed(tuple(stocks), seat, share), out=out, hole=hole)

    def _remove_seat(self, seat: int) -> Self:
        return replace(
            self, sticks=added(self.sticks, seat, -self.sticks[seat]), out=self.out + self.sticks[seat]
        )

    def sheet(self) -> Sheet:
        lid = " ".join(f"{slot}[{'|' if slot in self.lid else ' '}]" for slot in SLOTS)
        return Sheet(note=phrase("Lid: {lid}   Down the hole: {hole}", lid=lid, hole=self.hole))

    def card(self) -> SuperSixCard:
        return {
            "sticks": list(self.sticks),
            "lid": [slot in self.lid for slot in SLOTS],
            "hole": self.hole,
            "out": self.out,
            "dice": list(self.dice),
            "last_played": list(self.last_played),
            "first_round": self.first_round and self.variant == "one-die",
        }
