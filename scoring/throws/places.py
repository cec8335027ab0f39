"""Whether two pictures show the same dice in the same places, though no two are taken from one spot."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, combinations, islice, permutations, product
from statistics import fmean

from .observation import SeenDie

_WIDTHS_ADRIFT = 0.75
_WIDTHS_IN_ONE_FRAME = 0.15
_MOST_ZOOM = 1.6
"""How far the pattern may grow or shrink beside its dice, as it does when seen at another slant."""
_MOST_PAIRINGS = 720
_PATTERN = 3
"""Any two points fit any other two after a shift, a turn and a zoom; three or more are a pattern."""


@dataclass(frozen=True)
class Place:
    value: int
    centre: complex
    width: float
    """Both are shares of the picture's longer side."""


def places(dice: Iterable[SeenDie], size: tuple[int, int]) -> list[Place]:
    """In ascending order of value. A die that a person added has none."""
    return [
        Place(value, complex(left + right, top + bottom) / (2 * max(size)), (right - left) / max(size))
        for value, (left, top, right, bottom) in sorted((die.value, die.box) for die in dice if die.box)
    ]


def coincide(place: Place, other: Place) -> bool:
    """Whether they are one die, seen by a camera that has not moved."""
    apart = abs(place.centre - other.centre) + abs(place.width - other.width)
    return place.value == other.value and apart <= _WIDTHS_IN_ONE_FRAME * place.width


def some_lie_among(now: list[Place], whole: list[Place], count: int) -> bool:
    return any(lie_among(list(part), whole) for part in islice(combinations(now, count), _MOST_PAIRINGS))


def lie_among(part: list[Place], whole: list[Place], pairs: bool = False) -> bool:
    """Whether each die of one picture is a die of the other, unmoved.

    With `pairs`, two dice are also known by lying as many of their own widths apart.
    """
    alike = (
        permutations([place for place in whole if place.value == value], count)
        for value, count in Counter(place.value for place in part).items()
    )
    orders = product(*(islice(group, _MOST_PAIRINGS) for group in alike))
    pairings = (list(chain.from_iterable(order)) for order in islice(orders, _MOST_PAIRINGS))
    return bool(part) and any(_line_up(paired, part, pairs) for paired in pairings)


def _line_up(earlier: list[Place], later: list[Place], pairs: bool) -> bool:
    width = fmean(place.width for place in later)
    before, after = [place.centre for place in earlier], [place.centre for place in later]
    if all(abs(a - b) <= _WIDTHS_ADRIFT * width for a, b in zip(before, after, strict=True)):
        return True
    if len(later) < _PATTERN - pairs:
        return False
    before, after = ([point - sum(points) / len(points) for point in points] for points in (before, after))
    spread = sum(abs(point) ** 2 for point in before)
    turn = sum(a.conjugate() * b for a, b in zip(before, after, strict=True)) / (spread or 1)
    zoom = abs(turn) * fmean(place.width for place in earlier) / width
    if not 1 / _MOST_ZOOM < zoom < _MOST_ZOOM:
        return False
    if len(later) < _PATTERN:
        turn /= zoom
    return all(abs(a * turn - b) <= _WIDTHS_ADRIFT * width for a, b in zip(before, after, strict=True))
