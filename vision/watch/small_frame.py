"""Small copies of a frame, and places in them. All that the watcher does between readings works on these."""

import math
from dataclasses import dataclass, field, replace
from functools import cached_property

import cv2
import numpy as np
from cv2.typing import MatLike

from pipsight.vision.load import Photo
from pipsight.vision.reading import Box
from pipsight.vision.search import WORKING_SIDE
from pipsight.vision.watch import masks
from pipsight.vision.watch.geometry import Matrix

Picture = MatLike | Photo
"""A frame: BGR pixels, or a file of which no more is decoded than is needed."""

Pose = Matrix
"""From a frame's coarse pixels to the table, however the camera has moved."""

COARSE_PIXELS = 320 * 180
FINE = 2
"""Fine pixels to one coarse pixel."""

_WIDEST_SPREAD = 2.5
_BLACK = 24
_NOISE = 14
_FEWEST_CHANGED_PIXELS = 3
_PAIR = np.ones((2, 2), np.uint8)


def pixels_apart(one: Pose, other: Pose, size: tuple[int, int]) -> float:
    """How far the corners of the picture have moved."""
    if one is other:
        return 0.0
    width, height = size
    return float(np.abs((one - other) @ [(0, width, 0, width), (0, 0, height, height), (1, 1, 1, 1)]).max())


@dataclass(eq=False)
class SmallFrame:
    seconds: float
    colour: MatLike
    """Coarse: enough to see a hand or a moving die."""
    grey: MatLike
    """Fine: enough to see pips."""
    frame_size: tuple[int, int]
    pose: Pose = field(default_factory=lambda: np.eye(3))
    clear_of_hands: bool = False

    @classmethod
    def of(cls, picture: Picture, seconds: float) -> "SmallFrame":
        frame = picture.pixels(WORKING_SIDE) if isinstance(picture, Photo) else picture
        height, width = (picture.height, picture.width) if isinstance(picture, Photo) else frame.shape[:2]
        scale = math.sqrt(COARSE_PIXELS / (width * height))
        coarse = max(round(width * scale), 16), max(round(height * scale), 16)
        fine = coarse[0] * FINE, coarse[1] * FINE
        # Area resizing is fast only by whole factors, so a large frame goes to twice the size first.
        if frame.shape[1] > 2.5 * fine[0]:
            frame = cv2.resize(frame, (2 * fine[0], 2 * fine[1]))
        frame = cv2.resize(frame, fine)
        colour = cv2.resize(frame, coarse, interpolation=cv2.INTER_AREA)
        return cls(seconds, colour, cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY), (width, height))

    @property
    def size(self) -> tuple[int, int]:
        return self.colour.shape[1], self.colour.shape[0]

    @property
    def black(self) -> bool:
        """The lens is covered, the light is off, or the camera is still starting."""
        return int(self.colour.max()) < _BLACK

    @cached_property
    def sharpness(self) -> int:
        """The steepest edge in the picture."""
        return int(masks.gradient(self.grey, 3).max())

    def differs_from(self, other: "SmallFrame") -> bool:
        """Whether anything has changed but noise and exposure."""
        mine, theirs = cv2.mean(self.colour), cv2.mean(other.colour)
        exposed = cv2.convertScaleAbs(other.colour, alpha=(sum(mine) + 1) / (sum(theirs) + 1))
        change = cv2.cvtColor(masks.difference(self.colour, exposed), cv2.COLOR_BGR2GRAY)
        changed = cv2.erode((change > _NOISE).astype(np.uint8), _PAIR)
        return int(np.count_nonzero(changed)) >= _FEWEST_CHANGED_PIXELS

    def spot(self, box: Box) -> "FrameSpot":
        across, down = self.size[0] / self.frame_size[0], self.size[1] / self.frame_size[1]
        left, top, right, bottom = box
        size = max((right - left) * across, (bottom - top) * down, 3.0)
        return FrameSpot((left + right) / 2 * across, (top + bottom) / 2 * down, size, self.pose)

    def shows(self, spot: "FrameSpot") -> bool:
        return 0 <= spot.x < self.size[0] and 0 <= spot.y < self.size[1]


@dataclass(frozen=True, eq=False)
class FrameSpot:
    """The centre and width of a die, in the coarse pixels of a frame that had this pose."""

    x: float
    y: float
    size: float
    pose: Pose

    def seen_from(self, pose: Pose) -> "FrameSpot":
        if pose is self.pose:
            return self
        x, y, _ = np.linalg.solve(pose, self.pose @ (self.x, self.y, 1.0))
        return replace(self, x=float(x), y=float(y), pose=pose)

    def guesses(self, pose: Pose) -> "list[FrameSpot]":
        """Where a die that has not moved is now: the camera's movement is an estimate, and may be none."""
        moved = self.seen_from(pose)
        if math.hypot(moved.x - self.x, moved.y - self.y) < 0.1 * self.size:
            return [moved]
        return [moved, replace(self, pose=pose)]

    def is_sized_like(self, other: "FrameSpot") -> bool:
        return max(self.size, other.size) < _WIDEST_SPREAD * min(self.size, other.size)

    def widths_from(self, other: "FrameSpot") -> float:
        """Infinite from a thing of quite another size, such as a mat that the reader took for a die."""
        if not self.is_sized_like(other):
            return math.inf
        nearest = min(math.hypot(guess.x - other.x, guess.y - other.y) for guess in self.guesses(other.pose))
        return nearest / max(self.size, other.size)

    def window(self, widths: float) -> tuple[slice, slice]:
        """The rows and columns of a square about the centre."""
        reach = self.size * widths / 2
        top, bottom, left, right = (
            max(round(edge), 0) for edge in (self.y - reach, self.y + reach, self.x - reach, self.x + reach)
        )
        return slice(top, bottom + 1), slice(left, right + 1)
