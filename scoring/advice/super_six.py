"""Advice for Super Six: roll or hold with one die, and what to place with two."""

import math
from functools import partial

from pipsight.scoring.advice.adviser import Advice, Adviser, Aim, Chances, RatedChoice, order_of_play, ranked
from pipsight.scoring.advice.solvers import Floats
from pipsight.scoring.advice.solvers.super_six import exact_chances, solve
from pipsight.scoring.advice.solvers.super_six_lid import Numbers, Stocks, effect, lid_of
from pipsight.scoring.advice.solvers.super_six_race import race_chances, solve_race
from pipsight.scoring.advice.solvers.super_six_search import TurnSearch
from pipsight.scoring.games.moves import FACES
from pipsight.scoring.games.super_six import HOLE, SLOTS, SuperSix
from pipsight.scoring.language import plural
from pipsight.scoring.phrases import Phrase, Who, phrase
from pipsight.scoring.wording import digits

_USUAL_STICKS = 36
_TABLE_STEP = 12  # Games with about as many sticks share a table.
_THROWS_SEARCHED = 4
_PLACINGS: dict[tuple[str, ...], str] = {
    ("take",): "Takes from slot {slot}",
    ("fill",): "Fills slot {slot}",
    ("drop",): "Drops a stick for good",
    ("take", "take"): "Takes from slot {slot}, then takes from slot {next}",
    ("take", "fill"): "Takes from slot {slot}, then fills slot {next}",
    ("take", "drop"): "Takes from slot {slot}, then drops a stick for good",
    ("fill", "take"): "Fills slot {slot}, then takes from slot {next}",
    ("fill", "fill"): "Fills slot {slot}, then fills slot {next}",
    ("fill", "drop"): "Fills slot {slot}, then drops a stick for good",
    ("drop", "take"): "Drops a stick for good, then takes from slot {next}",
    ("drop", "fill"): "Drops a stick for good, then fills slot {next}",
    ("drop", "drop"): "Drops two sticks for good",
}
_APPROXIMATE = phrase(
    "An approximation for this many players: it assumes that later turns follow a rule of thumb."
)


class SuperSixAdviser(Adviser[SuperSix]):
    def aim(self, state: SuperSix) -> Aim | None:
        return None if state.variant == "sevens" else Aim.WIN

    def advise(self, state: SuperSix) -> Advice:
        exact = _is_exact(state)
        if not state.dice and not state.may_hold:
            return Advice(exact=exact)
        choices = ranked(
            RatedChoice(move, float(chances[0]), why) for move, chances, why in self._options(state)
        )
        return Advice(choices, exact, None if exact else _APPROXIMATE)

    def chances(self, state: SuperSix) -> Chances:
        if state.dice or state.may_hold:
            best = max((chances for _, chances, _ in self._options(state)), key=lambda chances: chances[0])
        else:
            best = self._search(state).throw(_stocks(state), lid_of(state.lid), _single_throws(state))
        return Chances.of(order_of_play(state), best, len(state.present), exact=_is_exact(state))

    def prepare(self, state: SuperSix) -> None:
        self._search(state)

    def _options(self, state: SuperSix) -> list[tuple[str, Floats, Phrase]]:
        search, stocks, lid = self._search(state), _stocks(state), lid_of(state.lid)
        if state.dice:
            return [
                (f"place {digits(numbers)}", search.play(stocks, lid, numbers), _why_place(state, numbers))
                for numbers in state.distinct_placings
            ]
        return [
            ("hold", search.end_turn(stocks, lid), _why_hold(state)),
            ("roll", search.throw(stocks, lid), _why_roll(state)),
        ]

    def _search(self, state: SuperSix) -> TurnSearch:
        variant, players = state.variant, len(state.seats)
        if _is_exact(state):
            sticks = _TABLE_STEP * math.ceil(state.rules.number("sticks") / _TABLE_STEP)
            name = f"super-six-{variant}-{players}-exact-{sticks}-1"
            table = self.tables.stored(name, partial(solve, variant, players, sticks))
            return TurnSearch(variant, partial(exact_chances, table), depth=0)
        name = f"super-six-{variant}-{players}-race-1"
        race = self.tables.stored(name, partial(solve_race, variant, players))
        return TurnSearch(variant, partial(race_chances, race), _THROWS_SEARCHED)


def _is_exact(state: SuperSix) -> bool:
    players = len(state.seats)
    return players == 2 or (players == 3 and state.rules.number("sticks") <= _USUAL_STICKS)


def _stocks(state: SuperSix) -> Stocks:
    return tuple(state.sticks[seat] for seat in order_of_play(state))


def _single_throws(state: SuperSix) -> int:
    if state.variant != "one-die" or not state.first_round:
        return 0
    return 1 + len(state.later_seats)


def _wins(state: SuperSix, numbers: Numbers) -> bool:
    return effect(lid_of(state.lid), numbers).shed >= state.sticks[state.seat]


def _why_hold(state: SuperSix) -> Phrase:
    template = (
        plural(
            "Leaves {who} to throw at {n} stick on the lid.",
            "Leaves {who} to throw at {n} sticks on the lid.",
            len(state.lid),
        )
        if state.lid
        else "Leaves {who} to throw at an empty lid."
    )
    return phrase(template, who=Who(state.seat_after(state.seat)))


def _why_roll(state: SuperSix) -> Phrase:
    if not state.lid:
        return phrase("The lid is empty, so every throw gets rid of a stick.")
    if len(state.lid) == len(SLOTS):
        return phrase("The lid is full: only a 6 gets rid of a stick.")
    template = (
        "{throws} throws in 6 win; otherwise you take one back."
        if state.sticks[state.seat] == 1
        else "{throws} throws in 6 get rid of a stick; otherwise you take one back."
    )
    return phrase(template, throws=len(FACES) - len(state.lid))


def _why_place(state: SuperSix, numbers: Numbers) -> Phrase:
    if _wins(state, numbers):
        return phrase("Gets rid of your last stick, and wins.")
    left = state.sticks[state.seat] + effect(lid_of(state.lid), numbers).gained
    lid, steps = state.lid, list[str]()
    for number in numbers:
        steps.append("drop" if number == HOLE else "take" if number in lid else "fill")
        lid ^= {number}
    does = phrase(_PLACINGS[tuple(steps)], slot=numbers[0], next=numbers[-1])
    return phrase(plural("{does}: {n} stick left.", "{does}: {n} sticks left.", left), does=does)
