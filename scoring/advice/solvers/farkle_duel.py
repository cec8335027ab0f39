"""Farkle played to win. Points are counted in steps of the smallest score.

The table is indexed by the steps that each of two players still needs, so that one serves every goal. It
holds every fifth need, and those between are interpolated. The turn under way is solved step by step.
"""

from functools import cache

import numpy as np

from pipsight.scoring.advice.cache import Table
from pipsight.scoring.advice.solvers import Floats, Integers
from pipsight.scoring.advice.solvers.farkle import Throws, throws
from pipsight.scoring.games.farkle import DICE

LARGEST_NEED = 206
STRIDE = 5
_HORIZON = 140  # In the table, a turn that has made this much holds.
_FURTHEST_CHASE = 600
_SETTLED = 2e-5


def roll_values(kinds: Throws, after_hold: Floats, after_bust: Floats) -> Floats:
    """[steps at risk, dice, position]: the worth of throwing on, with best play for the rest of the turn.

    `after_hold[steps, position]` is -1 where a hold is not allowed. The turn stops in its last row.
    """
    rows, positions = after_hold.shape
    best = np.empty((rows + kinds.steps.max(), DICE + 1, positions))
    best[rows - 1 :] = after_hold[-1]
    flat, roll = best.reshape(-1, positions), np.empty((rows - 1, DICE + 1, positions))
    busts = np.outer(1 - kinds.chance.sum(axis=1), after_bust)
    leads_to = (kinds.steps * (DICE + 1) + kinds.left).T
    for steps in reversed(range(rows - 1)):
        roll[steps] = kinds.chance @ flat[steps * (DICE + 1) :].take(leads_to, axis=0).max(axis=0) + busts
        np.maximum(roll[steps], after_hold[steps], out=best[steps])
    return roll


def chance_to_catch(scoring: str, gap: Integers) -> Floats:
    """The chance that one last turn beats a player who is so far ahead. A tie counts half."""
    return _catch(scoring)[np.clip(gap, -1, _FURTHEST_CHASE) + 1]


@cache
def _catch(scoring: str) -> Floats:
    after_hold = np.zeros((_FURTHEST_CHASE + 2, 1))
    after_hold[-2:, 0] = 0.5, 1
    by_gap = roll_values(throws(scoring), after_hold, np.zeros(1))[::-1, DICE, 0]
    return np.concatenate(
        [[1, (1 + by_gap[0]) / 2], by_gap[1:]]
    )  # Who is level keeps the tie after a Farkle.


def solve_duel(scoring: str, stride: int = STRIDE, horizon: int = _HORIZON) -> Table:
    """`chance[mine, theirs]`: the chance of the player whose turn begins, with both playing best.

    A turn leads to a smaller sum of needs or, after a Farkle, to the mirrored position. So the positions with
    one sum are solved together, by value iteration.
    """
    size = (LARGEST_NEED - 1) // stride + 1
    chance = np.full((size, size), 0.5)
    gains = np.arange(horizon + 1)[:, None]
    for both in range(2 * size - 1):
        mine = np.arange(max(0, both - size + 1), min(size - 1, both) + 1)
        theirs = both - mine
        chance[mine, theirs] = _extrapolated(chance, mine, theirs)
        left, their_need = 1 + mine * stride - gains, 1 + theirs * stride
        caught = chance_to_catch(scoring, their_need - left)
        change = 1.0
        while change > _SETTLED:
            after_hold = 1 - np.where(left > 0, _between(chance, theirs, (left - 1) / stride), caught)
            solved = roll_values(throws(scoring), after_hold, 1 - chance[theirs, mine])[0, DICE]
            change = np.abs(solved - chance[mine, theirs]).max()
            chance[mine, theirs] = solved
    return {"chance": chance}


def duel_chance(duel: Table, mine: Floats, theirs: Floats) -> Floats:
    """The chance of the player whose turn begins, for any needs.

    Beyond the table, a lead counts for less by the square root of the distance to go.
    """
    chance = duel["chance"]
    excess = np.maximum(np.sqrt(np.maximum(mine, theirs)) - np.sqrt(LARGEST_NEED), 0)
    scale = (len(chance) - 1) / (LARGEST_NEED - 1)
    row, column = ((np.maximum(np.sqrt(need) - excess, 1) ** 2 - 1) * scale for need in (mine, theirs))
    above = np.minimum(row.astype(np.intp), len(chance) - 2)
    first, second = _between(chance, above, column), _between(chance, above + 1, column)
    return first + (second - first) * (row - above)


def _between(chance: Floats, rows: Integers, columns: Floats) -> Floats:
    before = np.clip(columns.astype(np.intp), 0, len(chance) - 2)
    return chance[rows, before] + (chance[rows, before + 1] - chance[rows, before]) * (columns - before)


def _extrapolated(chance: Floats, mine: Integers, theirs: Integers) -> Floats:
    """A first guess from the neighbours that are solved."""
    less_mine, less_theirs = np.maximum(mine - 1, 0), np.maximum(theirs - 1, 0)
    corner = chance[less_mine, less_theirs]
    inside = chance[less_mine, theirs] + chance[mine, less_theirs] - corner
    return np.where((mine > 0) & (theirs > 0), inside, corner)
