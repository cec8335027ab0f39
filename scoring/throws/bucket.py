"""Keeps for which dice came back out of the bucket. No camera sees which dice those were."""

from collections.abc import Sequence
from itertools import pairwise

from pipsight.scoring.games.dice import handfuls, without
from pipsight.scoring.games.moves import Dice

from .observation import SeenDice, faces
from .splits import Split

_SEPARATE_TRIPS_SECONDS = 0.4


def with_dice_fetched_back(
    keeps: Sequence[Split], gone: SeenDice, lying: SeenDice, trips_unknown: bool
) -> list[Split]:
    """Those that fit what was seen: the hand's last trip was thrown, or none of the dice that left."""
    any_trip = (each for size in range(len(gone) + 1) for each in handfuls(faces(gone), size))
    last_trips = [*any_trip] if trips_unknown else [_last_trip(gone), ()]

    def fits(split: Split) -> bool:
        showing, kept = split.sequence.start.showing, split.sequence.kept
        away, again = without(showing, faces(gone + lying)) or (), without(showing, kept) or ()
        ways = (without(again, picked_up) for picked_up in last_trips)
        return any(back and without(away, back) is not None for back in ways)

    return [split for split in keeps if fits(split)] if gone or lying else []


def _last_trip(gone: SeenDice) -> Dice:
    order = sorted(gone, key=lambda die: die.left_at)
    gaps = (later.left_at - earlier.left_at for earlier, later in pairwise(order))
    start = max((at for at, gap in enumerate(gaps, 1) if gap >= _SEPARATE_TRIPS_SECONDS), default=0)
    return faces(order[start:])
