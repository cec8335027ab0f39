"""The viewfinder: frames from a moving hand in, each throw out once."""

from collections import deque
from dataclasses import replace
from itertools import count

from pipsight.vision.inference import run_now
from pipsight.vision.readers import read_with
from pipsight.vision.reading import ANY_COUNT, Count, Doubt, Reading
from pipsight.vision.watch.readers import DiceReader
from pipsight.vision.watch.small_frame import Picture, SmallFrame
from pipsight.vision.watch.throw import Departure, TableDie, Throw
from pipsight.vision.watch.viewfinder import settings
from pipsight.vision.watch.viewfinder.approach import Approach, GroundTrack
from pipsight.vision.watch.viewfinder.entered import Keyframe
from pipsight.vision.watch.viewfinder.preview import DueThrow, Hint, Preview, Status
from pipsight.vision.watch.viewfinder.readiness import HINTS, Focus, Readiness, judge
from pipsight.vision.watch.viewfinder.sorting import Sorted, as_known, sort_dice


class Sighted:
    """Dice as they were seen at one moment, ready to be remembered."""

    def __init__(
        self, approach: Approach, dice: Sorted, entered: list[Keyframe], throw: Throw | None = None
    ) -> None:
        self.numbers = {track: track.number for track in dice.thrown} | dice.still
        for track in approach.outside:
            if (number := track.known_as or track.number) not in self.numbers.values():
                self.numbers[track] = number
        layout = [replace(track.placed, number=number) for track, number in self.numbers.items()]
        # A die that lay still keeps the face that a better view gave it. A doubtful one could be any die.
        faces = {old.number: old.die for each in entered for old in each.dice if not old.die.doubt}
        layout = [
            replace(each, die=faces.get(each.number, each.die)) if each.die.doubt else each for each in layout
        ]
        self.keyframe = Keyframe(approach.ground, layout)
        self.throw = throw


