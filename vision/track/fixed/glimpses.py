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
        self._dice: dict[bool, list[Watched]] = {True: [], False: []}
        """The last that were known, and that were new. They give the size and colour to look for."""
        self._held_at = -math.inf
        self.awaited = False
        """They were a throw, whose dice may show when someone moves."""
        self.alone = False
        """Nothing else was new in the picture with the latest, so no hand can have held it."""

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
        for known, last in self._dice.items():
            last[:] = [track for track in tracks if track.known == known and not track.phantom] or last
        if not frame.pose is before.pose is clear.pose:
            return
        frames, new = (frame, before, clear), frame.changes_from(clear.colour)
        # A hand of the table's hue is solid only in scraps, which its change of light joins up.
        # What is solid is slow to work out, and in most frames there is plainly nothing that flies.
        if self._flying(new, frames, tracks, S.trace):
            new = np.maximum(new, masks.without_specks(Change(frame, clear).solid()))
            if flying := self._flying(new, frames, tracks, S.little):
                self._seen.append((frame.seconds, flying))
                self.alone = _is_alone(flying[0], new)

    def _flying(
        self, new: MatLike, frames: Sequence[SmallFrame], tracks: Sequence[Watched], least_area: float
    ) -> list[Place]:
        """In the first of the frames. Until a die has been seen, anything small will do if no one is near."""
        frame, flying = frames[0], []
        dice = [*self._dice[True], *self._dice[False]]
        places = [die.place for die in dice] or [Place(0j, S.usual_die * max(frame.size), frame.pose)]
        if not dice and not _is_alone(places[0], new):
            return []
        lying = [track.place for track in tracks if track.known and not track.vacated]
        # A die that goes out of focus spreads. But one that was picked up may land against another.
        halo = S.same_place if any(track.known and track.vacated for track in tracks) else 1
        for outline in masks.outlines(masks.grown(new, masks.square(places[0].width))):
            part, at = masks.bounds(outline), complex(*outline.mean(axis=0))
            place = Place(at, min(places, key=lambda each: abs(each.at.imag - at.imag)).width, frame.pose)
            if max(new[part].shape) > 2 * S.wide * place.width or at_edge(outline, frame.size):
                continue
            if any(place.widths_from(each) < halo for each in lying):
                continue
            now, *then = (each.colour[part][new[part] > 0].astype(np.float32) for each in frames)
            colours = np.array([[die.look.colour] for die in dice]) if dice else now[None]
            alike = np.logical_and(*(_became(colours, now, each) for each in then))
            if np.count_nonzero(alike, axis=1).max() > least_area * place.width**2:
                flying.append(place)
        return flying

    def drop_carried(self, picked_up: Iterable[Watched]) -> None:
        """A die in a hand that cannot be made out seems to fly too, but from where it lay."""
        self._held_at = max([self._held_at, *(track.last_seen for track in picked_up)])
        while self._seen and not self.awaited and self._seen[0][0] - self._held_at < S.doubtful_rest:
            self._held_at = max(self._held_at, self._seen.popleft()[0])

    def drop_landed(self, found: Iterable[Watched]) -> None:
        """They may have been of these dice, unless those lay there already."""
        if self._seen and any(track.rested_at > self._seen[0][0] - S.rest for track in found):
            self.clear()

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
            about_to_cross = nearest < near - nearest + S.about * width
            if far - S.drift * width > near > nearest and about_to_cross and not stays:
                return edge
        return None


def _is_alone(die: Place, new: MatLike) -> bool:
    return bool(np.count_nonzero(new) < S.wide * die.width**2)


def _became(colours: MatLike, now: MatLike, then: MatLike) -> MatLike:
    """For each colour, which of these pixels have taken it on, and not just fallen into shade."""
    shade = ((now + 1).sum(axis=1) / (then + 1).sum(axis=1)).clip(S.much, 1)
    off, was_off, from_shade = (
        np.linalg.norm(each, axis=-1) for each in (now - colours, then - colours, now - then * shade[:, None])
    )
    return np.asarray(
        np.maximum(off, S.plain_change)
        < np.minimum(np.minimum(was_off, S.touching * from_shade), S.die_colour)
    )


def _room(place: Place, size: tuple[int, int]) -> dict[str, float]:
    x, y = place.at.real, place.at.imag
    return {"left": x, "right": size[0] - x, "top": y, "bottom": size[1] - y}
