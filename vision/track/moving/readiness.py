"""Decides whether the dice in view are a throw yet, and what would help if they are not."""

import math
from dataclasses import dataclass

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
    Doubt.HIDDEN: Hint.FROM_ABOVE,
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
    missing = wanted.count - dice.count_for(wanted) if wanted.count else 0
    carried_off = missing > 0 and wanted.fewer and dice.count_for(wanted) == len(dice.thrown)
    if missing < 0:
        return Readiness(S.long_look, Hint.FEWER_DICE, Doubt.WRONG_COUNT, missing)
    if missing and not carried_off:
        if dice.maybe_entered or dice.maybe_held:
            # A few of the old dice, on the way to or from the rest, are not worth a question.
            return Readiness(math.inf, None if dice.still else Hint.MORE_DICE, Doubt.WRONG_COUNT, missing)
        return Readiness(S.patience, Hint.MORE_DICE, Doubt.WRONG_COUNT, missing)

    counts = bool(wanted.count) and not missing
    room = min(walk.room_about(track) for track in dice.thrown)
    beyond = any(track.known_as is None and track not in dice.thrown for track in walk.beside)
    if beyond or dice.maybe_spare or (not counts and room < 1):
        return Readiness(S.patience, Hint.STEP_BACK, Doubt.CUT_OFF)
    if doubt := next((track.die.doubt for track in dice.thrown if track.die.doubt), None):
        return Readiness(S.patience, HINTS.get(doubt, Hint.CLOSER))
    if maybe_more and not counts:
        return Readiness(S.patience, Hint.CLOSER, Doubt.MAYBE_MORE)
    if dice.maybe_held:
        return Readiness(S.patience)
    if dice.maybe_entered:
        return Readiness(S.long_look + S.rest)
    if dice.gathered:  # A spare that was passed on the way may have made up the count.
        return Readiness(0, doubt=Doubt.MAYBE_MORE)
    # The count may fit by chance, with a spare in view and a die still to come, so the camera gets time.
    whole = counts and room > S.slip and not walk.panning
    return Readiness(0 if whole else S.long_look)
