"""The picture side of the watcher: the recent past, and the table as it is without hands."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from pipsight.vision.reading import Die, Doubt
from pipsight.vision.watch import settings
from pipsight.vision.watch.changes import Hands, Mover, small_movers
from pipsight.vision.watch.history import Arrival, FrameHistory, Manner
from pipsight.vision.watch.marks import Marks
from pipsight.vision.watch.small_frame import FrameSpot, SmallFrame
from pipsight.vision.watch.stabiliser import Stabiliser


@dataclass(frozen=True)
class Survey:
    """One frame, with where the reader found dice in it."""

    past: Sequence[SmallFrame]
    dice: Sequence[FrameSpot]
    die_size: float
    hands: Hands
    marks: Marks

    @property
    def frame(self) -> SmallFrame:
        return self.past[-1]

    @cached_property
    def history(self) -> FrameHistory:
        return FrameHistory(self.past, self.dice, self.die_size)

    @cached_property
    def moment_ago(self) -> SmallFrame:
        limit = self.frame.seconds - settings.READ_NEWCOMERS_EVERY
        return next((frame for frame in reversed(self.past) if frame.seconds <= limit), self.past[0])

    def arrival(self, die: Die, spot: FrameSpot) -> Arrival:
        """A mark that a hand or a die has uncovered did not arrive."""
        if die.doubt is Doubt.MAYBE_NO_DIE and self.marks.is_old(spot):
            return Arrival(Manner.LAY, self.past[0].seconds)
        return self.history.arrival(spot)

    def movers(self, resting: Sequence[FrameSpot]) -> list[Mover]:
        """Where dice may still be rolling, which the reader misses when they are blurred."""
        margin = max(round(self.die_size), 3)
        ignored = cv2.dilate(self.hands.mask, np.ones((margin, margin), np.uint8))
        spots = [spot.seen_from(self.frame.pose) for spot in resting]
        for spot in spots:
            ignored[spot.window(1.3)] = 1
        middles = (self.frame.colour[spot.window(0.6)].reshape(-1, 3) for spot in spots)
        colours = [np.median(middle, axis=0) for middle in middles if middle.size]
        return small_movers(self.frame, self.moment_ago, ignored, self.die_size, colours)


class TableScene:
    def __init__(self, first: SmallFrame) -> None:
        self.began = self.last_change = self._hands_at = self._understood_at = first.seconds
        self._stabiliser = Stabiliser(first)
        self._past = deque([first])
        self._last_changed = self._without_hands = first
        self._earlier = deque([first], maxlen=settings.EARLIER_VIEWS)
        self._die_size = min(first.size) / 12

    @property
    def latest(self) -> SmallFrame:
        return self._past[-1]

    def add(self, frame: SmallFrame) -> None:
        # Against the last frame that changed, not the last one, so that slow creep adds up.
        changed = frame.differs_from(self._last_changed)
        self._stabiliser.place(frame, changed)
        if changed:
            self._last_changed, self.last_change = frame, frame.seconds
        elif frame.seconds - self.last_change > settings.HISTORY:
            self._take_as_the_table(frame)
        self._past.append(frame)
        while len(self._past) > 2 and self._past[1].seconds < frame.seconds - settings.HISTORY:
            self._past.popleft()

    def survey(self, dice: Sequence[FrameSpot], lately: Sequence[FrameSpot]) -> Survey:
        """Take stock of the latest frame. `lately` is where dice have been, and may no longer be."""
        frame = self.latest
        if dice:
            self._die_size = float(np.median([spot.size for spot in [*dice, *lately]]))
        # An old picture may have a hand left in it, or be out of line. A later one makes up for that.
        without = [self._without_hands]
        if self._without_hands.seconds < self._past[0].seconds:
            without.append(next((each for each in self._past if each.clear_of_hands), self._past[0]))
        hands = Hands(frame, without, dice, self._die_size)
        frame.clear_of_hands = not hands and not hands.bewildered
        if not hands.bewildered:
            self._understood_at = frame.seconds
        if hands:
            self._hands_at = frame.seconds
        else:
            # A hand that was taken for part of the table would haunt its place, so a moving shade must pass.
            shade_moves = hands.possible and not hands.bewildered and self.last_change == frame.seconds
            clear_for = frame.seconds - (self._understood_at if hands.bewildered else self._hands_at)
            stale = frame.seconds - self._without_hands.seconds > 2 * settings.HISTORY
            if clear_for > (settings.HISTORY if shade_moves and not stale else settings.LULL):
                self._take_as_the_table(frame)
        marks = Marks(frame, [*self._earlier, self._past[0]])
        return Survey(tuple(self._past), dice, self._die_size, hands, marks)

    def _take_as_the_table(self, frame: SmallFrame) -> None:
        self._without_hands = frame
        if self.last_change - self._earlier[-1].seconds > settings.HISTORY:
            self._earlier.append(frame)
