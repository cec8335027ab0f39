"""Follows dice from frame to frame while the camera moves, and keeps those that it has passed."""

import math
from collections.abc import Mapping
from dataclasses import replace
from itertools import count

from pipsight.vision.reading import Die, Reading
from pipsight.vision.track.association import in_place, pair_up
from pipsight.vision.track.frames import Place, Sighting, SmallFrame
from pipsight.vision.track.geometry import STILL, Matrix
from pipsight.vision.track.ground import Ground
from pipsight.vision.track.settings import SETTINGS as S
from pipsight.vision.track.tracks import GroundMap
from pipsight.vision.track.votes import Votes

from .passed import Passed, note_the_aim
from .steps import Steps, move_of_the_dice


class Walk(GroundMap[Passed]):
    def __init__(self) -> None:
        super().__init__(Passed)
        self.steps = Steps()
        self.adrift: list[Passed] = []
        """New dice that had been found when the ground was lost. Any later one may be one of them."""
        self.lost_at = -math.inf
        """When the ground was last out of sight for long enough that dice could have been thrown unseen."""
        self.missed_at = -math.inf
        """When the reader last lost a new die that was plain or pointed at, though its place was in view."""
        self.tapped_in: list[Passed] = []
        self.dice_moved = False
        """In the latest frame, a die was no longer where it had been on the ground."""
        self.on_the_ground = True
        """False while the picture has marks and most of them do not move as the dice do."""
        self.entered_at = -math.inf
        """When the last throw was entered."""
        self._panned_at = self._carried_at = self._dice_at = self._followed_at = -math.inf
        self._interrupted = False

    @property
    def ground(self) -> Ground:
        return self.steps.ground

    @property
    def now(self) -> float:
        return self.ground.frame.seconds

    @property
    def panning(self) -> bool:
        return self._panned_at == self.now

    @property
    def in_view(self) -> list[Passed]:
        """A new die that the reader has just left out is among them, so that it is waited for."""
        inside = (each for each in self.tracks if not (each.phantom or each.has_left))
        return [each for each in inside if each.known_as is None or each.last_seen == self.now]

    @property
    def outside(self) -> list[Passed]:
        """Dice that were seen clearly or at rest, and have left the picture."""
        left = (each for each in self.tracks if each.has_left and not (each.phantom or each.was_held))
        return [each for each in left if each.rest >= 1 or not each.die.doubt]

    @property
    def beside(self) -> list[Passed]:
        """Those outside that were seen together with a die that is still in view."""
        since = min((each.first_seen for each in self.in_view), default=math.inf)
        return [each for each in self.outside if each.last_seen >= since and not each.die.doubt]

    @property
    def in_turn(self) -> bool:
        """The camera has been taken from one new die to another."""
        return len({each.stop for each in self.tracks if each.known_as is None} - {None}) > 1

    def room_about(self, track: Passed) -> float:
        """From a die's box to the edge of the picture, in its widths."""
        return self.ground.frame.room_about(track.place) - 1 / 2

    def lose(self) -> None:
        """Frames are missing, so nothing is known of the way from the last one to the next."""
        self._followed_at = -math.inf
        self._let_go()

    def _let_go(self) -> None:
        self._set_adrift([each for each in self.tracks if each.has_left or each.aimed])
        self.tracks = []

    def tell(self, faces: Mapping[int, int], seconds: float) -> None:
        """A person's word on dice, by their numbers. Negative numbers are dice that were not seen."""
        # After a restart the page still speaks of the old numbers, which must not go to other dice.
        self._numbers = count(max(next(self._numbers), max(faces, default=0) + 1))
        dice = {each.number: each for each in (*self.tracks, *self.adrift, *self.tapped_in)}
        for number, face in faces.items():
            if number < 0 and number not in dice:
                votes, nowhere = Votes(Die(face, 1.0, (0, 0, 0, 0))), Place(0j, 1, STILL)
                dice[number] = Passed(number, votes, nowhere, seconds, seconds, rest=1, has_left=True)
            if number in dice:
                dice[number].told = face
        self.tapped_in = [dice[number] for number, face in faces.items() if number < 0 and face]

    def _set_adrift(self, tracks: list[Passed]) -> None:
        lying = (each for each in tracks if each.rest >= 1 and not (each.phantom or each.was_held))
        new = [each for each in lying if each.known_as is None]
        new = [each for each in new if each.aimed or not each.die.doubt]  # Its face is all that will tell it.
        self.adrift = (not_seen_since(self.adrift, new) + new)[-S.most_dice :]
        self.forget(tracks)
        for each in new:
            each.has_left = True

    def hurries_through(self, frame: SmallFrame, firmly: bool = True) -> bool:
        """Takes in a frame without its dice, if the camera is moving fast over ground that it finds."""
        if not self.tracks:
            return False
        ground, seconds = Ground(frame), frame.seconds - self.now
        fit = self.steps.fit_to(ground)
        if not fit or (firmly and not fit.firm) or self.steps.is_steady(fit.move, seconds):
            return False
        self.steps.take(ground, fit.move, fitted=True)
        self._followed_at = self._panned_at = self.steps.moved_at = frame.seconds
        self._interrupted = False
        self._note_the_slack(fit.move, fit.reach)
        for each in self.tracks:
            each.has_left |= self.room_about(each) <= 0
        return True

    def add(self, frame: SmallFrame, reading: Reading) -> None:
        dice, now = reading.dice[: S.most_dice], frame.seconds
        seen = frame.sightings(dice)
        ground = Ground(frame, (each.place for each in seen))
        if now - self._dice_at > S.lately:  # That is time enough to have thrown them again.
            self._set_adrift([each for each in self.tracks if each.known_as is None])
            self.lost_at = now
        if now - self._followed_at > S.long_look:
            self.lost_at = now
        self._dice_at = now if seen else self._dice_at
        self.adrift = [each for each in self.adrift if now - each.last_seen < each.remembered_for]
        following = bool(self.tracks or self.adrift) and self._followed_at > -math.inf
        if not following:
            self.steps.begin(ground)
            self._followed_at, self._interrupted = now, False
        before, marked = self.ground.frame, self.ground.marked or ground.marked
        old = [track.sighting(before) for track in self.tracks if not track.has_left]
        # The dice give the first guess, but they may be on a hand that the camera follows.
        guess = move_of_the_dice(old, seen)
        fit = self.steps.fit_to(ground, guess) if following else None
        self._followed_at = now if fit else self._followed_at
        if not fit and not seen and self.tracks and now - before.seconds < S.blink:
            self._interrupted = True  # A frame that is all a blur is passed over.
            return
        paired = {} if guess is None else in_place(old, seen, guess, S.same_place, any_face=True)
        as_one = guess is not None and len(paired) == len(seen)
        if not fit:
            self._go_by_the_dice(guess is not None, as_one and now - before.seconds < S.patience)
        # One die tells nothing of a turn. Where ground should have been found, a few may be others alike.
        if not fit and (len(paired) == 1 or (marked and not as_one)):
            numbers = {each.number for each in paired.values()}
            self._set_adrift([each for each in self.tracks if each.number not in numbers])
        move = fit.move if fit else STILL if guess is None else guess
        self.steps.take(ground, move, bool(fit))
        self._interrupted = False
        steps = (abs(each.place.through(move).at - each.place.at) / each.place.width for each in old)
        if min(steps, default=math.inf if fit else 0) > S.panning * (now - before.seconds):
            self._panned_at = now
        self._note_the_slack(move, fit.reach if fit else 0)

        firm = bool(fit and fit.firm)
        self.on_the_ground = firm or not (fit or ground.marked)
        # A part of the picture that moves with the dice may be the hand that carries them.
        rest_needed = S.rest if firm else S.lull if self.on_the_ground else S.long_look
        # Along a wood's grain the ground is lost now and then, or the hand is followed in its place.
        if now - self._carried_at < S.patience and not firm:
            rest_needed = math.inf
        unclaimed = frame.sightings(dice)
        self._claim(unclaimed, before, rest_needed)
        if fit and as_one and len(unclaimed) == len(seen) > 1:
            self._carried_at = now
        self.forget(gone := [each for each in self.tracks if each.last_seen < now and self._is_gone(each)])
        if any(each.known_as is None and (each.aimed or each.lay_plainly) for each in gone):
            self.missed_at = now
        for each in unclaimed:
            self.begin(each, now)
        note_the_aim(self.tracks, self.steps, move, now - before.seconds)

    def _note_the_slack(self, move: Matrix, reach: float) -> None:
        step = self.steps.length(move)
        for each in self.tracks:
            each.slack += S.drift * step / each.place.width * max(S.some / max(reach, S.little) - 1, 0)

    def _go_by_the_dice(self, alike: bool, unbroken: bool) -> None:
        """Without the ground, only an unbroken view of the very same dice shows that they are the same."""
        if self._interrupted or not alike:
            return self._let_go()
        self._set_adrift([each for each in self.outside if each not in self.beside])
        kept = [each for each in self.tracks if not each.has_left] + self.beside
        self.tracks = [each for each in kept if unbroken or each.known_as is None]
        return None

    def _claim(self, unclaimed: list[Sighting], before: SmallFrame, rest_needed: float) -> None:
        frame, ended = self.ground.frame, []

        def distance(track: Passed, seen: Sighting) -> tuple[bool, float] | None:
            apart = track.place.widths_from(seen.place)
            of_this_walk = track.first_seen > self.entered_at and self.now - track.last_seen < S.lately
            sought = track.has_left and (track.known_as is None or of_this_walk)
            back = sought and (track.told or seen.may_be(track.sighting(frame)))
            near = apart < (S.push + track.slack if back else S.same_place + self._slip(track, before))
            return (track.has_left, apart + S.drift * (track.votes.hits == 1)) if near else None

        for seen, track in self.claim(self.tracks, unclaimed, distance).items():
            expected = track.sighting(frame)
            # The box of a die that the edge cuts off, or that is hard to see, is not centred on it.
            rough = bool(seen.die.doubt or track.die.doubt) or self.room_about(track) < 0
            rough |= track.told is not None
            reach = (S.same_place if rough else S.drift) + self._slip(track, before)
            if not (seen.may_be(expected) or track.told) or (
                not track.has_left and track.place.widths_from(seen.place) > reach
            ):
                ended.append(track)
                unclaimed.append(seen)
                continue
            track.read_as(seen.die)
            track.rest += min(self.now - track.last_seen, S.blink) / rest_needed
            # The place stays with the ground, so that a slow drift over it adds up.
            loose = rough or rest_needed > S.rest or self.panning
            kept = 0 if track.has_left else 1 / 2 if loose else 1 - S.slip
            track.place = replace(
                seen.place, at=seen.place.at + kept * (expected.place.foot - seen.place.foot)
            )
            track.last_seen, track.has_left, track.hidden, track.slack = self.now, False, False, 0
        self.forget(ended)
        self.dice_moved = bool(ended)

    def _slip(self, track: Passed, before: SmallFrame) -> float:
        """How far out a die's place may be for the step that the camera has just made."""
        then, now = (track.place.seen_from(frame.pose) for frame in (before, self.ground.frame))
        return min(S.slip * abs(now.at - then.at) / now.width, 1)

    def _is_gone(self, track: Passed) -> bool:
        unseen, room = self.now - track.last_seen, self.room_about(track)
        if not track.has_left and any(self._is_double(track, each) for each in self.tracks):
            return True
        if room <= 0:
            track.has_left, track.hidden = True, False
        elif (track.has_left or unseen > S.blink) and self._is_covered(track):
            track.has_left = track.hidden = True
        elif not track.has_left:
            track.votes.misses += 1
            return track.votes.hits == 1 or unseen > S.blink
        elif room > S.push + track.slack or track.hidden:
            return True
        return unseen > S.longest_search

    def _is_double(self, track: Passed, other: Passed) -> bool:
        """The reader now and then gives one die two boxes."""
        return other.last_seen == self.now and track.place.widths_from(other.place) < S.same_place

    def _is_covered(self, track: Passed) -> bool:
        """Whether it was pointed at, and something other than bare ground shows in its place."""
        if not (track.aimed and track.view) or track.die.doubt or track.known_as is not None:
            return False
        place = track.place.seen_from(self.ground.frame.pose)
        hue = self.ground.hue_about([replace(place, width=place.width / 2)])
        return min(math.dist(hue, bare) for bare in (track.view.hue, self.ground.hue)) > S.other_hue


def not_seen_since(earlier: list[Passed], later: list[Passed]) -> list[Passed]:
    """A die with no place on the map is taken for any later one of its face, so none is counted twice."""

    def same(then: Passed, now: Passed) -> float | None:
        return (
            -then.last_seen if now.first_seen >= then.last_seen and now.die.value == then.die.value else None
        )

    again = pair_up(earlier, later, same).values()
    return [each for each in earlier if each not in again]
