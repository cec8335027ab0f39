"""The ground in one picture, and optical flow to find it again in another."""

import cmath
import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

from . import geometry, masks
from .frames import Place, SmallFrame
from .geometry import STILL, Matrix, Points
from .matching import Blobs, sampled
from .settings import SETTINGS as S

_WINDOW, _CORNER, _LIGHTING = (13,) * 2, 7, (17,) * 2
_UNTIL = cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 8, 0.03
_LEVEL = 128
_LOGARITHM = np.rint(np.log(np.arange(2 * _LEVEL) + S.dark) * S.relief_gain).astype(np.int16)
_ANGLES, _RINGS, _RING_STEP, _RING_SHIFTS = 96, 22, 1.06, 5
_TILTS = 0.5, 0.15, 0.85
"""Radians from straight down. A phone is held near one of them."""


@dataclass(frozen=True, eq=False)
class Fit:
    move: Matrix
    """The homography from one picture to a later one."""
    share: float
    """Of the landmarks that both show, those that agree."""
    reach: float = 1.0
    """Their share of all the earlier picture's landmarks. Far from them the move is only rough."""

    @property
    def firm(self) -> bool:
        return self.share > S.most


def best_of(fits: Iterable[Fit | None]) -> Fit | None:
    """No more are tried after a firm one."""
    tried = []
    for fit in filter(None, fits):
        if fit.firm:
            return fit
        tried.append(fit)
    return max(tried, key=lambda fit: fit.share, default=None)


@dataclass(frozen=True, eq=False)
class Flow:
    """Landmarks, and where they were found in a later picture that was warped back by a guess."""

    guess: Matrix
    start: Points
    end: Points
    sought: int
    cells: int = 1

    def consensus(self, tolerance: float) -> tuple[Fit | None, NDArray[np.bool_]]:
        """A similarity strays less away from its landmarks, so a homography must explain more of them."""
        start, end = self.start, self.end
        if len(start) < S.fewest_landmarks:
            return None, np.zeros(len(start), bool)
        agree, fit = geometry.consensus(start, end, tolerance), geometry.fit_similarity
        if len(start) - agree.sum() >= S.fewest_landmarks:
            wider = geometry.consensus(start, end, S.rough_fit)
            for within in (S.rough_fit, S.rough_fit, tolerance, tolerance):
                if wider.sum() > S.fewest_landmarks:
                    wider = np.abs(
                        geometry.moved(start, geometry.fit_homography(start[wider], end[wider])) - end
                    )
                    wider = wider < within
            if wider.sum() >= agree.sum() + S.fewest_landmarks:
                agree, fit = wider, geometry.fit_homography
        if agree.sum() < S.fewest_landmarks or np.linalg.det(move := fit(start[agree], end[agree])) <= 0:
            return None, agree
        return Fit(self.guess @ move, *(float(agree.sum() / of) for of in (self.sought, self.cells))), agree


