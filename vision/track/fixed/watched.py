"""What a fixed camera knows of a die: how it came, whether a hand was at it, and what has become of it."""

import math
from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from pipsight.vision.decide.verdict import SURE_OF_VALUE
from pipsight.vision.reading import Die, Doubt
from pipsight.vision.track.appearance import Appearance
from pipsight.vision.track.frames import Place, Sighting, SmallFrame
from pipsight.vision.track.settings import SETTINGS as S
from pipsight.vision.track.tracks import Track

from .hands import Hands
from .history import Arrival, Manner


@dataclass
class Absence:
    """What has been learnt of a die since it was last seen. Each time is infinite until it has come."""

    lost: float = math.inf
    """It is not seen, but it may only be blurred or knocked."""
    taken: float = math.inf
    """A hand may have it, so it may come back as part of a throw."""
    carried_off: float = math.inf
    """It was gone with no hand in view, so it is not just being slid."""
    trip: float = math.inf
    """The picture was last clear of hands then, before it was lost."""
    showed: float = math.inf
    bared: float = math.inf
    """It was taken between these two frames, which need not have been read."""
    bare_looks: int = 0
    """How often its place has been seen empty."""
    only_blurred: bool = True
    """Neither a hand nor the table's colour has been seen."""
    merged: bool = False
    """Ever since it was lost, the box of a die that lay beside it has been in its place."""


class Comeback(NamedTuple):
    """A die, or one just like it, is back in a place from which it may have been thrown."""

    seconds: float
    was_bare: bool
    was_long_hidden: bool
    was_carried_off: bool


def are_plain(readings: Collection[Die]) -> bool:
    """They agree on a face, and have no doubt but that another die may hide some of it."""
    return len({each.value for each in readings}) == 1 and all(
        not each.doubt or (each.doubt is Doubt.HIDDEN and each.confidence >= SURE_OF_VALUE)
        for each in readings
    )


@dataclass(eq=False)
class Watched(Track):
    look: Appearance = field(init=False)
    known: bool = False
    """It has been judged to lie on the table. Until then it is a newcomer."""
    called: bool = False
    """It was part of a throw, so it is no phantom, whatever the reader makes of it later."""
    arrival: Arrival | None = None
    absence: Absence = field(default_factory=Absence)
    comeback: Comeback | None = None
    in_the_open: int = 0
    enclosed: int = 0
    untouched: int = 0
    untouched_in_a_row: int = 0
    """In so many looks it was clear of hands, or not."""
    hand_seen: bool = False
    """A hand was found at it, which says more than ground that looks like a palm."""
    screened_at: float = -math.inf
    """When someone last stood in the way of its throw."""

    def see(self, seen: Sighting, frame: SmallFrame) -> None:
        # A doubtful die may be half under a finger, which is no look to know it by.
        obscured = bool(seen.die.doubt) and not (self.vacated or self.die.doubt)
        if not obscured:
            self.look = Appearance(frame, seen.place)
        if self.vacated:
            self.votes.readings.clear()
        self.votes.add(seen.die, obscured and len(self.votes.readings) == S.votes)
        self.is_at(seen.place, frame.seconds)

    def is_at(self, place: Place, seconds: float) -> None:
        was_bare = self.vacated or (self.taken and self.absence.bare_looks > 0)
        was_long_hidden = self.taken and seconds - self.last_seen > S.long_hidden
        if not self.absence.only_blurred and (was_bare or was_long_hidden):
            self.comeback = Comeback(seconds, was_bare, was_long_hidden, self.absence.carried_off < math.inf)
        self.place, self.last_seen, self.absence = place, seconds, Absence()

    def note(self, hands: Hands, on_a_palm: bool) -> None:
        self.hand_seen |= (touched := hands.touch(self.place))
        self.enclosed += (enclosed := on_a_palm or hands.enclose(self.place))
        self.in_the_open += not enclosed and hands.share_around(self.place, S.about) < S.some
        self.untouched_in_a_row = 0 if on_a_palm or touched else self.untouched_in_a_row + 1
        self.untouched += self.untouched_in_a_row > 0

    @property
    def clears_up(self) -> bool:
        """Its last two readings are plain, as when sharper frames have begun to come."""
        return are_plain([*self.votes.readings][-2:])

    @property
    def missing(self) -> bool:
        return self.absence.lost < math.inf

    @property
    def taken(self) -> bool:
        return self.absence.taken < math.inf

    @property
    def vacated(self) -> bool:
        return self.absence.bare_looks > 1

    @property
    def left_at(self) -> float:
        """From low down an arm hides dice in any order, and on a lawn they lie steps apart. So the dice of
        one trip of the hand are put close together in time, and no pause among them passes for a second trip.
        """
        if abs(self.die.upward) <= S.mostly or self.absence.trip == math.inf:
            return self.absence.showed
        return self.absence.trip + S.little * (self.absence.showed - self.absence.trip)

    @property
    def phantom(self) -> bool:
        return self.votes.phantom and not self.called

    @property
    def rested_at(self) -> float:
        return self.arrival.seconds if self.arrival else self.first_seen

    @property
    def manner(self) -> Manner | None:
        return self.arrival.manner if self.arrival else None

    @property
    def came_freely(self) -> bool:
        return bool(self.arrival and self.arrival.free)

    @property
    def in_a_hand(self) -> bool:
        return self.enclosed > 0 and self.in_the_open == 0

    @property
    def rolled_into_the_open(self) -> bool:
        return self.in_the_open > self.enclosed and self.came_freely

    @property
    def lay_in_the_open(self) -> bool:
        return self.rolled_into_the_open or (self.arrival is not None and self.untouched > 1)

    def carried_off_before(self, newcomer: "Watched") -> bool:
        return self.absence.carried_off < newcomer.rested_at - S.moment


def leaving_times(dice: Collection[Watched]) -> dict[Watched, float]:
    """An arm hides dice before it takes them, so no long pause falls where it may still have been on one."""
    order = sorted(dice, key=lambda die: die.left_at)
    times, busy_until = {die: die.left_at for die in order[:1]}, -math.inf
    for earlier, later in pairwise(order):
        busy_until, pause = max(busy_until, earlier.absence.bared), later.left_at - earlier.left_at
        times[later] = times[earlier] + (min(pause, S.rest) if later.absence.showed < busy_until else pause)
    return times
