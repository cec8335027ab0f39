"""Decides whether the dice in view are a throw yet, and what would help if they are not."""

import math
from dataclasses import dataclass, replace

from pipsight.vision.reading import Doubt, Reading
from pipsight.vision.track.settings import SETTINGS as S

from .due import DueThrow, Hint
from .sorting import Sorted
from .walk import Walk

HINTS = {
    Doubt.TOO_FAR: Hint.CLOSER,
    Doubt.TOO_DARK: Hint.MORE_LIGHT,
    Doubt.BLURRED: Hint.HOLD_STILL,
    Doubt.CUT_OFF: Hint.STEP_BACK,
    Doubt.LEANING: Hint.FROM_ABOVE,
    Doubt.HIDDEN: Hint.OTHER_SIDE,  # Glare hides pips too, and may be worst from above.
    Doubt.TOO_LOW: Hint.FROM_ABOVE,
    Doubt.UNCLEAR: Hint.CLOSER,
    Doubt.MAYBE_NO_DIE: Hint.CLOSER,
}


@dataclass(frozen=True)
class Readiness:
    wait: float
    """For how long the dice must have been in view before the throw is given out."""
    hint: Hint | None = None
    doubt: Doubt | None = None
    missing: int = 0
    standing: bool = False
    """The wait begins only when the camera stops, since it may be on its way to a die."""


class Focus:
    """Some phones cannot focus under 20 cm. Neither holding still nor going closer cures that blur."""

    def __init__(self) -> None:
        self._blurred_since = math.inf

    def hint(self, hint: Hint | None, reading: Reading, seconds: float, panning: bool) -> Hint | None:
        far = 0 < reading.narrowest < S.near_die * max(reading.width, reading.height)
        if hint not in (Hint.HOLD_STILL, Hint.CLOSER) or far or (panning and reading.dice):
            self._blurred_since = math.inf
        elif hint is Hint.HOLD_STILL:
            self._blurred_since = min(self._blurred_since, seconds)
        return Hint.STEP_BACK if seconds - self._blurred_since >= S.wait_for_hand else hint


def readiness_of(walk: Walk, dice: Sorted, wanted: DueThrow, maybe_more: bool) -> Readiness:
    """For dice that are at rest, of which some were thrown."""
    readiness = _readiness(walk, dice, wanted, maybe_more)
    if wanted.early and (dice.maybe_entered or dice.maybe_held):
        return Readiness(math.inf)
    if dice.due is None:
        return replace(readiness, standing=readiness.missing != 0 or dice.unproven or dice.maybe_held)
    doubt = Doubt.GROUND_LOST if dice.lost else readiness.doubt
    return replace(readiness, doubt=doubt, standing=readiness.wait > 0)


def _readiness(walk: Walk, dice: Sorted, wanted: DueThrow, maybe_more: bool) -> Readiness:
    missing, in_view = dice.missing(wanted), [each for each in dice.thrown if each in walk.in_view]
    walked = dice.due is not None
    enough = len(dice.thrown) >= wanted.to_throw or not wanted.kept
    carried_off = missing > 0 and wanted.fewer and dice.count_for(wanted) == len(dice.thrown) and enough
    if missing < 0:
        # The game would take the surplus for kept dice, if their faces allowed it.
        wait, doubt = (S.patience, Doubt.MAYBE_SPARE) if walked else (S.long_look, Doubt.WRONG_COUNT)
        return Readiness(wait, Hint.FEWER_DICE, doubt, missing)
    if missing and not carried_off:
        # The slots say what is missing. A question is for dice kept unseen, or that landed as old ones lay.
        idle = [number for number in dice.still.values() if number not in wanted.spares]
        may_be_whole = not wanted.kept and (not idle if wanted.rethrow else len(idle) >= missing)
        asks = may_be_whole and in_view and not (dice.maybe_entered or dice.maybe_held or wanted.early)
        wait = (S.long_gap if dice.gathered else S.patience) if asks else math.inf
        # A few of the old dice may be seen on the way to or from the rest.
        quiet = dice.maybe_entered and dice.still and not wanted.kept
        return Readiness(wait, None if quiet else Hint.MORE_DICE, Doubt.WRONG_COUNT, missing)

    counts = bool(wanted.count) and not missing
    room = min((walk.room_about(track) for track in in_view), default=math.inf)
    beyond = any(track.known_as is None and track not in (*dice.thrown, *dice.idle) for track in walk.beside)
    if not walked and (beyond or dice.maybe_spare or dice.suspects):
        return Readiness(S.patience, Hint.STEP_BACK, Doubt.MAYBE_SPARE)
    if not (walked or counts) and room < 1:
        return Readiness(S.patience, Hint.STEP_BACK, Doubt.CUT_OFF)
    if dice.suspects or any(track.die.doubt and track.has_left for track in dice.thrown):
        return Readiness(S.patience, Hint.GO_BACK, Doubt.MAYBE_SPARE if dice.maybe_spare else None)
    if unclear := next((track.die.doubt for track in dice.thrown if track.die.doubt), None):
        return Readiness(
            S.patience, HINTS.get(unclear, Hint.CLOSER), Doubt.MAYBE_SPARE if dice.maybe_spare else None
        )
    if maybe_more and not counts:
        return Readiness(S.patience, Hint.CLOSER, Doubt.MAYBE_MORE)
    if dice.maybe_held:
        return Readiness(S.patience)
    if walked and (dice.unproven or not counts):
        return Readiness(S.patience, Hint.STOP, Doubt.MAYBE_SPARE if dice.maybe_spare else None)
    if dice.maybe_entered:
        return Readiness(S.long_look + S.rest)
    # The count may fit by chance, with a spare in view and a die still to come, so the camera gets time.
    whole = walked or (counts and room > S.slip and not (walk.panning or dice.unproven))
    return Readiness(0 if whole else S.long_look)
