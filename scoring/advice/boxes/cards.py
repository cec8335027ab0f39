"""A number for each scorecard, by all that matters to its future.

That is: which boxes are open, how much the upper bonus still needs, and whether the box for five alike
holds 50, where that earns later 100s. Needs that the open upper boxes cannot tell apart count as one, and so
do a bonus that is earned and one that is out of reach.

Filling a box is a *step*. There is one for each count of dice in each upper box, one for each lower
box, and another for that 50.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from pipsight.scoring.advice.boxes.hands import Ints
from pipsight.scoring.games.boxes import DICE, UPPER_BONUS_AT, Layout
from pipsight.scoring.games.moves import FACES

UPPER = len(FACES)

# A step is a box, and what the card must remember of its points.
_UPPER_STEPS = tuple((face - 1, face * count) for face in FACES for count in range(DICE + 1))


def _upper_halves() -> tuple[Ints, Ints, Ints]:
    """The number of each [open boxes as bits, total so far], and one such pair for each number."""
    every = (1 << UPPER) - 1
    sums = [np.array([0])]
    for face in FACES:
        sums += [np.unique(np.add.outer(rest, face * np.arange(DICE + 1))) for rest in sums]
    numbers = np.zeros((every + 1, UPPER_BONUS_AT + 1), dtype=np.intp)
    examples: list[tuple[int, int]] = []
    for bits in range(every + 1):
        totals = np.minimum(sums[every ^ bits], UPPER_BONUS_AT)
        least_that_earns = np.append(sums[bits], 0)[np.searchsorted(sums[bits], UPPER_BONUS_AT - totals)]
        _, first, kind = np.unique(least_that_earns, return_index=True, return_inverse=True)
        numbers[bits, totals] = len(examples) + kind
        examples += [(bits, total) for total in totals[first]]
    open_bits, example_totals = np.array(examples).T
    return numbers, open_bits, example_totals


_UPPER_NUMBER, _UPPER_OPEN, _UPPER_TOTAL = _upper_halves()
UPPERS = len(_UPPER_OPEN)


def _upper_step(box: int, points: int) -> tuple[Ints, Ints]:
    is_open = (_UPPER_OPEN >> box & 1).astype(bool)
    total = np.minimum(_UPPER_TOTAL + points * is_open, UPPER_BONUS_AT)
    earns = (total == UPPER_BONUS_AT) & (total > _UPPER_TOTAL)
    return _UPPER_NUMBER[_UPPER_OPEN & ~(1 << box), total] - np.arange(UPPERS), earns


# What each step adds to a card's number; nothing if its box is filled.
_UPPER_SHIFT, _EARNS_BONUS = np.stack([_upper_step(*step) for step in _UPPER_STEPS], axis=1)


def _bit_counts(halves: Ints) -> Ints:
    return np.array([bits.bit_count() for bits in halves.tolist()])


class Numbering:
    """The cards of one layout. A card's number is its lower half's times `UPPERS`, plus its upper half's."""

    def __init__(self, layout: Layout) -> None:
        self.boxes = len(layout.names)
        self.five_alike = layout.names.index(layout.five_alike_box)
        self._fifty = layout.boxes[layout.five_alike_box].points((1,) * DICE) if layout.extra else None
        lower_steps = [(box, 0) for box in range(UPPER, self.boxes)]
        lower_steps += [(self.five_alike, self._fifty)] if self._fifty else []
        self.steps = (*_UPPER_STEPS, *lower_steps)
        self.step_box = np.array([box for box, _ in self.steps])

        # A lower half is its open boxes as bits, and whether the 50 is there.
        halves = [
            (bits, fifty)
            for bits in range(0, 1 << self.boxes, 1 << UPPER)
            for fifty in ((False, True) if self._fifty and not bits >> self.five_alike & 1 else (False,))
        ]
        self._lower_number = {half: number for number, half in enumerate(halves)}
        self._lower_open = np.array([bits for bits, _ in halves])
        self._lower_fifty = np.array([fifty for _, fifty in halves])
        self._lower_shift = np.array([self._lower_step(*step) for step in lower_steps])
        self._bonus = _EARNS_BONUS * layout.upper_bonus
        self.open_in_lower, self.open_in_upper = _bit_counts(self._lower_open), _bit_counts(_UPPER_OPEN)
        self.count = len(halves) * UPPERS
        self.new_card = self.number(layout.new_card.boxes)

    def _lower_step(self, box: int, points: int) -> list[int]:
        numbers = self._lower_number
        return [
            (numbers[bits ^ 1 << box, fifty or points > 0] - number) * UPPERS if bits >> box & 1 else 0
            for (bits, fifty), number in numbers.items()
        ]

    def step_of(self, box: int, points: int) -> int:
        remembered = box < UPPER or (box == self.five_alike and self._fifty)
        return self.steps.index((box, points if remembered else 0))

    def number(self, boxes: Sequence[int | None]) -> int:
        """The number of a card, from the points in its boxes (None where open)."""
        bits = sum(1 << box for box, points in enumerate(boxes) if points is None)
        upper_bits = bits % (1 << UPPER)
        total = min(sum(points or 0 for points in boxes[:UPPER]), UPPER_BONUS_AT)
        lower = self._lower_number[bits - upper_bits, bool(self._fifty and boxes[self.five_alike])]
        return lower * UPPERS + int(_UPPER_NUMBER[upper_bits, total])

    def open_boxes(self, cards: Ints) -> NDArray[np.bool_]:
        """[box, card]"""
        lower, upper = np.divmod(cards, UPPERS)
        return (self._lower_open[lower] | _UPPER_OPEN[upper]) & 1 << np.arange(self.boxes)[:, None] != 0

    def holds_fifty(self, cards: Ints) -> NDArray[np.bool_]:
        return self._lower_fifty.take(cards // UPPERS)

    def without_fifty(self, cards: Ints) -> Ints:
        """The same cards with 0 in place of the 50."""
        return cards - UPPERS * self.holds_fifty(cards)

    def take_steps(self, cards: Ints) -> tuple[Ints, Ints]:
        """[step, card]: the card after each step (itself, if the box is filled), and the bonus earned."""
        lower, upper = np.divmod(cards, UPPERS)
        shifts = np.concatenate([_UPPER_SHIFT.take(upper, axis=1), self._lower_shift.take(lower, axis=1)])
        bonus = np.zeros_like(shifts)
        bonus[: len(_UPPER_STEPS)] = self._bonus.take(upper, axis=1)
        return cards + shifts, bonus

    def one_turn_after(self, cards: Ints) -> Ints:
        """Every card that a step leads to from any of these, ascending."""
        after = self.take_steps(cards)[0]
        return np.unique(after[after != cards])

    def by_boxes_open(self) -> list[Ints]:
        """All card numbers, ascending: those with no box open, those with one, and so on."""
        counts = np.add.outer(self.open_in_lower, self.open_in_upper)
        return [np.flatnonzero(counts == count) for count in range(self.boxes + 1)]

    def count_open(self, card: int) -> int:
        lower, upper = divmod(card, UPPERS)
        return int(self.open_in_lower[lower] + self.open_in_upper[upper])
