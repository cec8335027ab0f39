"""One die, followed from reading to reading."""

import math
from collections import Counter, deque
from dataclasses import dataclass, field, replace
from statistics import fmean

from pipsight.vision.reading import Die, Doubt
from pipsight.vision.watch.appearance import Appearance
from pipsight.vision.watch.changes import Hands
from pipsight.vision.watch.history import Arrival, Manner
from pipsight.vision.watch.small_frame import SmallFrame, Spot

_VOTES = 5
_LIKELY = 0.8
_LONG_HIDDEN_SECONDS = 1.5


@dataclass(eq=False)
class Track:
    number: int
    spot: Spot
    appearance: Appearance
    first_seen: float
    last_seen: float
    readings: deque[Die] = field(default_factory=lambda: deque(maxlen=_VOTES))
    hits: int = 0
    misses: int = 0
    """Readings that left it out although it still lay there."""
    arrival: Arrival | None = None
    called: bool = False
    """It was part of a throw, so it is no phantom, whatever the reader makes of it later."""

    open_looks: int = 0
    enclosed_looks: int = 0
    """How often it was seen with table all about it, and how often with a hand."""
    clear_looks: int = 0
    """How often no hand was next to it."""
    untouched_looks: int = 0
    """For how many looks in a row no hand has been next to it."""

    missing_since: float = math.inf
    left: bool = False
    """While it was missing, a hand or the table's colour was seen. If not, it was only out of focus."""
    bare_looks: int = 0
    """How often its place has been seen empty."""
    taken_at: float = math.inf
    """Since when a hand may have had it, so that it may come back as part of a throw."""
    carried_off_at: float = math.inf
    """When it was first gone with no hand in view, so that it was not just being slid."""

    returned_at: float = -math.inf
    """When it, or a die just like it, was back in a place that had been seen empty."""
    had_been_carried_off: bool = False
    """Before that return."""
    uncovered_at: float = -math.inf
    """When it was back after a hand or a cup had hidden it for long enough to throw it."""
    blinked_at: float = -math.inf
    """When it was back after it had only been out of focus."""

    @classmethod
    def begin(cls, number: int, die: Die, spot: Spot, frame: SmallFrame) -> "Track":
        track = cls(number, spot, Appearance(frame, spot), frame.seconds, frame.seconds)
        track.readings.append(die)
        track.hits = 1
        return track

    def see(self, die: Die, spot: Spot, frame: SmallFrame) -> None:
        if self.vacated:
            self.readings.clear()
        # A doubtful die may be half under a finger, which is no look to know it by.
        if self.vacated or die.doubt is None or self.die.doubt is not None:
            self.appearance = Appearance(frame, spot)
        elif len(self.readings) == _VOTES:
            die = replace(self.die, box=die.box)
        self.readings.append(die)
        self.hits += 1
        self.is_at(spot, frame.seconds)

    def is_at(self, spot: Spot, seconds: float) -> None:
        if self.left and (self.vacated or (self.taken and self.bare_looks)):
            self.returned_at, self.had_been_carried_off = seconds, self.carried_off_at < math.inf
        if self.left and self.taken and seconds - self.last_seen > _LONG_HIDDEN_SECONDS:
            self.uncovered_at = seconds
        elif self.missing and not self.left:
            self.blinked_at = seconds
        self.spot, self.last_seen = spot, seconds
        self.bare_looks, self.left = 0, False
        self.missing_since = self.taken_at = self.carried_off_at = math.inf

    @property
    def missing(self) -> bool:
        return self.missing_since < math.inf

    @property
    def vacated(self) -> bool:
        return self.bare_looks >= 2

    @property
    def taken(self) -> bool:
        return self.taken_at < math.inf

    @property
    def rested_at(self) -> float:
        return self.arrival.seconds if self.arrival else self.first_seen

    @property
    def manner(self) -> Manner | None:
        return self.arrival.manner if self.arrival else None

    def lay_beside(self, newcomer: "Track") -> bool:
        """Both were in view at once, so they are two dice."""
        return self.last_seen > newcomer.first_seen and self.spot.widths_from(newcomer.spot) > 1

    def carried_off_before(self, newcomer: "Track") -> bool:
        return self.carried_off_at < newcomer.rested_at - 0.1

    @property
    def die(self) -> Die:
        """What its readings agree on. It is sure if most of them are, and no sure one differs."""
        weights: Counter[int] = Counter()
        for die in self.readings:
            weights[die.value] += round(100 * die.confidence) + (1 if die.doubt else 300)
        value = weights.most_common(1)[0][0]
        agreeing = [die for die in self.readings if die.value == value]
        sure = [die for die in self.readings if die.doubt is None]
        settled = 2 * len(sure) > len(self.readings) and all(die.value == value for die in sure)
        doubts = Counter(die.doubt for die in self.readings if die.doubt)
        doubt = None if settled else (doubts.most_common(1) or [(Doubt.UNCLEAR, 0)])[0][0]
        confidence = fmean(
            die.confidence if die in agreeing else 0.0 for die in (sure if settled else self.readings)
        )
        return replace(self.readings[-1], value=value, confidence=confidence, doubt=doubt)

    def note_hands(self, hands: Hands) -> None:
        around = hands.share_around(self.spot, 2.0)
        self.open_looks += around < 0.25
        self.enclosed_looks += around > 0.5
        self.untouched_looks = 0 if hands.touch(self.spot) else self.untouched_looks + 1
        self.clear_looks += self.untouched_looks > 0

    @property
    def in_a_hand(self) -> bool:
        return self.enclosed_looks > 0 and self.open_looks == 0

    @property
    def rolled_into_the_open(self) -> bool:
        return self.open_looks > self.enclosed_looks and self.arrival is not None and self.arrival.free

    @property
    def lay_in_the_open(self) -> bool:
        return self.rolled_into_the_open or (self.arrival is not None and self.clear_looks >= 2)

    @property
    def phantom(self) -> bool:
        """Probably a knuckle, a logo or a trick of the light."""
        if self.called or (die := self.die).doubt is None:
            return False
        unlikely = die.doubt is Doubt.MAYBE_NO_DIE and die.confidence < _LIKELY
        return unlikely or self.misses > self.hits
