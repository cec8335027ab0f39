"""Pig. Tables are indexed by the points that a player still needs, so that one serves every goal."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pipsight.scoring.advice.cache import Table
from pipsight.scoring.advice.solvers import Floats, Integers
from pipsight.scoring.advice.solvers.race import home_in_turn, still_running

# Alone, a turn is never worth carrying this far; in a race of many, it is as far as the solver looks.
_LONGEST_SOLO_TURN = 48
_RACE_HORIZON = 132
_SETTLED = 1e-13
_SETTLED_IN_LONG_GAMES = 1e-5

_Pairs = NDArray[np.complex128]


class Options(NamedTuple):
    """The worth of rolling and of holding, [further points in this turn, player], the mover first."""

    roll: Floats
    hold: Floats

    def after(self, points: int) -> "Options":
        return Options(self.roll[points:], self.hold[points:])


def solve_duel(size: int, horizon: int) -> Table:
    """`chance[mine, theirs]`: the chance of the player whose turn begins, with both playing best.

    A turn leads to a smaller sum of needs or, after a 1, to the mirrored position. So the positions with one
    sum are solved together, by policy iteration: while the choices stay fixed, each chance is linear in its
    mirror's, and the pair is two equations.

    Once a turn's total passes `horizon`, the only choices left are to hold and to go all the way to the goal.
    """
    chance = np.zeros((size + 1, size + 1))
    all_the_way = np.ones(size + 1)
    for need in range(1, size + 1):
        all_the_way[need] = all_the_way[np.maximum(need - np.arange(2, 7), 0)].sum() / 6
    for both in range(2, 2 * size + 1):
        mine = np.arange(max(1, both - size), min(size, both - 1) + 1)
        theirs = both - mine
        ahead = np.maximum(mine - np.arange(min(mine[-1], horizon) + 6)[:, None], 0)
        after_hold = (1 - chance[theirs, ahead]).astype(np.complex128)
        after_hold[0] = -1
        guess = chance[mine - 1, theirs] + chance[mine, theirs - 1] - chance[mine - 1, theirs - 1]
        for _ in range(50):
            turn = _best_turns(after_hold, 1 - guess[::-1], all_the_way[ahead[-6:]])
            bust = turn.imag
            base = turn.real + bust * guess[::-1]
            guess, last_guess = (base - bust * base[::-1]) / (1 - bust * bust[::-1]), guess
            if np.abs(guess - last_guess).max() < (_SETTLED if horizon >= size else _SETTLED_IN_LONG_GAMES):
                break
        chance[mine, theirs] = guess
    return {"chance": chance}


def _best_turns(after_hold: _Pairs, after_bust: Floats, all_the_way: Floats) -> _Pairs:
    """For many positions at once: the worth of the best turn, and its chance of ending in a 1.

    The two ride together as one complex number, since NumPy's maximum goes by the real part.
    """
    best, bust = after_hold.copy(), after_bust + 1j
    np.maximum(best[-6:], all_the_way + (1 - all_the_way) * bust, out=best[-6:])
    for points in reversed(range(len(best) - 6)):
        roll = np.add.reduce(best[points + 2 : points + 7])
        roll += bust
        roll *= 1 / 6
        np.maximum(roll, best[points], out=best[points])
    at_start: _Pairs = best[0]
    return at_start


def solve_solo(size: int) -> Table:
    """`turns[need]`: the fewest expected turns. `running[need, t]`: the chance that t are not enough."""
    turns = [0.0]
    one_turn = np.zeros((size + 1, size + 1))
    for need in range(1, size + 1):
        guess, solved = -1.0, turns[-1]
        while abs(solved - guess) > 1e-10:
            guess = solved
            endings = _solo_endings(turns, guess)
            banked = sum(chance * turns[need - points] for points, chance in endings.items() if points)
            solved = (1 + banked) / (1 - endings[0])
        turns.append(solved)
        for points, chance in endings.items():
            one_turn[need, need - points] = chance
    start = np.minimum(np.arange(size + 1.0), 1)
    return {"turns": np.array(turns), "running": still_running(start, lambda running: one_turn @ running)}


def _solo_endings(turns: list[float], after_bust: float) -> dict[int, float]:
    """The chance of banking each number of points in the best turn, at the need that `turns` lacks next."""
    need = len(turns)
    reach = min(need, _LONGEST_SOLO_TURN)
    best = [turns[max(need - points, 0)] if points else np.inf for points in range(reach + 6)]
    rolls = [False] * len(best)
    for points in reversed(range(reach)):
        roll = (after_bust + sum(best[points + 2 : points + 7])) / 6
        if roll < best[points]:
            best[points], rolls[points] = roll, True
    endings = {0: 0.0}
    passing = [1.0] + [0.0] * (len(best) - 1)
    for points, chance in enumerate(passing):
        if rolls[points]:
            endings[0] += chance / 6
            for face in range(2, 7):
                passing[points + face] += chance / 6
        elif chance:
            endings[min(points, need)] = endings.get(min(points, need), 0.0) + chance
    return endings


def solo_options(solo: Table, need: int) -> Options:
    """In turns to go, this one included."""
    turns = 1 + solo["turns"]
    after_hold = turns[_needs_ahead(need, need)]
    roll = -_rolls(-after_hold, -turns[need])
    return Options(roll[:, None], after_hold[:-6, None])


def duel_options(duel: Table, needs: Sequence[int]) -> Options:
    mine, theirs = needs
    their_chance = duel["chance"][theirs]
    after_hold = their_chance[_needs_ahead(mine, mine)]
    roll, hold = _rolls(1 - after_hold, 1 - their_chance[mine]), after_hold[:-6]
    return Options(np.stack([roll, 1 - roll], axis=1), np.stack([1 - hold, hold], axis=1))


def race_options(solo: Table, needs: Sequence[int], turn_total: int) -> Options:
    """The best turn for the mover, if from then on everyone plays for the fewest turns."""
    need, *others = needs
    mine = np.append(_needs_ahead(need - turn_total, _RACE_HORIZON), need)
    endings = _race_chances(solo["running"], mine, others)
    own = endings[:, 0]
    throws_on = _rolls(own[:-1], own[-1]) > own[:-7]
    return Options(_odds_of_endings(throws_on.tobytes()) @ endings, endings[:-7])


def _race_chances(running: Floats, mine: Integers, others: Sequence[int]) -> Floats:
    """[need of the mover, player], with the mover first here and last to play.

    This is `first_home`, with all that does not depend on the mover worked out only once.
    """
    # The race is as good as over once the leader among the others is home.
    turns = np.count_nonzero(running[min(others)] > _SETTLED) + 1
    field, own = running[others, :turns], running[mine, :turns]
    chances = np.empty((len(mine), 1 + len(others)))
    chances[:, 0] = np.maximum(own[:, :-1] - own[:, 1:], 0) @ field[:, 1:].prod(axis=0)
    chances[:, 1:] = own[:, :-1] @ home_in_turn(field).T
    chances[mine == 0, 0] = 1
    return chances / chances.sum(axis=1, keepdims=True)


def _needs_ahead(need: int, horizon: int) -> Integers:
    """What is still needed after 0, 1, 2... more points, up to one throw past the goal or the horizon."""
    return np.maximum(need - np.arange(min(need, horizon) + 6), 0)


def _rolls(after_hold: Floats, after_bust: float) -> Floats:
    """The worth of rolling, working back through one turn that stops in the last six places.

    In plain floats, which are many times quicker than arrays of one number.
    """
    *holds, one, two, three, four, five, six = after_hold.tolist()
    rolls, bust = [], float(after_bust)
    for hold in reversed(holds):
        roll = (bust + two + three + four + five + six) / 6
        rolls.append(roll)
        one, two, three, four, five, six = roll if roll > hold else hold, one, two, three, four, five
    return np.array(rolls[::-1])


@lru_cache(maxsize=64)
def _odds_of_endings(throws_on: bytes) -> Floats:
    """[points, ending]: how a turn ends after a roll, given where it throws on. The last ending is a 1.

    Most turns of a game follow one of a few such plans.
    """
    places = len(throws_on)
    best, roll = np.eye(places + 6, places + 7), np.empty((places, places + 7))
    for points in reversed(range(places)):
        roll[points] = best[points + 2 : points + 7].sum(axis=0) / 6
        roll[points, -1] += 1 / 6
        if throws_on[points]:
            best[points] = roll[points]
    return roll
