"""How often a frame can be read. On a phone that has just started, it may be once in many seconds."""

import math

from pipsight.vision.track.settings import SETTINGS as S


class Pace:
    def __init__(self) -> None:
        self._last: float | None = None
        self._chances = 0
        self._lapse_counts_until = -math.inf
        self.slow = False
        """Dice may be picked up again before they have been read twice."""

    def add(self, seconds: float) -> None:
        """The time of a frame that may be read."""
        gap = 0 if self._last is None else seconds - self._last
        if gap > S.patience:
            # Until the first frame has been read, the players are told that the camera is only starting.
            self._lapse_counts_until = seconds + S.lately if self._chances == 1 else math.inf
        self._last, self._chances, self.slow = seconds, self._chances + 1, gap > S.long_look

    def take_lapse(self, seconds: float) -> bool:
        """Whether a whole throw could have come and gone unread since this was last asked."""
        lapsed, self._lapse_counts_until = seconds < self._lapse_counts_until, -math.inf
        return lapsed
