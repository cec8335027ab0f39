"""What candidates say about each other: two dice share no face, and dice of one throw tend to be alike."""

import math
from dataclasses import replace

from pipsight.vision.imaging.boxes import areas, shared_areas, widths_apart

from .candidate import Candidate, Context, clear_dice, ranked

_USUAL_SPREAD = 1.8
"""Perspective and mixed sets make one die look up to so many times as wide as the next."""
_SAME_FACE, _NEXT_FACE = 0.2, 0.6
"""From one upward face to another, in widths of a die."""


def distinct(candidates: list[Candidate]) -> list[Candidate]:
    """One candidate for each object, likeliest first."""
    kept: list[Candidate] = []
    for candidate in ranked(candidates):
        dice = clear_dice(kept)
        if not any(is_again(candidate, each) for each in kept) and not any(
            _is_part_or_whole(candidate, die) for die in dice
        ):
            kept.append(replace(candidate, context=_context(candidate, dice)))
    return ranked([each for each in kept if not each.dismissed])


def _doublings(one: Candidate, other: Candidate) -> float:
    return abs(math.log2(one.side / other.side))


def _faces_apart(one: Candidate, other: Candidate) -> float:
    return 2 * math.dist(one.top, other.top) / (one.side + other.side)


def is_again(weaker: Candidate, other: Candidate) -> bool:
    """Boxes alone cannot tell: from a low angle, those of two dice overlap as much as two of one die."""
    if _doublings(weaker, other) > 0.8 or (faces_apart := _faces_apart(weaker, other)) > 1:
        return False
    boxes_apart = float(widths_apart(weaker.box, other.box))
    if weaker.prediction.may_show(other.prediction.value):
        return boxes_apart < _SAME_FACE or faces_apart < 1.4 * _SAME_FACE
    return boxes_apart < _SAME_FACE or (faces_apart < _SAME_FACE and boxes_apart < 1.5 * _SAME_FACE)


def _is_part_or_whole(weaker: Candidate, die: Candidate) -> bool:
    """A pip or a face of the die, or the sheet that it lies on."""
    if _doublings(weaker, die) <= 0.4:
        return False
    inside = float(shared_areas(die.box, weaker.box) / min(areas(die.box), areas(weaker.box)))
    return inside > (0.6 if weaker.die_chance < 0.5 else 0.8)


def _context(candidate: Candidate, dice: list[Candidate]) -> Context:
    if not dice:
        return Context()
    doublings = min(_doublings(candidate, die) for die in dice)
    nearest = min(_faces_apart(candidate, die) for die in dice)
    unlike = min(
        math.dist(candidate.prediction.colour, die.prediction.colour) / 30 + 2 * _doublings(candidate, die)
        for die in dice
    )
    cosine = max(float(candidate.prediction.embedding @ die.prediction.embedding) for die in dice)
    return Context(
        odd_size=_share(doublings - math.log2(_USUAL_SPREAD)),
        crowding=_share((_NEXT_FACE - nearest) / (_NEXT_FACE - _SAME_FACE)),
        likeness=math.exp(-(unlike**2)),
        resemblance=_share(2 * cosine - 1),
        die_sized=doublings < 0.5 and nearest > _NEXT_FACE,
    )


def _share(amount: float) -> float:
    return min(max(amount, 0.0), 1.0)
