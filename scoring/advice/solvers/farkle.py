"""Farkle: the turn with the most expected points. Points are counted in steps of the smallest score."""

import math
from collections import Counter, defaultdict
from functools import cache, lru_cache
from itertools import combinations_with_replacement

import numpy as np

from pipsight.scoring.advice.solvers import Floats, Integers
from pipsight.scoring.games.farkle import DICE, SMALLEST_SCORE
from pipsight.scoring.games.farkle_scoring import keeps
from pipsight.scoring.games.moves import FACES

# With this much at risk, even six dice are not worth throwing under any scoring.
_ALWAYS_HOLD = 30_000 // SMALLEST_SCORE
_FURTHEST_CHASE = 20_000 // SMALLEST_SCORE


def dice_after(live: int, kept: int) -> int:
    return live - kept or DICE


class Throws:
    """The throws that score, merged where they offer the same choices.

    `chance[live, kind]` is how often a kind comes up. Its choices are the best keep of each size, which gain
    `steps[kind, choice]` and leave `left[kind, choice]` dice to throw.
    """

    def __init__(self, scoring: str) -> None:
        kinds: dict[tuple[int, tuple[tuple[int, int], ...]], float] = defaultdict(float)
        for live in range(1, DICE + 1):
            for dice in combinations_with_replacement(FACES, live):
                by_points = sorted(keeps(dice, scoring).items(), key=lambda keep: keep[1])
                best = {dice_after(live, len(kept)): points // SMALLEST_SCORE for kept, points in by_points}
                orders = math.factorial(live) / math.prod(map(math.factorial, Counter(dice).values()))
                if best:
                    kinds[live, tuple(sorted(best.items()))] += orders / len(FACES) ** live
        choices = np.array([np.resize(choices, (DICE, 2)) for _, choices in kinds])
        self.left: Integers = choices[..., 0]
        self.steps: Integers = choices[..., 1]
        self.chance = np.zeros((DICE + 1, len(kinds)))
        self.chance[[live for live, _ in kinds], np.arange(len(kinds))] = list(kinds.values())

    def farkle_chance(self, live: int) -> float:
        return float(1 - self.chance[live].sum())

    def draw(self, live: Integers, luck: np.random.Generator) -> tuple[Integers, np.ndarray]:
        """The kind of a random throw of each number of dice, and whether it scores at all."""
        scoring = self.chance.sum(axis=1)
        drawn = luck.random(len(live))
        bounds = np.cumsum(self.chance.sum(axis=0))
        kinds = np.searchsorted(bounds, (np.cumsum(scoring) - scoring)[live] + drawn)
        return np.minimum(kinds, len(bounds) - 1), drawn < scoring[live]


class Plan:
    """The best turn for a player who will not hold less than `floor` points, and pays `fine` for a Farkle."""

    def __init__(self, scoring: str, floor: int, fine: int = 0) -> None:
        self.throws = throws(scoring)
        self.floor = floor
        self._fines = (1 - self.throws.chance.sum(axis=1)) * fine / SMALLEST_SCORE
        least = math.ceil(floor / SMALLEST_SCORE)
        self._top = max(least, _ALWAYS_HOLD)
        at_risk = np.arange(self._top + 1.0 + self.throws.steps.max())
        self._worth = np.repeat(at_risk[:, None], DICE + 1, axis=1)
        for steps in reversed(range(self._top)):
            roll = self.throws.chance @ self._worth[steps + self.throws.steps, self.throws.left].max(axis=1)
            roll -= self._fines
            self._worth[steps] = np.maximum(roll, steps) if steps >= least else roll

    def roll(self, points: int, live: int) -> float:
        """The turn's expected points after throwing on."""
        after = self._best(points // SMALLEST_SCORE + self.throws.steps, self.throws.left)
        return float(self.throws.chance[live] @ after.max(axis=1) - self._fines[live]) * SMALLEST_SCORE

    def simulate(
        self, points: int, live: int, count: int, luck: np.random.Generator, enough: float = math.inf
    ) -> Integers:
        """What `count` random turns bank, if they throw on from here and stop at `enough` at the latest."""
        banked = np.zeros(count, dtype=np.intp)
        turns = np.arange(count)
        steps, dice = np.full(count, points // SMALLEST_SCORE), np.full(count, live)
        while len(turns):
            kinds, scored = self.throws.draw(dice, luck)
            turns, kinds = turns[scored], kinds[scored]
            gains, left = steps[scored, None] + self.throws.steps[kinds], self.throws.left[kinds]
            worth = np.where(gains * SMALLEST_SCORE >= enough, np.inf, self._best(gains, left))
            best = np.arange(len(turns)), worth.argmax(axis=1)
            steps, dice = gains[best], left[best]
            holds = (worth[best] == steps) | (worth[best] == np.inf)
            banked[turns[holds]] = steps[holds] * SMALLEST_SCORE
            turns, steps, dice = turns[~holds], steps[~holds], dice[~holds]
        return banked

    def _best(self, steps: Integers, live: Integers) -> Floats:
        return np.where(steps < self._top, self._worth[np.minimum(steps, self._top), live], steps)


@cache
def throws(scoring: str) -> Throws:
    return Throws(scoring)


@lru_cache(maxsize=64)
def plan(scoring: str, floor: int, fine: int = 0) -> Plan:
    return Plan(scoring, floor, fine)


def chance_to_reach(scoring: str, points: Integers) -> Floats:
    """The best chance of making at least so many points in one turn."""
    return _reach(scoring)[np.clip(-(-points // SMALLEST_SCORE), 0, _FURTHEST_CHASE)]


@cache
def _reach(scoring: str) -> Floats:
    kinds = throws(scoring)
    chance = np.ones((_FURTHEST_CHASE + 1, DICE + 1))
    for gap in range(1, _FURTHEST_CHASE + 1):
        chance[gap] = kinds.chance @ chance[np.maximum(gap - kinds.steps, 0), kinds.left].max(axis=1)
    return chance[:, DICE]
