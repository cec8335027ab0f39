"""Looks back through the last seconds for how a die came to be where it lies."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import islice

from pipsight.vision.watch import settings
from pipsight.vision.watch.appearance import Appearance
from pipsight.vision.watch.changes import Hands
from pipsight.vision.watch.small_frame import FrameSpot, SmallFrame

_STEP = 0.05


class Manner(Enum):
    LAY = auto()
    """It has looked like this for as long as it can be followed back."""
    UNCOVERED = auto()
    """It came out from under a hand or a cup."""
    SKIDDED = auto()
    """It moved by itself for a moment, which a pushed die may do too."""
    ROLLED = auto()


@dataclass(frozen=True)
class Arrival:
    manner: Manner
    seconds: float
    """Since when the die has looked as it does now."""

    @property
    def free(self) -> bool:
        return self.manner in (Manner.SKIDDED, Manner.ROLLED)


class FrameHistory:
    """The recent past, as seen from its last frame."""

    def __init__(self, past: Sequence[SmallFrame], dice: Sequence[FrameSpot], die_size: float) -> None:
        self._now = past[-1]
        self._dice = dice
        self._die_size = die_size
        self._hands: dict[SmallFrame, Hands] = {}
        self._backwards: list[SmallFrame] = []
        later = self._now
        for frame in reversed(past):
            if later.seconds - frame.seconds >= _STEP:
                self._backwards.append(frame)
                later = frame

    @property
    def sparse(self) -> bool:
        """Whether a die could go and come back between two frames."""
        return len(self._backwards) < settings.HISTORY / settings.REST

    def arrival(self, spot: FrameSpot) -> Arrival:
        appearance = Appearance(self._now, spot)
        if self._backwards and all(
            self._shows_roughly(appearance, spot, each) for each in self._backwards[::-1]
        ):
            return Arrival(Manner.LAY, self._backwards[-1].seconds)
        rested = later = self._now.seconds
        absent = 0.0
        for frame in self._backwards:
            if not any(frame.shows(guess) for guess in spot.guesses(frame.pose)[:1]):
                return Arrival(Manner.LAY, frame.seconds)
            likeness, found = appearance.find(frame, spot, reach=0.4)
            # A spotted weave can pass for pips.
            if likeness >= settings.UNMISTAKABLE or (
                likeness >= settings.ALIKE and not appearance.is_ground_at(frame, found)
            ):
                spot, rested, absent = found, frame.seconds, 0.0
            elif self._hands_in(frame).touch(spot):
                return Arrival(
                    Manner.SKIDDED if absent >= settings.SHORTEST_ROLL else Manner.UNCOVERED, rested
                )
            else:
                absent += (later - frame.seconds) * (1.0 if likeness < settings.UNLIKE else 0.4)
                if absent >= settings.PLAIN_ROLL or rested - frame.seconds > settings.LONGEST_ROLL:
                    return Arrival(Manner.ROLLED, rested)
            later = frame.seconds
        return Arrival(Manner.SKIDDED if absent >= settings.SHORTEST_ROLL else Manner.LAY, rested)

    def bare_views(self, spot: FrameSpot) -> int:
        """How often, up to `READINGS`, the table was seen there without this die, and nothing in the way."""
        appearance = Appearance(self._now, spot)
        bare = (
            frame
            for frame in self._backwards
            if appearance.is_ground_at(frame, spot) and not self._hands_in(frame).touch(spot)
        )
        return len(list(islice(bare, settings.READINGS)))

    def saw_a_hand(self, spot: FrameSpot, since: float) -> bool:
        recent = (frame for frame in self._backwards if frame.seconds > since)
        return any(self._hands_in(frame).touch(spot) for frame in recent)

    def _shows_roughly(self, appearance: Appearance, spot: FrameSpot, frame: SmallFrame) -> bool:
        """A bold print about a die's place has its rough shape even without it, so the blur must be real."""
        if not appearance.is_a_blur_at(frame, spot):
            return False
        blurred = frame.sharpness < 0.75 * self._now.sharpness
        return blurred or appearance.find(frame, spot)[0] >= settings.UNLIKE

    def _hands_in(self, frame: SmallFrame) -> Hands:
        if frame not in self._hands:
            self._hands[frame] = Hands(frame, [self._now], self._dice, self._die_size)
        return self._hands[frame]
