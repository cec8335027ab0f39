"""The map under a fixed camera: the dice known to lie there, those missing, and newcomers."""

import math
from collections.abc import Callable, Sequence

from pipsight.vision.track.appearance import Appearance
from pipsight.vision.track.association import pair_up
from pipsight.vision.track.frames import Place, Sighting
from pipsight.vision.track.settings import SETTINGS as S
from pipsight.vision.track.tracks import GroundMap

from .history import History, Manner
from .unread import hides
from .watched import Watched, are_plain


class Table(GroundMap[Watched]):
    def __init__(self) -> None:
        super().__init__(Watched)
        self._refocused_at = -math.inf
        self._clear_at = 0.0
        """When a reading last had no hand in it."""

    @property
    def newcomers(self) -> list[Watched]:
        return [track for track in self.tracks if not track.known]

    @property
    def lying(self) -> list[Watched]:
        return [track for track in self.tracks if track.known and not track.missing]

    @property
    def missing(self) -> list[Watched]:
        return [track for track in self.tracks if track.known and track.missing]

    @property
    def departed(self) -> list[Watched]:
        return [track for track in self.missing if track.absence.bare_looks]

    @property
    def taken_to_throw(self) -> int | None:
        """How many dice have left, where others of their throw stay. Else kept ones may have gone too."""
        stayed = any(track.called and not track.absence.bare_looks for track in self.tracks)
        return (stayed and sum(not track.phantom for track in self.departed)) or None

    def could_be_a_die(self, seen: Sighting) -> bool:
        """A doubtful one must be about as large as those that this table is known to have."""
        sure = [track.place for track in self.tracks if track.known and track.die.doubt is None]
        return not (seen.die.doubt and sure) or any(map(seen.place.is_sized_like, sure))

    def update(self, dice: Sequence[Sighting], history: History, slow: bool) -> None:
        """Unless readings are `slow`, a die is followed back only once a second one has found it."""
        frame, now, unclaimed = history.frame, history.frame.seconds, list(dice)

        def has_not_turned(track: Watched, seen: Sighting) -> bool:
            return track.look.has_not_turned(frame, seen.place)

        def is_unchanged(track: Watched, seen: Sighting) -> bool:
            return seen.die.value == track.die.value and has_not_turned(track, seen)

        def has_not_moved(track: Watched, seen: Sighting) -> bool:
            # The box of a half-hidden die jumps about from one reading to the next.
            reframed = seen.die.value == track.die.value and track.look.has_not_turned(frame, track.place)
            return reframed or has_not_turned(track, seen)

        def still_lies(track: Watched, seen: Sighting) -> bool:
            # While the picture is a blur, a camera that drifts makes a die's place look bare.
            if track.missing and 0 <= now - self._refocused_at < S.lull and is_unchanged(track, seen):
                return True
            usurped = (slow or (track.die.doubt and not seen.die.doubt)) and not has_not_turned(track, seen)
            if (track.vacated or usurped) and history.arrival(seen.die, seen.place).free:
                return False
            # While a finger is half over a die, the reader may make anything of it.
            alike = seen.die.value == track.die.value or seen.die.doubt is not None
            return (alike and not (track.taken or track.phantom)) or has_not_turned(track, seen)

        def claim(tracks: list[Watched], is_same: Callable[[Watched, Sighting], bool], reach: float) -> None:
            def cost(track: Watched, seen: Sighting) -> tuple[bool, float] | None:
                apart = min(guess.widths_from(seen.place) for guess in frame.guesses(track.place))
                return (track.missing, apart) if apart < reach and is_same(track, seen) else None

            for seen, track in self.claim(
                [each for each in tracks if each not in found], unclaimed, cost
            ).items():
                self._note_refocus(track, now)
                track.see(seen, frame)
                found.append(track)

        found: list[Watched] = []
        claim([track for track in self.missing if track.absence.only_blurred], is_unchanged, S.same_place)
        claim([track for track in self.tracks if track.known and not track.vacated], still_lies, S.same_place)
        claim(self.newcomers, has_not_moved, S.same_place)
        claim([track for track in self.missing if track.vacated], still_lies, S.same_place)
        occupied = [track.place for track in found]
        for track in [each for each in self.tracks if each.known and each not in found]:
            lay = not track.missing
            self._look_for(track, history, occupied)
            if slow and lay and track.missing:
                _date_back(track, history)
        if not history.hands:
            # On a plain cloth only the dice show a bump: they jump, with no hand and without turning.
            jolted = [each for each in self.missing if now - each.absence.lost < S.lull]
            claim(jolted, is_unchanged, S.nudge)
            for track in jolted:
                track.comeback = None
        for track in [each for each in self.newcomers if each not in found]:
            was_hidden = track.missing
            self._look_for(track, history, occupied)
            if track.missing and not (was_hidden or _was_picked_up(track, history, unclaimed, slow)):
                self.forget([track])
        if not history.hands:
            self._clear_at = now

        for seen in unclaimed:
            self.begin(seen, now).look = Appearance(frame, seen.place)
        self.forget([each for each in self.newcomers if is_found_again(each, self.newcomers)])
        in_view = [each for each in self.newcomers if not each.missing]
        on_a_palm = history.lie_on_a_palm([each.place for each in in_view if not each.phantom])
        for track in in_view:
            if track.arrival is None and (slow or track.first_seen < now):
                track.arrival = history.arrival(track.die, track.place)
            track.note(history.hands, on_a_palm)
        self.forget(sorted(self.missing, key=lambda track: -track.last_seen)[2 * S.most_dice :])

    def admit(self, newcomer: Watched, formerly: Watched | None) -> None:
        """Take a newcomer as lying on the table, perhaps as a missing die that was only moved."""
        newcomer.known = True
        if formerly:
            newcomer.number, newcomer.called = formerly.number, formerly.called and not newcomer.phantom
            self.forget([formerly])

    def admit_bystanders(self, called_at: float, counts: Callable[[Watched], bool]) -> list[Watched]:
        """Dice that lay there all along, or before the last call, or where none `counts`, are not thrown.

        Returns the real ones.
        """
        newcomers = self.newcomers
        for track in newcomers:
            lay = (track.manner is Manner.LAY or track.rested_at < called_at - S.rest) and not track.in_a_hand
            if track.arrival and (lay or not counts(track)):
                self.admit(track, None if track.phantom else pair_by_value([track], self.missing).get(track))
        return [track for track in newcomers if track.known and not track.phantom]

    def forget_merged(self, since: float) -> None:
        """A die that went into its neighbour's box while others flew was not picked up to be thrown."""
        self.forget([track for track in self.departed if track.absence.merged and track.last_seen > since])

    def _note_refocus(self, found: Watched, now: float) -> None:
        if found.known and found.missing and found.absence.only_blurred:
            self._refocused_at = now

    def _look_for(self, track: Watched, history: History, occupied: list[Place]) -> None:
        """The reader has left a die out. It still lies there if it looks so, and no other has its place."""
        frame, hands, absence, now = history.frame, history.hands, track.absence, history.frame.seconds
        likeness, place = track.look.find(frame, track.place)
        displaced = any(other.widths_from(place) < S.same_place for other in occupied)
        displaced |= any(hides(other, place) for other in occupied) and track.look.has_lost_its_top(
            frame, place
        )
        if likeness >= S.alike and not (track.vacated or displaced):
            occupied.append(place)
            track.votes.misses += 1
            self._note_refocus(track, now)
            return track.is_at(place, now)
        covered = hands.touch(track.place)
        beside = (each.place for each in self.lying if each is not track)
        absence.merged = (absence.merged or not track.missing) and any(
            other.widths_from(place) < S.same_place for other in beside
        )
        # A quick hand comes and goes between two readings.
        if hands and not (covered or track.missing) and history.saw_a_hand(track.place, track.last_seen):
            absence.taken = now
        absence.lost, absence.trip = min(absence.lost, now), min(absence.trip, self._clear_at)
        absence.only_blurred &= not (hands or track.look.is_ground_at(frame, track.place))
        if not (covered or track.vacated or displaced) and track.look.is_a_blur_at(frame, track.place):
            return None
        gone = (displaced or likeness < S.unlike) and not covered
        quiet = gone and not hands and not frame.differs_from(history.moment_ago)
        if covered or quiet or now - track.last_seen > S.blink:
            absence.taken = min(absence.taken, now)
        if gone and absence.bared == math.inf:
            absence.showed, absence.bared = history.leaving(track.look, track.place, track.last_seen)
        absence.bare_looks += gone and (history.moment_ago.pose is frame.pose or track.taken)
        if gone and track.taken and not hands.possible:
            absence.carried_off = min(absence.carried_off, now)
        return None


