"""One die of a walk: what was read of it, and how much heed the walker paid it."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from enum import IntEnum

from pipsight.vision.reading import Die, Doubt
from pipsight.vision.track.geometry import Matrix
from pipsight.vision.track.settings import SETTINGS as S
from pipsight.vision.track.tracks import Track
from pipsight.vision.track.visits import Visit

from .steps import Steps

_OF_THE_VIEW = (Doubt.CUT_OFF, Doubt.TOO_FAR, Doubt.BLURRED)
"""Every die is so doubted as the camera leaves it."""


class Heed(IntEnum):
    """People point the camera at the dice that they threw, and walk past the others."""

    PASSED = 0
    FACED = 1
    """It was well inside a steady picture."""
    CENTRED = 2
    AIMED_AT = 3
    """No other die was plainly nearer the middle."""
    SINGLED_OUT = 4

    @classmethod
    def of(cls, off_centre: float, nearest: float) -> "Heed":
        """Both are shares of the picture's long side."""
        if off_centre >= S.aim:
            return cls.FACED if off_centre < S.some else cls.PASSED
        if off_centre > nearest:
            return cls.AIMED_AT if off_centre < nearest + S.aim / 3 else cls.CENTRED
        return cls.SINGLED_OUT


@dataclass(eq=False)
class Passed(Track):
    rest: float = 0.0
    """How much of the wait for a die to be at rest is over: 1 or more when all of it is."""
    known_as: int | None = None
    """Its number in a throw that was entered."""
    has_left: bool = False
    """It has been out of view since it was last seen, so its place is only rough."""
    hidden: bool = False
    """Its place is in the picture, behind something such as a leg."""
    slack: float = 0.0
    """By how many widths its place may be out, for steps since it was seen that showed little ground."""
    view: Visit | None = None
    """The one that had it nearest the middle of the picture."""
    off_centre: float = math.inf
    stop: float | None = None
    """When the camera came to the stop from which it was first aimed at."""
    told: int | None = None
    """A person's word on its face, or 0 if it is no part of the throw."""
    unrest: float = 0.0
    """The evidence that it is on a hand."""
    calm_at: float = -math.inf
    """When it last had none."""
    _faces_read: set[int] = field(default_factory=set)
    _plain_readings: Counter[int] = field(default_factory=Counter)
    _seconds_of: dict[Heed, float] = field(default_factory=lambda: defaultdict(float))

    @property
    def die(self) -> Die:
        die = self.votes.die
        if self.told:
            return replace(die, value=self.told, confidence=1.0, doubt=None)
        # Of many readings of a hard die, some are just sure by chance.
        disputed = self._faces_read - {die.value} and self._plain_readings[die.value] <= 1
        return replace(die, doubt=Doubt.UNCLEAR) if disputed and not die.doubt else die

    @property
    def heed(self) -> Heed:
        """The most that it has had for long enough."""
        had = (heed for heed, seconds in self._seconds_of.items() if seconds >= S.doubtful_rest)
        return Heed.SINGLED_OUT if self.told else max(had, default=Heed.PASSED)

    @property
    def aimed(self) -> bool:
        return self.heed >= Heed.AIMED_AT

    @property
    def lay_plainly(self) -> bool:
        return self.rest >= 1 and self.votes.hits >= S.readings and not self.die.doubt

    @property
    def left_out(self) -> bool:
        return self.told == 0

    @property
    def restless_since(self) -> float:
        return max(self.calm_at, self.first_seen)

    @property
    def was_held(self) -> bool:
        return self.unrest > S.readings - 1 and self.last_seen - self.restless_since > S.patience

    @property
    def remembered_for(self) -> float:
        """Without a place on the map. The walker may be looking for the last die."""
        return S.longest_search if self.aimed else S.longest_walk

    def dwell(self, heed: Heed, seconds: float, stop: float) -> None:
        for each in Heed:
            self._seconds_of[each] += seconds * (each <= heed)
        if self.stop is None and self.aimed:
            self.stop = stop

    def read_as(self, die: Die) -> None:
        """A walker sees a die from good places and bad, and the bad ones take nothing away."""
        votes = self.votes
        self._faces_read |= {each.value for each in (votes.die, die) if each.doubt not in _OF_THE_VIEW}
        plain = not die.doubt and max(die.value_chance, die.confidence) >= S.plain_face
        self._plain_readings[die.value] += plain
        agrees = die.value == votes.die.value and die.doubt is not Doubt.MAYBE_NO_DIE
        settled = self.aimed or (agrees and votes.hits >= S.readings)
        poor = die.doubt in _OF_THE_VIEW or (settled and die.doubt not in (None, Doubt.LEANING))
        if die.doubt not in _OF_THE_VIEW and all(each.doubt is Doubt.CUT_OFF for each in votes.readings):
            votes.readings.clear()
        votes.add(die, obscured=self.rest >= 1 and poor)


def note_the_aim(dice: list[Passed], steps: Steps, move: Matrix, seconds: float) -> None:
    """After a move that took so many seconds."""
    frame = steps.ground.frame
    middle, side = complex(*frame.size) / 2, max(frame.size)
    seen = {each: abs(each.place.at - middle) / side for each in dice if each.last_seen == frame.seconds}
    for each, off_centre in seen.items():
        other_face = each.view and each.view.dice[0].die.value != each.die.value
        if off_centre < each.off_centre - S.trace or other_face:
            each.view, each.off_centre = Visit(steps.ground, [each.sighting(frame)]), off_centre
        if steps.is_steady(move, seconds):
            each.dwell(Heed.of(off_centre, min(seen.values())), min(seconds, S.blink), steps.moved_at)
