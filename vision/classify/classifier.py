"""Asks the classifier about each proposal, and asks again, differently, while it hesitates."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from pipsight.vision.decide.calibration import Calibration
from pipsight.vision.decide.candidate import Candidate, clear_dice
from pipsight.vision.decide.suppression import is_again
from pipsight.vision.detect.detector import Proposal
from pipsight.vision.imaging.boxes import Boxes, around, centres, overlaps
from pipsight.vision.imaging.pyramid import Pyramid
from pipsight.vision.inference import Network
from pipsight.vision.load import Photo, Pixels
from pipsight.vision.reading import Die

from .augmentation import OUTPUTS, Prediction
from .crops import (
    CROP_MARGIN,
    CROP_SIDE,
    FACE_MARGIN,
    FACE_SIDE,
    crop_transform,
    face_stretch,
    face_transform,
    moved,
)
from .upward import Upward

_SHARP_ENOUGH = 44
_WELL_FRAMED = 0.72
_BATCH = 16
_RAISED = 0.15
_MOST_DISAGREEMENT = 0.45
_LOW_VIEW = 0.72
"""An upright stick of length 1 looks so long from 44 degrees above."""
_MOST_CHANGE = np.array([0.5, 0.5, 0.6, 0.6])
"""That one look makes to a box: its place in widths of a die, and the logarithms of its size."""


@dataclass(frozen=True)
class _View:
    margin: float = CROP_MARGIN
    degrees: float = 0
    mirrored: bool = False


_FIRST = (_View(),)
_SECOND = (_View(mirrored=True),)
_FURTHER = (_View(1.22, 8), _View(1.25, -8, True), _View(1.45, -5), _View(1.4, 5, True))


@dataclass
class _Inspection:
    proposal: Proposal
    box: Boxes
    calibration: Calibration
    looks: list[Boxes] = field(default_factory=list)
    faces: tuple[Boxes, ...] = ()
    told_upward: Boxes | None = None
    defiant: bool = False
    """Its first look was at odds with the hint, and yet sure of the value. Either may be wrong."""
    candidate: Candidate = field(init=False)

    @property
    def upward(self) -> Boxes:
        return self.candidate.prediction.upward if self.told_upward is None else self.told_upward

    @property
    def at_odds(self) -> bool:
        """With the other dice about the way up, as when its front is taken for its top."""
        return math.dist(self.upward, self.candidate.prediction.upward) > _MOST_DISAGREEMENT

    def transform(self, view: _View) -> Boxes:
        return crop_transform(self.box, CROP_SIDE, view.margin, view.degrees, view.mirrored)

    def face_view(self, picture: Pyramid, mirrored: bool) -> Pixels:
        box, upward = around(self.candidate.top, np.full(2, self.candidate.side)), self.upward
        return picture.cut(face_transform(box, upward, FACE_SIDE, FACE_MARGIN, mirrored), FACE_SIDE)

    def hint(self, transform: Boxes) -> Boxes:
        if self.told_upward is None:
            return np.zeros(3)
        return np.append(transform[:, :2] @ self.told_upward / np.hypot(*transform[0, :2]), 1)

    def note_face(self, values: Boxes) -> None:
        self.faces += (values,)
        old = self.candidate.prediction
        prediction = Prediction(old.outputs, old.crop, old.upward, self.calibration, self.faces)
        self.candidate = replace(self.candidate, prediction=prediction)

    def note(self, view: _View, transform: Boxes, crop: Pixels, output: Boxes) -> None:
        back, first = cv2.invertAffineTransform(transform), not hasattr(self, "candidate")
        self.looks.append(output)
        if not view.degrees and output[0] < output[1:7].max() + 3:
            die_side = CROP_SIDE / CROP_MARGIN
            change = np.minimum(np.maximum(output[9:13], -_MOST_CHANGE), _MOST_CHANGE)
            middle = moved(CROP_SIDE / 2 + change[:2] * die_side, back)
            self.box = around(middle, np.exp(change[2:]) * (die_side * abs(back[1, 1])))
        crop, upward = (
            (crop, output[13:15])
            if first
            else (self.candidate.prediction.crop, self.candidate.prediction.upward)
        )
        top = moved((output[15:OUTPUTS] + 0.5) * CROP_SIDE, back)
        self.candidate = Candidate(
            self.box,
            top,
            self.proposal.score,
            Prediction(np.array(self.looks), crop, upward, self.calibration, self.faces),
        )

    @property
    def needs_a_face_view(self) -> bool:
        prediction = self.candidate.prediction
        low = self.calibration.face_share and math.hypot(*self.upward) > _LOW_VIEW
        # A lit rim can pass for a top seen from low, but then the upward face is still in the middle.
        raised = math.dist(self.candidate.top, centres(self.box)) > _RAISED * self.candidate.side
        return bool(low and raised and self.candidate.die_chance > 0.05 and not prediction.value_settled)

    @property
    def plain_at_a_glance(self) -> bool:
        prediction = self.candidate.prediction
        overwhelming = prediction.plainly_a_die and prediction.value_chance > 0.9999
        well_framed = overwhelming and bool(overlaps(self.box, self.proposal.box) > _WELL_FRAMED)
        return (well_framed and not self.at_odds) or self.candidate.dismissed


class Classifier:
    def __init__(self, network: Network, faces: Network | None, calibration: Calibration) -> None:
        self._network, self._faces, self._calibration = network, faces, calibration

    async def examine(
        self,
        photo: Photo,
        picture: Pyramid,
        proposals: list[Proposal],
        known: list[Candidate],
        earlier: Sequence[Die],
    ) -> list[Candidate]:
        """A candidate for each proposal that is no known die. `known` is what was found before."""
        inspections = [_Inspection(proposal, proposal.box, self._calibration) for proposal in proposals]
        await self._look(picture, inspections, _FIRST)
        clear = clear_dice(known)
        inspections = [
            each for each in inspections if not any(is_again(each.candidate, die) for die in clear)
        ]
        upward = Upward(known + [each.candidate for each in inspections], earlier, photo.width, photo.height)
        for each in inspections:
            each.told_upward = upward.at(each.box)
            each.defiant = each.at_odds and each.candidate.prediction.value_chance > 0.995
        doubtful = [each for each in inspections if not each.plain_at_a_glance]
        await self._look(picture, doubtful, _SECOND)
        if doubtful := [each for each in doubtful if not each.candidate.settled]:
            sharp = _sharper(photo, picture, doubtful)
            for mirrored in (False, True):
                await self._look_at_faces(
                    sharp, [each for each in doubtful if each.needs_a_face_view], mirrored
                )
            doubtful = [each for each in doubtful if not each.candidate.settled]
            for each in doubtful:
                # The first look was loosely framed and had no hint; the second may have lacked pixels.
                del each.looks[each.defiant : 1 if sharp is picture else 2]
            await self._look(sharp, doubtful, _FURTHER[:2])
            await self._look(sharp, [each for each in doubtful if _still_open(each.candidate)], _FURTHER[2:])
        return [each.candidate for each in inspections]

    async def _look(self, picture: Pyramid, inspections: list[_Inspection], views: tuple[_View, ...]) -> None:
        jobs = [(each, view, each.transform(view)) for each in inspections for view in views]
        for start in range(0, len(jobs), _BATCH):
            batch = jobs[start : start + _BATCH]
            crops = np.stack([picture.cut(transform, CROP_SIDE) for _, _, transform in batch])
            hints = np.array([each.hint(transform) for each, _, transform in batch], np.float32)
            outputs = (await self._network(crops, upward=hints)).astype(float)
            for (each, view, transform), crop, output in zip(batch, crops, outputs, strict=True):
                each.note(view, transform, crop, output)

    async def _look_at_faces(self, picture: Pyramid, inspections: list[_Inspection], mirrored: bool) -> None:
        if self._faces is None:
            return
        for start in range(0, len(inspections), _BATCH):
            batch = inspections[start : start + _BATCH]
            outputs = await self._faces(np.stack([each.face_view(picture, mirrored) for each in batch]))
            for each, values in zip(batch, outputs.astype(float), strict=True):
                each.note_face(values)


def _still_open(candidate: Candidate) -> bool:
    return candidate.die_chance > 0.01 and not candidate.settled


def _sharper(photo: Photo, picture: Pyramid, inspections: list[_Inspection]) -> Pyramid:
    """Decoding again is dear, so only a likely die that is short of pixels earns it."""
    widths = [
        each.candidate.side / (face_stretch(each.upward) if each.needs_a_face_view else 1)
        for each in inspections
        if each.candidate.die_chance > 0.1
    ]
    needed = max(picture.full_size) * _SHARP_ENOUGH / min(widths, default=np.inf)
    if (
        needed <= picture.long_side
        or max((pixels := photo.pixels(int(needed))).shape[:2]) <= picture.long_side
    ):
        return picture
    return Pyramid(pixels, picture.full_size)
