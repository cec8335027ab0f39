"""The watcher: a fixed camera's frames in, each throw out once."""

import math
from collections.abc import Sequence

from pipsight.vision.detect.detector import Part
from pipsight.vision.reader import Reader
from pipsight.vision.reading import Reading
from pipsight.vision.sources.frame_rate import FrameRate
from pipsight.vision.track.fixed.history import History
from pipsight.vision.track.fixed.judgement import Judgement, judge
from pipsight.vision.track.fixed.readings import Readings
from pipsight.vision.track.fixed.scene import Scene
from pipsight.vision.track.fixed.settling import settled
from pipsight.vision.track.fixed.table import Table, faint_dice
from pipsight.vision.track.fixed.tracks import Watched
from pipsight.vision.track.frames import Picture, SmallFrame
from pipsight.vision.track.settings import SETTINGS as S

from .front import DiceReader, Front
from .throw import Activity, Area, Departure, TableDie, Throw, View


class Watcher(Front):
    """Feed it frames in order with `see`. It is not thread-safe."""

    def __init__(self, reader: DiceReader, area: Area | None = None) -> None:
        super().__init__(reader)
        self.area = area or Area()
        self.expect: int | None = None
        """How many dice the next throw should have. It only helps the reader with doubtful ones."""
        self._table, self._rate = Table(), FrameRate()
        self._last_thrown: set[int] = set()
        self._cup_in_use: bool | None = None
        self._scene: Scene | None = None
        self.restart()

    def see(self, frame: Picture, seconds: float) -> Throw | None:
        """Take the next BGR frame. Returns a throw if one has just settled."""
        return self._at_once(self.see_async(frame, seconds))

    def finish(self) -> Throw | None:
        """The video has ended: returns a throw that had come to rest but was not yet called."""
        return self._at_once(self.finish_async())

    async def see_async(self, frame: Picture, seconds: float, *, late: bool = False) -> Throw | None:
        """Like `see`, where the networks must be awaited. Let each call end before the next begins.

        A `late` frame has a newer one waiting behind it. It shows how the dice moved, but is not read.
        """
        self._rate.add(seconds)
        if scene := self._scene:
            still = scene.latest.seconds - scene.last_change > S.lull and not self._table.newcomers
            if 0 <= seconds - scene.latest.seconds < (S.middle * S.read_every if still else S.frame_every):
                return None
        small = SmallFrame.of(frame, seconds)
        if small.colour.max() < S.black:  # The lens is covered, the light is off, or the camera is starting.
            return None
        if scene and small.size == scene.latest.size and seconds > scene.latest.seconds:
            # A camera may send some frames with more pixels. Boxes stay in those of the first.
            small.frame_size = scene.latest.frame_size
            scene.add(small)
        else:
            self.restart()
            scene = self._scene = Scene(small)
        self._frame = frame
        return await self._follow(scene) if not late and self._reading_is_due(scene) else None

    async def finish_async(self) -> Throw | None:
        if (scene := self._scene) is None:
            return None
        if self._readings.seconds < scene.latest.seconds:
            return await self._follow(scene, last=True)
        in_view = [track.place for track in self._table.tracks if not track.missing]
        return self._conclude(scene, scene.history(in_view), last=True)

    def restart(self) -> None:
        """Frames were lost. Whatever lies on the table in the next one was not thrown."""
        self._scene = None
        self._table.tracks, self._called_at = [], -math.inf
        # Only Pipsight's own reader can be told where to look.
        self._readings = Readings(in_parts=isinstance(self._reader, Reader))

    def aimed(self) -> None:
        """The camera is meant to point where it does now, so it is no longer `knocked`."""
        if self._scene:
            self._scene.mount.aimed()

    @property
    def view(self) -> View:
        scene, newcomers = self._scene, self._table.newcomers
        if scene is None:
            return View()
        frame = scene.latest
        dice = self._table_dice(frame, self._table.lying, self._last_thrown)
        activity = Activity.READ if any(die.thrown for die in dice) else Activity.WAITING
        if frame.seconds - self._called_at > S.long_look and (
            newcomers or frame.seconds - scene.last_change < S.rest
        ):
            activity = Activity.MOVING
        arriving = [track for track in newcomers if not track.in_a_hand]
        arrivals = self._table_dice(frame, arriving, {track.number for track in arriving})
        return View(activity, dice, self._rate.too_slow, arrivals, *frame.frame_size, scene.mount.knocked)

    def _reading_is_due(self, scene: Scene) -> bool:
        now, read_at, newcomers = scene.latest.seconds, self._readings.seconds, self._table.newcomers
        if all(track.in_a_hand for track in newcomers):
            return now - read_at >= S.read_every and bool(newcomers or read_at - scene.last_change <= S.rest)
        waited = now - max(track.rested_at for track in newcomers)
        return now - read_at >= S.moment or (waited < S.lull and all(track.arrival for track in newcomers))

    async def _follow(self, scene: Scene, last: bool = False) -> Throw | None:
        table, frame = self._table, scene.latest

        async def read(expect: int | None, part: Part | None) -> Reading:
            return await self._read(self._frame, expect, **{"within": part} if part else {})

        reading = await self._readings.of(frame, table, self.expect, read)
        if scene is not self._scene:  # It was restarted while the networks ran.
            return None
        dice = [seen for seen in frame.sightings(reading.dice) if table.could_be_a_die(seen)]
        history = scene.history([seen.place for seen in dice], [track.place for track in table.lying])
        faint = faint_dice(frame.sightings(reading.rejected), history)
        history.dice += [seen.place for seen in faint]
        table.update(dice + faint, history)
        self._readings.note(reading, frame, bool(table.newcomers))
        return self._conclude(scene, history, last)

    def _conclude(self, scene: Scene, history: History, last: bool) -> Throw | None:
        table, frame = self._table, history.frame

        def counts(at: complex) -> bool:
            return self.area.holds(at, frame.size)

        for track in table.newcomers if last else ():
            track.arrival = track.arrival or history.arrival(track.die, track.place)
        table.admit_bystanders(self._called_at, lambda track: counts(track.place.at))
        newcomers = [track for track in table.newcomers if counts(track.place.at)]
        if not (at_rest := settled(newcomers, table.lying, history, counts, self.expect, last)):
            return None
        judgement = judge(at_rest.dice, table.missing, cup_possible=self._cup_in_use is not False)
        for track in at_rest.dice:
            table.admit(track, judgement.moved.get(track))
        if not judgement.thrown:
            return None
        if judgement.rolled and min(track.rested_at for track in judgement.thrown) - scene.began < S.lull:
            # The video began in the middle of the throw.
            stopped_first = [
                each for each in table.lying if each not in judgement.thrown and not each.phantom
            ]
            judgement.thrown += stopped_first
            judgement.doubtful = bool(stopped_first)
        else:
            judgement.add_those_back_in_place(table.lying, history)
        judgement.doubtful |= at_rest.touched
        return self._call(history, judgement, at_rest.seconds)

    def _call(self, history: History, judgement: Judgement, seconds: float) -> Throw:
        table, thrown, frame = self._table, judgement.thrown, history.frame
        # Dice that come from under something are a cup's throw, unless this table rolls its dice in the open.
        no_cup = self._cup_in_use is False or (self._cup_in_use is None and len(thrown) == 1)
        in_a_palm = all(track.enclosed > S.readings for track in thrown)
        unseen = judgement.doubtful or in_a_palm or (no_cup and not judgement.rolled)
        self._cup_in_use, self._called_at = judgement.like_a_cup, seconds
        self._last_thrown = {track.number for track in thrown}
        for track in thrown:
            track.called = True
        in_view = thrown + [track for track in table.lying if track not in thrown and not track.phantom]
        left = [track for track in table.missing if track.absence.bare_looks and track not in thrown]
        table.forget(left)
        gone = tuple(Departure(old.number, old.die.value, old.last_seen) for old in left if not old.phantom)
        dice = self._table_dice(frame, in_view, self._last_thrown)
        return Throw(
            seconds, *frame.frame_size, dice, self._readings.usual_doubt(history, in_view), unseen, gone
        )

    def _table_dice(
        self, frame: SmallFrame, tracks: Sequence[Watched], thrown: set[int]
    ) -> tuple[TableDie, ...]:
        dice = (
            TableDie(
                track.die, track.number in thrown, track.number, self.area.holds(track.place.at, frame.size)
            )
            for track in tracks
            if track.number in thrown or not track.phantom
        )
        return tuple(sorted(dice, key=lambda each: each.die.box))