class Ground:
    def __init__(self, frame: SmallFrame, dice: Iterable[Place] = ()) -> None:
        self.frame = frame
        self._grey = cv2.cvtColor(frame.colour, cv2.COLOR_BGR2GRAY)
        self._bare = np.pad(np.ones(np.subtract(self._grey.shape, 2 * _CORNER), bool), _CORNER)
        for place in dice:
            self._bare[place.window(S.about)] = False
        self._lens = geometry.similarity(S.focal_length * max(frame.size), 0, complex(*frame.size) / 2)

    @cached_property
    def _relief(self) -> MatLike:
        return _relief_of(self._grey)

    @cached_property
    def _soft_relief(self) -> MatLike:
        return cv2.blur(self._relief, masks.WIDE) - np.float32(_LEVEL)

    @cached_property
    def _landmarks(self) -> tuple[Points, NDArray[np.float32]]:
        """The best corner of each cell, so that dice and hands cannot hold them all, and its contrast."""
        rows, columns = (side // S.cell for side in self._grey.shape)
        corners = (cv2.cornerMinEigenVal(self._relief, _CORNER) * self._bare)[
            : rows * S.cell, : columns * S.cell
        ]
        cells = corners.reshape(rows, S.cell, columns, S.cell).swapaxes(1, 2).reshape(rows, columns, -1)
        row, column = np.nonzero(cells.max(axis=2) > S.faintest_corner)
        y, x = np.divmod(cells[row, column].argmax(axis=1), S.cell) + S.cell * np.array([row, column])
        contrasts = cv2.blur(np.abs(self._relief - np.float32(_LEVEL)), _WINDOW)[y, x]
        return (x + 1j * y)[contrasts > S.faintest_landmark], contrasts[contrasts > S.faintest_landmark]

    @property
    def marked(self) -> bool:
        """It has so many bold marks that it ought to be recognised. Otherwise it is plain."""
        return bool((self._landmarks[1] > S.bold_landmark).sum() > S.some * self._grey.size / S.cell**2)

    def flow_to(self, later: "Ground", guess: Matrix, most_misfit: float = S.mostly) -> Flow:
        shown = sampled(later._bare, geometry.moved(self._landmarks[0], guess)) > 0
        points, contrasts = self._landmarks[0][shown], self._landmarks[1][shown]
        if len(points) < S.fewest_landmarks:
            return Flow(guess, points[:0], points[:0], 1)
        ends, misfits = self.found_in(later, guess, points)
        fits = misfits < most_misfit * contrasts  # One that fits worse is under a hand, or was only noise.
        return Flow(guess, points[fits], ends[fits], len(points), len(self._landmarks[0]))

    def found_in(self, later: "Ground", guess: Matrix, points: Points) -> tuple[Points, MatLike]:
        """Where points are in a picture that is warped back by the guess, and how badly they fit there."""
        if guess is STILL and later.frame.size == self.frame.size:
            relief = later._relief
        else:
            blank = np.full_like(self._grey, cv2.mean(later._grey)[0])
            relief = _relief_of(masks.warped(later._grey, np.linalg.inv(guess), blank))
        rows, found, misfit = cv2.calcOpticalFlowPyrLK(
            self._relief, relief, geometry.rows_of(points), None, winSize=_WINDOW, maxLevel=2, criteria=_UNTIL
        )
        ends: Points = rows.reshape(-1, 2).astype(float).view(complex).ravel()
        return ends, np.where(found.ravel() == 1, misfit.ravel(), np.inf)

    def fit_to(self, later: "Ground", guess: Matrix, rough: bool = False) -> Fit | None:
        """None unless the same ground is found in the later picture near the guess.

        Blades of grass stand up and sway, so from another place they look and lie only `rough`ly as they did.
        """
        misfit, tolerance = (S.rough_misfit, S.rough_fit) if rough else (S.mostly, S.close_fit)
        fit = self.flow_to(later, guess, misfit).consensus(tolerance)[0]
        if fit and not fit.firm:  # Under perspective a rough guess holds for only a part of the picture.
            fit = self.flow_to(later, fit.move, misfit).consensus(tolerance)[0]
        return fit if fit and fit.share >= S.some else None

    def refit_to(self, later: "Ground", guesses: Iterable[Matrix]) -> Fit | None:
        """The first firm fit or else the best, for guesses so rough that a fit is only the next guess."""
        rough = filter(None, (self.fit_to(later, guess, True) for guess in guesses))
        fit = best_of(self.fit_to(later, each.move, True) for each in rough)
        return fit if fit and fit.share > S.much else None

    def shifts_to(self, later: "Ground") -> Iterator[Matrix]:
        """The likeliest shifts of a picture of the same size, by phase correlation. A hand may give one."""
        one, other = (each._soft_relief[::2, ::2] for each in (self, later))
        cross, (rows, columns) = np.fft.rfft2(other) * np.fft.rfft2(one).conj(), one.shape
        scores = np.fft.fftshift(np.fft.irfft2(cross / np.sqrt(np.abs(cross) + 1), one.shape))
        for _ in range(2):
            row, column = divmod(int(scores.argmax()), columns)
            yield geometry.similarity(1, 0, 2 * complex(column - columns // 2, row - rows // 2))
            scores[Place(complex(column, row), 2, STILL).window(2)] = 0

    def steps_to(self, later: "Ground") -> Iterator[Matrix]:
        """The likeliest moves of someone who walks and turns."""
        for tilt in _TILTS:
            yield from self._blobs(tilt).moves_to(later._blobs(tilt))

    def down_at(self, die: Place) -> Matrix:
        """The way that things fall, to the camera's right, bottom and front, by how a die stands."""
        upward = 2 * die.height / (die.width * S.middle)
        ray = _unit(np.linalg.solve(self._lens, (die.foot.real, die.foot.imag, 1)))
        right, depth = _unit(np.cross((0, 1, 0), ray)), math.sqrt(max(1 - abs(upward) ** 2, S.little))
        return _unit(depth * ray - upward.real * right - upward.imag * np.cross(ray, right))

    def guess_about(self, die: Place, later: "Ground", now: Place) -> tuple[float, Matrix]:
        """If this is one die: the turn and scale that best match the ground about it, and how well."""
        one, other = self._log_polar(die), later._log_polar(now)
        shape = _RINGS + _RING_SHIFTS, _ANGLES
        spectrum = np.fft.rfft2(other, shape) * np.fft.rfft2(one, shape).conj()
        shifts = np.arange(-_RING_SHIFTS, _RING_SHIFTS + 1)
        scores = np.fft.irfft2(spectrum, shape)[shifts] / (np.linalg.norm(one) * np.linalg.norm(other) + 1)
        row, angle = divmod(int(scores.argmax()), _ANGLES)
        turn = geometry.similarity(
            cmath.rect(_RING_STEP ** int(shifts[row]), math.tau * angle / _ANGLES), 0, 0
        )
        return float(scores.max()), later._plane(now) @ turn @ np.linalg.inv(self._plane(die))

    @cached_property
    def hue(self) -> MatLike:
        return self.hue_about(())

    def hue_about(self, dice: Iterable[Place]) -> MatLike:
        """Just beside the dice, or of the whole picture."""
        return np.median(hues_of(self.colours_about(dice)), axis=0)

    def colours_about(self, dice: Iterable[Place], others: Iterable[Place] = ()) -> MatLike:
        """Of each pixel there that is on no die. Dark colours are greyer, being mostly noise."""
        beside, places = np.zeros_like(self._bare), list(dice)
        for place in places:
            beside[place.window(S.touching)] = True
        for place in (*places, *others):
            beside[place.window(1)] = False
        colours = self.frame.colour[beside] if beside.any() else self.frame.colour[::_CORNER, ::_CORNER]
        return colours.reshape(-1, colours.shape[-1]) + float(S.dark)

    def _blobs(self, tilt: float) -> Blobs:
        down = np.array([0, math.sin(tilt), math.cos(tilt)])
        return Blobs(self._soft_relief, self._bare, self._from_above(complex(*self.frame.size) / 2, 1, down))

    def _plane(self, die: Place) -> Matrix:
        """From the ground about a die, seen from straight above and in its widths, to the picture."""
        if not die.height:
            return geometry.similarity(die.width, 0, die.foot)
        return self._from_above(die.foot, die.width, self.down_at(die))

    def _from_above(self, at: complex, scale: float, down: Matrix) -> Matrix:
        ray = np.linalg.solve(self._lens, (at.real, at.imag, 1))
        across = _unit(np.cross((0, 1, 0), down)) * scale / self._lens[0, 0]
        return self._lens @ np.column_stack([across, np.cross(down, across), ray])

    def _log_polar(self, die: Place) -> MatLike:
        circles = _RING_STEP ** np.arange(_RINGS)[:, None] * np.exp(
            1j * math.tau * np.arange(_ANGLES) / _ANGLES
        )
        points = geometry.moved(circles.ravel(), self._plane(die)).reshape(circles.shape)
        rings = sampled(self._soft_relief, points) * sampled(self._bare, points)
        limit = 2 * np.abs(rings).mean()  # A shadow's edge would outweigh all the grain.
        return rings.clip(-limit, limit)


def hues_of(colours: MatLike) -> MatLike:
    return np.asarray(colours / colours.sum(axis=1, keepdims=True))


def _unit(vector: Matrix) -> Matrix:
    return vector / np.linalg.norm(vector)


def _relief_of(grey: MatLike) -> MatLike:
    """The ground's marks about a middle level, the same in any light or shadow."""
    light = _LOGARITHM.take(np.asarray(grey, np.uint8))
    # The blur keeps landmarks off a fine weave, where each crossing looks like the next.
    marks = cv2.GaussianBlur(light, masks.WIDE, 0) - cv2.blur(light, _LIGHTING)
    return (marks + _LEVEL).clip(0, 2 * _LEVEL - 1).astype(np.uint8)
