"""How often a frame can be read. On a phone that has just started, it may be once in many seconds."""

import math

from pipsight.vision.track.settings import SETTINGS as S


class Pace:
    def __init__(self) -> None:
        self._last: float | None = None
        self._last_chance = self._rested_at = -math.inf
        self._chances = 0
        self._lapse_counts_until = self._slow_until = self._sparing_until = -math.inf
        self._after_late = False
        self.waits_for_rest = False
        """A reading takes about as long as dice lie, so one that began while they rolled would miss them."""

    @property
    def slow(self) -> bool:
        """Dice may be picked up again before they have been read twice."""
        return self._last is not None and self._last < self._slow_until

    def add(self, seconds: float, late: bool = False) -> None:
        """The time of a frame. One that is `late` can be read only while this `waits_for_rest`."""
        if not late:
            gap = 0 if self._last is None else seconds - self._last
            if gap > S.doubtful_rest:
                self._slow_until = seconds + S.long_gap
            if gap > S.quickest_throw and self._after_late:
                self._sparing_until = seconds + S.lately
            self._last = seconds
        self._after_late = late
        if late and not self.waits_for_rest:
            return
        # It takes two frames to show a rest.
        if self._chances and seconds - self._last_chance > S.wait_for_hand / (1 + self.waits_for_rest):
            # Until the first frame has been read, the players are told that the camera is only starting.
            self._lapse_counts_until = seconds + S.lately if self._chances == 1 else math.inf
        self._last_chance, self._chances = seconds, self._chances + 1

    def follow(self, seconds: float, at_rest: bool) -> None:
        """In a picture that never rests, as when someone walks by, the wait is given up."""
        if at_rest or self._rested_at == -math.inf:
            self._rested_at = seconds
        in_vain = seconds - self._rested_at > S.patience
        if in_vain and self.waits_for_rest:
            self._lapse_counts_until = math.inf
        self.waits_for_rest = seconds < self._sparing_until and not in_vain

    def take_lapse(self, seconds: float, whole: bool) -> bool:
        """Whether a throw could have come and gone unread since the last that was called `whole`."""
        lapsed = seconds < self._lapse_counts_until
        if whole:
            self._lapse_counts_until = -math.inf
        return lapsed
