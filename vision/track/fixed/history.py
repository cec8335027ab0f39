"""Looks back through the last seconds for how a die came to be where it lies."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from itertools import islice, pairwise

import cv2
import numpy as np
from cv2.typing import MatLike

from pipsight.vision.reading import Die, Doubt
from pipsight.vision.track import masks
from pipsight.vision.track.appearance import Appearance
from pipsight.vision.track.frames import Place, SmallFrame
from pipsight.vision.track.palms import Surface, lie_on_a_palm
from pipsight.vision.track.settings import SETTINGS as S

from .changes import Change
from .hands import Hands, at_edge


class Manner(Enum):
    LAY = auto()
    """It has looked like this for as long as it can be followed back."""
    UNCOVERED = auto()
    """It came out from under a hand or a cup."""
    SKIDDED = auto()
    """It moved by itself for a moment, which a pushed die may do too."""
    ROLLED = auto()


@dataclass(frozen=True)
class Arrival:
    manner: Manner
    seconds: float
    """Since when the die has looked as it does now."""

    @property
    def free(self) -> bool:
        return self.manner in (Manner.SKIDDED, Manner.ROLLED)


@dataclass
class History:
    """One frame, with where the reader found dice in it and what went before."""

    frame: SmallFrame
    past: Sequence[SmallFrame]
    """Newest first."""
    earlier: Sequence[SmallFrame]
    """Views of the table from before the throw."""
    dice: list[Place]
    die_width: float
    """The usual one."""
    hands: Hands
    _hands: dict[SmallFrame, Hands] = field(default_factory=dict)
    _changes: dict[SmallFrame, MatLike] = field(default_factory=dict)

    @property
    def sparse(self) -> bool:
        """Whether a die could go and come back between two frames."""
        return len(self.past) < S.patience / S.rest

    @cached_property
    def moment_ago(self) -> SmallFrame:
        limit = self.frame.seconds - S.moment
        return next((frame for frame in self.past if frame.seconds <= limit), [self.frame, *self.past][-1])

    @cached_property
    def body(self) -> Hands | None:
        """Whoever reaches into the picture. They may have stood still for so long that `hands` has none."""
        if self.hands and self.hands.reach_in:
            return self.hands
        views = [view for view in self.earlier if view.clear_of_hands]
        since = (Hands(self.frame, [view], self.dice, self.die_width) for view in views)
        found = [each for each in since if each and each.reach_in]
        # One view may have someone in it who has left.
        return found[-1] if 2 * len(found) >= len(views) and found else None

    def is_screened(self, place: Place) -> bool:
        """Whether someone stands as near to a low camera as that place, and so hides ground like it."""
        row = max(round(place.seen_from(self.frame.pose).at.imag), 0)
        return bool(self.body and self.body.mask[row:].any())

    def lie_on_a_palm(self, dice: Sequence[Place]) -> bool:
        """`hands` may miss one of nearly the table's colour, which still hides the table's grain."""
        before = (Surface.beside(dice, view) for view in self.earlier)
        return bool(self.earlier) and lie_on_a_palm(dice, self.frame, before, S.faint_hue)

    def ends_a_gap(self, seconds: float) -> bool:
        """Whether, just before that frame, a die could have been picked up and thrown unseen."""
        frames = pairwise([self.frame, *self.past])
        return any(new.seconds == seconds > old.seconds + S.long_hidden for new, old in frames)

    def width_at(self, at: complex) -> float:
        """Of a die there. From low down it goes by the row, so it is that of the die in the nearest one."""
        nearest = min(self.dice, key=lambda die: abs(die.at.imag - at.imag), default=None)
        return nearest.width if nearest else self.die_width

    def arrival(self, die: Die, place: Place) -> Arrival:
        look, first = Appearance(self.frame, place), [self.frame, *self.past][-1]
        is_a_mark = die.doubt is Doubt.MAYBE_NO_DIE and self.is_old(place)
        if is_a_mark or all(look.is_a_blur_at(each, place) for each in self.past[::-1]):
            return Arrival(Manner.LAY, first.seconds)
        rested = later = self.frame.seconds
        absent, manner = 0.0, Manner.LAY
        for frame in self.past:
            if frame.room_about(place) < 0:
                return Arrival(Manner.LAY, frame.seconds)
            likeness, found = look.find(frame, place, S.much)
            # A spotted weave can pass for pips.
            if likeness >= S.unmistakable or (likeness >= S.alike and not look.is_ground_at(frame, found)):
                place, rested, absent = found, frame.seconds, 0.0
            elif self._was_touched(frame, place):
                manner = Manner.UNCOVERED
                break
            else:
                absent += (later - frame.seconds) * (1 if likeness < S.unlike else S.much)
                if absent >= S.read_every:
                    return Arrival(Manner.ROLLED, rested)
            later = frame.seconds
        return Arrival(Manner.SKIDDED if absent >= S.shortest_roll else manner, rested)

    def bare_views(self, place: Place) -> int:
        """How often, up to `readings`, the table was seen there without this die, and nothing in the way."""
        look = Appearance(self.frame, place)
        bare = (
            each
            for each in self.past
            if look.is_ground_at(each, place) and not self._was_touched(each, place)
        )
        return len(list(islice(bare, S.readings)))

    def saw_a_hand(self, place: Place, since: float) -> bool:
        return any(self._was_touched(frame, place) for frame in self.past if frame.seconds > since)

    def last_showed(self, look: Appearance, place: Place, seconds: float) -> float:
        """Until when a die that was read at that time went on looking as it did."""
        for frame in [each for each in reversed(self.past) if each.seconds > seconds]:
            if not look.has_not_turned(frame, place):
                break
            seconds = frame.seconds
        return seconds

    def leaving(self, look: Appearance, place: Place, seconds: float) -> tuple[float, float]:
        """When a die that was read at that time, and has gone, last showed, and its place was first bare."""
        bared = self.frame.seconds
        for frame in [each for each in self.past if each.seconds > seconds]:
            if look.has_not_turned(frame, place):
                return frame.seconds, bared
            bared = frame.seconds if look.is_ground_at(frame, place) else bared
        return seconds, bared

    def is_old(self, place: Place) -> bool:
        """Whether some earlier view had the very same thing there. A thing may be neither old nor new."""
        look = Appearance(self.frame, place.seen_from(self.frame.pose))
        return any(
            self._changed(place, view) < S.little and look.has_not_turned(view, place)
            for view in self.earlier
        )

    def is_new(self, place: Place) -> bool:
        return min((self._changed(place, view) for view in self.earlier), default=0) > S.some

    def movers(self, resting: Sequence[Place]) -> list[tuple[complex, bool]]:
        """Where dice may still roll, too blurred for the reader, and whether each has the dice's colour."""
        frame, change = self.frame, Change(self.frame, self.moment_ago)
        solid = masks.without_specks(change.solid())
        solid[masks.grown(self.hands.mask, masks.square(self.die_width)) > 0] = 0
        colours = []
        for place in (each.seen_from(frame.pose) for each in resting):
            solid[place.window(S.die_sized)] = 0
            if (middle := frame.colour[place.window(S.mostly)]).size:
                colours.append(np.median(middle, axis=(0, 1)))
        movers = []
        for outline in masks.outlines(masks.grown(solid, masks.square(self.die_width / 2))):
            part, at = masks.bounds(outline), complex(*outline.mean(axis=0))
            now, then = (
                each[part][solid[part] > 0].astype(np.float32) for each in (change.now, change.before)
            )
            area = self.width_at(at) ** 2
            if len(now) > S.little * area and max(solid[part].shape) < 2 * S.wide * self.width_at(at):
                limit = np.minimum(S.touching * np.linalg.norm(now - then, axis=1), S.die_colour)
                alike = sum(np.linalg.norm(now - colour, axis=1) < limit for colour in colours)
                like_the_dice = bool(np.count_nonzero(alike) > S.little / 2 * area)
                if like_the_dice or len(now) > S.some * area:
                    movers.append((at, like_the_dice and not at_edge(outline, frame.size)))
        return movers

    def _was_touched(self, frame: SmallFrame, place: Place) -> bool:
        if frame not in self._hands:
            if frame.pose is self.frame.pose and self._lay_alike_about(frame, place.seen_from(frame.pose)):
                return False
            self._hands[frame] = Hands(frame, [self.frame], self.dice, self.die_width)
        return self._hands[frame].touch(place)

    def _lay_alike_about(self, frame: SmallFrame, place: Place) -> bool:
        """Whether the ground there was just as it is now, which spares the slow search for hands."""
        about, changed = place.window(2 * S.about), np.zeros(frame.colour.shape[:2], bool)
        if not changed[about].size:
            return False
        then, now = (cv2.blur(each.colour[about], masks.NEAR) for each in (frame, self.frame))
        changed[about] = masks.largest_channel(masks.difference(then, now)) > S.noise
        for die in (place, *self.dice):
            changed[die.window(S.die_sized)] = False
        return bool(changed[about].mean() < S.little / 2)

    def _changed(self, place: Place, view: SmallFrame) -> float:
        if view not in self._changes:
            self._changes[view] = Change(self.frame, view).solid()
        middle = self._changes[view][place.seen_from(self.frame.pose).window(S.middle)]
        return float(middle.mean()) if middle.size else 0.0
