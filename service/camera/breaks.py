"""A webcam that has not been watching numbers its dice afresh, and may have missed a throw."""

import math
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from itertools import count

from pipsight.scoring.games.dice import without
from pipsight.scoring.games.moves import Dice
from pipsight.scoring.throws.holder import Holder, throws_since
from pipsight.scoring.throws.observation import LAPSE, Observation, SeenDice, SeenDie, faces
from pipsight.scoring.throws.places import lie_among, places


def resume(held: Holder, seen: Observation, may_have_missed: bool) -> Observation:
    """Links the first throw after a break to the last before it, or else puts it in doubt."""
    last = held.throws[-1] if held.throws else held.memory[0].seen
    tapped = [] if held.throws else throws_since(held.match, held.memory[0].version)
    as_it_was = _still_showed(tapped[-1].move.dice, seen) if tapped else _lay_as_before(last, seen)
    in_doubt = may_have_missed and not as_it_was
    # A die that is not found again gets a number that no watcher gives, since another may reuse its old one.
    tracks = defaultdict(count(-1, -1).__next__, {0: 0} | ({} if tapped or in_doubt else _found(last, seen)))
    held.throws = [_renumbered(each, tracks) for each in held.throws]
    held.memory = tuple(replace(each, seen=_renumbered(each.seen, tracks)) for each in held.memory)
    return replace(seen, doubt=LAPSE) if in_doubt else seen


def _lay_as_before(last: Observation, seen: Observation) -> bool:
    """Whether `seen` was thrown from the dice as `last` left them. One in a hand may have been thrown."""
    found = seen.still + seen.gone
    in_place = (lie_among([place], places(found, seen.size)) for place in places(last.dice, last.size))
    none_is_new = without(faces(last.dice + last.still), faces(found)) is not None
    return none_is_new and _still_showed(faces(last.dice), seen) and any(in_place)


def _still_showed(thrown: Dice, seen: Observation) -> bool:
    return without(faces(seen.still + seen.gone), thrown) is not None


def _found(last: Observation, seen: Observation) -> dict[int, int]:
    """The new number for each old one. A die is known by its face, and among like ones by its place."""
    from pipsight.vision.track.association import pair_up

    def apart(old: SeenDie, new: SeenDie) -> float | None:
        if not old.track or old.value != new.value:
            return None
        return math.dist(old.box, new.box) if old.box and new.box else math.inf

    pairs = pair_up(last.dice + last.still, seen.still + seen.gone, apart)
    return {old.track: new.track for new, old in pairs.items()}


def _renumbered(seen: Observation, tracks: Mapping[int, int]) -> Observation:
    def each(dice: SeenDice) -> SeenDice:
        return tuple(replace(die, track=tracks[die.track]) for die in dice)

    return replace(seen, dice=each(seen.dice), still=each(seen.still), gone=each(seen.gone))
