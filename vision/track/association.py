"""Which die is which: by its place, by its face, or by the pattern in which it lies with others."""

import cmath
import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations, islice, permutations, product
from typing import Any, TypeVar

import numpy as np

from . import geometry
from .frames import Sighting
from .geometry import Matrix, Points
from .settings import SETTINGS as S

Old = TypeVar("Old")
New = TypeVar("New")
Layout = Sequence[Sighting]
"""Dice in one picture."""
Pairs = dict[Sighting, Sighting]
"""From the newer sighting of a die to the older."""

_RIDGE = np.diag([1e-6, 0.3])


def pair_up(olds: Iterable[Old], news: Iterable[New], cost: Callable[[Old, New], Any]) -> dict[New, Old]:
    """Each new thing with an old one, cheapest first. A cost of None forbids the pair."""
    costs = [(each, old, new) for old, new in product(olds, news) if (each := cost(old, new)) is not None]
    pairs: dict[New, Old] = {}
    for _, old, new in sorted(costs, key=lambda pair: pair[0]):
        if new not in pairs and old not in pairs.values():
            pairs[new] = old
    return pairs


def in_place(old: Layout, new: Layout, move: Matrix, reach: float, any_face: bool = False) -> Pairs:
    """The dice that `move` takes to within `reach` of each other."""
    ahead = dict(zip(old, geometry.moved(feet(old), move).tolist(), strict=True))

    def distance(then: Sighting, now: Sighting) -> float | None:
        apart = abs(now.place.foot - ahead[then]) / now.place.width
        return apart if apart < reach and (any_face or now.may_be(then)) else None

    return pair_up(old, new, distance)


def feet(layout: Iterable[Sighting]) -> Points:
    return np.array([each.place.foot for each in layout], complex)


@dataclass(frozen=True, eq=False)
class Pattern:
    move: Matrix
    """From the older picture to the newer."""
    pairs: Pairs


def patterns(old: Layout, new: Layout, most_turn: float = math.pi, slant: float = 0) -> list[Pattern]:
    """Each way in which two or more dice lie in the same pattern, those with most dice first.

    With `slant`, two dice may also look closer or further apart by that share.
    """

    def guesses() -> Iterable[Matrix]:
        alike = [(then.place, now.place) for then, now in product(old, new) if then.may_be(now)]
        for (one, one_now), (other, other_now) in combinations(alike, 2):
            if one.foot != other.foot and one_now.foot != other_now.foot:
                turn = (other_now.foot - one_now.foot) / (other.foot - one.foot)
                growth = (one_now.width + other_now.width) / (one.width + other.width)
                if _is_scale(abs(turn) / growth, slant) and abs(cmath.phase(turn)) <= most_turn:
                    yield geometry.similarity(turn, one.foot, one_now.foot)

    found: dict[frozenset[tuple[Sighting, Sighting]], Pattern] = {}
    for guess in islice(guesses(), S.most_guesses):
        pairs = in_place(old, new, guess, S.drift)
        if (key := frozenset(pairs.items())) not in found and len(pairs) > 1:
            found[key] = Pattern(geometry.fit_similarity(feet(pairs.values()), feet(pairs)), pairs)
        if len(pairs) == min(len(old), len(new)) > 2:
            break
    return sorted(found.values(), key=lambda pattern: -len(pattern.pairs))


def is_nudged(old: Layout, new: Layout) -> bool:
    """Whether all the new dice could be old ones, with two where they were and the rest close to it."""
    return any(
        len(in_place(old, new, each.move, S.nudge)) == len(new) for each in patterns(old, new, slant=S.slant)
    )


def from_another_side(old: Layout, new: Layout) -> Pairs | None:
    """How all the new dice could be old ones seen at another slant, if they could."""
    if not 2 < len(new) <= len(old) < S.most_dice / 2:
        return None
    orders = [order for order in permutations(old, len(new)) if all(map(Sighting.may_be, new, order))]
    if not orders:
        return None
    width, old_width = (float(np.mean([each.place.width for each in layout])) for layout in (new, old))
    now, then = (feet(new) - feet(new).mean()) / width, np.array([*map(feet, orders)]).T / old_width
    then -= then.mean(axis=0)
    # An affine map is a z + b conj(z). The ridge keeps b small for dice in a row, which leave it open.
    terms = np.column_stack([now, now.conj()])
    turns, slants = np.linalg.solve(terms.conj().T @ terms + _RIDGE, terms.conj().T @ then)
    misfits = np.abs(terms @ np.array([turns, slants]) - then).max(axis=0)
    for index in misfits.argsort():
        upright = abs(slants[index]) < S.slant * abs(turns[index])
        if misfits[index] < S.same_place and upright and _is_scale(abs(turns[index])):
            return dict(zip(new, orders[index], strict=True))
    return None


def _is_scale(ratio: float, slant: float = 0) -> bool:
    return max(ratio, 1 / ratio) < S.die_sized * (1 + slant)
