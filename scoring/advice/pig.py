"""Advice for Pig: roll or hold."""

import math
from collections.abc import Mapping
from functools import partial

import numpy as np

from pipsight.scoring.advice.adviser import (
    TOO_CLOSE,
    Advice,
    Adviser,
    Aim,
    Chances,
    RatedChoice,
    order_of_play,
)
from pipsight.scoring.advice.cache import Table
from pipsight.scoring.advice.solvers import pig as solver
from pipsight.scoring.games.pig import Pig
from pipsight.scoring.phrases import Phrase, Who, phrase

# In a longer game the solver looks only so far into a turn, which changes no chance by a millionth.
_LARGEST_FULL_SEARCH = 200
_HORIZON = 96
_STRETCH = 32
_SOLO, _DUEL = "pig-solo-{}-1", "pig-duel-{}-1"

_ROUNDING = 1e-11
_BEST_HOLD_FOR_POINTS = 20

_APPROXIMATE = phrase(
    "An approximation for three or more: it assumes that later turns are played for speed alone."
)


class PigAdviser(Adviser[Pig]):
    def aim(self, state: Pig) -> Aim:
        return Aim.WIN if len(state.seats) > 1 else Aim.TURNS

    def advise(self, state: Pig) -> Advice:
        options, aim = self._options(state), self.aim(state)
        most = 1.0 if aim is Aim.WIN else math.inf
        roll, hold = (min(max(worth.item(0), 0.0), most) for worth in options)
        exact = len(state.seats) <= 2
        if not state.turn_total:
            alone = phrase(
                "{who} can expect to need {turns:.1f} more turns.", who=Who(state.seat), turns=roll
            )
            return Advice(exact=exact, ahead=alone if aim is Aim.TURNS else None)
        holds = _holds(state, options, aim)
        if holds[0] != (aim.sign * (hold - roll) > 0):
            roll = hold
        choices = [
            RatedChoice("hold", hold, _why_hold(state)),
            RatedChoice("roll", roll, _why_roll(state, holds)),
        ]
        return Advice(tuple(choices if holds[0] else choices[::-1]), exact, None if exact else _APPROXIMATE)

    def chances(self, state: Pig) -> Chances:
        roll, hold = (worth[0] for worth in self._options(state))
        best = hold if state.turn_total and hold[0] >= roll[0] else roll
        return Chances.of(
            order_of_play(state), best.tolist(), len(state.present), exact=len(state.seats) == 2
        )

    def value(self, state: Pig, seat: int) -> float:
        if self.aim(state) is Aim.WIN:
            return super().value(state, seat)
        if state.finished or seat != state.seat:
            return float(state.turns[seat])
        roll, hold = (float(worth[0, 0]) for worth in self._options(state))
        return state.turns[seat] + (min(roll, hold) if state.turn_total else roll)

    def to_ship(self, game: str) -> Mapping[str, Table]:
        return {_SOLO.format(100): self._solo(100), _DUEL.format(100): self._duel(100)}

    def _options(self, state: Pig) -> solver.Options:
        """All positions of a turn share one solution; in a race of many, those of one stretch of it."""
        goal = state.goal
        needs = tuple(goal - state.banked[seat] for seat in order_of_play(state))
        start = state.turn_total - state.turn_total % _STRETCH if len(needs) > 2 else 0
        turn = (100 * math.ceil(goal / 100), needs, start)
        options = self.tables.recent(("pig", turn), lambda: self._solve_turn(*turn))
        return options.after(state.turn_total - start)

    def _solve_turn(self, size: int, needs: tuple[int, ...], turn_total: int) -> solver.Options:
        if len(needs) == 2:
            return solver.duel_options(self._duel(size), needs)
        solo = self._solo(size)
        if len(needs) == 1:
            return solver.solo_options(solo, needs[0])
        return solver.race_options(solo, needs, turn_total)

    def _solo(self, size: int) -> Table:
        return self.tables.stored(_SOLO.format(size), partial(solver.solve_solo, size))

    def _duel(self, size: int) -> Table:
        horizon = size if size <= _LARGEST_FULL_SEARCH else _HORIZON
        return self.tables.stored(_DUEL.format(size), partial(solver.solve_duel, size, horizon))


def _holds(state: Pig, options: solver.Options, aim: Aim) -> np.ndarray:
    """Whether to hold after 0, 1, 2... more points. In a game as good as decided, points are the guide."""
    gain = aim.sign * (options.hold[:, 0] - options.roll[:, 0])
    for_points = state.turn_total + np.arange(len(gain)) >= _BEST_HOLD_FOR_POINTS
    best = np.maximum(options.hold[:, 0], options.roll[:, 0])
    decided = (aim is Aim.WIN) & (np.minimum(best, 1 - best) < TOO_CLOSE)
    return np.where(np.abs(gain) < np.where(decided, TOO_CLOSE, _ROUNDING), for_points, gain > 0)


def _why_hold(state: Pig) -> Phrase:
    total = state.banked[state.seat] + state.turn_total
    return phrase(
        "Banks {points}, making {total} with {need} to go.",
        points=state.turn_total,
        total=total,
        need=state.goal - total,
    )


def _why_roll(state: Pig, holds: np.ndarray) -> Phrase:
    need, first = state.goal - state.banked[state.seat] - state.turn_total, int(holds.argmax())
    if holds[0]:
        return phrase("Risks {points} on a 1, one throw in six.", points=state.turn_total)
    if first:
        return phrase("Worth the risk of a 1 until this turn has {points}.", points=state.turn_total + first)
    if len(holds) == need:
        return phrase("Go all the way: {need} more wins.", need=need)
    return phrase("Only a very long turn can catch up.")
