"""The reader's doubts about a whole picture, over the readings of one throw."""

from collections import deque
from collections.abc import Sequence

from pipsight.vision.classify.embedding import similarities
from pipsight.vision.reading import Die, Doubt
from pipsight.vision.watch import settings
from pipsight.vision.watch.marks import Marks
from pipsight.vision.watch.small_frame import FrameSpot
from pipsight.vision.watch.tracker import Detection
from pipsight.vision.watch.tracks import Track


class PictureDoubts:
    def __init__(self) -> None:
        self._readings: deque[tuple[Doubt | None, Sequence[Detection]]] = deque(maxlen=settings.READINGS)

    def add(self, doubt: Doubt | None, rejected: Sequence[Detection]) -> None:
        self._readings.append((None if doubt is Doubt.WRONG_COUNT else doubt, rejected))

    def clear(self) -> None:
        self._readings.clear()

    def usual(self, marks: Marks, dice: Sequence[Track]) -> Doubt | None:
        """The latest, if most readings had one. Known dice, their shadows and old marks are no more dice."""

        def is_explained(rejected: Sequence[Detection]) -> bool:
            unknown = (
                die.confidence
                for die, spot in rejected
                if not (any(_belongs_to(track, die, spot) for track in dice) or marks.is_old(spot))
            )
            return bool(rejected) and sum(unknown) < settings.FAINTEST_DOUBT

        doubts = [
            doubt
            for doubt, rejected in self._readings
            if doubt and not (doubt is Doubt.MAYBE_MORE and is_explained(rejected))
        ]
        return doubts[-1] if 2 * len(doubts) > len(self._readings) else None


def _belongs_to(track: Track, rejected: Die, spot: FrameSpot) -> bool:
    """It is the die itself, its shadow, or the gap beside it. A die half behind it would look like it."""
    apart = spot.widths_from(track.spot)
    if apart < settings.SAME_PLACE:
        return True
    if apart > settings.OVERLAPPING or rejected.confidence > settings.LIKELIEST_SHADOW:
        return False
    looks = rejected.appearance
    return bool(looks) and bool(similarities(looks, [track.die.appearance])[0] < settings.SAME_SET)
