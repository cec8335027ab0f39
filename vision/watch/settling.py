"""Decides when newly seen dice have all come to rest."""

from collections.abc import Sequence
from dataclasses import dataclass

from pipsight.vision.watch import settings
from pipsight.vision.watch.scene import Survey
from pipsight.vision.watch.throw import Area
from pipsight.vision.watch.tracks import Track


@dataclass(frozen=True)
class Settled:
    dice: list[Track]
    seconds: float
    touched: bool = False
    """A hand still seems to be on them, but they have been waited for long enough."""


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
            if now - min(hidden) < settings.WAIT_WHILE_HIDDEN and not self.last:
                return None
            return Settled([track for track in followed if track.first_seen <= min(hidden)], min(hidden))

        resting = [track for track in followed if not track.phantom] or followed
        if not resting:
            return None
        rest = now - max(track.rested_at for track in resting)
        if rest < settings.WAIT_FOR_SPINNING_DIE and any(
            not (each.arrival or each.phantom) for each in newcomers
        ):
            return None
        if rest < self._rest_needed(resting):
            return None
        touched = self._hand_among(resting, rest)
        # What passes for a hand may be the rim of a box that the camera has moved over, and never leave.
        overdue = rest > (settings.WAIT_FOR_HAND if self.last else settings.LONGEST_WAIT)
        if not overdue and (touched or self._one_rolls(resting, rest)):
            return None
        return Settled(followed, now, touched)

    def _rest_needed(self, dice: Sequence[Track]) -> float:
        if self.last:
            return settings.REST_AT_THE_END
        # Between readings that are far apart, a die that spins where it is can go unnoticed.
        if self.expect and len(dice) < self.expect and all(each.seldom_seen for each in dice):
            return settings.WAIT_FOR_HAND
        clear = all(not each.die.doubt and each.well_seen for each in dice)
        return settings.REST if clear else settings.REST_IF_UNSURE

    def _hand_among(self, dice: Sequence[Track], rest: float) -> bool:
        """A hand beside dice that rolled may hide more of them. Any others it may still be moving."""
        may_hide_more = rest < settings.WAIT_FOR_HAND and not self.last and len(dice) != self.expect
        return any(
            (track.contact.untouched_in_a_row == 0 and may_hide_more)
            if track.rolled_into_the_open
            else track.contact.untouched_in_a_row < (1 if self.last else 2)
            for track in dice
        )

    def _one_rolls(self, dice: Sequence[Track], rest: float) -> bool:
        for mover in self.survey.movers([track.spot for track in [*dice, *self.lying]]):
            x, y = round(mover.spot.x), round(mover.spot.y)
            inside = self.area.holds((x, y, x, y), *self.survey.frame.size)
            if inside and (mover.like_the_dice or (rest < settings.REST_IF_UNSURE and not self.last)):
                return True
        return False
