"""Where dice lie in a picture, and whether two pictures have dice in the same pattern."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, permutations, product

import numpy as np

from pipsight.vision.reading import Die
from pipsight.vision.watch import geometry
from pipsight.vision.watch.geometry import Matrix, Points
from pipsight.vision.watch.viewfinder import settings

Pairs = dict[int, int]
"""From the index of a die in the newer layout to its index in the older."""

_MOST_GUESSES = 400
_MOST_TO_PERMUTE = 6
_MOST_SLANT = 0.27
"""The share of a change of view that may be a squeeze. Going round dice seen at 50 degrees gives this."""


@dataclass(frozen=True)
class Placed:
    """A die, with its middle and width in the pixels of a small frame."""

    die: Die
    at: complex
    width: float
    number: int = 0

    def may_be(self, other: "Placed") -> bool:
        return self.die.value == other.die.value or bool(self.die.doubt or other.die.doubt)


Layout = Sequence[Placed]


@dataclass(frozen=True, eq=False)
class PatternMatch:
    move: Matrix
    """From the older picture to the newer."""
    pairs: Pairs


def places(layout: Layout) -> Points:
    return np.array([each.at for each in layout], complex)


def pair_up(old: Layout, new: Layout, move: Matrix, reach: float, any_face: bool = False) -> Pairs:
    """The dice that `move` takes to within `reach` of each other, nearest first."""
    if not (old and new):
        return {}
    widths = np.array([each.width for each in new])
    distances = np.abs(places(new)[:, None] - geometry.moved(places(old), move)) / widths[:, None]
    pairs: Pairs = {}
    for now, then in sorted(np.argwhere(distances < reach).tolist(), key=lambda pair: distances[tuple(pair)]):
        if now not in pairs and then not in pairs.values() and (any_face or new[now].may_be(old[then])):
            pairs[now] = then
    return pairs


def matches(old: Layout, new: Layout, most_turn: float = math.pi, slant: float = 1.0) -> list[PatternMatch]:
    """Each way in which two or more dice lie in the same pattern, those with most dice first.

    With `slant`, two dice may also look so many times closer or further apart.
    """
    alike = [(then, now) for then, now in product(old, new) if then.may_be(now)]
    found: dict[frozenset[tuple[int, int]], PatternMatch] = {}
    guesses = 0
    for (one, one_now), (other, other_now) in combinations(alike, 2):
        if one.at == other.at or one_now.at == other_now.at:
            continue
        turn = (other_now.at - one_now.at) / (other.at - one.at)
        growth = (one_now.width + other_now.width) / (one.width + other.width)
        if not _is_scale(abs(turn) / growth, slant) or abs(cmath.phase(turn)) > most_turn:
            continue
        pairs = pair_up(old, new, geometry.similarity(turn, one.at, one_now.at), settings.SAME_PATTERN)
        if (key := frozenset(pairs.items())) not in found and len(pairs) > 1:
            move = geometry.fit_similarity(places(old)[list(pairs.values())], places(new)[list(pairs)])
            found[key] = PatternMatch(move, pairs)
        guesses += 1
        if guesses == _MOST_GUESSES or len(pairs) == min(len(old), len(new)) > 2:
            break
    return sorted(found.values(), key=lambda match: -len(match.pairs))


def is_nudged(old: Layout, new: Layout) -> bool:
    """Whether all the new dice could be old ones, with two where they were and the rest close to it."""
    guesses = matches(old, new, slant=1 + _MOST_SLANT)
    return any(len(pair_up(old, new, match.move, settings.NUDGE)) == len(new) for match in guesses)


def from_another_side(old: Layout, new: Layout) -> Pairs | None:
    """How all the new dice could be old ones seen at another slant, if they could."""
    if not 2 < len(new) <= len(old) <= _MOST_TO_PERMUTE + 1:
        return None
    alike = [[then.may_be(now) for then in old] for now in new]
    orders = [
        order
        for order in permutations(range(len(old)), len(new))
        if all(row[then] for row, then in zip(alike, order, strict=True))
    ]
    if not orders:
        return None
    width, old_width = (float(np.mean([each.width for each in layout])) for layout in (new, old))
    now, then = (places(new) - places(new).mean()) / width, places(old)[orders].T / old_width
    then -= then.mean(axis=0)
    # An affine map is a z + b conj(z). The ridge keeps b small for dice in a row, which leave it open.
    terms = np.column_stack([now, now.conj()])
    turns, slants = np.linalg.solve(terms.conj().T @ terms + np.diag([1e-6, 0.3]), terms.conj().T @ then)
    misfits = np.abs(terms @ np.array([turns, slants]) - then).max(axis=0)
    for index in misfits.argsort():
        upright = abs(slants[index]) < _MOST_SLANT * abs(turns[index])
        if misfits[index] < settings.SAME_PLACE and upright and _is_scale(abs(turns[index])):
            return dict(enumerate(orders[index]))
    return None


def _is_scale(ratio: float, slant: float = 1.0) -> bool:
    return 1 / (settings.SCALE_SLACK * slant) < ratio < settings.SCALE_SLACK * slant