def is_found_again(newcomer: Watched, others: Sequence[Watched]) -> bool:
    """A die that someone hid in part looks different once they have moved, and is taken for another."""
    return newcomer.missing and any(
        not each.missing
        and each.die.value == newcomer.die.value
        and each.place.widths_from(newcomer.place) < S.same_place
        for each in others
        if newcomer.screened_at > -math.inf
    )


def _date_back(track: Watched, history: History) -> None:
    """It is missed only now, but the frames between two slow readings show when it went."""
    absence = track.absence
    track.last_seen = history.last_showed(track.look, track.place, track.last_seen)
    since = [each for each in history.past if each.seconds > track.last_seen]
    absence.lost = min([absence.lost, *(each.seconds for each in since)])
    if track.taken:
        absence.taken = min(absence.taken, track.last_seen + S.blink)
    if absence.bare_looks:
        absence.bare_looks += any(track.look.is_ground_at(each, track.place) for each in since)


def _was_picked_up(newcomer: Watched, history: History, others: Sequence[Sighting], slow: bool) -> bool:
    """Otherwise it has rolled on. Between `slow` readings the hand may have come and gone."""
    in_reach = history.hands.touch(newcomer.place)
    spun = any(newcomer.place.widths_from(seen.place) < 1 for seen in others)
    # Red cloth can pass for a palm, and a change of light can hide the hand that came.
    stayed = newcomer.last_seen - newcomer.rested_at > (S.lull if in_reach else S.long_look)
    if stayed and newcomer.manner is Manner.ROLLED and not (spun or newcomer.phantom or newcomer.hand_seen):
        return True
    if not newcomer.lay_in_the_open:
        return False
    if newcomer.screened_at > -math.inf:
        return True
    if not slow:
        return in_reach
    rest = history.last_showed(newcomer.look, newcomer.place, newcomer.last_seen) - newcomer.rested_at
    touched = in_reach or history.saw_a_hand(newcomer.place, newcomer.last_seen)
    return rest > 0 and (touched or (rest > S.read_every and not spun))


