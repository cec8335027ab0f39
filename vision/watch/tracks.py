"""One die, followed from reading to reading.

A track is `TRACKED` while its die is in view. Once it is not, the track goes only forwards, through `LOST`
and `TAKEN` to `CARRIED_OFF`, until the die is seen again.
"""

import math
from dataclasses import dataclass, field, replace
from enum import IntEnum, auto

from pipsight.vision.reading import Die
from pipsight.vision.watch import settings
from pipsight.vision.watch.appearance import Appearance
from pipsight.vision.watch.changes import Hands
from pipsight.vision.watch.history import Arrival, Manner
from pipsight.vision.watch.small_frame import FrameSpot, SmallFrame
from pipsight.vision.watch.votes import Votes


class State(IntEnum):
    TRACKED = auto()
    LOST = auto()
    """It is not seen, but no hand can have it: it is blurred, or was knocked."""
    TAKEN = auto()
    """A hand may have it, so it may come back as part of a throw."""
    CARRIED_OFF = auto()
    """It was gone with no hand in view, so it is not just being slid."""


@dataclass
class Absence:
    """What has been learnt of a die since it was last seen."""

    reached: dict[State, float] = field(default_factory=dict)
    """When each state was entered."""
    bare_looks: int = 0
    """How often its place has been seen empty."""
    only_blurred: bool = True
    """Neither a hand nor the table's colour has been seen."""


@dataclass(frozen=True)
class Comeback:
    """A die, or one just like it, is back in a place from which it may have been thrown."""

    seconds: float
    was_bare: bool
    was_long_hidden: bool
    was_carried_off: bool


@dataclass
class Contact:
    """In how many looks a die was clear of hands, or not."""

    in_the_open: int = 0
    enclosed: int = 0
    untouched: int = 0
    untouched_in_a_row: int = 0

    def note(self, hands: Hands, spot: FrameSpot) -> None:
        enclosed = hands.enclose(spot)
        self.enclosed += enclosed
        self.in_the_open += not enclosed and hands.share_around(spot, 2.0) < 0.25
        self.untouched_in_a_row = 0 if hands.touch(spot) else self.untouched_in_a_row + 1
        self.untouched += self.untouched_in_a_row > 0


@dataclass(eq=False)
class Track:
    number: int
    spot: FrameSpot
    appearance: Appearance
    votes: Votes
    first_seen: float
    last_seen: float
    arrival: Arrival | None = None
    contact: Contact = field(default_factory=Contact)
    absence: Absence = field(default_factory=Absence)
    comeback: Comeback | None = None
    called: bool = False
    """It was part of a throw, so it is no phantom, whatever the reader makes of it later."""

    @classmethod
    def begin(cls, number: int, die: Die, spot: FrameSpot, frame: SmallFrame) -> "Track":
        return cls(number, spot, Appearance(frame, spot), Votes(die), frame.seconds, frame.seconds)

    @property
    def state(self) -> State:
        return max(self.absence.reached, default=State.TRACKED)

    def since(self, state: State) -> float:
        """When it reached a state, or infinity if it has not."""
        return self.absence.reached.get(state, math.inf)

    def reach(self, state: State, seconds: float) -> None:
        self.absence.reached.setdefault(state, seconds)

    def see(self, die: Die, spot: FrameSpot, frame: SmallFrame) -> None:
        # A doubtful die may be half under a finger, which is no look to know it by.
        if self.vacated or die.doubt is None or self.die.doubt is not None:
            self.appearance = Appearance(frame, spot)
        elif self.votes.full:
            die = replace(self.die, box=die.box)
        self.votes.add(die, afresh=self.vacated)
        self.is_at(spot, frame.seconds)

    def is_at(self, spot: FrameSpot, seconds: float) -> None:
        was_bare = self.vacated or (self.taken and self.absence.bare_looks > 0)
        was_long_hidden = self.taken and seconds - self.last_seen > settings.LONG_HIDDEN
        if not self.absence.only_blurred and (was_bare or was_long_hidden):
            self.comeback = Comeback(seconds, was_bare, was_long_hidden, self.state is State.CARRIED_OFF)
        self.spot, self.last_seen, self.absence = spot, seconds, Absence()

    @property
    def die(self) -> Die:
        return self.votes.die

    @property
    def missing(self) -> bool:
        return self.state >= State.LOST

    @property
    def taken(self) -> bool:
        return self.state >= State.TAKEN

    @property
    def vacated(self) -> bool:
        return self.absence.bare_looks >= 2

    @property
    def phantom(self) -> bool:
        return self.votes.phantom and not self.called

    @property
    def well_seen(self) -> bool:
        """Where readings are far apart, as on a phone, the next may come after the hand."""
        looks = self.votes.hits + self.votes.misses
        return looks >= settings.READINGS or self.last_seen - self.first_seen >= settings.READ_EVERY

    @property
    def seldom_seen(self) -> bool:
        gaps = self.votes.hits + self.votes.misses - 1
        return self.last_seen - self.first_seen > gaps * 2 * settings.READ_NEWCOMERS_EVERY

    @property
    def rested_at(self) -> float:
        return self.arrival.seconds if self.arrival else self.first_seen

    @property
    def manner(self) -> Manner | None:
        return self.arrival.manner if self.arrival else None

    @property
    def in_a_hand(self) -> bool:
        return self.contact.enclosed > 0 and self.contact.in_the_open == 0

    @property
    def rolled_into_the_open(self) -> bool:
        return self.contact.in_the_open > self.contact.enclosed and bool(self.arrival and self.arrival.free)

    @property
    def lay_in_the_open(self) -> bool:
        return self.rolled_into_the_open or (self.arrival is not None and self.contact.untouched >= 2)

    def lay_beside(self, newcomer: "Track") -> bool:
        """Both were in view at once, so they are two dice."""
        return self.last_seen >= newcomer.first_seen and self.spot.widths_from(newcomer.spot) > 1

    def carried_off_before(self, newcomer: "Track") -> bool:
        return self.since(State.CARRIED_OFF) < newcomer.rested_at - 0.1
