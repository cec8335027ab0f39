"""Notices a camera that is too slow to show dice rolling."""

from collections import deque
from itertools import pairwise
from statistics import median

from pipsight.vision.messages import tr
from pipsight.vision.track.settings import SETTINGS as S

TOO_SLOW = tr(
    "The camera sends too few pictures a second, so throws may be missed. "
    "Add light, or set it to at least 10 frames a second."
)


class FrameRate:
    def __init__(self) -> None:
        self._times: deque[float] = deque(maxlen=S.votes + 1)

    def add(self, seconds: float) -> None:
        self._times.append(seconds)

    @property
    def too_slow(self) -> bool:
        """Most of the last frames were late. One stall is not enough."""
        gaps = [later - earlier for earlier, later in pairwise(self._times)]
        return len(gaps) == S.votes and median(gaps) > S.doubtful_rest
