"""The watcher: a fixed camera's frames in, each throw out once."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import replace

from pipsight.vision.detect.detector import WHOLE, Part
from pipsight.vision.reader import Reader
from pipsight.vision.reading import Die, Reading, Vantage
from pipsight.vision.sources.frame_rate import FrameRate
from pipsight.vision.track.fixed.calling import as_called
from pipsight.vision.track.fixed.history import History
from pipsight.vision.track.fixed.judgement import Judgement, fell_by_themselves, judge
from pipsight.vision.track.fixed.pace import Pace
from pipsight.vision.track.fixed.readings import Readings
from pipsight.vision.track.fixed.scene import Scene
from pipsight.vision.track.fixed.settling import settled
from pipsight.vision.track.fixed.table import Table, faint_dice
from pipsight.vision.track.fixed.unread import Unread, hiding_place, seen_from_low_down
from pipsight.vision.track.fixed.watched import Watched, leaving_times
from pipsight.vision.track.frames import Picture, SmallFrame
from pipsight.vision.track.settings import SETTINGS as S

from .front import DiceReader, Front
from .throw import Activity, Area, Departure, TableDie, Throw, View


class Watcher(Front):
    """Feed it frames in order with `see`. It is not thread-safe."""

    def __init__(self, reader: DiceReader, area: Area | None = None, *, empty_throws: bool = False) -> None:
        """With `empty_throws`, a die that rolls out of sight is a throw with no dice."""
        super().__init__(reader)
        self._empty_throws = empty_throws
        self.area = area or Area()
        self.expect: int | None = None
        """How many dice the next throw should have. It helps with doubtful ones, and shows up unread ones."""
        self._table, self._rate = Table(), FrameRate()
        self._last_thrown: set[int] = set()
        self._cups: deque[bool] = deque(maxlen=2 * S.votes)
        """Whether each of the last throws came from under a cup."""
        self._scene: Scene | None = None
        self._behind = False
        self.restart()

    def see(self, frame: Picture, seconds: float) -> Throw | None:
        """Take the next BGR frame. Returns a throw if one has just settled."""
        return self._at_once(self.see_async(frame, seconds))

    def finish(self) -> Throw | None:
        """The video has ended: returns a throw that had come to rest but was not yet called."""
        return self._at_once(self.finish_async())

    async def see_async(self, frame: Picture, seconds: float, *, late: bool = False) -> Throw | None:
        """Like `see`, where the networks must be awaited. Let each call end before the next begins.

        A `late` frame has a newer one waiting behind it. It shows how the dice moved, and is read only
        if readings are very slow and the picture has just come to rest.
        """
        self._rate.add(seconds)
        self._pace.add(seconds, late)
        # However soon it follows the late ones, this is the only frame of them all that can be read.
        caught_up, self._behind = self._behind and not late, late
        if (scene := self._scene) and not (caught_up and seconds > scene.latest.seconds):
            is_read = self._readings.seconds - scene.last_change > S.rest and not (
                self._table.newcomers or scene.glimpses
            )
            still = is_read and scene.latest.seconds - scene.last_change > S.lull
            if 0 <= seconds - scene.latest.seconds < (S.middle * S.read_every if still else S.frame_every):
                return None
        small = SmallFrame.of(frame, seconds)
        if small.colour.max() < S.black:  # The lens is covered, the light is off, or the camera is starting.
            if scene and seconds - scene.latest.seconds > S.long_gap:
                scene.mount.lost = True
            return None
        if scene and small.size == scene.latest.size and seconds > scene.latest.seconds:
            # A camera may send some frames with more pixels. Boxes stay in those of the first.
            small.frame_size = scene.latest.frame_size
            scene.add(small, self._table.tracks)
        else:
            self.restart()
            self._pace.add(seconds)
            # A phone that falls on its side turns its picture, as may one that is just starting.
            before, scene = scene, Scene(small)
            if before and seconds - before.began > S.patience:
                scene.mount.lost = small.size[::-1] == before.latest.size != small.size
            self._scene = scene
        self._frame = frame
        at_rest = seconds - scene.last_change >= S.read_every
        self._pace.follow(seconds, at_rest)
        if self._pace.waits_for_rest:
            return await self._sparingly(scene, at_rest, late)
        return await self._follow(scene) if not late and self._reading_is_due(scene) else None

    async def finish_async(self) -> Throw | None:
        if (scene := self._scene) is None:
            return None
        if self._readings.seconds < scene.latest.seconds:
            return await self._follow(scene, last=True)
        return self._conclude_now(scene)

    def restart(self) -> None:
        """Frames were lost. Whatever lies on the table in the next one was not thrown."""
        self._scene = None
        self._table.tracks, self._called_at = [], -math.inf
        self._pace, self._read_still = Pace(), False
        self._owed = 0
        """How many dice of the last throw are yet to be seen."""
        self._sure: deque[Die] = deque(maxlen=S.most_dice)
        """The last dice that were called with no doubt."""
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

    @property
    def _cup_in_use(self) -> bool | None:
        """Dice that were put down once pass for a cup's too, so one such throw vouches only for the next."""
        return (self._cups[-1] or sum(self._cups) > 1) if self._cups else None

    @property
    def _due(self) -> int | None:
        """How many dice the next call should have, by the game's word or by those that were picked up."""
        return self._owed or self.expect or self._table.taken_to_throw

    def _reading_is_due(self, scene: Scene) -> bool:
        now, read_at, newcomers = scene.latest.seconds, self._readings.seconds, self._table.newcomers
        if all(track.in_a_hand for track in newcomers):
            unsettled = newcomers or scene.glimpses or read_at - scene.last_change <= S.rest
            return now - read_at >= S.read_every and bool(unsettled)
        if any(track.screened_at == read_at for track in newcomers):
            return now - read_at >= S.read_every
        waited = now - max(track.rested_at for track in newcomers)
        return now - read_at >= S.moment or (waited < S.lull and all(track.arrival for track in newcomers))

    async def _sparingly(self, scene: Scene, at_rest: bool, late: bool) -> Throw | None:
        """Reads each rest once, and again if that left a doubt. When the rest ends, what was read stands."""
        pending = bool(self._table.newcomers)
        if at_rest and (self._readings.seconds <= scene.last_change or (pending and not late)):
            return await self._follow(scene, hurried=True)
        if pending and self._read_still and not at_rest:
            self._read_still = False
            return self._conclude_now(scene)
        return None

    async def _follow(self, scene: Scene, last: bool = False, hurried: bool = False) -> Throw | None:
        """A `hurried` reading may be the only one of its dice, so it stands if it has no doubt of them."""
        table, frame = self._table, scene.latest
        self._read_still = frame.seconds > scene.last_change

        async def read(expect: int | None, part: Part | None) -> Reading:
            if not isinstance(self._reader, Reader):
                return await self._read(self._frame, expect)
            return await self._read(self._frame, expect, within=part or WHOLE, vantage=self._vantage(scene))

        reading = await self._readings.of(frame, table, self._due, read)
        if scene is not self._scene:  # It was restarted while the networks ran.
            return None
        dice = [seen for seen in frame.sightings(reading.dice) if table.could_be_a_die(seen)]
        history = scene.history([seen.place for seen in dice], [track.place for track in table.lying])
        faint = faint_dice(frame.sightings(reading.rejected), history)
        history.dice += [seen.place for seen in faint]
        table.update(dice + faint, history, self._pace.slow)
        self._readings.note(reading, frame, bool(table.newcomers))
        last |= hurried and all(track.phantom or not track.die.doubt for track in table.newcomers)
        return self._conclude(scene, history, last)

    def _vantage(self, scene: Scene) -> Vantage:
        if scene.mount.knocked:
            self._sure.clear()
        at_rest = any(track.arrival and not track.in_a_hand for track in self._table.newcomers)
        return Vantage(Reading(*scene.latest.frame_size, tuple(self._sure)), at_rest)

    def _conclude_now(self, scene: Scene) -> Throw | None:
        """These dice will not be read again."""
        in_view = [track.place for track in self._table.tracks if not track.missing]
        return self._conclude(scene, scene.history(in_view), last=True)

    def _conclude(self, scene: Scene, history: History, last: bool) -> Throw | None:
        table, frame = self._table, history.frame

        def counts(at: complex) -> bool:
            return self.area.holds(at, frame.size)

        for track in table.newcomers if last else ():
            track.arrival = track.arrival or history.arrival(track.die, track.place)
        if sum(track.number in self._last_thrown for track in table.departed if track.vacated) > 1:
            self._owed = 0
        scene.glimpses.drop_landed(table.admit_bystanders(self._called_at, lambda die: counts(die.place.at)))
        scene.glimpses.drop_carried(table.departed)
        newcomers = [track for track in table.newcomers if counts(track.place.at)]
        if not newcomers:
            return self._lost_from_sight(scene, history)
        if not (at_rest := settled(newcomers, table.lying, history, counts, self.expect, self._due, last)):
            return None
        edge = scene.glimpses.exit([track.place for track in at_rest.dice], frame.size)
        flew_at = scene.glimpses.flew_before(min(track.rested_at for track in at_rest.dice) - S.long_hidden)
        landed = min(track.rested_at for track in at_rest.dice)
        if scene.glimpses and not any(track.came_freely for track in at_rest.dice):
            landed = min(landed, scene.glimpses.latest[0])
        scene.glimpses.clear()
        others_stayed = any(not track.phantom for track in table.lying)
        judgement = judge(at_rest.dice, table.missing, self._cup_in_use is not False, flew_at, others_stayed)
        if not judgement.thrown and any(history.ends_a_gap(track.rested_at) for track in at_rest.dice):
            # Nothing is known of how they came there.
            judgement = Judgement([track for track in at_rest.dice if not track.phantom], doubtful=True)
        for track in at_rest.dice:
            table.admit(track, judgement.moved.get(track))
        table.forget_merged(since=landed - S.quickest_throw)
        due = self._due
        if not judgement.thrown:
            return None
        if judgement.rolled and min(track.rested_at for track in judgement.thrown) - scene.began < S.lull:
            # The video began in the middle of the throw.
            stopped_first = [
                each for each in table.lying if each not in judgement.thrown and not each.phantom
            ]
            judgement.thrown += stopped_first
            judgement.doubtful = bool(stopped_first)
        elif not self._owed:
            judgement.add_those_back_in_place(table.lying, history, due)
        judgement.doubtful |= at_rest.touched
        return replace(self._call(history, judgement, at_rest.seconds, due, edge), landed=landed)

    def _lost_from_sight(self, scene: Scene, history: History) -> Throw | None:
        """A throw of which no die has come to rest in view. A glimpse is enough if one die is awaited."""
        frame, glimpses, due = scene.latest, scene.glimpses, self.expect or self._due
        if not glimpses:
            return None
        (seconds, place), now = glimpses.latest, frame.seconds
        if now - seconds < (S.long_look if now - scene.last_change < S.rest else S.lull):
            return None
        edge = glimpses.exit((), frame.size)
        in_play = self._table.departed or (glimpses.alone and not self._table.lying)
        flew = edge or (due and len(glimpses) > 1) or (due == 1 and in_play)
        if flew and not edge and now - seconds < S.long_gap and history.is_screened(place):
            glimpses.awaited = True
            return None
        glimpses.clear()
        if not (flew and self._empty_throws):
            return None
        dice, others = self._table_dice(frame, self._table.lying, set()), [Unread()] * ((due or 1) - 1)
        self._owed, self._last_thrown, self._called_at = due or 1, set(), now
        unread = Unread(beyond=edge) if edge else hiding_place(self._table.lying, [place]), *others
        return Throw(now, *frame.frame_size, dice, gone=self._gone(), unread=unread, landed=seconds)

    def _call(
        self, history: History, judgement: Judgement, seconds: float, due: int | None, edge: str | None
    ) -> Throw:
        table, thrown, frame = self._table, judgement.thrown, history.frame
        # Dice that come from under something are a cup's throw, unless this table rolls its dice in the open.
        no_cup = self._cup_in_use is False or (self._cup_in_use is None and len(thrown) == 1)
        in_a_palm = all(track.enclosed > S.readings for track in thrown)
        tipped = tuple(old.number for old in fell_by_themselves(thrown, table.departed, history))
        unseen = judgement.doubtful or in_a_palm or bool(tipped) or (no_cup and not judgement.rolled)
        # Other dice of a throw that was read only once may still have been rolling.
        glanced = self._pace.slow and len(thrown) != due and any(track.missing for track in thrown)
        after_a_lapse = (
            self._pace.take_lapse(seconds, whole=len(thrown) >= (due or 0))
            or glanced
            or judgement.after_another
        )
        if not self._owed:
            self._cups.append(judgement.like_a_cup)
        self._called_at = seconds
        self._last_thrown = {track.number for track in thrown} | (self._last_thrown if self._owed else set())
        for track in thrown:
            track.called = True
        in_view = thrown + [track for track in table.lying if track not in thrown and not track.phantom]
        dice = self._table_dice(frame, in_view, {track.number for track in thrown}, len(thrown) == due)
        self._sure += [each.die for each in dice if each.thrown and not each.die.doubt]
        gone, doubt = self._gone(), self._readings.usual_doubt(history, in_view)
        unread = self._unread(thrown, in_view, due, len(gone), edge)
        self._owed = len(unread)
        return Throw(
            seconds,
            *frame.frame_size,
            dice,
            doubt,
            unseen,
            gone,
            unread=unread,
            after_a_lapse=after_a_lapse,
            from_low_down=seen_from_low_down(thrown),
            tipped=tipped,
        )

    def _gone(self) -> tuple[Departure, ...]:
        self._table.forget(left := self._table.departed)
        # The reader finds a half-hidden die only now and then, so that one may never have left.
        times = leaving_times([old for old in left if old.called or not old.die.doubt])
        return tuple(Departure(old.number, old.die.value, at, old.die.box) for old, at in times.items())

    def _unread(
        self, thrown: list[Watched], in_view: list[Watched], due: int | None, gone: int, edge: str | None
    ) -> tuple[Unread, ...]:
        """From above nothing hides a die for long, and a short throw is more likely a first handful."""
        if gone == len(thrown):
            return ()
        short = due - len(thrown) if due else bool(edge and gone > len(thrown))
        if short <= 0 or not (edge or self._owed or seen_from_low_down(thrown)):
            return ()
        first = Unread(beyond=edge) if edge else hiding_place(in_view, self._readings.half_seen)
        return first, *[Unread()] * (short - 1)

    def _table_dice(
        self, frame: SmallFrame, tracks: Sequence[Watched], thrown: set[int], complete: bool = False
    ) -> tuple[TableDie, ...]:
        """A throw is `complete` if it has the count that is due."""
        dice = (
            TableDie(
                as_called(track, tracks, self._sure, complete and track.number in thrown),
                track.number in thrown,
                track.number,
                self.area.holds(track.place.at, frame.size),
            )
            for track in tracks
            if track.number in thrown or not track.phantom
        )
        return tuple(sorted(dice, key=lambda each: each.die.box))
