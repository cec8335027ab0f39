"""Advice for Pig: roll or hold."""

import math
from functools import partial

import numpy as np

from pipsight.scoring.advice.adviser import Advice, Adviser, Aim, Chances, Choice, order_of_play
from pipsight.scoring.advice.cache import Table
from pipsight.scoring.advice.solvers import pig as solver
from pipsight.scoring.games.pig import Pig
from pipsight.scoring.wording import who

# In a longer game the solver looks only so far into a turn, which changes no chance by a millionth.
_LARGEST_FULL_SEARCH = 200
_HORIZON = 96
_STRETCH = 32

_TOO_CLOSE_TO_TELL = 1e-11
_BEST_HOLD_FOR_POINTS = 20

_APPROXIMATE = "An approximation for three or more: it assumes that later turns are played for speed alone."


class PigAdviser(Adviser[Pig]):
    def aim(self, state: Pig) -> Aim:
        return Aim.WIN if len(state.seats) > 1 else Aim.TURNS

    def advise(self, state: Pig) -> Advice:
        options, aim = self._options(state), self.aim(state)
        most = 1.0 if aim is Aim.WIN else math.inf
        roll, hold = (min(max(worth.item(0), 0.0), most) for worth in options)
        exact = len(state.seats) <= 2
        if not state.turn_total:
            alone = f"{who(state.seat)} can expect to need {roll:.1f} more turns."
            return Advice(exact=exact, outlook=alone if aim is Aim.TURNS else "")
        holds = _holds(state, options, aim)
        if abs(roll - hold) < _TOO_CLOSE_TO_TELL:
            roll = hold
        choices = [Choice("hold", hold, _why_hold(state)), Choice("roll", roll, _why_roll(state, holds))]
        return Advice(tuple(choices if holds[0] else choices[::-1]), exact, "" if exact else _APPROXIMATE)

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
        solo = self.tables.stored(f"pig-solo-{size}-1", partial(solver.solve_solo, size))
        if len(needs) == 1:
            return solver.solo_options(solo, needs[0])
        return solver.race_options(solo, needs, turn_total)

    def _duel(self, size: int) -> Table:
        horizon = size if size <= _LARGEST_FULL_SEARCH else _HORIZON
        return self.tables.stored(f"pig-duel-{size}-1", partial(solver.solve_duel, size, horizon))


def _holds(state: Pig, options: solver.Options, aim: Aim) -> np.ndarray:
    """Whether to hold after 0, 1, 2... more points. In a game as good as decided, points are the guide."""
    gain = aim.sign * (options.hold[:, 0] - options.roll[:, 0])
    for_points = state.turn_total + np.arange(len(gain)) >= _BEST_HOLD_FOR_POINTS
    return np.where(np.abs(gain) < _TOO_CLOSE_TO_TELL, for_points, gain > 0)


def _why_hold(state: Pig) -> str:
    total = state.banked[state.seat] + state.turn_total
    return f"Banks {state.turn_total}, making {total} with {state.goal - total} to go."


def _why_roll(state: Pig, holds: np.ndarray) -> str:
    need = state.goal - state.banked[state.seat] - state.turn_total
    if holds[0]:
        return f"Risks {state.turn_total} on a 1, one throw in six."
    if holds.any():
        return f"Worth the risk of a 1 until this turn has {state.turn_total + holds.argmax()}."
    if len(holds) == need:
        return f"Go all the way: {need} more wins."
    return "Only a very long turn can catch up."
