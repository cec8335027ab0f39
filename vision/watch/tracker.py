"""Keeps account of the dice: those known to lie on the table, those missing, and newcomers."""

import math
from collections.abc import Callable, Iterable, Sequence
from itertools import count

from pipsight.vision.reading import Die
from pipsight.vision.watch import settings
from pipsight.vision.watch.history import Manner
from pipsight.vision.watch.scene import Survey
from pipsight.vision.watch.small_frame import FrameSpot
from pipsight.vision.watch.tracks import State, Track

Detection = tuple[Die, FrameSpot]

_MOST_MISSING = 40


class Tracker:
    def __init__(self) -> None:
        self.known: list[Track] = []
        self.newcomers: list[Track] = []
        self._numbers = count(1)
        self._refocused_at = -math.inf

    def clear(self) -> None:
        self.known, self.newcomers, self._refocused_at = [], [], -math.inf

    @property
    def lying(self) -> list[Track]:
        return [track for track in self.known if not track.missing]

    @property
    def missing(self) -> list[Track]:
        return [track for track in self.known if track.missing]

    def could_be_a_die(self, die: Die, spot: FrameSpot) -> bool:
        """A doubtful one must be about as large as those that this table is known to have."""
        if die.doubt is None:
            return True
        sure = [track.spot for track in self.known if track.die.doubt is None]
        return not sure or any(spot.is_sized_like(each) for each in sure)

    def faint_dice(self, rejected: Sequence[Detection], survey: Survey) -> list[Detection]:
        """What the reader rejected, but is of a die's size and has just come to lie in the open."""
        return [
            (die, spot)
            for die, spot in rejected
            if die.confidence >= settings.FAINTEST_DIE
            and 1 / settings.DIE_SIZED < spot.size / survey.die_size < settings.DIE_SIZED
            and all(spot.widths_from(other) > settings.BESIDE for other in survey.dice)
            and not survey.hands.touch(spot)
            and survey.marks.is_new(spot)
        ]

    def update(self, dice: Sequence[Die], survey: Survey) -> None:
        frame = survey.frame
        unclaimed = list(zip(dice, survey.dice, strict=True))

        def has_not_turned(track: Track, detection: Detection) -> bool:
            return track.appearance.find(frame, detection[1])[0] >= settings.ALIKE

        def is_unchanged(track: Track, detection: Detection) -> bool:
            return detection[0].value == track.die.value and has_not_turned(track, detection)

        def still_lies(track: Track, detection: Detection) -> bool:
            die, spot = detection
            # While the picture is a blur, a camera that drifts makes a die's place look bare.
            refocused = frame.seconds - self._refocused_at < settings.LULL
            if track.missing and (refocused or track.absence.only_blurred) and is_unchanged(track, detection):
                return True
            usurped = track.die.doubt and not die.doubt and not has_not_turned(track, detection)
            if (track.vacated or usurped) and survey.history.arrival(spot).free:
                return False
            if track.phantom:
                return has_not_turned(track, detection)
            same_value = die.value == track.die.value and not track.taken
            # While a finger is half over a die, the reader may make anything of it.
            obscured = die.doubt is not None and not track.taken
            return same_value or obscured or has_not_turned(track, detection)

        vacated = [track for track in self.known if track.vacated]
        others = [track for track in self.known if not track.vacated]
        unseen_known = self._claim(others, unclaimed, survey, still_lies)
        unseen_newcomers = self._claim(self.newcomers, unclaimed, survey, has_not_turned)
        unseen_known += self._claim(vacated, unclaimed, survey, still_lies)
        unseen = unseen_known + unseen_newcomers
        occupied = [track.spot for track in self.known + self.newcomers if track not in unseen]
        for track in unseen_known:
            self._look_for(track, survey, occupied)
        # On a plain cloth, the dice are all that shows a bump: they jump, with no hand and without turning.
        if not survey.hands:
            jolted = [each for each in self.missing if frame.seconds - each.since(State.LOST) < settings.LULL]
            self._claim(jolted, unclaimed, survey, is_unchanged, settings.JOLT_WIDTHS)
            for track in jolted:
                track.comeback = None
        for track in unseen_newcomers:
            was_hidden = track.missing
            self._look_for(track, survey, occupied)
            hidden = was_hidden or (track.lay_in_the_open and survey.hands.touch(track.spot))
            if track.missing and not hidden:
                self.newcomers.remove(track)

        for track in self.newcomers:
            if track.arrival is None and not track.missing:
                track.arrival = survey.arrival(track.die, track.spot)
        self.newcomers += [Track.begin(next(self._numbers), die, spot, frame) for die, spot in unclaimed]
        for track in self.newcomers:
            if not track.missing:
                track.contact.note(survey.hands, track.spot)
        self.forget(sorted(self.missing, key=lambda track: -track.last_seen)[_MOST_MISSING:])

    def admit(self, newcomer: Track, formerly: Track | None = None) -> None:
        """Take a newcomer as lying on the table, perhaps as a missing die that was only moved."""
        self.newcomers.remove(newcomer)
        self.known.append(newcomer)
        if formerly:
            newcomer.number, newcomer.called = formerly.number, formerly.called and not newcomer.phantom
            self.known.remove(formerly)

    def forget(self, tracks: Iterable[Track]) -> None:
        for track in list(tracks):
            self.known.remove(track)

    def admit_those_that_lay(self, before: float) -> None:
        """Dice that were there all along, or before the last throw was called, are no part of a throw."""
        for track in list(self.newcomers):
            lay = track.arrival and (track.manner is Manner.LAY or track.rested_at < before)
            if lay and not track.in_a_hand:
                self.admit(track, None if track.phantom else pair_by_value([track], self.missing).get(track))

    def _claim(
        self,
        tracks: Sequence[Track],
        unclaimed: list[Detection],
        survey: Survey,
        is_same: Callable[[Track, Detection], bool],
        reach: float = settings.SAME_PLACE,
    ) -> list[Track]:
        """Give each track the detection at its place, if it is the same die. Returns the tracks left over."""
        unseen = list(tracks)
        pairs = [(track.spot.widths_from(each[1]), track, each) for track in tracks for each in unclaimed]
        for distance, track, detection in sorted(pairs, key=lambda pair: (pair[1].missing, pair[0])):
            if distance < reach and track in unseen and detection in unclaimed and is_same(track, detection):
                self._note_refocus(track, survey)
                track.see(*detection, survey.frame)
                unseen.remove(track)
                unclaimed.remove(detection)
        return unseen

    def _note_refocus(self, found: Track, survey: Survey) -> None:
        if found.missing and found.absence.only_blurred and found in self.known:
            self._refocused_at = survey.frame.seconds

    def _look_for(self, track: Track, survey: Survey, occupied: list[FrameSpot]) -> None:
        """The reader has left a die out. It still lies there if it looks so, and no other has its place."""
        frame = survey.frame
        likeness, spot = track.appearance.find(frame, track.spot)
        if displaced := any(other.widths_from(spot) < settings.SAME_PLACE for other in occupied):
            likeness = 0.0
        if likeness >= settings.ALIKE and not track.vacated:
            occupied.append(spot)
            track.votes.misses += 1
            self._note_refocus(track, survey)
            track.is_at(spot, frame.seconds)
            return
        covered = survey.hands.touch(track.spot)
        # A quick hand comes and goes between two readings.
        just_gone = survey.hands and not (covered or track.missing)
        if just_gone and survey.history.saw_a_hand(track.spot, since=track.last_seen):
            track.reach(State.TAKEN, frame.seconds)
        track.reach(State.LOST, frame.seconds)
        if survey.hands or track.appearance.is_ground_at(frame, track.spot):
            track.absence.only_blurred = False
        quiet = not survey.hands and not frame.differs_from(survey.moment_ago)
        if not (covered or track.vacated or displaced) and track.appearance.is_a_blur_at(frame, track.spot):
            return
        gone = likeness < settings.UNLIKE and not covered
        steady = survey.moment_ago.pose is frame.pose
        if covered or (gone and quiet) or frame.seconds - track.last_seen > settings.BLINK:
            track.reach(State.TAKEN, frame.seconds)
        track.absence.bare_looks += gone and (steady or track.taken)
        if gone and track.taken and not survey.hands.possible:
            track.reach(State.CARRIED_OFF, frame.seconds)


def pair_by_value(
    newcomers: Sequence[Track], missing: Sequence[Track], *, in_turn: bool = False
) -> dict[Track, Track]:
    """For each newcomer the nearest missing die that it could be, without having been turned over.

    `in_turn` is for dice that were moved one after another: the last to come is the last that went.
    """
    pairs = [
        (
            new.die.value != old.die.value,
            old.carried_off_before(new),
            (-new.rested_at, -old.last_seen) if in_turn else (),
            old.spot.widths_from(new.spot),
            new,
            old,
        )
        for new in newcomers
        for old in missing
        if not (old.phantom or old.lay_beside(new) or (new.phantom and old.absence.only_blurred))
        and new.spot.is_sized_like(old.spot)
        and (new.die.value == old.die.value or new.die.doubt or old.die.doubt)
    ]
    paired: dict[Track, Track] = {}
    for *_, new, old in sorted(pairs, key=lambda pair: pair[:4]):
        if new not in paired and old not in paired.values():
            paired[new] = old
    return paired
