"""The exact table: the points still to come on every card, with the best play for points."""

import threading
from collections.abc import Iterator

import numpy as np

from pipsight.scoring.advice.boxes.endings import Model
from pipsight.scoring.advice.boxes.hands import Floats, Ints
from pipsight.scoring.advice.boxes.turn import turn_values
from pipsight.scoring.advice.cache import Table

# Enough cards at once to hide the cost of a NumPy call, and few enough to stay in the processor's cache.
BLOCK = 256

# An open lower box doubles the cards that can follow, and an open upper box about quadruples them.
_FEWEST_DOUBLINGS_IN_OPENING = 13
_OPENING_SCALE = 1 << 23


def blocks(cards: Ints) -> Iterator[Ints]:
    return (cards[start : start + BLOCK] for start in range(0, len(cards), BLOCK))


def build_expected(model: Model) -> Table:
    expected = np.zeros(model.cards.count)
    for cards in model.cards.by_boxes_open()[1:]:
        # Without 100s, a 50 changes nothing.
        alike = model.cards.without_fifty(cards) if model.joker_rule == "none" else cards
        _solve(model, cards[alike == cards], expected)
        expected[cards] = expected[alike]
    return {"expected": expected}


def _solve(model: Model, cards: Ints, expected: Floats) -> None:
    for block in blocks(cards):
        expected[block] = turn_values(model, model.endings_of(block).worth(expected))


def opening_of(model: Model, expected: Floats) -> Table:
    """The part of the table that is slow to solve on demand: the few cards that many others can follow."""
    values = np.rint(expected[_in_opening(model)] * _OPENING_SCALE).astype(np.int64)
    # Differences, a byte at a time, are what a web server compresses best.
    return {"opening": np.diff(values, prepend=0).astype("<u4").view(np.uint8).reshape(-1, 4).T.copy()}


def _in_opening(model: Model) -> Ints:
    doublings = np.add.outer(
        model.cards.open_in_lower.astype(np.int8), 2 * model.cards.open_in_upper.astype(np.int8)
    )
    return np.flatnonzero(doublings >= _FEWEST_DOUBLINGS_IN_OPENING)


class GrowingTable:
    """The table, from its opening alone. The other cards are solved as games come to them."""

    def __init__(self, model: Model, opening: Table) -> None:
        self._model, self._lock = model, threading.Lock()
        self._expected = np.zeros(model.cards.count)
        self._known = np.logical_and.outer(
            model.cards.open_in_lower == 0, model.cards.open_in_upper == 0
        ).ravel()
        cards = _in_opening(model)
        values = np.cumsum(opening["opening"].T.copy().view("<u4"), dtype=np.uint32)
        self._expected[cards], self._known[cards] = values / _OPENING_SCALE, True

    def around(self, card: int) -> Floats:
        """The table, with at least this card and those one turn after it filled in."""
        cards = np.array([card])
        with self._lock:
            self._fill(self._model.cards.one_turn_after(cards))
            self._fill(cards)
        return self._expected

    def _fill(self, cards: Ints) -> None:
        missing = cards[~self._known[cards]]
        if len(missing):
            self._fill(self._model.cards.one_turn_after(missing))
            _solve(self._model, missing, self._expected)
            self._known[missing] = True
