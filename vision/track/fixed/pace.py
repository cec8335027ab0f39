"""How often a frame can be read. On a phone that has just started, it may be once in many seconds."""

import math

from pipsight.vision.track.settings import SETTINGS as S


class Pace:
    def __init__(self) -> None:
        self._last: float | None = None
        self._chances = 0
        self._lapse_counts_until = -math.inf
        self._slow_until = -math.inf

    @property
    def slow(self) -> bool:
        """Dice may be picked up again before they have been read twice."""
        return self._last is not None and self._last < self._slow_until

    def add(self, seconds: float) -> None:
        """The time of a frame that may be read."""
        gap = 0 if self._last is None else seconds - self._last
        if gap > S.wait_for_hand:
            # Until the first frame has been read, the players are told that the camera is only starting.
            self._lapse_counts_until = seconds + S.lately if self._chances == 1 else math.inf
        if gap > S.doubtful_rest:
            self._slow_until = seconds + S.long_gap
        self._last, self._chances = seconds, self._chances + 1

    def take_lapse(self, seconds: float) -> bool:
        """Whether a whole throw could have come and gone unread since this was last asked."""
        lapsed, self._lapse_counts_until = seconds < self._lapse_counts_until, -math.inf
        return lapsed
