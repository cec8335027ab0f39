"""Asks the face reader about each lead, and asks again, differently, while it hesitates."""

from dataclasses import dataclass, field
from pathlib import Path

import cv2
import numpy as np

from pipsight.vision.decide.candidate import Candidate, clear_dice
from pipsight.vision.decide.suppression import is_again
from pipsight.vision.detect.detector import Lead
from pipsight.vision.imaging.boxes import Boxes, around, overlaps, sides
from pipsight.vision.imaging.pyramid import Pyramid
from pipsight.vision.inference import NATIVE, Runtime
from pipsight.vision.load import Photo, Pixels

from .augmentation import Impression
from .crops import CROP_MARGIN, CROP_SIDE, crop_transform, moved
from .upward import Upward

_SHARP_ENOUGH = 44
_WELL_FRAMED = 0.72
_BATCH = 16


@dataclass(frozen=True)
class _View:
    margin: float = CROP_MARGIN
    degrees: float = 0
    mirrored: bool = False

    def transform(self, box: Boxes) -> Boxes:
        return crop_transform(box, CROP_SIDE, self.margin, self.degrees, self.mirrored)


_FIRST = (_View(),)
_SECOND = (_View(mirrored=True),)
_FURTHER = (_View(1.22, 8), _View(1.25, -8, True), _View(1.45, -5), _View(1.4, 5, True))


@dataclass
class _Study:
    lead: Lead
    box: Boxes
    looks: list[Boxes] = field(default_factory=list)
    told_upward: Boxes | None = None
    candidate: Candidate = field(init=False)

    def hint(self, transform: Boxes) -> Boxes:
        if self.told_upward is None:
            return np.zeros(3)
        return np.append(transform[:, :2] @ self.told_upward / np.hypot(*transform[0, :2]), 1)

    def note(self, view: _View, transform: Boxes, crop: Pixels, output: Boxes) -> None:
        back, first = cv2.invertAffineTransform(transform), not hasattr(self, "candidate")
        self.looks.append(output[:9])
        if not view.degrees and output[0] < output[1:7].max() + 3:
            die_side = CROP_SIDE / CROP_MARGIN
            middle = moved(CROP_SIDE / 2 + output[9:11].clip(-0.5, 0.5) * die_side, back)
            self.box = around(middle, np.exp(output[11:13].clip(-0.6, 0.6)) * die_side * abs(back[1, 1]))
        crop, upward = (
            (crop, output[13:15]) if first else (self.candidate.seen.crop, self.candidate.seen.upward)
        )
        top = moved((output[15:] + 0.5) * CROP_SIDE, back)
        self.candidate = Candidate(
            self.box,
            top,
            self.lead.heat,
            Impression(np.array(self.looks), crop, upward),
        )

    @property
    def plain_at_a_glance(self) -> bool:
        seen = self.candidate.seen
        overwhelming = seen.die_odds > 6 and seen.value_chance > 0.9999 and self.candidate.settled
        well_framed = overwhelming and bool(overlaps(self.box, self.lead.box) > _WELL_FRAMED)
        return well_framed or self.candidate.dismissed


class FaceReader:
    def __init__(self, path: Path, runtime: Runtime = NATIVE) -> None:
        self._network = runtime.network(path, outputs=17, upward=np.zeros((1, 3), np.float32))

    async def examine(
        self, photo: Photo, picture: Pyramid, leads: list[Lead], known: list[Candidate]
    ) -> list[Candidate]:
        """A candidate for each lead that is no known die. `known` is what was found before."""
        studies = [_Study(lead, lead.box) for lead in leads]
        await self._look(picture, studies, _FIRST)
        clear = clear_dice(known)
        studies = [study for study in studies if not any(is_again(study.candidate, die) for die in clear)]
        if doubtful := [study for study in studies if not study.plain_at_a_glance]:
            upward = Upward(known + [study.candidate for study in studies], photo.width, photo.height)
            for study in doubtful:
                study.told_upward = upward.at(study.box)
            await self._look(picture, doubtful, _SECOND)
        if doubtful := [study for study in doubtful if not study.candidate.settled]:
            sharp = _sharper(photo, picture, doubtful)
            for study in doubtful:
                # The first look was loosely framed and had no hint; the second may have lacked pixels.
                del study.looks[: 1 if sharp is picture else 2]
            await self._look(sharp, doubtful, _FURTHER[:2])
            await self._look(
                sharp, [study for study in doubtful if _still_open(study.candidate)], _FURTHER[2:]
            )
        return [study.candidate for study in studies]

    async def _look(self, picture: Pyramid, studies: list[_Study], views: tuple[_View, ...]) -> None:
        jobs = [(study, view, view.transform(study.box)) for study in studies for view in views]
        for start in range(0, len(jobs), _BATCH):
            batch = jobs[start : start + _BATCH]
            crops = np.stack([picture.cut(transform, CROP_SIDE) for _, _, transform in batch])
            hints = np.array([study.hint(transform) for study, _, transform in batch], np.float32)
            outputs = (await self._network(crops, upward=hints)).astype(float)
            for (study, view, transform), crop, output in zip(batch, crops, outputs, strict=True):
                study.note(view, transform, crop, output)


def _still_open(candidate: Candidate) -> bool:
    return candidate.die_chance > 0.01 and not candidate.settled


def _sharper(photo: Photo, picture: Pyramid, studies: list[_Study]) -> Pyramid:
    """Decoding again is dear, so only a likely die that is short of pixels earns it."""
    widths = [float(sides(study.box)) for study in studies if study.candidate.die_chance > 0.1]
    needed = max(picture.full_size) * _SHARP_ENOUGH / min(widths, default=np.inf)
    if (
        needed <= picture.long_side
        or max((pixels := photo.pixels(int(needed))).shape[:2]) <= picture.long_side
    ):
        return picture
    return Pyramid(pixels, picture.full_size)
