"""Follows dice from frame to frame while the camera moves."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from pipsight.vision.reading import Reading
from pipsight.vision.watch import geometry
from pipsight.vision.watch.geometry import Matrix
from pipsight.vision.watch.small_frame import SmallFrame
from pipsight.vision.watch.viewfinder import settings
from pipsight.vision.watch.viewfinder.ground import Fit, Ground
from pipsight.vision.watch.viewfinder.layout import Layout, Placed, matches, pair_up, places
from pipsight.vision.watch.votes import Votes

_MOST_TURN = 0.6
"""Radians, from one frame to the next."""
_FORGIVEN = 0.1
"""The share of a die's drift that is put down to parallax at each frame."""


@dataclass(eq=False)
class GroundTrack:
    number: int
    votes: Votes
    at: complex
    """Where the ground that it was found on is now."""
    width: float
    first_seen: float
    last_seen: float
    rest: float = 0.0
    """How much of the wait for a die to be at rest is over: 1 or more when all of it is."""
    known_as: int | None = None
    """Its number in a throw that was entered."""

    @property
    def placed(self) -> Placed:
        return Placed(self.votes.die, self.at, self.width, self.number)


class Approach:
    def __init__(self, first: SmallFrame, numbers: Iterator[int]) -> None:
        self.ground = Ground(first, [])
        """Of the frame in whose pixels the tracks are."""
        self.tracks: list[GroundTrack] = []
        self.dice_moved = False
        """In the latest frame, a die was no longer where it had been on the ground."""
        self.panning = False
        self.on_the_ground = True
        """False while the picture has marks and most of them do not move as the dice do."""
        self._numbers = numbers
        self._interrupted = False
        self._carried_at = -math.inf

    @property
    def in_view(self) -> list[GroundTrack]:
        """A new die that the reader has just left out is among them, so that it is waited for."""
        now = self.ground.frame.seconds
        inside = (each for each in self.tracks if not each.votes.phantom and self._is_inside(each))
        return [each for each in inside if each.known_as is None or each.last_seen == now]

    @property
    def outside(self) -> list[GroundTrack]:
        """Dice that were seen clearly and have left the picture."""
        return [each for each in self.tracks if not self._is_inside(each) and not each.votes.die.doubt]

    def room_about(self, track: GroundTrack) -> float:
        """From a die's box to the edge of the picture, in its widths."""
        return self.ground.room_about(track.at) / track.width - 0.5

    def add(self, frame: SmallFrame, reading: Reading) -> None:
        now = frame.seconds
        spots = [(die, frame.spot(die.box)) for die in reading.dice[: settings.MOST_DICE]]
        seen = [Placed(die, complex(spot.x, spot.y), spot.size) for die, spot in spots]
        ground = Ground(frame, seen)
        guess = self._move_of_the_dice(seen)
        fit = self._move_of_the_ground(ground, guess) if self.tracks else None
        if not fit and not seen and self.tracks and now - self.ground.frame.seconds < settings.LOST:
            # A frame that is all a blur is passed over.
            self._interrupted = True
            return
        as_one = guess is not None and len(seen) > 1 and self._explains(guess, seen)
        move = fit.move if fit else guess
        # Without the ground, only an unbroken view of the very same dice shows that they are the same.
        broken = self._interrupted or now - self.ground.frame.seconds > settings.UNBROKEN
        if not fit and (broken or move is None or not self._explains(move, seen)):
            self._lose_track(keep_readings=move is not None and not self._interrupted)
        move = np.eye(3) if move is None else move
        plain_rest = settings.LONG_LOOK if not fit and ground.marked else settings.REST_ON_PLAIN_GROUND
        self._interrupted = False
        moved = geometry.moved(places(self._layout), move)
        steps = [abs(at - track.at) / track.width for track, at in zip(self.tracks, moved, strict=True)]
        self.panning = min(steps, default=0) > settings.PANNING * (now - self.ground.frame.seconds)
        for track, at in zip(self.tracks, moved, strict=True):
            track.at, track.width = complex(at), max(track.width * abs(geometry.turn_at(track.at, move)), 1)
        self.ground = ground
        firm = fit is not None and fit.share > settings.MOST_OF_THE_PICTURE
        self.on_the_ground = firm or not (fit or ground.marked)
        # A part of the picture that moves with the dice may be the hand that carries them.
        rest_needed = settings.REST if firm else settings.LONG_LOOK if fit else plain_rest
        # Along a wood's grain the ground is lost now and then, or the hand is followed in its place.
        if now - self._carried_at < settings.UNBROKEN and not firm:
            rest_needed = math.inf
        unclaimed = self._claim(seen, rest_needed)
        if fit and as_one and len(unclaimed) == len(seen):
            self._carried_at = now
        self._drop_those_gone(now)
        self.tracks += [
            GroundTrack(next(self._numbers), Votes(each.die), each.at, each.width, now, now)
            for each in unclaimed
        ]

    @property
    def _layout(self) -> Layout:
        return [track.placed for track in self.tracks]

    def _is_inside(self, track: GroundTrack) -> bool:
        return track.last_seen == self.ground.frame.seconds or self.room_about(track) > 0

    def _move_of_the_ground(self, ground: Ground, guess: Matrix | None) -> Fit | None:
        """The dice give the first guess, but they may be on a hand that the camera follows."""
        fits = [self.ground.fit_to(ground, guess)] if guess is not None else []
        if not any(fit and fit.share > settings.MOST_OF_THE_PICTURE for fit in fits):
            fits += [self.ground.fit_to(ground, shift) for shift in self.ground.shifts_to(ground)]
        return max(filter(None, fits), key=lambda fit: fit.share, default=None)

    def _explains(self, move: Matrix, seen: Layout) -> bool:
        return len(pair_up(self._layout, seen, move, 2 * settings.DRIFT)) == len(seen)

    def _lose_track(self, keep_readings: bool) -> None:
        """What was known of the old dice must be shown again by their pattern."""
        self.tracks = [track for track in self.tracks if keep_readings and track.known_as is None]

    def _move_of_the_dice(self, seen: Layout) -> Matrix | None:
        old = self._layout
        if found := matches(old, seen, _MOST_TURN):
            best = [match for match in found if len(match.pairs) == len(found[0].pairs)]
            return min(best, key=lambda match: np.abs(match.move[:2, 2]).sum()).move
        alike = [(then, now) for then in old for now in seen if then.die.value == now.die.value]
        if not alike:
            return None
        then, now = min(alike, key=lambda pair: abs(pair[0].at - pair[1].at))
        return geometry.similarity(1, then.at, now.at)

    def _claim(self, seen: Layout, rest_needed: float) -> list[Placed]:
        """Give each track the die that lies in its place. Returns the dice left over."""
        now, claimed, ended = self.ground.frame.seconds, set(), []
        for index, which in pair_up(self._layout, seen, np.eye(3), 2 * settings.DRIFT, any_face=True).items():
            track, die = self.tracks[which], seen[index]
            # The box of a die that the edge cuts off, or that is hard to see, is not centred on it.
            rough = bool(die.die.doubt or track.votes.die.doubt) or self.room_about(track) < 0
            strayed = abs(die.at - track.at) > settings.DRIFT * die.width * (1.5 if rough else 1)
            if strayed or not track.placed.may_be(die):
                ended.append(track)
                continue
            track.votes.add(die.die)
            track.rest += min(now - track.last_seen, settings.LOST) / rest_needed
            track.at += (die.at - track.at) * (0.5 if rough or rest_needed > settings.REST else _FORGIVEN)
            track.width, track.last_seen = die.width, now
            claimed.add(index)
        self.tracks = [track for track in self.tracks if track not in ended]
        self.dice_moved = bool(ended)
        return [die for index, die in enumerate(seen) if index not in claimed]

    def _drop_those_gone(self, now: float) -> None:
        seen = [track for track in self.tracks if track.last_seen == now]
        for track in [each for each in self.tracks if each not in seen]:
            if self._is_inside(track):
                track.votes.misses += 1
                gone = track.votes.hits == 1 or now - track.last_seen > settings.LOST
            else:
                # It belongs with the dice that it was seen beside, for as long as one of them is in view.
                gone = not any(other.first_seen <= track.last_seen for other in seen)
                gone &= now - track.last_seen > settings.LOST
            if gone:
                self.tracks.remove(track)
