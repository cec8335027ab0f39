"""Small copies of a picture, and places in them. All that is done between readings works on these."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property

import cv2
import numpy as np
from cv2.typing import MatLike

from pipsight.vision.load import Photo
from pipsight.vision.reading import Die
from pipsight.vision.search import WORKING_SIDE

from . import geometry, masks
from .geometry import STILL, Matrix
from .settings import SETTINGS as S

Picture = MatLike | Photo
"""A frame: BGR pixels, or a file of which no more is decoded than is needed."""

FINE = 2
"""Fine pixels to one coarse pixel."""


@dataclass(frozen=True, eq=False)
class Place:
    """The middle and width of a die's box, in the coarse pixels of a picture that had this pose."""

    at: complex
    width: float
    pose: Matrix
    height: complex = 0j
    """From where the die touches the ground to its middle."""

    @property
    def foot(self) -> complex:
        """Only this moves with the ground, as the camera does."""
        return self.at - self.height

    def through(self, move: Matrix, pose: Matrix = STILL) -> "Place":
        foot, turn = geometry.moved_with_turn(self.foot, move)
        height = self.height * abs(turn)
        return Place(foot + height, max(self.width * abs(turn), 1), pose, height)

    def seen_from(self, pose: Matrix) -> "Place":
        return self if pose is self.pose else self.through(geometry.between(self.pose, pose), pose)

    def is_sized_like(self, other: "Place") -> bool:
        return max(self.width, other.width) < S.widest_spread * min(self.width, other.width)

    def widths_from(self, other: "Place") -> float:
        """Infinite from a thing of quite another size, such as a mat that the reader took for a die."""
        here = self.seen_from(other.pose)
        # The reader may be wrong about which way is up, and so about a foot.
        apart = min(abs(here.foot - other.foot), abs(here.at - other.at))
        return apart / max(here.width, other.width) if here.is_sized_like(other) else math.inf

    def window(self, widths: float) -> tuple[slice, slice]:
        """The rows and columns of a square about the middle."""
        reach = self.width * widths / 2
        rows, columns = (
            slice(max(round(middle - reach), 0), max(round(middle + reach), 0) + 1)
            for middle in (self.at.imag, self.at.real)
        )
        return rows, columns


@dataclass(frozen=True, eq=False)
class Sighting:
    die: Die
    place: Place
    number: int = 0

    def may_be(self, other: "Sighting") -> bool:
        return self.die.value == other.die.value or bool(self.die.doubt or other.die.doubt)


@dataclass(eq=False)
class SmallFrame:
    seconds: float
    colour: MatLike
    """Coarse: enough to see a hand or a moving die."""
    grey: MatLike
    """Fine: enough to see pips."""
    frame_size: tuple[int, int]
    """In whose pixels the reader's boxes are."""
    pose: Matrix = field(default_factory=lambda: STILL)
    """From its coarse pixels to the map. It is the very same object while the camera stands still."""
    clear_of_hands: bool = False

    @classmethod
    def of(cls, picture: Picture, seconds: float = 0.0, side: int = WORKING_SIDE) -> "SmallFrame":
        """A file is decoded to `side`, by default as for the reader, which then has no need to."""
        frame = picture.pixels(side) if isinstance(picture, Photo) else picture
        height, width = (picture.height, picture.width) if isinstance(picture, Photo) else frame.shape[:2]
        scale = math.sqrt(S.coarse_pixels / (width * height))
        coarse = max(round(width * scale), S.cell), max(round(height * scale), S.cell)
        fine = coarse[0] * FINE, coarse[1] * FINE
        # Area resizing is fast only by whole factors, so a large frame goes to twice the size first.
        if frame.shape[1] // fine[0] > 2:
            frame = cv2.resize(frame, (2 * fine[0], 2 * fine[1]))
        frame = cv2.resize(frame, fine)
        colour = cv2.resize(frame, coarse, interpolation=cv2.INTER_AREA)
        return cls(seconds, colour, cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY), (width, height))

    @property
    def size(self) -> tuple[int, int]:
        return self.colour.shape[1], self.colour.shape[0]

    @cached_property
    def sharpness(self) -> int:
        """The steepest edge in the picture."""
        return int(masks.gradient(self.grey, masks.NEAR).max())

    def changes_from(self, colour: MatLike) -> MatLike:
        """A mask of all that differs from another coarse picture, but for noise, exposure and wind."""
        gain = (sum(cv2.mean(self.colour)) + 1) / (sum(cv2.mean(colour)) + 1)
        pair = self.colour, cv2.convertScaleAbs(colour, alpha=gain)
        if masks.specks(changed := _plain_changes(*pair)) > S.restless:
            changed = _plain_changes(*(cv2.blur(each, masks.WIDE) for each in pair))
        return masks.shrunk(changed, masks.square(2))

    def differs_from(self, other: "SmallFrame") -> bool:
        return int(np.count_nonzero(self.changes_from(other.colour))) > 2

    def sightings(self, dice: Iterable[Die]) -> list[Sighting]:
        across, down = np.divide(self.size, self.frame_size).tolist()
        seen = []
        for die in dice:
            left, top, right, bottom = die.box
            at = complex((left + right) * across, (top + bottom) * down) / 2
            width = max((right - left) * across, (bottom - top) * down, 2)
            seen.append(Sighting(die, Place(at, width, self.pose, die.upward * width * S.middle / 2)))
        return seen

    def room_about(self, place: Place) -> float:
        """From the middle of a die to the edge of the picture, in its widths. Outside, it is negative."""
        (width, height), here = self.size, place.seen_from(self.pose)
        return min(here.at.real, here.at.imag, width - here.at.real, height - here.at.imag) / here.width

    def guesses(self, place: Place) -> list[Place]:
        """Where a die that lay still is now: a fixed camera's movement is an estimate, and may be none."""
        here = place.seen_from(self.pose)
        return [here] if abs(here.at - place.at) < 1 else [here, replace(place, pose=self.pose)]


def _plain_changes(one: MatLike, other: MatLike) -> MatLike:
    return (cv2.cvtColor(masks.difference(one, other), cv2.COLOR_BGR2GRAY) > S.plain_change).astype(np.uint8)
