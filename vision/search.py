"""One photo's search for dice. A die that is overlooked goes unnoticed, so it looks several times over."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress

import numpy as np

from .classify.classifier import Classifier
from .decide.candidate import LOOKS_ALIKE, SMALLEST_DIE, Candidate, clear_dice
from .decide.suppression import distinct
from .detect.detector import BEST_DIE, Detector, Part, Proposal
from .detect.guesses import guesses
from .imaging.boxes import Boxes, apart, overlaps, sides, widths_apart
from .imaging.pyramid import Pyramid
from .load import Photo
from .reading import Die

WORKING_SIDE = 1500
"""A JPEG decodes to this size for little more than to a thumbnail, and most dice need no more."""

_SEARCH_SIDES = (352, 704, 1408, 2816)
_EASY_TO_FIND = 10.5
"""Dice this many pixels wide in a search are seldom overlooked."""
_STRONG, _LIKELY, _WEAK = 0.4, 0.3, 0.2
_MOST_PROPOSALS, _MOST_FAINT = 120, 4
_USUAL_SPREAD, _FARTHER = 1.5, 1.35
_SAME_PLACE = 0.28
_HOLDS, _SAME_FRAMING, _SAME_CLOSE_FRAMING = 0.3, 0.65, 0.75
_MOST_CLOSE_UPS = _MOST_GUESSES = 40
_AT_ONCE = 48
_CLOSER_UP, _MOST_CLOSER_UPS = 136, 6

MOST_DICE = 40
"""Well over what any game has."""


class TooManyDice(Exception):
    pass


class Search:
    def __init__(
        self,
        detector: Detector,
        classifier: Classifier,
        photo: Photo,
        most_dice: int,
        within: Part,
        earlier: Sequence[Die],
    ) -> None:
        self._detector, self._classifier, self._photo = detector, classifier, photo
        self._picture = Pyramid(photo.pixels(WORKING_SIDE), (photo.width, photo.height))
        self._most_dice, self._within, self._earlier = most_dice, within, earlier
        self.examined: list[Candidate] = []
        """Every candidate, before duplicates are suppressed."""
        self._tried: list[Proposal] = []
        self._found: list[Candidate] = []

    async def run(self) -> list[Candidate]:
        """Likeliest first. Raises `TooManyDice`."""
        full_side = max(self._picture.full_size)
        for wanted in _SEARCH_SIDES:
            side = min(wanted, full_side)
            if side > self._picture.long_side:
                self._picture = Pyramid(self._photo.pixels(side), self._picture.full_size)
            if wanted == _SEARCH_SIDES[0]:
                await self._follow(await self._detector.at_every_size(self._picture, side, self._within))
            else:
                await self._follow(
                    await self._detector.at_one_size(
                        self._picture.shrunk(side), self._picture.full_size, self._within
                    )
                )
            if not self._worth_a_closer_search(side / full_side):
                break
        widths = sides(self._dice())
        best_side = full_side * BEST_DIE / float(np.median(widths)) if len(widths) else 0.4 * side
        # In a slanting view the farthest die may be well smaller than the smallest one found.
        least_side = full_side * _FARTHER * _EASY_TO_FIND / min(widths, default=np.inf)
        mirror_side = max(min(best_side, 0.85 * side), min(least_side, _FARTHER * side))
        await self._follow(await self._detector.in_a_mirror(self._picture, mirror_side, self._within))
        await self._look_around()
        await self._examine(self._untried(guesses(clear_dice(self._found)), _MOST_GUESSES))
        return self._found

    async def look_closer(self) -> list[Candidate]:
        """After `run`. At the usual size, the detector takes a die and one close behind it for one.

        What it found before is dropped where it holds two dice, since it would suppress one of them.
        """
        boxes = _boxes([each for each in self._found if each.die_chance > _LIKELY][:_MOST_CLOSER_UPS])
        if not len(boxes):
            return self._found
        views = await self._detector.around(self._picture, [*boxes], _CLOSER_UP)
        width = np.median(sides(boxes))
        sized = [each for view in views for each in view if 0.6 < sides(each.box) / width < _USUAL_SPREAD]
        likely = sorted((each for each in sized if each.score > _LIKELY), key=lambda each: -each.score)
        before, self.examined, self._found = self.examined, [], []
        await self._examine([likely[at] for at in apart([each.box for each in likely], _SAME_CLOSE_FRAMING)])
        dice = _boxes([each for each in self._found if each.die_chance > _LIKELY])
        self.examined = [replace(each, close_up_score=each.score) for each in self.examined]
        self.examined += [each for each in before if (overlaps(each.box, dice) > _HOLDS).sum() < 2]
        self._found = distinct(self.examined)
        return self._found

    def _dice(self) -> Boxes:
        return _boxes(clear_dice(self._found))

    def _worth_a_closer_search(self, scale: float) -> bool:
        if SMALLEST_DIE * scale >= _EASY_TO_FIND:
            return False
        return bool(min(sides(self._dice()) * scale, default=0) < _EASY_TO_FIND)

    async def _look_around(self) -> None:
        """A close-up of each candidate gives a second opinion of it, and shows dice that touch it."""
        waiting = [each for each in self._found if each.close_up_score is None and each.die_chance > 0.01]
        if not waiting:
            return
        views = await self._detector.around(self._picture, [each.box for each in waiting[:_MOST_CLOSE_UPS]])
        beside = []
        for candidate, proposals in zip(waiting, views, strict=False):
            own = list(compress(proposals, _at_any(_boxes(proposals)[:, None], candidate.box[None], 0.4)))
            score = max((proposal.score for proposal in own), default=0.0)
            self.examined = [
                replace(each, close_up_score=score) if each.box is candidate.box else each
                for each in self.examined
            ]
            beside += proposals if candidate.die_chance > 0.5 else own
        self._found = distinct(self.examined)
        await self._follow(beside)

    async def _follow(self, proposals: list[Proposal]) -> None:
        """The strong ones first. A die among the weak ones has about the size of the others."""
        await self._examine(
            self._untried([each for each in proposals if each.score >= _STRONG], _MOST_PROPOSALS)
        )
        weak = [each for each in proposals if _WEAK <= each.score < _STRONG]
        if len(widths := sides(self._dice())):
            weak = [each for each in weak if widths.min() / 2 < sides(each.box) < widths.max() * 2]
        await self._examine(self._untried(weak, _MOST_PROPOSALS))
        if not clear_dice(self._found):
            await self._examine(
                self._untried([each for each in proposals if each.score < _WEAK], _MOST_FAINT)
            )

    def _untried(self, proposals: list[Proposal], most: int) -> list[Proposal]:
        """What is no clear die gets another chance if it is framed differently."""
        if not proposals:
            return []
        proposals = sorted(proposals, key=lambda proposal: -proposal.score)
        boxes = _boxes(proposals)[:, None]
        tried = (overlaps(boxes, _boxes(self._tried)) > _SAME_FRAMING).any(axis=1)
        fresh = list(compress(proposals, ~tried & ~_at_any(boxes, self._dice(), _SAME_PLACE)))
        chosen = [fresh[index] for index in apart([each.box for each in fresh], _SAME_FRAMING)[:most]]
        self._tried += chosen
        return chosen

    async def _examine(self, proposals: list[Proposal]) -> None:
        for start in range(0, len(proposals), _AT_ONCE):
            batch = proposals[start : start + _AT_ONCE]
            candidates = await self._classifier.examine(
                self._photo, self._picture, batch, self._found, self._earlier
            )
            self.examined += [each for each in candidates if not each.dismissed or each.score > LOOKS_ALIKE]
            self._found = distinct(self.examined)
            if sum(each.die_chance > 0.5 for each in self._found) > self._most_dice:
                raise TooManyDice


def _boxes(things: Sequence[Proposal | Candidate]) -> Boxes:
    return np.array([each.box for each in things]).reshape(-1, 4)


def _at_any(column: Boxes, others: Boxes, reach: float) -> Boxes:
    """For each of a column of boxes, whether one of the others has its size and place."""
    alike = np.abs(np.log(sides(others) / sides(column))) < np.log(_USUAL_SPREAD)
    return np.asarray((alike & (widths_apart(column, others) < reach)).any(axis=1))
