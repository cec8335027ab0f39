"""A webcam that has not been watching numbers its dice afresh, and may have missed a throw."""

import math
from collections.abc import Mapping
from dataclasses import replace

from pipsight.scoring.games.dice import without
from pipsight.scoring.games.moves import Dice

from .observation import Observation, SeenDice, SeenDie, faces
from .places import lie_among, places


def lay_as_before(last: Observation, seen: Observation) -> bool:
    """Whether `seen` was thrown from the dice as `last` left them. One in a hand may have been thrown."""
    found = seen.still + seen.gone
    in_place = (lie_among([place], places(found, seen.size)) for place in places(last.dice, last.size))
    none_is_new = without(faces(last.dice + last.still), faces(found)) is not None
    return none_is_new and still_showed(faces(last.dice), seen) and any(in_place)


def still_showed(thrown: Dice, seen: Observation) -> bool:
    return without(faces(seen.still + seen.gone), thrown) is not None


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
