"""A search through one turn of Super Six."""

from collections.abc import Callable

import numpy as np

from pipsight.scoring.advice.solvers import Floats
from pipsight.scoring.advice.solvers.super_six_lid import Numbers, Stocks, effect, plainest, throws


class TurnSearch:
    """Everyone's chances within a turn, given their chances at the start of one. The mover comes first.

    `single_throws` counts the turns left in the one-die game's first round, the mover's included.
    """

    def __init__(self, variant: str, at_turn_start: Callable[[Stocks, int], Floats], depth: int) -> None:
        self._variant = variant
        self._at_turn_start = at_turn_start
        self._depth = depth
        self._known: dict[tuple[Stocks, int, int, int], Floats] = {}

    def throw(self, stocks: Stocks, lid: int, single_throws: int = 0) -> Floats:
        return self._throw(stocks, lid, single_throws, self._depth)

    def play(self, stocks: Stocks, lid: int, numbers: Numbers) -> Floats:
        return self._play(stocks, lid, numbers, 0, self._depth)

    def end_turn(self, stocks: Stocks, lid: int, single_throws: int = 0) -> Floats:
        chances = self._throw(stocks[1:] + stocks[:1], lid, max(single_throws - 1, 0), 0)
        return np.concatenate([chances[-1:], chances[:-1]])

    def _throw(self, stocks: Stocks, lid: int, single_throws: int, depth: int) -> Floats:
        lid = plainest(self._variant, lid)
        key = (stocks, lid, single_throws, depth)
        if key not in self._known:
            self._known[key] = (
                self._average(*key) if depth or single_throws else self._at_turn_start(stocks, lid)
            )
        return self._known[key]

    def _average(self, stocks: Stocks, lid: int, single_throws: int, depth: int) -> Floats:
        chances = np.zeros(len(stocks))
        for kind in throws(self._variant):
            plays = (self._play(stocks, lid, numbers, single_throws, depth) for numbers in kind.options)
            chances += kind.chance * max(plays, key=_own)
        return chances

    def _play(self, stocks: Stocks, lid: int, numbers: Numbers, single_throws: int, depth: int) -> Floats:
        after = effect(lid, numbers)
        if after.shed >= stocks[0]:
            return np.eye(1, len(stocks)).ravel()
        stocks = (stocks[0] + after.gained, *stocks[1:])
        ended = self.end_turn(stocks, after.lid, single_throws)
        if self._variant != "one-die" or single_throws or after.gained > 0:
            return ended
        return max(ended, self._throw(stocks, after.lid, 0, max(depth - 1, 0)), key=_own)


def _own(chances: Floats) -> float:
    return float(chances[0])
