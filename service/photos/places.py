"""Whether two photos show the same dice in the same places, though no two are taken from one spot."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, islice, permutations, product
from statistics import fmean

from pipsight.service.photos.dice import PhotoDie

_WIDTHS_ADRIFT = 0.75
_MOST_PAIRINGS = 720


@dataclass(frozen=True)
class Spot:
    value: int
    centre: complex
    width: float
    """Both are shares of the photo's longer side."""


def spots(dice: Iterable[PhotoDie], width: int, height: int) -> list[Spot]:
    """In ascending order of value. A die that a person added has none."""
    side = max(width, height)
    boxes = sorted((die.value, die.box) for die in dice if die.box)
    return [
        Spot(value, complex(left + right, top + bottom) / (2 * side), (right - left) / side)
        for value, (left, top, right, bottom) in boxes
    ]


def same_places(earlier: list[Spot], later: list[Spot]) -> bool:
    return len(earlier) == len(later) and lie_among(later, earlier)


def lie_among(part: list[Spot], whole: list[Spot]) -> bool:
    """Whether each die of one photo is a die of the other, unmoved."""
    alike = (
        permutations([spot for spot in whole if spot.value == value], count)
        for value, count in Counter(spot.value for spot in part).items()
    )
    orders = product(*(islice(group, _MOST_PAIRINGS) for group in alike))
    pairings = (list(chain.from_iterable(order)) for order in islice(orders, _MOST_PAIRINGS))
    return bool(part) and any(_line_up(paired, part) for paired in pairings)


def _line_up(earlier: list[Spot], later: list[Spot]) -> bool:
    reach = _WIDTHS_ADRIFT * fmean(spot.width for spot in later)
    before, after = [spot.centre for spot in earlier], [spot.centre for spot in later]
    if all(abs(a - b) <= reach for a, b in zip(before, after, strict=True)):
        return True
    # Any two points fit any other two after a shift, a turn and a zoom; three or more are a pattern.
    if len(later) < 3:
        return False
    before, after = _centred(before), _centred(after)
    spread = sum(abs(point) ** 2 for point in before)
    turn_and_zoom = sum(a.conjugate() * b for a, b in zip(before, after, strict=True)) / (spread or 1)
    return all(abs(a * turn_and_zoom - b) <= reach for a, b in zip(before, after, strict=True))


def _centred(points: list[complex]) -> list[complex]:
    middle = sum(points) / len(points)
    return [point - middle for point in points]
