"""Where a die that was thrown, and has not been read, probably lies."""

from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from pipsight.vision.track.frames import Place
from pipsight.vision.track.settings import SETTINGS as S

from .watched import Watched


class Unread(NamedTuple):
    """With neither, it is only known not to be in sight."""

    behind: int | None = None
    """The face of the die that hides it."""
    beyond: str | None = None
    """The edge of the picture that it went over."""


def seen_from_low_down(dice: Sequence[Watched]) -> bool:
    """From under about 45 degrees, where whatever stands on the ground hides a stretch of it."""
    return median(abs(each.die.upward) for each in dice) > S.mostly


def hides(front: Place, other: Place) -> bool:
    return other.at.imag < front.at.imag and other.widths_from(front) < S.die_sized


def hiding_place(dice: Sequence[Watched], likely: Sequence[Place]) -> Unread:
    return Unread(
        next((each.die.value for place in likely for each in dice if hides(each.place, place)), None)
    )
