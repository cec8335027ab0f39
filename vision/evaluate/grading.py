"""Compares readings with their labels, and adds the results up."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np

from pipsight.vision.evaluate.labelled import LabelledDie
from pipsight.vision.imaging.boxes import overlaps
from pipsight.vision.reading import Die, Reading

_LEAST_OVERLAP = 0.25
_BAND_EDGES = (0.0, 0.5, 0.9, 0.99, 0.999, 1.0)


@dataclass(frozen=True)
class Grade:
    """How one reading compares with its label."""

    reading: Reading
    truth: tuple[int, ...]
    right: tuple[bool, ...]
    """For each die of the reading."""
    misread: int

    @property
    def exact(self) -> bool:
        return self.reading.values == self.truth

    @property
    def phantom(self) -> int:
        return self.right.count(False) - self.misread

    @property
    def missed(self) -> int:
        return len(self.truth) - self.right.count(True) - self.misread


@dataclass(frozen=True)
class Band:
    """The dice whose confidence lies in one range. Calibrated means that its two shares agree."""

    low: float
    high: float
    dice: int
    mean_confidence: float
    share_right: float


@dataclass(frozen=True)
class Tally:
    photos: int
    exact: int
    sure: int
    wrong_among_sure: int
    missed: int
    phantom: int
    misread: int


def grade(reading: Reading, truth: tuple[int, ...], boxes: Sequence[LabelledDie] | None = None) -> Grade:
    right, misread = _by_values(reading.dice, truth) if boxes is None else _by_boxes(reading.dice, boxes)
    return Grade(reading, truth, tuple(index in right for index in range(len(reading.dice))), misread)


def tally(grades: Sequence[Grade], unreadable: int = 0) -> Tally:
    """A file that could not be read counts as a photo that was not read exactly."""
    return Tally(
        photos=len(grades) + unreadable,
        exact=sum(each.exact for each in grades),
        sure=sum(each.reading.sure for each in grades),
        wrong_among_sure=sum(each.reading.sure and not each.exact for each in grades),
        missed=sum(each.missed for each in grades),
        phantom=sum(each.phantom for each in grades),
        misread=sum(each.misread for each in grades),
    )


def calibration(grades: Iterable[Grade]) -> list[Band]:
    """The bands of confidence that hold any die, lowest first."""
    bands: dict[int, list[tuple[float, bool]]] = {}
    for each in grades:
        for die, right in zip(each.reading.dice, each.right, strict=True):
            bands.setdefault(bisect_right(_BAND_EDGES[1:-1], die.confidence), []).append(
                (die.confidence, right)
            )
    return [
        Band(
            low=_BAND_EDGES[index],
            high=_BAND_EDGES[index + 1],
            dice=len(dice),
            mean_confidence=fmean(confidence for confidence, _ in dice),
            share_right=fmean(right for _, right in dice),
        )
        for index, dice in sorted(bands.items())
    ]


def _by_values(dice: Sequence[Die], truth: tuple[int, ...]) -> tuple[set[int], int]:
    """With no boxes, take the fewest errors that explain the values, and blame the least confident."""
    unclaimed = Counter(truth)
    right = set()
    for index in sorted(range(len(dice)), key=lambda index: -dice[index].confidence):
        if unclaimed[dice[index].value]:
            unclaimed[dice[index].value] -= 1
            right.add(index)
    return right, min(unclaimed.total(), len(dice) - len(right))


def _by_boxes(dice: Sequence[Die], labels: Sequence[LabelledDie]) -> tuple[set[int], int]:
    pairs = [
        (float(overlaps(np.array(die.box, float), np.array(label.box, float))), index, label_index)
        for index, die in enumerate(dice)
        for label_index, label in enumerate(labels)
    ]
    matched: dict[int, int] = {}
    for overlap, index, label_index in sorted(pairs, reverse=True):
        if overlap >= _LEAST_OVERLAP and index not in matched and label_index not in matched.values():
            matched[index] = label_index
    right = {index for index, label in matched.items() if dice[index].value == labels[label].value}
    return right, len(matched) - len(right)
