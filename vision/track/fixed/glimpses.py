"""Dice in flight, which are too blurred for the reader. They tell of a throw that ends out of sight."""

import math
from collections import deque
from collections.abc import Iterable, Sequence

import numpy as np
from cv2.typing import MatLike

from pipsight.vision.track import masks
from pipsight.vision.track.frames import Place, SmallFrame
from pipsight.vision.track.settings import SETTINGS as S

from .changes import Change
from .hands import at_edge
from .watched import Watched


class Glimpses:
    def __init__(self) -> None:
        self._seen: deque[tuple[float, list[Place]]] = deque(maxlen=round(S.patience / S.frame_every))
        self._dice: list[Watched] = []
        """The last that were known. They give the size and colour to look for."""
        self._held_at = -math.inf
        self.awaited = False
        """They were a throw, whose dice may show when someone moves."""

    def __len__(self) -> int:
        return len(self._seen)

    @property
    def latest(self) -> tuple[float, Place]:
        seconds, places = self._seen[-1]
        return seconds, places[0]

    def flew_before(self, seconds: float) -> float | None:
        """When they first did, if they were seen more than once by then."""
        return self._seen[0][0] if len(self) > 1 and self._seen[1][0] < seconds else None

    def look(
        self, frame: SmallFrame, before: SmallFrame, clear: SmallFrame, tracks: Sequence[Watched]
    ) -> None:
        """For what has just moved, stands free of any hand, and is like a die. `clear` has no hands in it."""
        self._dice = [track for track in tracks if not track.phantom] or self._dice
        if not (self._dice and frame.pose is before.pose is clear.pose):
            return
        # A hand of the table's hue is solid only in scraps, which its change of light joins up.
        new = np.maximum(masks.without_specks(Change(frame, clear).solid()), frame.changes_from(clear.colour))
        flying = []
        for outline in masks.outlines(masks.grown(new, masks.square(self._dice[0].place.width))):
            part, at = masks.bounds(outline), complex(*outline.mean(axis=0))
            die = min(self._dice, key=lambda each: abs(each.place.at.imag - at.imag))
            place = Place(at, die.place.width, frame.pose)
            if max(new[part].shape) > 2 * S.wide * place.width or at_edge(outline, frame.size):
                continue
            if any(track.known and place.widths_from(track.place) < 1 for track in tracks):
                continue
            now, *then = (
                each.colour[part][new[part] > 0].astype(np.float32) for each in (frame, before, clear)
            )
            alike = np.logical_and(*(_became(die.look.colour, now, each) for each in then))
            if np.count_nonzero(alike) > S.little * place.width**2:
                flying.append(place)
        if flying:
            self._seen.append((frame.seconds, flying))

    def drop_carried(self, picked_up: Iterable[Watched]) -> None:
        """A die in a hand that cannot be made out seems to fly too, but from where it lay."""
        self._held_at = max([self._held_at, *(track.last_seen for track in picked_up)])
        while self._seen and not self.awaited and self._seen[0][0] - self._held_at < S.doubtful_rest:
            self._held_at = max(self._held_at, self._seen.popleft()[0])

    def clear(self) -> None:
        self._seen.clear()
        self.awaited = False

    def exit(self, resting: Sequence[Place], size: tuple[int, int]) -> str | None:
        """The edge that one came ever nearer to, and was about to cross."""
        for edge in ("left", "right", "top", "bottom") if self._seen else ():
            leaders = [min(places, key=lambda each: _room(each, size)[edge]) for _, places in self._seen]
            rooms = [_room(each, size)[edge] for each in leaders]
            if (last := rooms.index(min(rooms))) < 2:
                continue
            (far, near, nearest), width = rooms[last - 2 : last + 1], leaders[last].width
            stays = any(_room(place, size)[edge] < nearest + width for place in resting)
            about_to_cross = nearest < near - nearest + S.wide * width
            if far - S.drift * width > near > nearest and about_to_cross and not stays:
                return edge
        return None


def _became(colour: Sequence[float], now: MatLike, then: MatLike) -> MatLike:
    """Which of these pixels have taken on the colour, and not just fallen into shade."""
    shade = ((now + 1).sum(axis=1) / (then + 1).sum(axis=1)).clip(S.much, 1)
    off, was_off, from_shade = np.linalg.norm(
        [now - colour, then - colour, now - then * shade[:, None]], axis=2
    )
    return np.asarray(off < np.minimum(np.minimum(was_off, S.touching * from_shade), S.die_colour))


def _room(place: Place, size: tuple[int, int]) -> dict[str, float]:
    x, y = place.at.real, place.at.imag
    return {"left": x, "right": size[0] - x, "top": y, "bottom": size[1] - y}
