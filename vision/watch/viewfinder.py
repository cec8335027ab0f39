"""The viewfinder: frames from a moving hand in, each throw out once."""

from collections import deque
from dataclasses import replace

from pipsight.vision.reading import ANY_COUNT, Count, Doubt, Reading
from pipsight.vision.track.frames import Picture, SmallFrame
from pipsight.vision.track.moving.due import DueThrow, Hint
from pipsight.vision.track.moving.readiness import HINTS, Focus, Readiness, readiness_of
from pipsight.vision.track.moving.sorting import Sorted, as_known, sort_dice
from pipsight.vision.track.moving.walk import Passed, Walk
from pipsight.vision.track.settings import SETTINGS as S
from pipsight.vision.track.visits import Visit

from .front import DiceReader, Front
from .throw import Departure, Preview, Status, TableDie, Throw


class _Look:
    """Dice as they were seen at one moment, ready to be remembered."""

    def __init__(self, walk: Walk, dice: Sorted, entered: list[Visit], throw: Throw | None = None) -> None:
        self.numbers = {track: track.number for track in dice.thrown} | dice.still
        for track in walk.beside:
            if (number := track.known_as or track.number) not in self.numbers.values():
                self.numbers[track] = number
        # A die that lay still keeps the face that a better view gave it. A doubtful one could be any die.
        faces = {old.number: old.die for each in entered for old in each.dice if not old.die.doubt}
        layout = [
            replace(seen, number=number, die=faces.get(number, seen.die) if seen.die.doubt else seen.die)
            for seen, number in (
                (track.sighting(walk.ground.frame), number) for track, number in self.numbers.items()
            )
        ]
        self.visit, self.seconds, self.throw = Visit(walk.ground, layout), walk.now, throw


