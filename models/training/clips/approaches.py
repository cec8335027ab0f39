"""Someone walks up to dice with a phone, and points it at them."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from cv2.typing import MatLike

from models.training.render.rng import Rng
from pipsight.vision.reading import Die
from pipsight.vision.watch import DueThrow

from .filming import Shots
from .hand_camera import Aim, HandCamera

LONGEST_LOOK = 3.6
"""Seconds for which someone points at dice before giving up."""


class Outcome(Enum):
    ENTER = auto()
    ASK = auto()
    """A new throw that cannot be told from old dice, so asking is as right as entering."""
    NOTHING = auto()


@dataclass
class Visit:
    """One approach. It is filmed as it is watched."""

    case: str
    shots: Shots
    wanted: DueThrow
    outcome: Outcome
    faces: tuple[int, ...] = ()
    """Of the dice that count."""
    carried_off: tuple[int, ...] = ()
    """The faces of kept dice that are out of sight."""


class Walker:
    """Holds the camera over a picture of the ground with dice on it."""

    def __init__(self, rng: Rng, camera: HandCamera, most_turn: float = math.pi) -> None:
        self.rng, self.camera = rng, camera
        self.ready_at: float | None = None
        """When all the dice of this visit were first in view and at rest."""
        self._most_turn = most_turn

    def aim_at(self, dice: Sequence[Die]) -> Aim:
        """From any side and at any slant, with all the dice well inside the frame."""
        rng = self.rng
        lefts, tops, rights, bottoms = zip(*(die.box for die in dice), strict=True)
        centre = complex(min(lefts) + max(rights), min(tops) + max(bottoms)) / 2
        width = max(die.box[2] - die.box[0] for die in dice)
        turn, tilt = (
            rng.uniform(-1, 1) * self._most_turn,
            cmath.rect(rng.uniform(0, 0.35), rng.uniform(0, math.tau)),
        )
        aim = Aim(centre, width * rng.uniform(6.5, 10), turn, tilt)
        while not all(self._shows(aim, _grown(die, 1.2 * width)) for die in dice):
            aim = replace(aim, span=1.06 * aim.span)
        return aim

    def aim_without(self, dice: Sequence[Die], left_out: Die, whole: Aim) -> Aim:
        others = [die for die in dice if die is not left_out]
        away = middle_of(left_out) - sum(map(middle_of, others)) / len(others)
        part = replace(whole, turn=math.pi / 2 - cmath.phase(away)) if self._most_turn > 1 else whole
        while self.camera.in_frame(left_out, self.camera.homography(part, 0)):
            part = replace(part, centre=part.centre - 0.03 * part.span * away / abs(away))
        return replace(part, centre=part.centre - 0.06 * part.span * away / abs(away))

    def walk_up(self, ground: MatLike, dice: Sequence[Die], aim: Aim) -> Shots:
        """From beside the dice and further off. `dice` may be shown only in part."""
        camera = self.camera
        camera.seconds += self.rng.choice((0.0, 1.0, 5.0))
        aside = cmath.rect(1.2 * aim.span, self.rng.uniform(0, math.tau))
        camera.aim = Aim(
            aim.centre + aside, 1.25 * aim.span, aim.turn + self.rng.uniform(-0.3, 0.3), aim.tilt
        )
        yield camera.shoot(ground[:8, :8], [])
        yield from self.look(ground, dice, aim, self.rng.uniform(0.7, 1.1))

    def look(self, ground: MatLike, dice: Sequence[Die], aim: Aim, seconds: float) -> Shots:
        for _ in self.camera.swing(aim, seconds):
            shot = self.camera.shoot(ground, dice)
            if self.ready_at is None and len(shot.truth.dice) == len(dice) and shot.truth.sure:
                self.ready_at = shot.seconds
            yield shot

    def visit(self, ground: MatLike, dice: Sequence[Die], seconds: float = LONGEST_LOOK) -> Shots:
        aim, self.ready_at = self.aim_at(dice), None
        yield from self.walk_up(ground, dice, aim)
        yield from self.look(ground, dice, aim, seconds)

    def visit_in_part(self, ground: MatLike, dice: Sequence[Die], left_out: Die) -> Shots:
        """One die is beyond the edge for a while, and the rest are in view if they can be."""
        whole, self.ready_at = self.aim_at(dice), None
        part = self.aim_without(dice, left_out, whole)
        yield from self.walk_up(ground, dice, part)
        yield from self.look(ground, dice, part, 1.2)
        whole = replace(whole, turn=part.turn, span=whole.span * (1.35 if part.turn != whole.turn else 1))
        self.ready_at = None
        yield from self.look(ground, dice, whole, 0.7)
        yield from self.look(ground, dice, whole, LONGEST_LOOK)

    def _shows(self, aim: Aim, die: Die) -> bool:
        seen = self.camera.in_frame(die, self.camera.homography(aim, 0))
        return seen is not None and seen.doubt is None


def is_among(faces: Sequence[int], others: Sequence[int]) -> bool:
    return all(faces.count(face) <= others.count(face) for face in faces)


def middle_of(die: Die) -> complex:
    left, top, right, bottom = die.box
    return complex(left + right, top + bottom) / 2


def _grown(die: Die, by: float) -> Die:
    left, top, right, bottom = die.box
    return replace(die, box=(left - round(by), top - round(by), right + round(by), bottom + round(by)))