class Viewfinder:
    """Feed it frames with `see`, and call `remember` once a throw is entered. It is not thread-safe."""

    def __init__(self, reader: DiceReader) -> None:
        self.wanted: DueThrow | None = DueThrow()
        """None while no throw is due: dice are outlined, and that is all."""
        self.asking = False
        """Whether the throw last given awaits an answer. Only a sure view of its dice then replaces it."""
        self._reader = reader
        self._numbers = count(1)
        self._approach: Approach | None = None
        self._entered: list[Keyframe] = []
        self._given: Sighted | None = None
        self._last_at_rest: Sighted | None = None
        self._doubts: deque[Doubt | None] = deque(maxlen=3)
        self._focus = Focus()
        self._now = self._busy_at = 0.0

    def see(self, frame: Picture, seconds: float) -> Preview:
        """Take the next BGR frame."""
        return run_now(self.see_async(frame, seconds))

    def shutter(self, frame: Picture, seconds: float) -> Throw:
        """The player asks for the dice in this frame at once, whatever the doubts."""
        return run_now(self.shutter_async(frame, seconds))

    async def see_async(self, frame: Picture, seconds: float) -> Preview:
        """Like `see`, where the networks must be awaited. Let each call end before the next begins."""
        approach, reading = await self._follow(frame, seconds)
        preview = self._consider(approach, reading)
        if preview.status is Status.READING and self.wanted:
            self._busy_at = seconds
        pause = next((pause for idle, pause in settings.PAUSES if seconds - self._busy_at > idle), 0.0)
        hint = self._focus.hint(preview.hint, reading, seconds, approach.panning)
        return replace(preview, hint=hint, pause=pause, width=reading.width, height=reading.height)

    async def shutter_async(self, frame: Picture, seconds: float) -> Throw:
        approach, reading = await self._follow(frame, seconds)
        wanted = self.wanted or DueThrow()
        dice = sort_dice(approach, wanted, self._entered) if reading.dice else Sorted([], {})
        # Nothing can be waited for, so what may be no die is shown too.
        dice.thrown.extend(
            each for each in approach.tracks if each.votes.phantom and each.last_seen == seconds
        )
        if not dice.thrown:
            spares = {track: number for track, number in dice.still.items() if number in wanted.spares}
            again = [track for track in dice.still if track not in spares]
            dice = Sorted(again, spares, maybe_entered=bool(again))
        doubt = judge(approach, dice, wanted, self._maybe_more).doubt if dice.thrown else reading.doubt
        throw = self._throw(reading, dice, doubt)
        self._given = Sighted(approach, dice, self._entered, throw) if dice.thrown else None
        return throw

    def remember(self) -> None:
        """The throw last given, or else the dice lately in view, were entered, and are no throw again."""
        recent = [
            each
            for each in (self._given, self._last_at_rest)
            if each and self._now - each.keyframe.ground.frame.seconds < settings.RECENT
        ]
        sighted, self._given, self._last_at_rest = recent[0] if recent else self._given, None, None
        if sighted is None:
            return
        for track, number in sighted.numbers.items():
            track.known_as = number
        spares = (self.wanted.spares if self.wanted else frozenset()) - set(sighted.numbers.values())
        with_spares = [old for old in self._entered if any(die.number in spares for die in old.dice)]
        self._entered = [sighted.keyframe, *with_spares[:1]]

    def restart(self) -> None:
        """Frames were lost. What was entered is still remembered."""
        self._approach, self._focus = None, Focus()
        self._doubts.clear()

    async def _follow(self, frame: Picture, seconds: float) -> tuple[Approach, Reading]:
        reading = await read_with(self._reader, frame, self._expected)
        small = SmallFrame.of(frame, seconds)
        steady = self._approach and self._approach.ground.frame.size == small.size
        if not (self._approach and steady and 0 < seconds - self._now < settings.LONGEST_GAP):
            self.restart()
            self._approach, self._busy_at = Approach(small, self._numbers), seconds
        self._now = seconds
        # A camera may send some frames with more pixels. Boxes stay in those of the first.
        small.frame_size = self._approach.ground.frame.frame_size
        reading = reading.scaled_to(*small.frame_size)
        self._approach.add(small, reading)
        self._doubts.append(reading.doubt)
        return self._approach, reading

    @property
    def _expected(self) -> Count | None:
        """The count for the reader, which makes weak dice surer, so it is given only where it is known."""
        wanted = self.wanted
        if not (wanted and wanted.count and self._approach):
            return None
        if wanted.fewer:
            return ANY_COUNT
        still = [track for track in self._approach.in_view if track.known_as is not None]
        return wanted.count + sum(not wanted.rethrow or track.known_as in wanted.spares for track in still)

    @property
    def _maybe_more(self) -> bool:
        return 2 * self._doubts.count(Doubt.MAYBE_MORE) > len(self._doubts)

    def _consider(self, approach: Approach, reading: Reading) -> Preview:
        in_view = approach.in_view
        if not in_view or approach.ground.frame.seconds < self._now:
            return Preview(hint=HINTS.get(reading.doubt) if reading.doubt else None)
        if any(track.rest < 1 and track.known_as is None for track in in_view):
            hint = Hint.ROLLING if approach.dice_moved else None
            return Preview(Status.READING, self._outlines(as_known(approach)), hint)

        dice = sort_dice(approach, self.wanted or DueThrow(), self._entered)
        outlines = self._outlines(dice)
        if not dice.thrown:
            return Preview(Status.ENTERED, outlines)
        # As the camera turns away it shows ever fewer of the same dice, which is no better view.
        if not (self.asking or (self._last_at_rest and set(in_view) < set(self._last_at_rest.numbers))):
            self._last_at_rest = Sighted(approach, dice, self._entered)
        if self.wanted is None:
            return Preview(Status.READING, outlines)
        readiness = judge(approach, dice, self.wanted, self._maybe_more)
        throw = self._throw(reading, dice, readiness.doubt)
        is_news = self._is_news(throw)
        if is_news and not self._has_waited(dice.thrown, readiness):
            return Preview(Status.READING, outlines, readiness.hint, readiness.missing)
        if is_news:
            self._given = Sighted(approach, dice, self._entered, throw)
        asking = self._given and self._given.throw and self._given.throw.why_unsure
        status = Status.ASKING if asking else Status.READ
        return Preview(status, outlines, readiness.hint, readiness.missing, throw if is_news else None)

    def _has_waited(self, thrown: list[GroundTrack], readiness: Readiness) -> bool:
        all_in_this_frame = all(track.last_seen == self._now for track in thrown)
        return all_in_this_frame and self._now - max(track.first_seen for track in thrown) >= readiness.wait

    def _is_news(self, throw: Throw) -> bool:
        """A throw that waits for an answer is replaced only by other faces, or by a sure one."""
        given = self._given and self._given.throw
        if not given:
            return not self.asking
        surer = bool(given.why_unsure) and not throw.why_unsure and not given.unseen
        if self.asking:
            return surer and {each.number for each in given.dice} <= {each.number for each in throw.dice}
        return surer or given.values != throw.values

    def _throw(self, reading: Reading, dice: Sorted, doubt: Doubt | None) -> Throw:
        table = _table_dice(dice, [*dice.thrown, *dice.still])
        old = self._entered[0].dice if self._entered else []
        here = {die.number for die in table}
        gone = tuple(Departure(die.number, die.die.value, self._now) for die in old if die.number not in here)
        return Throw(
            self._now,
            reading.width,
            reading.height,
            table,
            doubt,
            dice.maybe_entered or dice.maybe_held,
            gone,
            dice.maybe_held,
        )

    def _outlines(self, dice: Sorted) -> tuple[TableDie, ...]:
        return _table_dice(
            dice, [each for each in (*dice.thrown, *dice.still) if each.last_seen == self._now]
        )


def _table_dice(dice: Sorted, tracks: list[GroundTrack]) -> tuple[TableDie, ...]:
    table = (
        TableDie(each.votes.die, each not in dice.still, dice.still.get(each, each.number)) for each in tracks
    )
    return tuple(sorted(table, key=lambda each: each.die.box))
