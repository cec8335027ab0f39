"""One photo's search for dice. A die that is overlooked goes unnoticed, so it looks several times over."""

from dataclasses import replace

import numpy as np

from .classify.classifier import FaceReader
from .decide.candidate import LOOKS_ALIKE, SMALLEST_DIE, Candidate, clear_dice
from .decide.suppression import distinct
from .detect.detector import BEST_DIE, Finder, Lead
from .detect.guesses import guesses
from .imaging.boxes import Boxes, overlaps, sides, widths_apart
from .imaging.pyramid import Pyramid
from .load import Photo

WORKING_SIDE = 1500
"""A JPEG decodes to this size for little more than to a thumbnail, and most dice need no more."""

_SEARCH_SIDES = (352, 704, 1408, 2816)
_EASY_TO_FIND = 11.5
"""Dice this many pixels wide in a search are seldom overlooked."""
_PLAIN_HEAT = 0.2
_MOST_LEADS, _MOST_FAINT_LEADS = 120, 4
_USUAL_SPREAD = 1.5
_SAME_PLACE = 0.28
_SAME_FRAMING = 0.65
_MOST_CLOSE_UPS = _MOST_GUESSES = 40


class Search:
    def __init__(self, finder: Finder, faces: FaceReader, photo: Photo) -> None:
        self._finder, self._faces, self._photo = finder, faces, photo
        self._picture = Pyramid(photo.pixels(WORKING_SIDE), (photo.width, photo.height))
        self._examined: list[Candidate] = []
        self._tried: list[Boxes] = []
        self._found: list[Candidate] = []

    async def run(self) -> list[Candidate]:
        """Likeliest first."""
        full_side = max(self._picture.full_size)
        for wanted in _SEARCH_SIDES:
            side = min(wanted, full_side)
            if side > self._picture.long_side:
                self._picture = Pyramid(self._photo.pixels(side), self._picture.full_size)
            if wanted == _SEARCH_SIDES[0]:
                await self._follow(await self._finder.at_every_size(self._picture, side))
            else:
                await self._follow(
                    await self._finder.at_one_size(self._picture.shrunk(side), self._picture.full_size)
                )
            if not self._worth_a_closer_search(side / full_side):
                break
        widths = sides(self._dice())
        best_side = full_side * BEST_DIE / float(np.median(widths)) if len(widths) else 0.4 * side
        await self._follow(await self._finder.in_a_mirror(self._picture, min(best_side, 0.85 * side)))
        for _ in range(2):
            await self._look_around()
        await self._examine(self._untried(guesses(clear_dice(self._found)), _MOST_GUESSES))
        return self._found

    def _dice(self) -> Boxes:
        return np.array([each.box for each in clear_dice(self._found)]).reshape(-1, 4)

    def _worth_a_closer_search(self, scale: float) -> bool:
        if SMALLEST_DIE * scale >= _EASY_TO_FIND:
            return False
        # In a slanting view the farthest die may be well smaller than the smallest one found.
        return bool(min(sides(self._dice()) * scale, default=0) < 1.5 * _EASY_TO_FIND)

    async def _look_around(self) -> None:
        """A close-up of each candidate gives a second opinion of it, and shows dice that touch it."""
        waiting = [each for each in self._found if each.close_heat is None and each.die_chance > 0.01]
        if not waiting:
            return
        views = await self._finder.around(self._picture, [each.box for each in waiting[:_MOST_CLOSE_UPS]])
        beside = []
        for candidate, leads in zip(waiting, views, strict=False):
            own = [lead for lead in leads if _at_any(lead.box, candidate.box[None], 0.4)]
            heat = max((lead.heat for lead in own), default=0.0)
            self._examined = [
                replace(each, close_heat=heat) if each.box is candidate.box else each
                for each in self._examined
            ]
            beside += leads if candidate.die_chance > 0.5 else own
        self._found = distinct(self._examined)
        await self._follow(beside)

    async def _follow(self, leads: list[Lead]) -> None:
        leads = sorted(leads, key=lambda lead: -lead.heat)
        await self._examine(self._untried([lead for lead in leads if lead.heat >= _PLAIN_HEAT], _MOST_LEADS))
        # A die that touches others, or matches the ground, may hardly show; but it has their size.
        faint = [lead for lead in leads if lead.heat < _PLAIN_HEAT]
        if len(widths := sides(self._dice())):
            least, most = widths.min() / _USUAL_SPREAD, widths.max() * _USUAL_SPREAD
            faint = [lead for lead in faint if least < sides(lead.box) < most]
        await self._examine(self._untried(faint, _MOST_FAINT_LEADS))

    def _untried(self, leads: list[Lead], most: int) -> list[Lead]:
        """What is no clear die gets another chance if it is framed differently."""
        dice, chosen = self._dice(), list[Lead]()
        for lead in leads:
            if len(chosen) == most or _at_any(lead.box, dice, _SAME_PLACE):
                continue
            if not (overlaps(lead.box, np.reshape(self._tried, (-1, 4))) > _SAME_FRAMING).any():
                chosen.append(lead)
                self._tried.append(lead.box)
        return chosen

    async def _examine(self, leads: list[Lead]) -> None:
        if leads:
            candidates = await self._faces.examine(self._photo, self._picture, leads, self._found)
            self._examined += [each for each in candidates if not each.dismissed or each.heat > LOOKS_ALIKE]
            self._found = distinct(self._examined)


def _at_any(box: Boxes, others: Boxes, reach: float) -> bool:
    alike = np.abs(np.log(sides(others) / sides(box))) < np.log(_USUAL_SPREAD)
    return bool((alike & (widths_apart(box, others) < reach)).any())
