"""Where a die that was thrown, and has not been read, probably lies."""

from collections import deque
from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from pipsight.vision.track.frames import Place, Sighting
from pipsight.vision.track.settings import SETTINGS as S

from .watched import Watched


class Unread(NamedTuple):
    """With neither, it is only known not to be in sight."""

    behind: int | None = None
    """The face of the die that hides it."""
    beyond: str | None = None
    """The edge of the picture that it went over."""


class Glimpses:
    """Dice that were seen in the open for one reading, as rolling ones are."""

    def __init__(self) -> None:
        self._seen: deque[tuple[float, list[Watched]]] = deque(maxlen=S.most_dice)

    def add(self, seconds: float, tracks: list[Watched]) -> None:
        if tracks:
            self._seen.append((seconds, tracks))

    @property
    def latest(self) -> float | None:
        return self._seen[-1][0] if self._seen else None

    def take_exit(self, resting: Sequence[Place], size: tuple[int, int], since: float) -> str | None:
        """The edge that one came ever nearer to, and was about to cross. A carried die keeps its face."""
        seen = [tracks for seconds, tracks in self._seen if seconds >= since]
        self._seen.clear()
        for edge in ("left", "right", "top", "bottom") if len(seen) >= S.readings else ():
            leaders = [min(tracks, key=lambda each: _room(each.place, size)[edge]) for tracks in seen]
            rooms = [_room(each.place, size)[edge] for each in leaders]
            last = rooms.index(min(rooms))
            if last < 2 or len({each.die.value for each in leaders[: last + 1]}) == 1:
                continue
            (far, near, nearest), width = rooms[last - 2 : last + 1], leaders[last].place.width
            stays = any(_room(place, size)[edge] < nearest + width for place in resting)
            if far - width > near > nearest and nearest < near - nearest + S.about * width and not stays:
                return edge
        return None


def seen_from_low_down(dice: Sequence[Watched]) -> bool:
    """From under about 45 degrees, where whatever stands on the ground hides a stretch of it."""
    return median(abs(each.die.upward) for each in dice) > S.mostly


def hides(front: Place, other: Place) -> bool:
    return other.at.imag < front.at.imag and other.widths_from(front) < S.die_sized


def hiding_place(dice: Sequence[Watched], rejected: Sequence[Sighting]) -> Unread:
    """`rejected` are likeliest first."""
    likely = (seen.place for seen in rejected if seen.die.confidence >= S.faintest_die)
    return Unread(
        next((each.die.value for place in likely for each in dice if hides(each.place, place)), None)
    )


def _room(place: Place, size: tuple[int, int]) -> dict[str, float]:
    x, y = place.at.real, place.at.imag
    return {"left": x, "right": size[0] - x, "top": y, "bottom": size[1] - y}
