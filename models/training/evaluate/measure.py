"""Reads fresh renders, and reports what was wrong while sure, by the conditions of the render."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from models.training.render.grounds import Grounds
from models.training.render.rng import Rng
from pipsight.vision import Reader
from pipsight.vision.evaluate.grading import Grade, calibration, grade, tally
from pipsight.vision.inference import run_now
from pipsight.vision.load import open_photo
from pipsight.vision.reader import decided

from .photographs import Photograph, fresh_photograph

_PHOTOS_A_STOCK = 100


def fresh_photographs(seed: str, count: int, long_side: int) -> Iterator[Photograph]:
    for first in range(0, count, _PHOTOS_A_STOCK):
        grounds = Grounds(Rng(f"{seed} grounds {first}"), 15)
        for number in range(first, min(first + _PHOTOS_A_STOCK, count)):
            yield fresh_photograph(f"{seed} {number}", grounds, (long_side, long_side * 3 // 4))


@dataclass(frozen=True)
class _Trial:
    rows: list[str]
    grade: Grade


def _trials(reader: Reader, photo: Photograph) -> Iterator[_Trial]:
    count, conditions, jpeg = len(photo.dice), photo.conditions, photo.jpeg()
    slices = [conditions["place"], f"{conditions['light']} light", conditions["layout"]]
    slices += ["from under 45 degrees"] * (conditions["elevation"] < 45)
    slices += ["dice under 32 pixels"] * (0 < conditions["die_pixels"] < 32)
    hints = {"count not told": None, "expect right": count, "expect one more": count + 1}
    hints |= {"expect one fewer": count - 1} if count else {}
    opened = open_photo(jpeg)
    candidates = run_now(reader._search(opened).run())
    for name, expect in hints.items():
        reading = decided(candidates, opened, expect)
        rows = [name, *(f"  {each}" for each in slices if expect is None)]
        yield _Trial(rows, grade(reading, photo.values, photo.dice))


def measure(reader: Reader, seed: str, count: int, long_side: int, misses: Path | None) -> None:
    rows: dict[str, list[Grade]] = defaultdict(list)
    for number, photo in enumerate(fresh_photographs(seed, count, long_side)):
        for trial in _trials(reader, photo):
            for row in trial.rows:
                rows[row].append(trial.grade)
            if misses and trial.grade.reading.sure and not trial.grade.exact:
                photo.save(misses, str(number))
    print(f"{'Renders':26}photos   exact    sure  wrong and sure  missed  phantom  misread")
    for row in sorted(rows, key=lambda name: (name.startswith("expect"), name.startswith(" "), name)):
        t = tally(rows[row])
        shares = f"{t.exact / t.photos:8.1%}{t.sure / t.photos:8.1%}"
        print(f"{row:26}{t.photos:6}{shares}{t.wrong_among_sure:16}{t.missed:8}{t.phantom:9}{t.misread:9}")
    for band in calibration(rows["count not told"]):
        print(
            f"confidence {band.low} to {band.high}: {band.dice} dice, "
            f"mean {band.mean_confidence:.4f}, right {band.share_right:.4f}"
        )
