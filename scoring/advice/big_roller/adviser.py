"""Big Roller's adviser: the tables and the turn solver, applied to a position."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from pipsight.scoring.advice.adviser import Advice, Adviser, Aim, Chances, Choice
from pipsight.scoring.advice.big_roller import reasons
from pipsight.scoring.advice.big_roller.cards import NEW_CARD, card_number
from pipsight.scoring.advice.big_roller.endgame import MOST_BOXES, exact_ending_chances
from pipsight.scoring.advice.big_roller.endings import Endings, endings_of
from pipsight.scoring.advice.big_roller.expected import build_expected
from pipsight.scoring.advice.big_roller.hands import Floats
from pipsight.scoring.advice.big_roller.options import Option, best_of, must_throw, options_of
from pipsight.scoring.advice.big_roller.race import Race, Runner
from pipsight.scoring.advice.big_roller.spread import build_spectra
from pipsight.scoring.advice.cache import Table
from pipsight.scoring.games.big_roller import BigRoller

_TABLE_VERSION = 1

# Values closer than this are equal, as far as the arithmetic or the estimate can tell.
_EXACT_TIE = 1e-9
_ESTIMATED_TIE = 1e-4

_ESTIMATE_NOTE = "An estimate, from the spread of the scores that everyone can still make."
_SOLO_NOTE = "Alone you cannot lose, so the choices are ranked by points."


@dataclass(frozen=True)
class Contest:
    """The mover's chance to win after each ending of the turn."""

    ending_chances: Floats
    exact: bool
    race: Race | None = None


class BigRollerAdviser(Adviser[BigRoller]):
    def aim(self, state: BigRoller) -> Aim:
        return Aim(str(state.rules["advice"]))

    def prepare(self, state: BigRoller) -> None:
        self.expected(state.joker_rule)
        if len(state.seats) > 1:
            self.spectra(state.joker_rule)

    def advise(self, state: BigRoller) -> Advice:
        if must_throw(state):
            return Advice()
        for_points = _ranked(self._options_for_points(state), _EXACT_TIE)
        if self.aim(state) is Aim.POINTS:
            return Advice(tuple(_choice(state, option) for option in for_points))
        if len(state.seats) == 1:
            certain = (replace(_choice(state, option), value=1.0) for option in for_points)
            return Advice(tuple(certain), note=_SOLO_NOTE)
        return self._advise_to_win(state, for_points)

    def chances(self, state: BigRoller) -> Chances:
        contest = self.contest(state)
        best = best_of(options_of(state, contest.ending_chances))
        own = min(best.value, 1.0)
        others = np.ones(len(state.seats) - 1)
        if contest.race and len(others) > 1:
            others = contest.race.chances_of_others(best.odds) + np.finfo(float).tiny
        chances = [own, *(others / others.sum() * (1 - own))]
        return Chances.of([state.seat, *_rivals(state)], chances, len(state.present), exact=contest.exact)

    def value(self, state: BigRoller, seat: int) -> float:
        if self.aim(state) is Aim.POINTS:
            return self.expected_total(state, seat)
        return super().value(state, seat)

    def expected_total(self, state: BigRoller, seat: int) -> float:
        """The seat's grand total at the end of the series, on average, with the best play for points."""
        if state.finished or seat not in state.seats:
            return state.totals[seat]
        if seat == state.seat and state.dice:
            return best_of(self._options_for_points(state)).value
        expected = self.expected(state.joker_rule)
        return self._outside_this_card(state, seat) + float(expected[card_number(state.cards[seat].boxes)])

    def _outside_this_card(self, state: BigRoller, seat: int) -> float:
        """The points so far, and those expected from the games that have not begun."""
        return state.totals[seat] + state.games_left * float(self.expected(state.joker_rule)[NEW_CARD])

    def _options_for_points(self, state: BigRoller) -> list[Option]:
        to_come = _endings(state).worth(self.expected(state.joker_rule))[:, 0]
        return options_of(state, to_come + self._outside_this_card(state, state.seat))

    def _advise_to_win(self, state: BigRoller, for_points: list[Option]) -> Advice:
        contest = self.contest(state)
        tie = _EXACT_TIE if contest.exact else _ESTIMATED_TIE
        to_win = {option.move: option for option in options_of(state, contest.ending_chances)}
        ranked = _ranked([to_win[option.move] for option in for_points], tie)
        # Where the choice no longer matters to the result, the plan for points is the one to tell.
        settled = ranked[0].value < tie or ranked[0].value > 1 - tie
        plans = {option.move: option for option in (for_points if settled else ranked)}
        choices = [replace(_choice(state, plans[o.move]), value=min(o.value, 1.0)) for o in ranked]
        points = {option.move: option.value for option in for_points}
        differs = points[ranked[0].move] < for_points[0].value
        if differs:
            expected = {seat: self.expected_total(state, seat) for seat in state.seats}
            reason = reasons.why_not_for_points(state, for_points[0].move, expected)
            choices[0] = replace(choices[0], why=f"{choices[0].why} {reason}")
        return Advice(
            tuple(choices),
            exact=contest.exact,
            note="" if contest.exact else _ESTIMATE_NOTE,
            extra={"best_for_points": str(for_points[0].move)} if differs else {},
        )

    def contest(self, state: BigRoller) -> Contest:
        mover, *rivals = (_runner(state, seat) for seat in (state.seat, *_rivals(state)))
        turns = [len(state.cards[seat].open_boxes) for seat in state.seats]
        if len(rivals) == 1 and max(turns) <= MOST_BOXES and not state.games_left and not state.resting:
            lead = mover.total - rivals[0].total
            return Contest(exact_ending_chances(mover.card, rivals[0].card, lead, state.joker_rule), True)
        tables = self.spectra(state.joker_rule), self.expected(state.joker_rule)
        race = Race(mover, _endings(state), rivals, *tables)
        return Contest(race.ending_chances(), sum(turns) == 1 and not state.games_left, race)

    def expected(self, joker_rule: str) -> Floats:
        """The points to come on each card."""
        name = f"big-roller-{joker_rule}-expected-{_TABLE_VERSION}"
        return self.tables.stored(name, partial(_expected_table, joker_rule))["expected"]

    def spectra(self, joker_rule: str) -> Table:
        """The distribution of the points to come on each card."""
        expected = self.expected(joker_rule)
        name = f"big-roller-{joker_rule}-spectra-{_TABLE_VERSION}"
        return self.tables.stored(name, partial(build_spectra, expected, joker_rule))


def _expected_table(joker_rule: str) -> Table:
    return {"expected": build_expected(joker_rule)}


def _rivals(state: BigRoller) -> list[int]:
    return [seat for seat in state.seats if seat != state.seat]


def _runner(state: BigRoller, seat: int) -> Runner:
    return Runner(card_number(state.cards[seat].boxes), state.totals[seat], state.games_left)


def _endings(state: BigRoller) -> Endings:
    return endings_of(np.array([card_number(state.cards[state.seat].boxes)]), state.joker_rule)


def _ranked(options: list[Option], tie: float) -> list[Option]:
    """Best first. Those that tie with the best get its very value, and stay in the order given."""
    top = best_of(options).value
    levelled = [replace(option, value=top) if option.value > top - tie else option for option in options]
    return sorted(levelled, key=lambda option: -option.value)


def _choice(state: BigRoller, option: Option) -> Choice:
    return Choice(str(option.move), option.value, reasons.why(state, option))
