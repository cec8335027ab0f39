"""The viewfinder: frames from a moving hand in, each throw out once."""

from collections import deque
from collections.abc import Iterable, Mapping
from dataclasses import replace

from pipsight.vision.reading import ANY_COUNT, Count, Doubt, Reading
from pipsight.vision.track.association import pair_up
from pipsight.vision.track.frames import Picture, SmallFrame
from pipsight.vision.track.moving.due import DueThrow, Hint
from pipsight.vision.track.moving.gathering import gather
from pipsight.vision.track.moving.known import Known
from pipsight.vision.track.moving.passed import Passed
from pipsight.vision.track.moving.readiness import HINTS, Focus, Readiness, readiness_of
from pipsight.vision.track.moving.sorting import Sorted, as_known, sort_dice
from pipsight.vision.track.moving.walk import Walk
from pipsight.vision.track.settings import SETTINGS as S
from pipsight.vision.track.visits import Visit

from .front import DiceReader, Front
from .throw import Departure, Preview, Status, TableDie, Throw


class _Look:
    """Dice as they were seen at one moment, ready to be remembered."""

    def __init__(self, walk: Walk, dice: Sorted, entered: list[Visit], throw: Throw | None = None) -> None:
        self.dice = dice
        self.beyond = [each for each in walk.beside if each.known_as is None and each not in dice.thrown]
        """New dice that were seen with these, and are no part of the throw."""
        self.numbers = {track: track.number for track in dice.thrown if track in walk.tracks} | dice.still
        for track in walk.beside:
            if (
                track not in dice.idle
                and (number := track.known_as or track.number) not in self.numbers.values()
            ):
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
        self.mending = False
        """While a person changes a slot, no throw is given."""
        self._walk, self._known = Walk(), Known()
        self._last_frame: SmallFrame | None = None
        self._entered: list[Visit] = []
        self._given: _Look | None = None
        self._last_at_rest: _Look | None = None
        self._doubts: deque[Doubt | None] = deque(maxlen=S.readings)
        self._focus = Focus()
        self._shown = Preview()
        self._now = self._busy_at = self._reading_takes = 0.0

    def see(self, frame: Picture, seconds: float) -> Preview:
        """Take the next BGR frame."""
        return self._at_once(self.see_async(frame, seconds))

    def shutter(self, frame: Picture, seconds: float) -> Throw:
        """The player asks for the dice in this frame at once, whatever the doubts."""
        return self._at_once(self.shutter_async(frame, seconds))

    async def see_async(self, frame: Picture, seconds: float) -> Preview:
        """Like `see`, where the networks must be awaited. Let each call end before the next begins."""
        if self._is_on_the_way(frame, seconds):
            return replace(self._shown, status=Status.READING, dice=(), throw=None, pause=0)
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
        self._shown = replace(preview, hint=hint, pause=pause, width=reading.width, height=reading.height)
        return self._shown

    async def shutter_async(self, frame: Picture, seconds: float) -> Throw:
        walk, reading = self._walk, await self._follow(frame, seconds)
        wanted = self.wanted or DueThrow()
        dice = self._sorted(wanted) if reading.dice else Sorted([], {})
        dice = gather(walk, dice, wanted, self._known)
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

    def tell(self, faces: Mapping[int, int]) -> None:
        """All that a person has said of the slots: faces by the dice's numbers, with 0 to leave one out.

        A negative number fills an empty slot.
        """
        self._walk.tell(faces, self._now)

    @property
    def idle(self) -> frozenset[int]:
        """The numbers of dice that were passed on a walk, and were no part of its throw."""
        return frozenset(self._known.idle)

    def remember(self, left_out: Iterable[int] = ()) -> None:
        """The throw last given, or else the dice lately in view, were entered, and are no throw again.

        `left_out` are the faces of any of its dice out of view that a person said were no part of it.
        """
        recent = [
            each for each in (self._given, self._last_at_rest) if each and self._now - each.seconds < S.lately
        ]
        look, self._given, self._last_at_rest = recent[0] if recent else self._given, None, None
        walk, known = self._walk, self._known
        walk.adrift, walk.tapped_in = [], []
        if look is None:
            return
        dice = look.dice
        passed = sorted((each for each in dice.thrown if each.has_left), key=lambda each: each.heed)
        out = pair_up(
            passed, [*enumerate(left_out)], lambda each, face: 0 if each.die.value == face[1] else None
        )
        idle = dice.idle | {each: each.number for each in (*out.values(), *look.beyond)}
        played = {each: each.number for each in dice.thrown if each not in idle} | dice.still
        known.add(played, idle, self.wanted or DueThrow())
        walk.entered_at = self._now
        known.note_the_spread(dice.thrown)
        numbers = look.numbers | idle
        walk.forget(each for each in walk.tracks if each.has_left and each not in numbers and not self.asking)
        for track, number in numbers.items():
            track.known_as, track.told = number, track.told or None
        spares = (self.wanted.spares if self.wanted else frozenset()) - set(look.numbers.values())
        with_spares = [old for old in self._entered if any(die.number in spares for die in old.dice)]
        self._entered = [look.visit, *with_spares[:1]]

    def restart(self) -> None:
        """Frames were lost. What was entered is still remembered."""
        self._walk.lose()
        self._last_frame, self._focus = None, Focus()
        self._doubts.clear()

    def _is_on_the_way(self, frame: Picture, seconds: float) -> bool:
        """A slow reader would lose the ground in a turn, so frames between dice are only followed."""
        last, since = self._last_frame, seconds - self._now
        if not (last and self._walk.tracks and self._shown.status is Status.READING):
            return False
        if self._walk.now <= self._now:
            self._reading_takes = since
        if not (self._reading_takes > S.slow_reading and self._walk.now < seconds and since < S.long_hidden):
            return False
        small = SmallFrame.of(frame, seconds)
        small.frame_size = last.frame_size
        return small.size == last.size and self._walk.hurries_through(small)

    async def _follow(self, frame: Picture, seconds: float) -> Reading:
        reading, small = await self._read(frame, self._expected), SmallFrame.of(frame, seconds)
        last = self._last_frame
        if last and last.size == small.size and 0 < seconds - max(self._now, self._walk.now) < S.long_gap:
            # A camera may send some frames with more pixels. Boxes stay in those of the first.
            small.frame_size = last.frame_size
        else:
            self.restart()
            if not 0 <= seconds - self._now < S.lately:
                self._walk.adrift = []
            self._busy_at = seconds
        self._now, self._last_frame, reading = seconds, small, reading.scaled_to(*small.frame_size)
        self._walk.add(small, reading)
        self._known.recognise(self._walk, self.wanted or DueThrow())
        self._doubts.append(reading.doubt)
        return reading

    @property
    def _expected(self) -> Count | None:
        """The count for the reader, which makes weak dice surer, so it is given only where it is known."""
        wanted = self.wanted
        if not (wanted and wanted.count and self._last_frame):
            return None
        if (
            wanted.fewer
            or self._known.scattered
            or any(each.aimed for each in self._walk.outside if not each.known_as)
        ):
            return ANY_COUNT
        still = [track for track in self._walk.in_view if track.known_as is not None]
        return wanted.count + sum(not wanted.rethrow or track.known_as in wanted.spares for track in still)

    @property
    def _maybe_more(self) -> bool:
        return 2 * self._doubts.count(Doubt.MAYBE_MORE) > len(self._doubts)

    def _sorted(self, wanted: DueThrow) -> Sorted:
        return sort_dice(self._walk, wanted, self._entered, self._known.scattered)

    def _consider(self, walk: Walk, reading: Reading) -> Preview:
        in_view, wanted = walk.in_view if walk.now == self._now else [], self.wanted or DueThrow()
        arriving = any(track.rest < 1 and track.known_as is None for track in in_view)
        dice = self._sorted(wanted) if in_view and not arriving else as_known(walk)
        dice = gather(walk, dice, wanted, self._known)
        shown = Preview(Status.READING, self._outlines(dice), slots=_slots(dice, wanted), lost=dice.lost)
        if arriving:
            return replace(shown, hint=Hint.ROLLING if walk.dice_moved else None)
        if not (in_view or (dice.thrown and walk.now == self._now)):
            return replace(
                shown, status=Status.SEARCHING, hint=HINTS.get(reading.doubt) if reading.doubt else None
            )
        if not dice.thrown:
            return replace(shown, status=Status.ENTERED)
        # As the camera turns away it shows ever fewer of the same dice, which is no better view.
        fewer = self._last_at_rest and set(in_view) < set(self._last_at_rest.numbers)
        if not (self.asking or fewer) and in_view:
            self._last_at_rest = _Look(walk, dice, self._entered)
        if self.wanted is None:
            return shown
        readiness = readiness_of(walk, dice, wanted, self._maybe_more)
        shown = replace(shown, hint=readiness.hint, missing=readiness.missing)
        throw = self._throw(reading, dice, readiness.doubt)
        is_news = self._is_news(throw)
        if is_news and (self.mending or not self._has_waited(dice.thrown, readiness)):
            return shown
        if is_news:
            self._given = _Look(walk, dice, self._entered, throw)
        asking = self._given and self._given.throw and self._given.throw.why_unsure
        return replace(
            shown, status=Status.ASKING if asking else Status.READ, throw=throw if is_news else None
        )

    def _has_waited(self, thrown: list[Passed], readiness: Readiness) -> bool:
        since = max(*(track.first_seen for track in thrown), self._walk.moved_at if readiness.standing else 0)
        flickering = any(each.last_seen < self._now for each in thrown if each in self._walk.in_view)
        return self._now - since >= readiness.wait and not flickering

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
        table = self._table_dice(dice, [*dice.thrown, *dice.still])
        old = self._entered[0].dice if self._entered else []
        here = {die.number for die in table}
        gone = tuple(Departure(die.number, die.die.value, self._now) for die in old if die.number not in here)
        unseen = dice.maybe_entered or dice.maybe_held
        throw = Throw(self._now, reading.width, reading.height, table, doubt, unseen, gone, dice.maybe_held)
        return replace(throw, idle=tuple(each.die.value for each in dice.idle))

    def _outlines(self, dice: Sorted) -> tuple[TableDie, ...]:
        seen = (each for each in (*dice.thrown, *dice.still, *dice.idle) if each in self._walk.in_view)
        return self._table_dice(dice, [each for each in seen if each.last_seen == self._now])

    def _table_dice(self, dice: Sorted, tracks: list[Passed]) -> tuple[TableDie, ...]:
        table = (_table_die(dice, each, each in self._walk.tracks and not each.has_left) for each in tracks)
        return tuple(sorted(table, key=lambda each: each.die.box))


def _table_die(dice: Sorted, track: Passed, in_view: bool = True) -> TableDie:
    number = (dice.still | dice.idle).get(track, track.number)
    die = (
        replace(track.die, doubt=track.die.doubt or Doubt.MAYBE_SPARE)
        if track in dice.suspects
        else track.die
    )
    return TableDie(die, track in dice.thrown, number, in_view=in_view)


def _slots(dice: Sorted, wanted: DueThrow) -> tuple[TableDie | None, ...]:
    """Kept dice have slots only where nobody has said which they are."""
    kept = [each for each, number in dice.still.items() if number not in wanted.spares]
    found = kept * (wanted.rethrow and not wanted.kept) + [each for each in dice.thrown if each.rest >= 1]
    slots = [
        _table_die(dice, each, not each.has_left)
        for each in sorted(found, key=lambda each: (each.first_seen, each.number))
    ]
    return (*slots, *[None] * (wanted.to_throw - len(slots))) if wanted.count else ()
