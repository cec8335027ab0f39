"""A fixed camera's recent frames, and the table as it is without hands."""

import math
from collections import deque
from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from pipsight.vision.track.frames import Place, SmallFrame
from pipsight.vision.track.registration import Mount
from pipsight.vision.track.settings import SETTINGS as S

from .glimpses import Glimpses
from .hands import Hands
from .history import History
from .watched import Watched


class Scene:
    def __init__(self, first: SmallFrame) -> None:
        self.began = self.last_change = self._hands_at = self._understood_at = first.seconds
        self.mount, self.glimpses = Mount(first), Glimpses()
        self.latest = self._last_changed = self._without_hands = first
        self._without_people = first
        """Someone who stands still becomes part of the table, and would haunt their place after leaving."""
        self._past: deque[SmallFrame] = deque()
        self._earlier = deque([first], maxlen=S.earlier_views)
        self._moving_since = math.inf
        self._die_width = S.little * min(first.size)

    def add(self, frame: SmallFrame, tracks: Sequence[Watched]) -> None:
        # Against the last frame that changed, not the last one, so that slow creep adds up.
        changed = frame.differs_from(self._last_changed)
        self.mount.place(frame, changed)
        if changed:
            self._last_changed, self.last_change = frame, frame.seconds
            self.glimpses.look(frame, self.latest, self._without_hands, tracks)
        elif frame.seconds - self.last_change > S.patience:
            self._take_as_the_table(frame)
        self._past.appendleft(self.latest)
        self.latest = frame
        # Gaps count for little, or a slow phone would forget the bare table before it read the dice twice.
        gaps = [
            min(new.seconds - old.seconds, S.doubtful_rest) for new, old in pairwise([frame, *self._past])
        ]
        while sum(gaps[:-1]) > S.patience:
            self._past.pop()
            gaps.pop()

    def history(self, dice: list[Place], lately: Sequence[Place] = ()) -> History:
        """Of the latest frame. `lately` is where dice have been, and may no longer be."""
        frame, oldest = self.latest, [self.latest, *self._past][-1]
        if dice:
            self._die_width = median(place.width for place in [*dice, *lately])
        # An old picture may have a hand left in it, or be out of line. A later one makes up for that.
        without = [self._without_hands]
        if self._without_hands.seconds < oldest.seconds:
            without.append(next((each for each in reversed(self._past) if each.clear_of_hands), oldest))
        if self._without_people is not self._without_hands:
            without.append(self._without_people)
        hands = Hands(frame, without, dice, self._die_width)
        frame.clear_of_hands = not hands and not hands.unknown
        if not hands.unknown:
            self._understood_at = frame.seconds
        steady = frame.pose is self._without_hands.pose
        if hands:
            self._hands_at, self._moving_since = frame.seconds, math.inf
        elif self.last_change == frame.seconds and not hands.unknown and (steady or hands.possible):
            # What was taken for part of the table would haunt its place, so whatever moves must pass.
            self._moving_since = min(self._moving_since, frame.seconds)
            if frame.seconds - self._moving_since > S.patience:
                self._take_as_the_table(frame)
        elif frame.seconds - (self._understood_at if hands.unknown else self._hands_at) > S.lull:
            self._take_as_the_table(frame)
        earlier = [
            each for each in [oldest, *reversed(self._earlier)] if each.seconds < frame.seconds - S.long_look
        ]
        return History(frame, tuple(self._past), earlier, dice, self._die_width, hands)

    def _take_as_the_table(self, frame: SmallFrame) -> None:
        if frame is self._without_hands:
            return
        self._without_hands, self._moving_since = frame, math.inf
        if not Hands(frame, [self._without_people], (), self._die_width).reach_in:
            self._without_people = frame
        if self.last_change - self._earlier[-1].seconds > S.patience:
            self._earlier.append(frame)
