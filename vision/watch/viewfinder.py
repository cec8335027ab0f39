"""The viewfinder: frames from a moving hand in, each throw out once."""

from collections import deque
from collections.abc import Iterable, Mapping
from dataclasses import replace

from pipsight.vision.reading import ANY_COUNT, Count, Doubt, Reading
from pipsight.vision.track.frames import Picture, SmallFrame
from pipsight.vision.track.moving.due import DueThrow, Hint
from pipsight.vision.track.moving.entries import Entries, Look
from pipsight.vision.track.moving.gathering import gather
from pipsight.vision.track.moving.known import Known
from pipsight.vision.track.moving.passed import Passed
from pipsight.vision.track.moving.readiness import HINTS, Focus, Readiness, readiness_of
from pipsight.vision.track.moving.sorting import Sorted, as_known, sort_dice
from pipsight.vision.track.moving.tremor import Tremor
from pipsight.vision.track.moving.walk import Walk
from pipsight.vision.track.settings import SETTINGS as S

from .front import DiceReader, Front
from .shown import outlines, slots, throw_of
from .throw import Preview, Status, Throw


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
        self.may_reopen = False
        """Whether the last throw may be given again, with a die that is found just after its entry."""
        self._walk, self._known, self._tremor = Walk(), Known(), Tremor()
        self._entries = Entries(self._walk, self._known)
        self._last_frame: SmallFrame | None = None
        self._given: tuple[Look, Throw] | None = None
        self._last_at_rest: Look | None = None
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
        small = self._small(frame, seconds)
        if self._is_on_the_way(small):
            self._shown = replace(self._shown, dice=(), throw=None, pause=0, was_read=False)
            return self._shown
        walk, reading = self._walk, await self._take_in(frame, small)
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
        walk, reading = self._walk, await self._take_in(frame, self._small(frame, seconds))
        wanted = self.wanted or DueThrow()
        dice = self._sorted(wanted) if reading.dice else Sorted([], {})
        dice = self._gathered(dice, wanted)
        if reopened := self._reopened(reading, dice.thrown, wanted):
            return reopened
        # Nothing can be waited for, so what may be no die is shown too.
        dice.thrown.extend(each for each in walk.tracks if each.phantom and each.last_seen == seconds)
        if not dice.thrown:
            spares = {track: number for track, number in dice.still.items() if number in wanted.spares}
            again = [track for track in dice.still if track not in spares]
            dice = Sorted(again, spares, maybe_entered=bool(again))
        doubt = readiness_of(walk, dice, wanted, self._maybe_more).doubt if dice.thrown else reading.doubt
        throw = self._throw(reading, dice, doubt)
        self._given = (self._look(dice), throw) if dice.thrown else None
        return throw

    def follow(self, frame: Picture, seconds: float) -> None:
        """A frame that came while the last was being read. It keeps the ground from being lost in a turn."""
        self._walk.hurries_through(self._small(frame, seconds), firmly=False)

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
        given = self._given and self._given[0]
        recent = (
            each for each in (given, self._last_at_rest) if each and self._now - each.seconds < S.lately
        )
        if look := next(recent, given):
            self._entries.add(look, self._now, left_out, keep_passed=self.asking)
        self._given = self._last_at_rest = None
        self._walk.adrift, self._walk.tapped_in = [], []

    def restart(self) -> None:
        """Frames were lost. What was entered is still remembered."""
        self._walk.lose()
        self._last_frame, self._focus = None, Focus()
        self._doubts.clear()

    def _small(self, frame: Picture, seconds: float) -> SmallFrame:
        small, last = SmallFrame.of(frame, seconds), self._last_frame
        if last and last.size == small.size and 0 < seconds - max(self._now, self._walk.now) < S.long_gap:
            # A camera may send some frames with more pixels. Boxes stay in those of the first.
            small.frame_size = last.frame_size
        else:
            self.restart()
            if not 0 <= seconds - self._now < S.lately:
                self._walk.adrift = []
            self._busy_at = seconds
        return small

    def _is_on_the_way(self, small: SmallFrame) -> bool:
        """A slow reader would lose the ground in a turn, so frames between dice are only followed."""
        if not (self._walk.tracks and self._shown.status is Status.READING):
            return False
        since = small.seconds - self._now
        if self._shown.was_read:
            self._reading_takes = since
        slow = self._reading_takes > S.slow_reading
        return slow and since < S.long_hidden and self._walk.hurries_through(small)

    async def _take_in(self, frame: Picture, small: SmallFrame) -> Reading:
        reading = (await self._read(frame, self._expected)).scaled_to(*small.frame_size)
        self._now, self._last_frame = small.seconds, small
        self._walk.add(small, reading)
        self._known.recognise(self._walk, self.wanted or DueThrow())
        self._tremor.note(self._walk)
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
        return sort_dice(self._walk, wanted, self._entries.visits, self._known.scattered)

    def _gathered(self, dice: Sorted, wanted: DueThrow) -> Sorted:
        dice = gather(self._walk, dice, wanted, self._known)
        return replace(dice, maybe_entered=True) if self._entries.found_late(dice.thrown, wanted) else dice

    def _consider(self, walk: Walk, reading: Reading) -> Preview:
        in_view, wanted = walk.in_view if walk.now == self._now else [], self.wanted or DueThrow()
        arriving = any(track.rest < 1 and track.known_as is None for track in in_view)
        dice = self._sorted(wanted) if in_view and not arriving else as_known(walk)
        dice = self._gathered(dice, wanted)
        marked = outlines(walk, dice, self._now)
        shown = Preview(Status.READING, marked, slots=slots(dice, wanted), lost=dice.lost)
        is_news = not (self._given and self._given[1].reopens)
        if throw := self._reopened(reading, dice.thrown, wanted):
            return replace(shown, status=Status.ASKING, slots=(), throw=throw if is_news else None)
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
            self._last_at_rest = self._look(dice)
        if self.wanted is None:
            return shown
        readiness = readiness_of(walk, dice, wanted, self._maybe_more)
        throw = self._throw(reading, dice, readiness.doubt)
        waited = self._waited(dice.thrown, readiness)
        stuck = readiness.hint is Hint.MORE_DICE and waited >= S.long_gap
        shown = replace(shown, hint=Hint.TAP_IN if stuck else readiness.hint, missing=readiness.missing)
        if is_news := self._is_news(throw):
            flickering = any(each.last_seen < self._now for each in dice.thrown if each in in_view)
            if self.mending or flickering or waited < readiness.wait:
                return shown
            self._given = self._look(dice), throw
        asking = self._given and self._given[1].why_unsure
        return replace(
            shown, status=Status.ASKING if asking else Status.READ, throw=throw if is_news else None
        )

    def _reopened(self, reading: Reading, new: list[Passed], wanted: DueThrow) -> Throw | None:
        last = self._entries.last
        if not (last and self.may_reopen and (late := self._entries.found_late(new, wanted))):
            return None
        dice = Sorted([*last.dice.thrown, *late], last.dice.still, idle=last.dice.idle)
        throw = replace(self._throw(reading, dice, Doubt.MAYBE_SPARE), reopens=True)
        self._given = Look(self._walk, dice, last.wanted, self._entries.visits), throw
        return throw

    def _waited(self, thrown: list[Passed], readiness: Readiness) -> float:
        in_doubt = (each.restless_since for each in thrown if each.unrest and not each.has_left)
        stopped = self._walk.steps.moved_at if readiness.standing else 0
        return self._now - max(*(each.first_seen for each in thrown), min(in_doubt, default=0), stopped)

    def _is_news(self, throw: Throw) -> bool:
        """A throw that waits for an answer is replaced only by a sure one, or by one that is less short."""
        if not self._given:
            return not self.asking
        given = self._given[1]
        surer = bool(given.why_unsure) and not throw.why_unsure and not given.unseen
        if not self.asking:
            return surer or given.values != throw.values
        then, now = ({each.number for each in one.dice} for one in (given, throw))
        return then <= now and (surer or (then < now and given.doubt is Doubt.WRONG_COUNT))

    def _look(self, dice: Sorted) -> Look:
        return Look(self._walk, dice, self.wanted or DueThrow(), self._entries.visits)

    def _throw(self, reading: Reading, dice: Sorted, doubt: Doubt | None) -> Throw:
        old = self._entries.visits[0].dice if self._entries.visits else []
        return throw_of(self._walk, dice, doubt, old, reading, self._now)
