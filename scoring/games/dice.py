"""Handfuls of dice, as ascending tuples of faces."""

from itertools import combinations

from .moves import Dice


def without(dice: Dice, taken: Dice) -> Dice | None:
    """What is left of `dice` once `taken` is removed, or None if they do not hold all of it."""
    left = list(dice)
    for face in taken:
        if face not in left:
            return None
        left.remove(face)
    return tuple(left)


def joined(some: Dice, others: Dice) -> Dice:
    return tuple(sorted(some + others))


def handfuls(dice: Dice, size: int) -> list[Dice]:
    """Every different way to take `size` of the dice."""
    return sorted(set(combinations(sorted(dice), size)))
