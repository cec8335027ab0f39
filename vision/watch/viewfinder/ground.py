"""The ground about the dice, which tells whether they have moved or only the camera has."""

import cmath
import math
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

from pipsight.vision.watch import geometry
from pipsight.vision.watch.geometry import Matrix, Points
from pipsight.vision.watch.landmarks import Landmarks, relief_of
from pipsight.vision.watch.small_frame import FINE, SmallFrame
from pipsight.vision.watch.viewfinder import settings
from pipsight.vision.watch.viewfinder.layout import Layout, Placed

_CELL = 20
_BORDER = 6
_DIE_AND_SHADOW = 0.9
_ROUGH_FIT, _CLOSE_FIT = 3.0, 1.2
_LEAST_SHARE = 0.25
_ANGLES, _RINGS, _RING_STEP, _RING_SHIFTS = 96, 22, 1.06, 5
_FACE, _FACE_MARGIN = 20, 7


@dataclass(frozen=True, eq=False)
class Fit:
    move: Matrix
    """The homography from one picture to a later one."""
    share: float
    """Of the landmarks that both show, those that agree."""


class Ground:
    def __init__(self, frame: SmallFrame, dice: Layout) -> None:
        self.frame = frame
        self._grey = cv2.cvtColor(frame.colour, cv2.COLOR_BGR2GRAY)
        self._relief = relief_of(self._grey)
        self._ignored = np.ones_like(self._grey)
        self._ignored[_BORDER:-_BORDER, _BORDER:-_BORDER] = 0
        for die in dice:
            reach = _DIE_AND_SHADOW * die.width + 3
            rows, columns = (
                slice(max(round(middle - reach), 0), max(round(middle + reach), 0))
                for middle in (die.at.imag, die.at.real)
            )
            self._ignored[rows, columns] = 1

    @cached_property
    def _landmarks(self) -> Landmarks:
        landmarks = Landmarks.of(self._relief, _CELL, self._ignored)
        return landmarks.only(landmarks.contrasts > settings.FAINTEST_LANDMARK)

    @property
    def marked(self) -> bool:
        """It has so many bold marks that it ought to be recognised. Otherwise it is plain."""
        return bool(
            (self._landmarks.contrasts > settings.BOLD_LANDMARK).sum() > 4 * settings.FEWEST_LANDMARKS
        )

    def room_about(self, at: complex) -> float:
        """Pixels to the nearest edge of the picture, negative outside it."""
        width, height = self.frame.size
        return min(at.real, at.imag, width - at.real, height - at.imag)

    def fit_to(self, later: "Ground", guess: Matrix) -> Fit | None:
        """None unless the same ground is found in the later picture near an affine guess."""
        landmarks = self._landmarks.only(later._shows(geometry.moved(self._landmarks.points, guess)))
        fewest = max(settings.FEWEST_LANDMARKS, _LEAST_SHARE * len(landmarks))
        if len(landmarks) < fewest:
            return None
        blank = np.full_like(self._grey, later._grey[::8, ::8].mean())
        back = np.linalg.inv(guess)[:2]
        warped = cv2.warpAffine(later._grey, back, self.frame.size, blank, borderMode=cv2.BORDER_TRANSPARENT)
        places, found = landmarks.find(relief_of(warped), landmarks.points)
        if found.sum() < fewest:
            return None
        start, end = landmarks.points[found], places[found]
        agree = geometry.consensus(start, end, _ROUGH_FIT)
        for tolerance in (_ROUGH_FIT, _CLOSE_FIT, _CLOSE_FIT):
            if agree.sum() < settings.FEWEST_LANDMARKS:
                return None
            move = geometry.fit_homography(start[agree], end[agree])
            agree = np.abs(geometry.moved(start, move) - end) < tolerance
        return Fit(guess @ move, float(agree.sum() / len(landmarks))) if agree.sum() >= fewest else None

    def shifts_to(self, later: "Ground") -> list[Matrix]:
        """The likeliest shifts of the picture, by phase correlation. A hand in view may give one."""
        one, other = (np.fft.rfft2(each._soft_relief[::2, ::2] - 128.0) for each in (self, later))
        cross, shape = other * one.conj(), self._relief[::2, ::2].shape
        scores = np.fft.fftshift(np.fft.irfft2(cross / np.sqrt(np.abs(cross) + 1), shape))
        shifts = []
        for _ in range(2):
            row, column = divmod(int(scores.argmax()), shape[1])
            shifts.append(geometry.similarity(1, 0, 2 * complex(column - shape[1] // 2, row - shape[0] // 2)))
            scores[max(row - 2, 0) : row + 3, max(column - 2, 0) : column + 3] = 0
        return shifts

    def hue_about(self, dice: Layout) -> MatLike:
        """Of what lies just beside the dice."""
        ring = 0.8 * np.exp(1j * math.tau * np.arange(16) / 16)
        points = np.concatenate([die.at + die.width * ring for die in dice])
        gaps = np.min([np.abs(points - die.at) / die.width for die in dice], axis=0)
        return _hue(_sampled(self.frame.colour, points[gaps >= min(0.79, gaps.max())]))

    def is_strange_under(self, dice: Layout, usual: MatLike, *, suspect: bool) -> bool:
        """Whether they lie on something that is neither the ground in view nor what dice lay on before.

        If there is other reason to `suspect` a hand, a slight difference is enough.
        """
        hue, whole = self.hue_about(dice), _hue(self.frame.colour[::8, ::8].reshape(-1, 3))
        if suspect:
            return min(math.dist(hue, whole), math.dist(hue, usual)) > settings.OTHER_HUE / 2
        in_glare = np.linspace(whole, np.full(3, 1 / 3), 8)
        return min(math.dist(hue, other) for other in (*in_glare, usual)) > settings.OTHER_HUE

    def guess_about(self, die: Placed, later: "Ground", now: Placed) -> tuple[float, Matrix]:
        """If this is one die: the turn and scale that best match the ground about it, and how well."""
        one, other = self._log_polar(die), later._log_polar(now)
        shape = _RINGS + _RING_SHIFTS, _ANGLES
        spectrum = np.fft.rfft2(other, shape) * np.fft.rfft2(one, shape).conj()
        shifts = np.arange(-_RING_SHIFTS, _RING_SHIFTS + 1)
        scores = np.fft.irfft2(spectrum, shape)[shifts] / (np.linalg.norm(one) * np.linalg.norm(other) + 1)
        row, angle = divmod(int(scores.argmax()), _ANGLES)
        turn = cmath.rect(now.width / die.width * _RING_STEP ** int(shifts[row]), math.tau * angle / _ANGLES)
        return float(scores.max()), geometry.similarity(turn, die.at, now.at)

    def has_not_turned(self, die: Placed, later: "Ground", now: Placed, move: Matrix) -> bool:
        """Whether the pips lie the same way on the ground in both pictures."""
        step = 0.7 * die.width / _FACE
        face = self._face(die.at, step)[_FACE_MARGIN:-_FACE_MARGIN, _FACE_MARGIN:-_FACE_MARGIN]
        about = later._face(now.at, step * geometry.turn_at(die.at, move))
        return bool(cv2.matchTemplate(about, face, cv2.TM_CCOEFF_NORMED).max() > settings.SAME_LOOK)

    def _shows(self, points: Points) -> NDArray[np.bool_]:
        """Whether bare ground is in view at each point."""
        return _sampled(self._ignored, points) == 0

    def _log_polar(self, die: Placed) -> MatLike:
        radii = die.width * _RING_STEP ** np.arange(_RINGS)
        points = die.at + radii[:, None] * np.exp(1j * math.tau * np.arange(_ANGLES) / _ANGLES)
        rings = (_sampled(self._soft_relief, points) - 128.0) * self._shows(points)
        # A shadow's edge would outweigh all the grain.
        limit = 2 * np.abs(rings).mean()
        return rings.clip(-limit, limit)

    @cached_property
    def _soft_relief(self) -> MatLike:
        return cv2.blur(self._relief, (5, 5))

    def _face(self, at: complex, step: complex) -> MatLike:
        steps = np.arange(_FACE + 2 * _FACE_MARGIN) - (_FACE - 1) / 2 - _FACE_MARGIN
        points = (at + step * (steps + 1j * steps[:, None])) * FINE
        light = np.log(_sampled(self.frame.grey, points) + np.float32(20))
        return cv2.GaussianBlur(light, (5, 5), 1.0) - cv2.blur(light, (9, 9))


def _hue(colours: MatLike) -> MatLike:
    """Greyer for dark colours, whose hue is mostly noise."""
    lifted = colours + 20.0
    return np.median(lifted / lifted.sum(axis=1, keepdims=True), axis=0)


def _sampled(picture: MatLike, points: Points) -> MatLike:
    """The nearest pixels, with the edge drawn out."""
    height, width = picture.shape[:2]
    return picture[points.imag.clip(0, height - 1).astype(int), points.real.clip(0, width - 1).astype(int)]
