"""A webcam that has not been watching numbers its dice afresh, and may have missed a throw."""

import math
from collections.abc import Mapping
from dataclasses import replace

from pipsight.scoring.games.dice import without

from .observation import Observation, SeenDice, SeenDie, faces


def lay_as_before(last: Observation, seen: Observation) -> bool:
    """Whether the dice that `seen` was thrown from are those that `last` left, or some of them."""
    return without(faces(last.dice + last.still), faces(seen.still + seen.gone)) is not None


def new_tracks(last: Observation, seen: Observation) -> dict[int, int]:
    """The new number for each old one. A die is known by its face, and among like ones by its place."""
    pairs = [
        (old, new)
        for old in last.dice + last.still
        for new in seen.still + seen.gone
        if old.track and old.value == new.value
    ]
    tracks: dict[int, int] = {}
    for old, new in sorted(pairs, key=lambda pair: _apart(*pair)):
        if old.track not in tracks and new.track not in tracks.values():
            tracks[old.track] = new.track
    return tracks


def renumbered(seen: Observation, tracks: Mapping[int, int]) -> Observation:
    def each(dice: SeenDice) -> SeenDice:
        return tuple(replace(die, track=tracks.get(die.track, die.track)) for die in dice)

    return replace(seen, dice=each(seen.dice), still=each(seen.still), gone=each(seen.gone))


def _apart(die: SeenDie, other: SeenDie) -> float:
    return math.dist(die.box, other.box) if die.box and other.box else math.inf