def faint_dice(rejected: Sequence[Sighting], history: History) -> list[Sighting]:
    """What the reader rejected, but is of a die's size and has just come to lie in the open."""
    return [
        seen
        for seen in rejected
        if seen.die.confidence >= S.faintest_die
        and 1 / S.die_sized < seen.place.width / history.width_at(seen.place.at) < S.die_sized
        and all(seen.place.widths_from(other) > 1 for other in history.dice)
        and not history.hands.touch(seen.place)
        and history.is_new(seen.place)
    ]


def pair_by_value(
    newcomers: Sequence[Watched], missing: Sequence[Watched], in_turn: bool = False
) -> dict[Watched, Watched]:
    """For each newcomer the nearest missing die that it could be, without having been turned over.

    `in_turn` is for dice that were moved one after another: the last to come is the last that went.
    """

    def cost(old: Watched, new: Watched) -> tuple[object, ...] | None:
        apart, differs = old.place.widths_from(new.place), new.die.value != old.die.value
        since = new.rested_at if new.manner is Manner.LAY and new.die.doubt else new.first_seen
        seen_together = old.last_seen >= since and apart > 1
        no_die = old.phantom or (new.phantom and old.absence.only_blurred)
        is_unclear = new.die.doubt and not are_plain(new.votes.readings)
        may_be_misread = is_unclear or (old.die.doubt and new.manner is not Manner.ROLLED)
        never_left = old.absence.merged and new.manner is Manner.ROLLED
        if no_die or seen_together or never_left or apart == math.inf or (differs and not may_be_misread):
            return None
        return (
            differs,
            old.carried_off_before(new),
            (-new.rested_at, -old.last_seen) if in_turn else (),
            apart,
        )

    return pair_up(missing, newcomers, cost)
