"""Reads only the part of a fixed camera's picture that has changed, and weighs the reader's doubts."""

import math
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace

import numpy as np

from pipsight.vision.classify.embedding import similarities
from pipsight.vision.detect.detector import Part
from pipsight.vision.reading import Die, Doubt, Reading
from pipsight.vision.track import masks
from pipsight.vision.track.frames import Place, Sighting, SmallFrame
from pipsight.vision.track.settings import SETTINGS as S

from .history import History
from .table import Table
from .watched import Watched

ReadPart = Callable[[int | None, Part | None], Awaitable[Reading]]
"""From the count of dice to expect, and the part to look in or None for the whole picture."""


class Readings:
    def __init__(self, in_parts: bool) -> None:
        self._in_parts = in_parts
        self.seconds = -math.inf
        self._last: tuple[SmallFrame, Reading] | None = None
        """The frame's colours are those that each part had when it was last read."""
        self._doubts: deque[tuple[Doubt | None, list[Sighting]]] = deque(maxlen=S.readings)

    async def of(self, frame: SmallFrame, table: Table, expect: int | None, read: ReadPart) -> Reading:
        """Of the whole frame. The dice about which nothing has changed are given as they were last read."""
        part, self.seconds = self._part_to_read(frame, table), frame.seconds
        expect = expect if table.newcomers else None
        if self._last is None or part is None:
            reading = (await read(expect and expect + len(table.lying), None)).scaled_to(*frame.frame_size)
            self._last = replace(frame, colour=frame.colour.copy()), reading
            return reading

        def is_in(die: Die | Watched) -> bool:
            at = (frame.sightings([die])[0] if isinstance(die, Die) else die).place.at
            return part[0].start <= at.imag < part[0].stop and part[1].start <= at.real < part[1].stop

        as_read, old = self._last
        if not frame.colour[part].size:
            return old
        # A die at the edge of the part is read whole, and with what lies about it.
        margin = max(track.place.width for track in table.tracks)
        edges = np.array([part[1].start, part[0].start, part[1].stop, part[0].stop]) + margin * np.repeat(
            [-1, 1], 2
        )
        box = (edges / (frame.size * 2)).clip(0, 1)
        count = expect and expect + sum(map(is_in, table.lying))
        new = (await read(count, tuple(box.tolist()))).scaled_to(*frame.frame_size)
        dice, rejected = (
            tuple(
                sorted(
                    [*filter(is_in, now), *(die for die in then if not is_in(die))], key=lambda die: die.box
                )
            )
            for now, then in ((new.dice, old.dice), (new.rejected, old.rejected))
        )
        as_read.colour[part] = frame.colour[part]
        self._last = as_read, replace(new, dice=dice, rejected=rejected)
        return self._last[1]

    def _part_to_read(self, frame: SmallFrame, table: Table) -> tuple[slice, slice] | None:
        """None for all of it. The other dice help the reader with a doubtful one, so then it sees all."""
        if not (self._in_parts and self._last and table.lying and self._last[0].pose is frame.pose):
            return None
        doubt = self._last[1].doubt not in (None, Doubt.WRONG_COUNT)
        if any(doubt or track.die.doubt for track in table.newcomers):
            return None
        changed = frame.changes_from(self._last[0].colour)
        for track in table.tracks:
            window = track.place.seen_from(frame.pose).window(1)
            changed[window] = not track.known or changed[window].any()
        if not changed.any():
            return np.s_[0:0, 0:0]
        part = masks.bounds(np.argwhere(changed)[:, ::-1], margin=round(table.lying[0].place.width / 2))
        return part if changed[part].size < S.much * changed.size else None

    def note(self, reading: Reading, frame: SmallFrame, dice_arrive: bool) -> None:
        doubt = None if reading.doubt is Doubt.WRONG_COUNT else reading.doubt
        self._doubts.append((doubt, frame.sightings(reading.rejected)))
        if not dice_arrive:
            self._doubts.clear()

    @property
    def half_seen(self) -> list[Place]:
        """What the last reading of arriving dice rejected, but may be a die. The likeliest is first."""
        rejected = self._doubts[-1][1] if self._doubts else []
        return [seen.place for seen in rejected if seen.die.confidence >= S.faintest_die]

    def usual_doubt(self, history: History, dice: Sequence[Watched]) -> Doubt | None:
        """The latest, if most readings had one. Known dice, their shadows and old marks are no more dice."""

        def is_explained(rejected: list[Sighting]) -> bool:
            unknown = (each for each in rejected if not any(_belongs_to(track, each) for track in dice))
            chance = sum(each.die.confidence for each in unknown if not history.is_old(each.place))
            return bool(rejected) and chance < S.faintest_doubt

        doubts = [
            doubt
            for doubt, rejected in self._doubts
            if doubt and not (doubt is Doubt.MAYBE_MORE and is_explained(rejected))
        ]
        return doubts[-1] if 2 * len(doubts) > len(self._doubts) else None


def _belongs_to(track: Watched, rejected: Sighting) -> bool:
    """It is the die itself, its shadow, or the gap beside it. A die half behind it would look like it."""
    apart, looks = rejected.place.widths_from(track.place), rejected.die.appearance
    may_be_shadow = apart < S.middle and rejected.die.confidence <= S.likeliest_shadow and bool(looks)
    return apart < S.same_place or (
        may_be_shadow and bool(similarities(looks, [track.die.appearance])[0] < S.most)
    )
