"""Which of the reader's doubts about a die stand, given what a fixed camera has seen of the whole throw."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import median

from pipsight.vision.classify.embedding import similarities
from pipsight.vision.decide.verdict import SURE_OF_VALUE
from pipsight.vision.reading import Die, Doubt
from pipsight.vision.track.settings import SETTINGS as S

from .history import Manner
from .unread import hides, seen_from_low_down
from .watched import Watched, are_plain

_OF_THE_FACE = (Doubt.UNCLEAR, Doubt.TOO_LOW)


def as_called(track: Watched, in_view: Sequence[Watched], earlier: Sequence[Die], complete: bool) -> Die:
    """Unless its throw is `complete`, two dice that overlap may be one, and anything may be no die.

    `earlier` are dice of other throws that were sure.
    """
    die, others = track.die, [each for each in in_view if each is not track]
    if _is_upside_down(die, [*earlier, *(each.die for each in others)]):
        return replace(die, doubt=die.doubt or Doubt.UNCLEAR)
    if complete and (_only_overlaps(track, others) or _was_thrown_like_a_die(track, others, earlier)):
        return replace(die, doubt=None)
    return replace(die, doubt=die.doubt or _usual_doubt_of_its_face(track, others))


def _usual_doubt_of_its_face(track: Watched, others: Sequence[Watched]) -> Doubt | None:
    """Every frame has the same few pixels, so readings that agree, or just pass the limit, add nothing.

    Of a die close behind another, any doubt may be of its face.
    """
    readings = track.votes.readings
    if any(not each.doubt and each.confidence >= S.plain_face for each in readings):
        return None
    is_behind = seen_from_low_down([track]) and any(hides(each.place, track.place) for each in others)
    doubts = [
        each.doubt
        for each in readings
        if each.doubt and (is_behind or each.doubt in _OF_THE_FACE) and each.confidence < SURE_OF_VALUE
    ]
    return doubts[-1] if 2 * len(doubts) > len(readings) else None


def _is_upside_down(die: Die, others: Sequence[Die]) -> bool:
    """From low down, the front of a clear die can pass for its top, and is then read with no doubt."""
    return bool(others) and median(abs(die.upward - each.upward) for each in others) > S.upside_down


def _only_overlaps(track: Watched, others: Sequence[Watched]) -> bool:
    """A die hides only the sides of its like. One just in front of another may be that one, read twice."""
    place, readings = track.place, track.votes.readings
    overlaps = any(
        hides(other, place) or (hides(place, other) and place.widths_from(other) > S.same_place)
        for other in (each.place for each in others)
    )
    return overlaps and are_plain(readings)


def _was_thrown_like_a_die(track: Watched, others: Sequence[Watched], earlier: Sequence[Die]) -> bool:
    """That settles what it is, and says nothing of its face, which must be plain in every reading."""
    readings = track.votes.readings
    if len(readings) < S.readings or any(each.doubt not in (None, Doubt.MAYBE_NO_DIE) for each in readings):
        return False
    sure = [*earlier, *(each.die for each in others if not each.die.doubt)]
    return (
        track.manner is Manner.ROLLED
        and all(each.value == track.die.value and each.value_chance >= S.plain_face for each in readings)
        and all(track.place.widths_from(each.place) > S.middle for each in others)
        and bool(track.die.appearance)
        and similarities(track.die.appearance, (die.appearance for die in sure)).max(initial=0) > S.same_make
    )
