"""Fits the numbers that turn the networks' outputs into chances."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from pipsight.vision import Doubt, Reader, Reading
from pipsight.vision.classify.augmentation import Prediction
from pipsight.vision.decide.calibration import EVIDENCE, Calibration
from pipsight.vision.decide.candidate import Candidate
from pipsight.vision.decide.suppression import distinct
from pipsight.vision.decide.verdict import verdict
from pipsight.vision.evaluate.grading import Tally, grade, tally
from pipsight.vision.evaluate.labelled import LabelledDie, labelled_photos
from pipsight.vision.imaging.boxes import Boxes, overlaps
from pipsight.vision.inference import run_now
from pipsight.vision.inference.logits import sigmoid
from pipsight.vision.load import PhotoSource, open_photo
from pipsight.vision.model import load_model, save_calibration
from pipsight.vision.reader import picture_fault

from .measure import fresh_photographs

Answered = tuple[Candidate, int]
"""A candidate with its true value, or 0 if it is no die or the same one again."""

RENDERS = "renders"
_RESEMBLANCE = 2.5
"""Held, since a fit gives it more, and then two lookalikes vouch for each other."""
_MOST_LOOKALIKES = 3
_PULL = 0.5
"""Towards the weights that the fit starts from, for evidence that few cases bear on."""
_MISMATCHED = 0.01
"""The share of answers taken to be wrong, as when a misread die is counted as no die."""


@dataclass(frozen=True)
class Case:
    """One photo's search, which any calibration can be tried on without running a network again."""

    examined: list[Candidate]
    size: tuple[int, int]
    values: tuple[int, ...]
    boxes: Sequence[LabelledDie] | None
    fault: Doubt | None

    @classmethod
    def of(
        cls, reader: Reader, source: PhotoSource, values: tuple[int, ...], boxes: Sequence[LabelledDie] | None
    ) -> "Case":
        photo = open_photo(source)
        search = reader._search(photo)
        run_now(search.run())
        return cls(search.examined, (photo.width, photo.height), values, boxes, picture_fault(photo))

    def candidates(self, calibration: Calibration) -> list[Candidate]:
        def anew(old: Prediction) -> Prediction:
            return Prediction(old.outputs, old.crop, old.upward, calibration, old.faces)

        return distinct([replace(each, prediction=anew(each.prediction)) for each in self.examined])

    def reading(self, candidates: list[Candidate], expect: int | None) -> Reading:
        reading = verdict(candidates, *self.size, expect)
        return reading if reading.dice else replace(reading, doubt=self.fault or reading.doubt)

    def answered(self, calibration: Calibration) -> Iterable[Answered]:
        candidates = self.candidates(calibration)
        answers = list(
            _by_values(candidates, self.values) if self.boxes is None else _by_boxes(candidates, self.boxes)
        )
        # One photo's lookalikes are alike, as in a box of dominoes, so only a few of them count.
        lookalikes = [each for each, value in answers if not value and each.die_chance > 0.1]
        return [answer for answer in answers if answer[0] not in lookalikes[_MOST_LOOKALIKES:]]


def _by_boxes(candidates: Iterable[Candidate], dice: Sequence[LabelledDie]) -> Iterator[Answered]:
    left = list(dice)
    for candidate in candidates:
        shares = [float(overlaps(candidate.box, np.array(die.box))) for die in left]
        yield candidate, left.pop(int(np.argmax(shares))).value if max(shares, default=0) > 0.45 else 0


def _by_values(candidates: Sequence[Candidate], values: Sequence[int]) -> list[Answered]:
    """Nothing, if the values cannot all be found: then they do not tell which candidate is which."""
    unclaimed, answers = Counter(values), []
    for candidate in candidates:
        value = candidate.prediction.value
        answers.append((candidate, value if unclaimed[value] else 0))
        unclaimed -= Counter([value])
    return [] if unclaimed else answers


def _logistic_fit(evidence: Boxes, given: Boxes, truth: Boxes, start: Boxes) -> Boxes:
    """Newton's method, damped. `given` are the log odds from the evidence that is not fitted."""
    weights = start.copy()
    for _ in range(40):
        chances = sigmoid(given + evidence @ weights)
        own = np.where(truth, chances, 1 - chances)
        trusted = evidence.T * (own * (1 - _MISMATCHED) / (own * (1 - _MISMATCHED) + (1 - own) * _MISMATCHED))
        curvature = trusted * (chances * (1 - chances)) @ evidence + _PULL * np.eye(len(weights))
        weights += 0.7 * np.linalg.solve(curvature, trusted @ (truth - chances) - _PULL * (weights - start))
    return weights


