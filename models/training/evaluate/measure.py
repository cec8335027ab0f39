"""Reads fresh renders, and reports by angle, size and layout. "Wrong" is wrong while sure."""

import math
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from models.training.render.grounds import Grounds
from models.training.render.rng import Rng
from pipsight.vision import Reader
from pipsight.vision.evaluate.grading import Grade, calibration, grade, tally
from pipsight.vision.inference import run_now
from pipsight.vision.load import open_photo
from pipsight.vision.reader import decided

from .photographs import Photograph, close_throw, scattered_throw

_PHOTOS_A_STOCK = 100
_ANGLES = {"13 to 20 degrees": 20, "20 to 36 degrees": 36, "36 degrees up": 91}
_EDGES = {"under 30 px": 30, "30 to 40 px": 40, "40 px up": math.inf}
_TOLD = {"not told": None, "told": 0, "told one fewer": -1, "told one more": 1}


def fresh_photographs(seed: str, count: int, long_side: int) -> Iterator[Photograph]:
    for first in range(0, count, _PHOTOS_A_STOCK):
        grounds = Grounds(Rng(f"{seed} grounds {first}"), 15)
        for number in range(first, min(first + _PHOTOS_A_STOCK, count)):
            yield (scattered_throw if number % 2 else close_throw)(
                Rng(f"{seed} {number}"), grounds, long_side
            )


def _slices(photo: Photograph) -> list[str]:
    """By the lowest view of any die, and by the edge of the smallest."""
    conditions = photo.conditions
    if not photo.dice:
        return ["all", "no dice"]
    angle = list(_ANGLES)[bisect(list(_ANGLES.values()), conditions["elevation"])]
    edge = list(_EDGES)[bisect(list(_EDGES.values()), conditions["edge"])]
    return ["all", f"{conditions['throw']}, {angle}, {edge}", f"layout: {conditions['layout']}"]


def measure(reader: Reader, photos: Iterable[Photograph], misses: Path | None) -> None:
    grades: dict[tuple[str, str], list[Grade]] = defaultdict(list)
    for number, photo in enumerate(photos):
        opened = open_photo(photo.jpeg())
        candidates = run_now(reader._search(opened).run())
        for told, offset in _TOLD.items():
            expect = None if offset is None else abs(len(photo.dice) + offset)
            result = grade(decided(candidates, opened, expect), photo.values, photo.dice)
            for name in _slices(photo):
                grades[name, told].append(result)
            if misses and result.reading.sure and not result.exact:
                photo.save(misses, str(number))
    print(f"{'Renders':50}" + "".join(f"{told:>22}" for told in _TOLD))
    print(f"{'':44}photos" + "   exact   sure  wrong" * len(_TOLD))
    for name in sorted({name for name, _ in grades}):
        rows = [tally(grades[name, told]) for told in _TOLD]
        cells = (f"{t.exact / t.photos:8.1%}{t.sure / t.photos:7.1%}{t.wrong_among_sure:7}" for t in rows)
        print(f"{name:44}{rows[0].photos:6}{''.join(cells)}")
    for band in calibration(grades["all", "not told"]):
        print(
            f"confidence {band.low} to {band.high}: {band.dice} dice, "
            f"mean {band.mean_confidence:.4f}, right {band.share_right:.4f}"
        )
