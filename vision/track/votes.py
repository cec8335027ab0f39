"""Combines several readings of one die."""

from collections import Counter, deque
from dataclasses import replace
from statistics import fmean

from pipsight.vision.reading import Die, Doubt

from .settings import SETTINGS as S

_BEYOND_POOLING = (Doubt.LEANING, Doubt.CUT_OFF, Doubt.HIDDEN)
"""Every frame would agree on the same wrong face."""


class Votes:
    def __init__(self, first: Die) -> None:
        self.readings = deque([first], maxlen=S.votes)
        self.die = first
        """What the readings agree on, in the latest one's box."""
        self.hits = 1
        self.misses = 0
        """Readings that left it out although it lay in view."""

    @property
    def phantom(self) -> bool:
        """Probably a knuckle, a logo or a trick of the light."""
        unlikely = self.die.doubt is Doubt.MAYBE_NO_DIE and self.die.confidence < S.likely_die
        return unlikely or (self.die.doubt is not None and self.misses > self.hits)

    def add(self, reading: Die, obscured: bool = False) -> None:
        """An `obscured` look at a sure die moves its box, and says nothing of its face."""
        self.readings.append(
            replace(self.die, box=reading.box) if obscured and not self.die.doubt else reading
        )
        self.hits += 1
        self.die = _combined(list(self.readings))


def _combined(readings: list[Die]) -> Die:
    sure = [die for die in readings if die.doubt is None]
    value = max(
        (die.value for die in readings),
        key=lambda face: sum(
            die.confidence + S.readings * (die in sure) for die in readings if die.value == face
        ),
    )
    against = [die for die in readings if die.value != value or die.doubt in _BEYOND_POOLING]
    confidence = fmean(die.confidence * (die.value == value) for die in readings)
    pooled, latest = (
        confidence >= S.pooled_confidence,
        replace(readings[-1], value=value, confidence=confidence),
    )
    backed = len(sure) > 1 or len(readings) == 1 or pooled
    if backed and len(sure) > len(against) and all(die.value == value for die in sure):
        return replace(latest, confidence=fmean(die.confidence for die in sure), doubt=None)
    if not against and len(readings) >= S.readings and pooled:
        return replace(latest, doubt=None)
    doubts = Counter(die.doubt for die in readings if die.doubt).most_common(1)
    return replace(latest, doubt=doubts[0][0] if doubts else Doubt.UNCLEAR)
