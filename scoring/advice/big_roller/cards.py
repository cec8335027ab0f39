"""A number for each scorecard, by all that matters to its future.

That is: which boxes are open, whether Big Roll holds 50, and how much the upper bonus still needs.
Needs that the open upper boxes cannot tell apart count as one, and so do a bonus that is earned and
one that is out of reach. That leaves 310,656 of the 536,448 cards that can arise.

Filling a box is a *step*. There is one for each count of dice in each upper box, one for each lower
box, and a second for Big Roll, since a 50 there earns the later 100s.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from pipsight.scoring.advice.big_roller.hands import Ints
from pipsight.scoring.games.big_roller import DICE
from pipsight.scoring.games.big_roller_boxes import BOXES, FIXED_POINTS, UPPER_BONUS, UPPER_BONUS_AT
from pipsight.scoring.games.moves import FACES

BIG_ROLL_POINTS = FIXED_POINTS["big-roll"]
UPPER = len(FACES)
BIG_ROLL = BOXES.index("big-roll")

# A step is a box, and what the card must remember of its points.
_UPPER_STEPS = tuple((face - 1, face * count) for face in FACES for count in range(DICE + 1))
_LOWER_STEPS = (*((box, 0) for box in range(UPPER, len(BOXES))), (BIG_ROLL, BIG_ROLL_POINTS))
STEPS = _UPPER_STEPS + _LOWER_STEPS
STEP_BOX = np.array([box for box, _ in STEPS])


def step_of(box: int, points: int) -> int:
    return STEPS.index((box, points if box < UPPER or box == BIG_ROLL else 0))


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
_UPPERS = len(_UPPER_OPEN)

# A lower half is its open boxes as bits, and whether Big Roll holds 50.
_LOWER_HALVES = [
    (bits, fifty)
    for bits in range(0, 1 << len(BOXES), 1 << UPPER)
    for fifty in ((False,) if bits >> BIG_ROLL & 1 else (False, True))
]
_LOWER_NUMBER = {half: number for number, half in enumerate(_LOWER_HALVES)}
_LOWER_OPEN = np.array([bits for bits, _ in _LOWER_HALVES])
_LOWER_FIFTY = np.array([fifty for _, fifty in _LOWER_HALVES])

CARDS = len(_LOWER_HALVES) * _UPPERS


def _upper_step(box: int, points: int) -> tuple[Ints, Ints]:
    is_open = (_UPPER_OPEN >> box & 1).astype(bool)
    total = np.minimum(_UPPER_TOTAL + points * is_open, UPPER_BONUS_AT)
    earns = (total == UPPER_BONUS_AT) & (total > _UPPER_TOTAL)
    return _UPPER_NUMBER[_UPPER_OPEN & ~(1 << box), total] - np.arange(_UPPERS), UPPER_BONUS * earns


def _lower_step(box: int, points: int) -> list[int]:
    return [
        (_LOWER_NUMBER[bits ^ 1 << box, fifty or points > 0] - number) * _UPPERS if bits >> box & 1 else 0
        for (bits, fifty), number in _LOWER_NUMBER.items()
    ]


# What each step adds to a card's number; nothing if its box is filled.
_UPPER_SHIFT, _UPPER_STEP_BONUS = np.stack([_upper_step(*step) for step in _UPPER_STEPS], axis=1)
_LOWER_SHIFT = np.array([_lower_step(*step) for step in _LOWER_STEPS])


def card_number(boxes: Sequence[int | None]) -> int:
    """The number of a card, from the points in its thirteen boxes (None where open)."""
    bits = sum(1 << box for box, points in enumerate(boxes) if points is None)
    upper_bits = bits % (1 << UPPER)
    total = min(sum(points or 0 for points in boxes[:UPPER]), UPPER_BONUS_AT)
    lower = _LOWER_NUMBER[bits - upper_bits, boxes[BIG_ROLL] == BIG_ROLL_POINTS]
    return lower * _UPPERS + int(_UPPER_NUMBER[upper_bits, total])


NEW_CARD = card_number([None] * len(BOXES))


def open_boxes(cards: Ints) -> NDArray[np.bool_]:
    """[box, card]"""
    lower, upper = np.divmod(cards, _UPPERS)
    return (_LOWER_OPEN[lower] | _UPPER_OPEN[upper]) & 1 << np.arange(len(BOXES))[:, None] != 0


def holds_fifty(cards: Ints) -> NDArray[np.bool_]:
    return _LOWER_FIFTY.take(cards // _UPPERS)


def without_fifty(cards: Ints) -> Ints:
    """The same cards with 0 in Big Roll in place of 50."""
    return cards - _UPPERS * holds_fifty(cards)


def take_steps(cards: Ints) -> tuple[Ints, Ints]:
    """[step, card]: the card after each step (itself, if the box is filled), and the upper bonus earned."""
    lower, upper = np.divmod(cards, _UPPERS)
    after = cards + np.concatenate([_UPPER_SHIFT.take(upper, axis=1), _LOWER_SHIFT.take(lower, axis=1)])
    bonus = np.zeros_like(after)
    bonus[: len(_UPPER_STEPS)] = _UPPER_STEP_BONUS.take(upper, axis=1)
    return after, bonus


def cards_by_boxes_open() -> list[Ints]:
    """All card numbers, ascending: those with no box open, those with one, and so on."""
    counts = np.add.outer(*([int(bits).bit_count() for bits in half] for half in (_LOWER_OPEN, _UPPER_OPEN)))
    return [np.flatnonzero(counts == count) for count in range(len(BOXES) + 1)]


def count_open(card: int) -> int:
    lower, upper = divmod(card, _UPPERS)
    return int(_LOWER_OPEN[lower] | _UPPER_OPEN[upper]).bit_count()