class Viewfinder(Front):
    """Feed it frames with `see`, and call `remember` once a throw is entered. It is not thread-safe."""

    def __init__(self, reader: DiceReader) -> None:
        super().__init__(reader)
        self.wanted: DueThrow | None = DueThrow()
        """None while no throw is due: dice are outlined, and that is all."""
        self.asking = False
        """Whether the throw last given awaits an answer. Only a sure view of its dice then replaces it."""
        self._walk = Walk()
        self._last_frame: SmallFrame | None = None
        self._entered: list[Visit] = []
        self._given: _Look | None = None
        self._last_at_rest: _Look | None = None
        self._doubts: deque[Doubt | None] = deque(maxlen=S.readings)
        self._focus = Focus()
        self._now = self._busy_at = 0.0

    def see(self, frame: Picture, seconds: float) -> Preview:
        """Take the next BGR frame."""
        return self._at_once(self.see_async(frame, seconds))

    def shutter(self, frame: Picture, seconds: float) -> Throw:
        """The player asks for the dice in this frame at once, whatever the doubts."""
        return self._at_once(self.shutter_async(frame, seconds))

    async def see_async(self, frame: Picture, seconds: float) -> Preview:
        """Like `see`, where the networks must be awaited. Let each call end before the next begins."""
        walk, reading = self._walk, await self._follow(frame, seconds)
        preview = self._consider(walk, reading)
        if preview.status is Status.READING and self.wanted:
            self._busy_at = seconds
        pause = (
            S.blink
            if seconds - self._busy_at > S.lately
            else S.rest * (seconds - self._busy_at > S.long_hidden)
        )
        hint = self._focus.hint(preview.hint, reading, seconds, walk.panning)
        passed = Sorted([each for each in walk.outside if each.known_as is None], {})
        preview = replace(preview, gathered=_table_dice(passed, passed.thrown), adrift=tuple(walk.adrift))
        return replace(preview, hint=hint, pause=pause, width=reading.width, height=reading.height)

    async def shutter_async(self, frame: Picture, seconds: float) -> Throw:
        walk, reading = self._walk, await self._follow(frame, seconds)
        wanted = self.wanted or DueThrow()
        dice = sort_dice(walk, wanted, self._entered) if reading.dice else Sorted([], {})
        # Nothing can be waited for, so what may be no die is shown too.
        dice.thrown.extend(each for each in walk.tracks if each.phantom and each.last_seen == seconds)
        if not dice.thrown:
            spares = {track: number for track, number in dice.still.items() if number in wanted.spares}
            again = [track for track in dice.still if track not in spares]
            dice = Sorted(again, spares, maybe_entered=bool(again))
        doubt = readiness_of(walk, dice, wanted, self._maybe_more).doubt if dice.thrown else reading.doubt
        throw = self._throw(reading, dice, doubt)
        self._given = _Look(walk, dice, self._entered, throw) if dice.thrown else None
        return throw

    def remember(self) -> None:
        """The throw last given, or else the dice lately in view, were entered, and are no throw again."""
        recent = [
            each for each in (self._given, self._last_at_rest) if each and self._now - each.seconds < S.lately
        ]
        look, self._given, self._last_at_rest = recent[0] if recent else self._given, None, None
        if look is None:
            return
        walk = self._walk
        walk.adrift = []
        walk.forget(
            each for each in walk.tracks if each.has_left and each not in look.numbers and not self.asking
        )
        for track, number in look.numbers.items():
            track.known_as = number
        spares = (self.wanted.spares if self.wanted else frozenset()) - set(look.numbers.values())
        with_spares = [old for old in self._entered if any(die.number in spares for die in old.dice)]
        self._entered = [look.visit, *with_spares[:1]]

    def restart(self) -> None:
        """Frames were lost. What was entered is still remembered."""
        self._walk.lose()
        self._last_frame, self._focus = None, Focus()
        self._doubts.clear()

    async def _follow(self, frame: Picture, seconds: float) -> Reading:
        reading, small = await self._read(frame, self._expected), SmallFrame.of(frame, seconds)
        last = self._last_frame
        if last and last.size == small.size and 0 < seconds - self._now < S.long_gap:
            # A camera may send some frames with more pixels. Boxes stay in those of the first.
            small.frame_size = last.frame_size
        else:
            self.restart()
            self._busy_at = seconds
        self._now, self._last_frame, reading = seconds, small, reading.scaled_to(*small.frame_size)
        self._walk.add(small, reading)
        self._doubts.append(reading.doubt)
        return reading

    @property
    def _expected(self) -> Count | None:
        """The count for the reader, which makes weak dice surer, so it is given only where it is known."""
        wanted = self.wanted
        if not (wanted and wanted.count and self._last_frame):
            return None
        if wanted.fewer:
            return ANY_COUNT
        still = [track for track in self._walk.in_view if track.known_as is not None]
        return wanted.count + sum(not wanted.rethrow or track.known_as in wanted.spares for track in still)

    @property
    def _maybe_more(self) -> bool:
        return 2 * self._doubts.count(Doubt.MAYBE_MORE) > len(self._doubts)

    def _consider(self, walk: Walk, reading: Reading) -> Preview:
        in_view = walk.in_view
        if not in_view or walk.now < self._now:
            return Preview(hint=HINTS.get(reading.doubt) if reading.doubt else None)
        if any(track.rest < 1 and track.known_as is None for track in in_view):
            hint = Hint.ROLLING if walk.dice_moved else None
            return Preview(Status.READING, self._outlines(as_known(walk)), hint)

        dice = sort_dice(walk, self.wanted or DueThrow(), self._entered)
        outlines = self._outlines(dice)
        if not dice.thrown:
            return Preview(Status.ENTERED, outlines)
        # As the camera turns away it shows ever fewer of the same dice, which is no better view.
        if not (self.asking or (self._last_at_rest and set(in_view) < set(self._last_at_rest.numbers))):
            self._last_at_rest = _Look(walk, dice, self._entered)
        if self.wanted is None:
            return Preview(Status.READING, outlines)
        readiness = readiness_of(walk, dice, self.wanted, self._maybe_more)
        throw = self._throw(reading, dice, readiness.doubt)
        is_news = self._is_news(throw)
        if is_news and not self._has_waited(dice.thrown, readiness):
            return Preview(Status.READING, outlines, readiness.hint, readiness.missing)
        if is_news:
            self._given = _Look(walk, dice, self._entered, throw)
        asking = self._given and self._given.throw and self._given.throw.why_unsure
        status = Status.ASKING if asking else Status.READ
        return Preview(status, outlines, readiness.hint, readiness.missing, throw if is_news else None)

    def _has_waited(self, thrown: list[Passed], readiness: Readiness) -> bool:
        """While dice are missing, a camera that is on the move may still find them."""
        since = max(
            *(track.first_seen for track in thrown), self._walk.panned_at if readiness.missing > 0 else 0
        )
        return self._now - since >= readiness.wait and all(
            each.has_left or each.last_seen == self._now for each in thrown
        )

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


def _table_dice(dice: Sorted, tracks: list[Passed]) -> tuple[TableDie, ...]:
    table = (
        TableDie(
            each.die, each not in dice.still, dice.still.get(each, each.number), in_view=not each.has_left
        )
        for each in tracks
    )
    return tuple(sorted(table, key=lambda each: each.die.box))
