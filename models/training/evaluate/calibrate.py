"""Fits the weights that turn the networks' outputs into chances."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from pipsight.vision import Reader
from pipsight.vision.decide.candidate import Candidate
from pipsight.vision.evaluate.labelled import LabelledDie
from pipsight.vision.imaging.boxes import Boxes, overlaps
from pipsight.vision.inference import run_now
from pipsight.vision.inference.logits import sigmoid
from pipsight.vision.load import open_photo

from .measure import fresh_photographs

Answered = tuple[Candidate, int]
"""A candidate with its true value, or 0 if it is no die or the same one again."""


def answered(candidates: Iterable[Candidate], dice: Sequence[LabelledDie]) -> Iterator[Answered]:
    left = list(dice)
    for candidate in candidates:
        shares = [float(overlaps(candidate.box, np.array(die.box))) for die in left]
        yield candidate, left.pop(int(np.argmax(shares))).value if max(shares, default=0) > 0.45 else 0


def _logistic_fit(evidence: Boxes, truth: Boxes) -> Boxes:
    """Newton's method, with a slight pull towards zero."""
    weights = np.zeros(evidence.shape[1])
    for _ in range(30):
        chances = sigmoid(evidence @ weights)
        curvature = evidence.T * (chances * (1 - chances)) @ evidence + 0.1 * np.eye(len(weights))
        weights += np.linalg.solve(curvature, evidence.T @ (truth - chances) - 0.1 * weights)
    return weights


def print_fit(cases: Sequence[Answered]) -> None:
    evidence = np.array([list(candidate.evidence.values()) for candidate, _ in cases])
    weights = _logistic_fit(evidence, np.array([value > 0 for _, value in cases]))
    for name, weight in zip(cases[0][0].evidence, weights, strict=True):
        print(f"{name:16}{weight:6.2f}")
    gaps = np.array(
        [
            each.prediction.value_logits - each.prediction.value_logits[value - 1]
            for each, value in cases
            if value
        ]
    )
    best = min(np.arange(0.5, 2.5, 0.05), key=lambda factor: np.logaddexp.reduce(factor * gaps, axis=1).sum())
    print(f"{'value sharpness':16}{best:6.2f}")


def calibrate(reader: Reader, count: int) -> None:
    cases: list[Answered] = []
    for photo in fresh_photographs("tune", count, 640):
        cases += answered(run_now(reader._search(open_photo(photo.jpeg())).run()), photo.dice)
    print_fit(cases)
