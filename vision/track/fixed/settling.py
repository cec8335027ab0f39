"""Decides when newly seen dice have all come to rest."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from pipsight.vision.track.settings import SETTINGS as S

from .history import History, Manner
from .unread import seen_from_low_down
from .watched import Watched, are_plain


@dataclass(frozen=True)
class Settled:
    dice: list[Watched]
    seconds: float
    touched: bool = False
    """A hand seemed to be on them to the last."""


def settled(
    newcomers: Sequence[Watched],
    lying: Sequence[Watched],
    history: History,
    counts: Callable[[complex], bool],
    expect: int | None,
    due: int | None,
    last: bool,
) -> Settled | None:
    """`counts` says whether a point is in the throwing area, and `last` that no more frames will come."""
    now = history.frame.seconds
    if any(track.rolled_into_the_open for track in newcomers):
        newcomers = [track for track in newcomers if track.came_freely or not track.in_a_hand]
    followed = [track for track in newcomers if track.arrival]
    if not last and _are_screened([track for track in followed if not track.phantom], history, due):
        for track in followed:
            track.screened_at = now
        return None
    if hidden := [track.last_seen for track in followed if track.missing]:
        # A hand was quicker than the call. The throw stands as it was last seen whole.
        whole = [track for track in followed if track.first_seen <= min(hidden)]
        # Dice that came and went with a hand, and never rolled, may have lain on it.
        held = not any(track.untouched or track.manner is Manner.ROLLED for track in whole)
        held |= not any(track.lay_in_the_open for track in whole)
        return Settled(whole, min(hidden), held) if last or now - min(hidden) >= S.blink else None

    if not (resting := [track for track in followed if not track.phantom] or followed):
        return None
    rest = now - max(max(track.rested_at, track.screened_at) for track in resting)
    one_spins = rest < S.lately and any(not (each.arrival or each.phantom) for each in newcomers)
    if one_spins or rest < (S.shortest_roll if last else _rest_needed(resting, expect)):
        return None
    # A hand beside dice that rolled may hide more of them. Any others it may still be moving.
    may_hide_more = rest < S.wait_for_hand and not last and len(resting) != expect
    stands_by = rest > S.wait_for_hand and history.hands and not history.hands.reach_in
    touched = not (stands_by and all(each.in_the_open for each in resting)) and any(
        each.untouched_in_a_row < (may_hide_more if each.rolled_into_the_open else 2 - last)
        for each in resting
    )
    # What passes for a hand may be the rim of a box that the camera has moved over, and never leave.
    if rest > (S.wait_for_hand if last else S.patience):
        return Settled(followed, now, touched)
    movers = [] if touched else history.movers([track.place for track in [*resting, *lying]])
    early = rest < S.doubtful_rest and not last
    one_rolls = any(counts(at) and (like_the_dice or early) for at, like_the_dice in movers)
    return None if touched or one_rolls else Settled(followed, now)


def _are_screened(dice: Sequence[Watched], history: History, due: int | None) -> bool:
    """Someone may stand before the rest of a throw, or half before a die. They mostly move on unasked."""
    rolled = [each.rested_at for each in dice if each.rolled_into_the_open]
    if not (
        rolled and S.rest <= history.frame.seconds - min(rolled) < S.long_gap and seen_from_low_down(dice)
    ):
        return False
    if any(each.absence.bare_looks for each in dice):
        return False
    if len(dice) < (due or 0):
        return any(history.is_screened(each.place) for each in dice)
    return any(each.die.doubt and history.body and history.body.touch(each.place) for each in dice)


def _rest_needed(dice: Sequence[Watched], expect: int | None) -> float:
    """Between a phone's readings a die may spin unnoticed, and the next may come after the hand."""
    looks = [(each.votes.hits + each.votes.misses, each.last_seen - each.first_seen) for each in dice]
    if expect and len(dice) < expect and all(span > (count - 1) * 2 * S.moment for count, span in looks):
        return S.wait_for_hand
    if any(each.die.doubt and each.clears_up and not are_plain(each.votes.readings) for each in dice):
        return S.long_look
    well_seen = all(count >= S.readings or span >= S.read_every for count, span in looks)
    return S.rest if well_seen and not any(each.die.doubt for each in dice) else S.doubtful_rest
