"""A filmed throw, its shots and their truth. Nothing is drawn until a picture is asked for."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

import numpy as np

from models.training.render.camera import elevation_of
from models.training.render.grounds import Pixels
from models.training.render.records import SOLID, Record
from models.training.render.scene import box_of, edge_of
from models.training.render.shapes import first_hit

from .game import Roll
from .painting import Exposure, Painter, resized
from .things import Thing

SPARE = 5
USUAL_SIDE = 1280
"""The page shrinks a frame to this, unless small dice are being read."""
_SITES = np.array([(x, y, 1.01) for x in (-0.5, 0, 0.5) for y in (-0.5, 0, 0.5)] + [(0, 0, 0)])


class Sight(Enum):
    CLEAR = auto()
    PARTLY_HIDDEN = auto()
    HIDDEN = auto()
    """More than half of its upward face is behind something."""
    CUT_OFF = auto()
    OUT_OF_VIEW = auto()


@dataclass(frozen=True)
class TrueDie:
    number: int
    value: int
    resting: bool
    place: complex
    """On the ground, in units."""
    box: tuple[float, ...]
    """Left, top, right and bottom, in shares of the picture."""
    sight: Sight
    behind: Thing | None
    """What covers its upward face or its middle. One die seldom covers more of another than the sides."""
    elevation: float
    edge: float
    """In the camera's own pixels."""


@dataclass(frozen=True, eq=False)
class Shot:
    seconds: float
    camera: Record
    things: tuple[Thing, ...]
    exposure: Exposure
    painter: Painter

    def picture(self, long_side: int | None = None) -> Pixels:
        """A new BGR array, with all the camera's pixels unless fewer are asked for."""
        camera = self.camera
        if long_side and long_side < max(camera.width, camera.height):
            camera = resized(camera, long_side)
        return self.painter.paint(camera, self.things, self.seconds, self.exposure)

    @cached_property
    def dice(self) -> dict[int, TrueDie]:
        """By number. Those that were taken away or lie in the bucket are left out."""
        return {
            each.number: self._truth(each, each.number) for each in self.things if each.number is not None
        }

    def _truth(self, die: Thing, number: int) -> TrueDie:
        camera, solid = self.camera, die.solids[0]
        box = box_of(camera, solid) / ((camera.width, camera.height) * 2)
        covers: list[Thing | None] = [None]
        if box[2:].min() <= 0 or box[:2].max() >= 1 or (solid.centre - camera.position) @ camera.axes[2] < 1:
            sight = Sight.OUT_OF_VIEW
        else:
            covers = self._covers(die)
            hidden = sum(each is not None for each in covers[:-1])
            whole = Sight.PARTLY_HIDDEN if hidden else Sight.CLEAR
            sight = Sight.HIDDEN if hidden > 4 else Sight.CUT_OFF if box.min() < 0 or box.max() > 1 else whole
        behind = next(filter(None, covers), None)
        seen = elevation_of(camera, solid.centre), edge_of(camera, solid)
        return TrueDie(number, die.value, die.resting, die.place, tuple(box.tolist()), sight, behind, *seen)

    def _covers(self, die: Thing) -> list[Thing | None]:
        """What lies before each of `_SITES`."""
        others = [(thing, solid) for thing in self.things if thing is not die for solid in thing.solids]
        solids = np.frombuffer(bytearray().join(solid.tobytes() for _, solid in others), SOLID)
        eye, everything = self.camera.position, np.arange(len(others))
        covers: list[Thing | None] = []
        for ray in _SITES @ die.solids[0].axes + die.solids[0].centre - eye:
            length = np.linalg.norm(ray)
            index, far = first_hit(solids, everything, tuple(eye), tuple(ray / length))
            covers.append(others[index][0] if far < length else None)
        return covers


@dataclass(frozen=True)
class Take:
    """One throw, with what leads up to it and what follows."""

    roll: Roll
    shots: list[Shot]
    at_rest: Shot
    """The first in which all the thrown dice lie still."""
    events: dict[str, float]
    """What happens in it besides the throw, and when that begins."""
