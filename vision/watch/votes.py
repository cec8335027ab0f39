"""Combines several readings of one die."""

from collections import Counter, deque
from dataclasses import replace
from statistics import fmean

from pipsight.vision.reading import Die, Doubt
from pipsight.vision.watch import settings

_BEYOND_POOLING = (Doubt.LEANING, Doubt.CUT_OFF, Doubt.HIDDEN)
"""Every frame would agree on the same wrong face."""


class Votes:
    def __init__(self, first: Die) -> None:
        self._readings = deque([first], maxlen=settings.VOTES)
        self.die = first
        """What the readings agree on, in the latest one's box."""
        self.hits = 1
        self.misses = 0
        """Readings that left it out although it lay in view."""

    @property
    def full(self) -> bool:
        return len(self._readings) == settings.VOTES

    @property
    def phantom(self) -> bool:
        """Probably a knuckle, a logo or a trick of the light."""
        unlikely = self.die.doubt is Doubt.MAYBE_NO_DIE and self.die.confidence < settings.LIKELY_DIE
        return unlikely or (self.die.doubt is not None and self.misses > self.hits)

    def add(self, reading: Die, afresh: bool = False) -> None:
        if afresh:
            self._readings.clear()
        self._readings.append(reading)
        self.hits += 1
        self.die = _combined(list(self._readings))


def _combined(readings: list[Die]) -> Die:
    weights: Counter[int] = Counter()
    for die in readings:
        weights[die.value] += round(100 * die.confidence) + (1 if die.doubt else 300)
    value = weights.most_common(1)[0][0]
    sure = [die for die in readings if die.doubt is None]
    against = [die for die in readings if die.value != value or die.doubt in _BEYOND_POOLING]
    confidence = fmean(die.confidence * (die.value == value) for die in readings)
    backed = len(sure) > 1 or len(readings) == 1 or confidence >= settings.POOLED_CONFIDENCE
    if backed and len(sure) > len(against) and all(die.value == value for die in sure):
        return replace(
            readings[-1], value=value, confidence=fmean(die.confidence for die in sure), doubt=None
        )
    if not against and len(readings) >= settings.READINGS and confidence >= settings.POOLED_CONFIDENCE:
        return replace(readings[-1], confidence=confidence, doubt=None)
    doubts = Counter(die.doubt for die in readings if die.doubt).most_common(1)
    return replace(
        readings[-1], value=value, confidence=confidence, doubt=doubts[0][0] if doubts else Doubt.UNCLEAR
    )
