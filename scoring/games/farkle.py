"""Farkle: keep what scores from six dice, and bank it before a throw scores nothing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Self

from pipsight.scoring.errors import IllegalMove
from pipsight.scoring.language import meaning, plural
from pipsight.scoring.phrases import Faces, Listed, Moment, Phrase, phrase, tr
from pipsight.scoring.wording import digits

from .dice import joined, without
from .farkle_scoring import SCORINGS, examples, keeps
from .house_rules import ADVICE_RULE, NumberRule, OptionRule, Rules, RuleValue
from .moves import Dice, Move, Verb, bare, with_dice, with_number
from .offers import CardJson, Choice, Row, Sheet, Wanted
from .state import GameState
from .tuples import added, changed

DICE = 6
SMALLEST_SCORE = 50
LARGEST_TYPED_BANK = 50_000
FARKLES_FINED = 3


class FarkleCard(CardJson):
    goal: int
    opening: int
    banked: list[int]
    opened: list[bool]
    dice: list[int]
    kept: list[int]
    live: int
    turn_total: int
    closer: int | None
    farkles: list[int]
    pays: dict[str, int]


@dataclass(frozen=True, kw_only=True)
class Farkle(GameState):
    name = "farkle"
    title = tr("Farkle")
    summary = tr("Keep the dice that score and push your luck with the rest.")
    other_names: ClassVar[Mapping[str, Mapping[str, RuleValue]]] = {"Yardkle": {}}
    emblem = (1, 5, 5)
    adviser = "farkle.FarkleAdviser"
    odds_at_stake = 1.5
    house_rules = (
        OptionRule(
            "scoring",
            tr("What scores"),
            {name: table.label for name, table in SCORINGS.items()},
            prominent=True,
        ),
        OptionRule(
            "three-farkles",
            tr("Three Farkles in a row cost"),
            {0: tr("Nothing"), 500: "500", 1000: tr("{points:,}", points=1000)},
        ),
        NumberRule("opening", tr("Points needed for the first bank"), 500, 0, 5000),
        NumberRule("goal", tr("Points to win"), 10_000, 50, 100_000),
        replace(ADVICE_RULE, options=dict(reversed([*ADVICE_RULE.options.items()]))),
    )
    verbs: ClassVar[Mapping[str, Verb]] = {
        "roll": with_dice("roll 112346"),
        "keep": with_dice("keep 11"),
        "hold": bare("hold"),
        "bank": with_number("bank 550"),
        "bust": bare("bust"),
    }

    banked: tuple[int, ...]
    farkles: tuple[int, ...]
    """Each player's lost turns in a row, where three of them are fined."""
    openers: frozenset[int] = frozenset()
    """Who has banked. A fine may take them back to 0, or below."""
    dice: Dice = ()
    """A throw that waits for its `keep`."""
    kept: Dice = ()
    """Set aside since all six were last thrown."""
    turn_total: int = 0
    closer: int | None = None
    """Who reached the goal first. Everyone else then has one more turn."""

    @classmethod
    def start(cls, seats: int, rules: Rules) -> Self:
        return cls(rules=rules, present=(True,) * seats, banked=(0,) * seats, farkles=(0,) * seats)

    @property
    def scoring(self) -> str:
        return str(self.rules["scoring"])

    @property
    def live(self) -> int:
        return DICE - len(self.kept)

    @property
    def opened(self) -> tuple[bool, ...]:
        return tuple(seat in self.openers or not self.rules["opening"] for seat in range(len(self.present)))

    @property
    def least_bank(self) -> int:
        return max(0 if self.seat in self.openers else self.rules.number("opening"), SMALLEST_SCORE)

    @property
    def fine(self) -> int:
        """What a Farkle in this turn would take off the mover's bank."""
        return self.rules.number("three-farkles") if self.farkles[self.seat] == FARKLES_FINED - 1 else 0

    @property
    def may_hold(self) -> bool:
        return not self.dice and self.turn_total >= self.least_bank

    @property
    def totals(self) -> tuple[int, ...]:
        return self.banked

    @property
    def wanted(self) -> Wanted | None:
        return None if self.dice else Wanted(self.live, aside=self.kept)

    @property
    def _possible_banks(self) -> range:
        sure = self.turn_total + min(keeps(self.dice, self.scoring).values(), default=0)
        least = -(-max(sure, self.least_bank) // SMALLEST_SCORE) * SMALLEST_SCORE
        return range(least, max(least, LARGEST_TYPED_BANK) + 1, SMALLEST_SCORE)

    @property
    def showing(self) -> Dice:
        return self.dice

    def prompt(self) -> Phrase:
        if self.dice:
            return phrase("Keep one or more dice that score.")
        if self.may_hold:
            template = plural(
                "Throw {n} die, or hold {total}.", "Throw {n} dice, or hold {total}.", self.live
            )
        elif self.turn_total:
            template = plural(
                "Throw {n} die: the first bank needs {least}.",
                "Throw {n} dice: the first bank needs {least}.",
                self.live,
            )
        else:
            template = plural("Throw {n} die.", "Throw {n} dice.", self.live)
        return phrase(template, total=self.turn_total, least=self.least_bank)

    def situation(self) -> Phrase:
        template = (
            "{dice}, {total} at risk"
            if self.dice
            else plural("{total} at risk, {n} die to throw", "{total} at risk, {n} dice to throw", self.live)
        )
        return phrase(template, dice=digits(self.dice), total=self.turn_total)

    def choices(self) -> Sequence[Choice]:
        if self.may_hold:
            return [Choice("hold", phrase("Hold {total}", total=self.turn_total), self.turn_total)]
        options = keeps(self.dice, self.scoring).items()
        return [
            Choice(f"keep {digits(kept)}", phrase("Keep {dice}", dice=Faces(kept)), points, dice=kept)
            for kept, points in options
        ]

    def short_moves(self) -> Sequence[Choice]:
        return [
            Choice("bank", phrase(meaning("verb", "Bank")), values=self._possible_banks),
            Choice("bust", phrase("Farkle")),
        ]

    def _play(self, move: Move) -> Self:
        if move.verb == "roll":
            self._check_throw(move.dice)
            state = replace(self, dice=move.dice)._say("{who} throws {dice}.", dice=Faces(move.dice))
            return state if keeps(move.dice, self.scoring) else state._bust()
        if move.verb == "keep":
            return self._keep(move.dice)
        if move.verb == "bust":
            return self._bust()
        if move.number is not None:
            return self._bank(move.number)
        if self.dice or not self.turn_total:
            raise IllegalMove("There is nothing to hold yet. {prompt}", prompt=self.prompt())
        return self._bank(self.turn_total)

    def _keep(self, kept: Dice) -> Self:
        if not self.dice:
            raise IllegalMove("There is no new throw to keep from. {prompt}", prompt=self.prompt())
        options = keeps(self.dice, self.scoring)
        if kept not in options:
            template = (
                "{kept} cannot be kept: the dice are {dice}. Keep {keeps}."
                if without(self.dice, kept) is None
                else "{kept} cannot be kept: every kept die must score. Keep {keeps}."
            )
            legal = Listed([*map(digits, options)], "or")
            raise IllegalMove(template, kept=digits(kept), dice=digits(self.dice), keeps=legal)
        total = self.turn_total + options[kept]
        state = replace(self, dice=(), kept=joined(self.kept, kept), turn_total=total)
        state = state._say("{who} keeps {dice}: {total} this turn.", dice=Faces(kept), total=total)
        return state if state.live else replace(state, kept=())._say("All six have scored!", Moment.HOT_DICE)

    def _bust(self) -> Self:
        loss = "Farkle! {who} loses {total}." if self.turn_total else "Farkle! {who} scores nothing."
        state = self._say(loss, Moment.BUST, total=self.turn_total)
        if self.fine:
            state = replace(state, banked=added(self.banked, self.seat, -self.fine))
            state = state._say("The third in a row costs {fine} more.", fine=self.fine)
        in_a_row = (self.farkles[self.seat] + 1) % FARKLES_FINED if self.rules["three-farkles"] else 0
        return replace(state, farkles=changed(self.farkles, self.seat, in_a_row))._skip_turn()

    def _bank(self, points: int) -> Self:
        if 0 < points < self.least_bank > SMALLEST_SCORE:
            raise IllegalMove(
                "The first bank needs {least}, and {points} is less. Throw on.",
                least=self.least_bank,
                points=points,
            )
        possible = self._possible_banks
        if points not in possible:
            raise IllegalMove(
                "This turn cannot bank {points}, only a multiple of {step} from {least} to {most}. A "
                "lost turn is a Farkle.",
                points=points,
                step=SMALLEST_SCORE,
                least=possible[0],
                most=possible[-1],
            )
        state = replace(
            self,
            banked=added(self.banked, self.seat, points),
            farkles=changed(self.farkles, self.seat, 0),
            openers=self.openers | {self.seat},
        )
        state = state._say(
            "{who} banks {points} and has {total}.", points=points, total=state.banked[self.seat]
        )
        if (
            self.closer is None
            and not self.in_last_round
            and state.banked[self.seat] >= self.rules.number("goal")
        ):
            state = replace(state, closer=self.seat)
            if len(self.seats) > 1:
                state = state._say("Everyone else has one more turn.")
        return state._skip_turn()

    @property
    def last_turns(self) -> tuple[int, ...]:
        """Once the goal is reached: the seats after the mover that still have their last turn to come."""
        if self.closer is None:
            return ()
        seating, count = self.seating, len(self.present)
        mover, closer = seating.index(self.seat), seating.index(self.closer)
        between = (seating[(mover + step) % count] for step in range(1, (closer - mover - 1) % count + 1))
        return tuple(seat for seat in between if self.present[seat])

    def _skip_turn(self) -> Self:
        state = replace(self, dice=(), kept=(), turn_total=0)
        return state._finish() if self.closer is not None and not self.last_turns else state._pass_turn()

    def _add_seat(self) -> Self:
        return replace(self._before_the_last_round(), banked=(*self.banked, 0), farkles=(*self.farkles, 0))

    def _restore_seat(self, seat: int) -> Self:
        return self._before_the_last_round()

    def _reordered(self, before: Self) -> Self:
        return self._before_the_last_round()

    def _begin_last_round(self) -> Self:
        if self.closer is not None:
            raise IllegalMove("The last round has already begun.")
        return super()._begin_last_round()

    def _before_the_last_round(self) -> Self:
        if self.closer is not None:
            raise IllegalMove("The last round has begun, so it is too late to join or to change seats.")
        return self

    def sheet(self) -> Sheet:
        template = "At risk: {total}" if self.closer is None else "At risk: {total}. Last turn!"
        note = phrase(template, total=self.turn_total)
        if self.kept:
            note = phrase("Kept: {dice}. {risk}", dice=Faces(self.kept), risk=note)
        rows: list[Row] = [
            (
                phrase(meaning("has made the first bank", "Opened")),
                [phrase("yes" if opened else "no") for opened in self.opened],
            )
        ]
        if self.rules["three-farkles"]:
            rows.append((phrase("Farkles in a row"), self.farkles))
        return Sheet(rows, note)

    def card(self) -> FarkleCard:
        return {
            "goal": self.rules.number("goal"),
            "opening": self.rules.number("opening"),
            "banked": list(self.banked),
            "opened": list(self.opened),
            "dice": list(self.dice),
            "kept": list(self.kept),
            "live": self.live,
            "turn_total": self.turn_total,
            "closer": self.closer,
            "farkles": list(self.farkles),
            "pays": dict(examples(self.scoring)),
        }