def _likelihood(gaps: Boxes) -> float:
    """`gaps` are each die's logits, less that of its true value."""
    return float(np.log(np.exp(-np.logaddexp.reduce(gaps, axis=1)) + _MISMATCHED / 6).sum())


def fitted(answers: Sequence[Answered], start: Calibration) -> Calibration:
    # The margin says all that the value's chance does, and the two together get opposite signs.
    names = [name for name in EVIDENCE if name not in ("value", "resemblance")]
    rows = (candidate.evidence for candidate, _ in answers)
    evidence = np.array([[row[name] for name in names] for row in rows])
    first = np.array([start.weights.get(name, 0.0) for name in names])
    given = _RESEMBLANCE * np.array([each.context.resemblance for each, _ in answers])
    weights = _logistic_fit(evidence, given, np.array([value > 0 for _, value in answers]), first)
    logits = [(each.prediction.value_logits, value) for each, value in answers if value]
    gaps = np.array([each - each[value - 1] for each, value in logits])
    best = max(np.arange(0.5, 2.5, 0.05), key=lambda factor: _likelihood(factor * gaps))
    rounded = dict(zip(names, weights.round(2).tolist(), strict=True)) | {"resemblance": _RESEMBLANCE}
    return replace(start, weights=rounded, value_sharpness=round(float(best), 2))


def tallies(cases: Sequence[Case], calibration: Calibration) -> list[Tally]:
    """Not told the count; told it; told one fewer; told one more."""
    found = [(case, case.candidates(calibration)) for case in cases]

    def told(offset: int | None) -> Tally:
        counts = [None if offset is None else abs(len(case.values) + offset) for case in cases]
        pairs = zip(found, counts, strict=True)
        return tally([grade(case.reading(each, count), case.values) for (case, each), count in pairs])

    return [told(offset) for offset in (None, 0, -1, 1)]


def report(collections: Mapping[str, Sequence[Case]], start: Calibration) -> Calibration:
    """Print each real collection's figures from a fit that left it out, and then the fit to them all."""
    answers = {
        name: [each for case in cases for each in case.answered(start)] for name, cases in collections.items()
    }
    whole = fitted([each for some in answers.values() for each in some], start)
    width = max(map(len, collections)) + 1
    print(f"{'':{width}}photos  exact   sure  told: sure   wrong and sure: untold, told, fewer, more")
    for name, cases in collections.items():
        others = [each for other, some in answers.items() if other != name for each in some]
        untold, told, *_ = rows = tallies(cases, whole if name == RENDERS else fitted(others, start))
        wrong = "".join(f"{row.wrong_among_sure:7}" for row in rows)
        print(f"{name:{width}}{untold.photos:6}{untold.exact:7}{untold.sure:7}{told.sure:12}{'':17}{wrong}")
    return whole


def calibrate(model: Path, count: int, folders: Sequence[Path]) -> None:
    """Fit the folder `model` to so many renders and to each labelled folder."""
    reader, renders = Reader(model), fresh_photographs("tune", count, 640)
    collections = {RENDERS: [Case.of(reader, each.jpeg(), each.values, each.dice) for each in renders]}
    for folder in folders:
        photos = labelled_photos(folder)
        collections[str(folder)] = [Case.of(reader, each.path, each.values, None) for each in photos]
    save_calibration(report(collections, load_model(model).calibration), model)


def carry_over(parent: Path, model: Path, count: int) -> None:
    """Calibrate networks that were trained on from `parent`, by how far their fit to some renders has moved.

    A fit to renders alone would forget the real photos behind the parent's numbers.
    """
    start = load_model(parent).calibration
    save_calibration(start, model)
    renders = list(fresh_photographs("tune", count, 640))

    def fit(reader: Reader) -> Calibration:
        cases = (Case.of(reader, each.jpeg(), each.values, each.dice) for each in renders)
        return fitted([each for case in cases for each in case.answered(start)], start)

    before, after = fit(Reader(parent)), fit(Reader(model))
    weights = {
        name: round(start.weights.get(name, 0) + weight - before.weights[name], 2)
        for name, weight in after.weights.items()
    }
    sharpness = round(start.value_sharpness * after.value_sharpness / before.value_sharpness, 2)
    save_calibration(replace(start, weights=weights, value_sharpness=sharpness), model)
