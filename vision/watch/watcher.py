"""The watcher: frames in, each throw out once."""

import math
from collections.abc import Sequence
from dataclasses import replace

from pipsight.vision.inference import run_now
from pipsight.vision.readers import read_with
from pipsight.vision.watch import settings
from pipsight.vision.watch.doubts import PictureDoubts
from pipsight.vision.watch.frame_rate import FrameRate
from pipsight.vision.watch.judgement import Judgement, judge
from pipsight.vision.watch.readers import DiceReader
from pipsight.vision.watch.scene import Survey, TableScene
from pipsight.vision.watch.settling import Settling
from pipsight.vision.watch.small_frame import Picture, SmallFrame
from pipsight.vision.watch.throw import Activity, Area, Departure, TableDie, Throw, View
from pipsight.vision.watch.tracker import Tracker, pair_by_value
from pipsight.vision.watch.tracks import Track


class Watcher:
    """Feed it frames in order with `see`. It is not thread-safe.

    The reader runs only while the picture changes. A die that it finds in a new place is followed back
    through the last seconds, to learn whether it rolled there, came from under a hand or lay there already.
    """

    def __init__(self, reader: DiceReader, area: Area | None = None) -> None:
        self.area = area or Area()
        self.expect: int | None = None
        """How many dice the next throw should have. It only helps the reader with doubtful ones."""
        self._reader = reader
        self._tracker = Tracker()
        self._rate = FrameRate()
        self._scene: TableScene | None = None
        self._frame: Picture | None = None
        self._read_at = self._called_at = -math.inf
        self._doubts = PictureDoubts()
        self._last_thrown: set[int] = set()
        self._cup_in_use: bool | None = None

    def see(self, frame: Picture, seconds: float) -> Throw | None:
        """Take the next BGR frame. Returns a throw if one has just settled."""
        return run_now(self.see_async(frame, seconds))

    def finish(self) -> Throw | None:
        """The video has ended: returns a throw that had come to rest but was not yet called."""
        return run_now(self.finish_async())

    async def see_async(self, frame: Picture, seconds: float, *, late: bool = False) -> Throw | None:
        """Like `see`, where the networks must be awaited. Let each call end before the next begins.

        A `late` frame has a newer one waiting behind it. It shows how the dice moved, but is not read.
        """
        self._rate.add(seconds)
        scene = self._scene
        if scene and 0 <= seconds - scene.latest.seconds < self._frame_interval(scene):
            return None
        small = SmallFrame.of(frame, seconds)
        if small.black:
            return None
        if scene and small.size == scene.latest.size and seconds > scene.latest.seconds:
            # A camera may send some frames with more pixels. Boxes stay in those of the first.
            small.frame_size = scene.latest.frame_size
            scene.add(small)
        else:
            self.restart()
            scene = self._scene = TableScene(small)
        self._frame = frame
        return await self._read(scene, frame) if not late and self._reading_is_due(scene) else None

    async def finish_async(self) -> Throw | None:
        if self._scene is None or self._frame is None:
            return None
        if self._read_at < self._scene.latest.seconds:
            return await self._read(self._scene, self._frame, last=True)
        survey = self._scene.survey([track.spot for track in self._in_view()], [])
        return self._conclude(self._scene, survey, last=True)

    def restart(self) -> None:
        """Frames were lost. Whatever lies on the table in the next one was not thrown."""
        self._scene = self._frame = None
        self._tracker.clear()
        self._read_at = self._called_at = -math.inf

    @property
    def view(self) -> View:
        scene = self._scene
        if scene is None:
            return View()
        dice = self._table_dice(scene, self._tracker.lying, self._last_thrown)
        now = scene.latest.seconds
        just_called = now - self._called_at < 1.0
        if not just_called and (self._tracker.newcomers or now - scene.last_change < 0.3):
            activity = Activity.MOVING
        else:
            activity = Activity.READ if any(die.thrown for die in dice) else Activity.WAITING
        arriving = [track for track in self._tracker.newcomers if not track.in_a_hand]
        arrivals = self._table_dice(scene, arriving, {track.number for track in arriving})
        return View(activity, dice, self._rate.too_slow, arrivals, *scene.latest.frame_size)

    def _frame_interval(self, scene: TableScene) -> float:
        still = scene.latest.seconds - scene.last_change > settings.LULL and not self._tracker.newcomers
        return settings.FRAME_EVERY_IF_STILL if still else settings.FRAME_EVERY

    def _reading_is_due(self, scene: TableScene) -> bool:
        now = scene.latest.seconds
        newcomers = self._tracker.newcomers
        if not newcomers and self._read_at - scene.last_change > settings.LULL / 2:
            return False
        interval = settings.READ_EVERY
        if not all(track.in_a_hand for track in newcomers):
            waited = now - max(track.rested_at for track in newcomers)
            about_to_call = (
                all(track.arrival for track in newcomers) and waited < settings.REST_IF_UNSURE + 0.1
            )
            interval = 0 if about_to_call else settings.READ_NEWCOMERS_EVERY
        return now - self._read_at >= interval

    async def _read(self, scene: TableScene, frame: Picture, last: bool = False) -> Throw | None:
        tracker, small = self._tracker, scene.latest
        hint = self.expect + len(tracker.lying) if self.expect and tracker.newcomers else None
        reading = (await read_with(self._reader, frame, hint)).scaled_to(*small.frame_size)
        if scene is not self._scene:  # It was restarted while the networks ran.
            return None
        self._read_at = small.seconds
        dice = [die for die in reading.dice if tracker.could_be_a_die(die, small.spot(die.box))]
        spots = [small.spot(die.box) for die in dice]
        survey = scene.survey(spots, [track.spot for track in tracker.lying])
        rejected = [(die, small.spot(die.box)) for die in reading.rejected]
        if faint := tracker.faint_dice(rejected, survey):
            dice += [die for die, _ in faint]
            survey = replace(survey, dice=[*spots, *(spot for _, spot in faint)])
        tracker.update(dice, survey)
        if tracker.newcomers:
            self._doubts.add(reading.doubt, rejected)
        else:
            self._doubts.clear()
        return self._conclude(scene, survey, last)

    def _conclude(self, scene: TableScene, survey: Survey, last: bool) -> Throw | None:
        tracker = self._tracker
        if last:
            for track in tracker.newcomers:
                track.arrival = track.arrival or survey.arrival(track.die, track.spot)
        tracker.admit_those_that_lay(before=self._called_at - settings.REST)
        for track in list(tracker.newcomers):
            if track.arrival and not self._inside(scene, track):
                tracker.admit(track, pair_by_value([track], tracker.missing).get(track))

        newcomers = [track for track in tracker.newcomers if self._inside(scene, track)]
        settled = Settling(survey, tracker.lying, self.area, self.expect, last).of(newcomers)
        if settled is None:
            return None
        judgement = judge(settled.dice, tracker.missing, cup_possible=self._cup_in_use is not False)
        for track in settled.dice:
            tracker.admit(track, judgement.moved.get(track))
        if (
            judgement.rolled
            and min(track.rested_at for track in judgement.thrown) - scene.began < settings.OPENING
        ):
            stopped_first = [
                each for each in tracker.lying if each not in judgement.thrown and not each.phantom
            ]
            judgement.thrown += stopped_first
            judgement.doubtful = bool(stopped_first)
        elif judgement.thrown:
            judgement.add_those_back_in_place(tracker.lying, survey.history)
        judgement.doubtful |= settled.touched
        return self._call(scene, survey, judgement, settled.seconds) if judgement.thrown else None

    def _call(self, scene: TableScene, survey: Survey, judgement: Judgement, seconds: float) -> Throw:
        # Dice that come from under something are a cup's throw, unless this table rolls its dice in the open.
        alone = self._cup_in_use is None and len(judgement.thrown) == 1
        unseen = judgement.doubtful or (not judgement.rolled and (self._cup_in_use is False or alone))
        unseen |= all(track.contact.enclosed >= settings.LOOKS_IN_A_PALM for track in judgement.thrown)
        self._cup_in_use = judgement.like_a_cup
        self._called_at = seconds
        self._last_thrown = {track.number for track in judgement.thrown}
        for track in judgement.thrown:
            track.called = True

        in_view = [track for track in self._tracker.known if not track.missing or track in judgement.thrown]
        dice = self._table_dice(scene, in_view, self._last_thrown)
        left = [
            track
            for track in self._tracker.missing
            if track.absence.bare_looks and track not in judgement.thrown
        ]
        self._tracker.forget(left)
        gone = tuple(Departure(old.number, old.die.value, old.last_seen) for old in left if not old.phantom)
        doubt = self._doubts.usual(survey.marks, [track for track in in_view if not track.phantom])
        return Throw(seconds, *scene.latest.frame_size, dice, doubt, unseen, gone)

    def _table_dice(
        self, scene: TableScene, tracks: Sequence[Track], thrown: set[int]
    ) -> tuple[TableDie, ...]:
        dice = [
            TableDie(track.die, track.number in thrown, track.number, self._inside(scene, track))
            for track in tracks
            if track.number in thrown or not track.phantom
        ]
        return tuple(sorted(dice, key=lambda each: each.die.box))

    def _in_view(self) -> list[Track]:
        return [track for track in [*self._tracker.known, *self._tracker.newcomers] if not track.missing]

    def _inside(self, scene: TableScene, track: Track) -> bool:
        return self.area.holds(track.die.box, *scene.latest.frame_size)
