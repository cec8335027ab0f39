"""Decides when newly seen dice have all come to rest. Every time here is in seconds of video."""

from collections.abc import Sequence
from dataclasses import dataclass

from pipsight.vision.watch.scene import Survey
from pipsight.vision.watch.throw import Area
from pipsight.vision.watch.tracks import Track

REST = 0.24
REST_IF_UNSURE = 0.42
_REST_AT_THE_END = 0.06
_READINGS = 3
_WAIT_FOR_HAND = 1.2
_WAIT_WHILE_HIDDEN = 0.7
_WAIT_FOR_MOVER = 2.5
_WAIT_FOR_SPINNING_DIE = 8.0


@dataclass(frozen=True)
class Settled:
    dice: list[Track]
    seconds: float


@dataclass(frozen=True)
class Settling:
    survey: Survey
    lying: Sequence[Track]
    area: Area
    expect: int | None
    last: bool
    """No more frames will come."""

    def of(self, newcomers: Sequence[Track]) -> Settled | None:
        now = self.survey.frame.seconds
        if any(track.rolled_into_the_open for track in newcomers):
            newcomers = [
                track for track in newcomers if not track.in_a_hand or (track.arrival and track.arrival.free)
            ]
        followed = [track for track in newcomers if track.arrival]
        if hidden := [track.last_seen for track in followed if track.missing]:
            # A hand was quicker than the call. The throw stands as it was last seen whole.
            if now - min(hidden) < _WAIT_WHILE_HIDDEN and not self.last:
                return None
            return Settled([track for track in followed if track.first_seen <= min(hidden)], min(hidden))

        resting = [track for track in followed if not track.phantom] or followed
        if not resting:
            return None
        rest = now - max(track.rested_at for track in resting)
        if rest < _WAIT_FOR_SPINNING_DIE and any(not (each.arrival or each.phantom) for each in newcomers):
            return None
        if (
            rest < self._rest_needed(resting)
            or self._hand_among(resting, rest)
            or self._one_rolls(resting, rest)
        ):
            return None
        return Settled(followed, now)

    def _rest_needed(self, dice: Sequence[Track]) -> float:
        if self.last:
            return _REST_AT_THE_END
        clear = all(not each.die.doubt and each.hits + each.misses >= _READINGS for each in dice)
        return REST if clear else REST_IF_UNSURE

    def _hand_among(self, dice: Sequence[Track], rest: float) -> bool:
        """A hand beside dice that rolled may hide more of them. Any others it may still be moving."""
        may_hide_more = rest < _WAIT_FOR_HAND and not self.last and len(dice) != self.expect
        return any(
            (track.untouched_looks == 0 and may_hide_more)
            if track.rolled_into_the_open
            else track.untouched_looks < (1 if self.last else 2)
            for track in dice
        )

    def _one_rolls(self, dice: Sequence[Track], rest: float) -> bool:
        if rest > _WAIT_FOR_MOVER:
            return False
        for mover in self.survey.movers([track.spot for track in [*dice, *self.lying]]):
            x, y = round(mover.spot.x), round(mover.spot.y)
            inside = self.area.holds((x, y, x, y), *self.survey.frame.size)
            if inside and (mover.like_the_dice or (rest < REST_IF_UNSURE and not self.last)):
                return True
        return False
