"""Which of the reader's doubts about a die stand, given what a fixed camera has seen of the whole throw."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import median

from pipsight.vision.classify.embedding import similarities
from pipsight.vision.decide.verdict import SURE_OF_VALUE
from pipsight.vision.reading import Die, Doubt
from pipsight.vision.track.settings import SETTINGS as S

from .history import Manner
from .unread import hides
from .watched import Watched, are_plain


def as_called(track: Watched, in_view: Sequence[Watched], earlier: Sequence[Die], complete: bool) -> Die:
    """Unless its throw is `complete`, two dice that overlap may be one, and anything may be no die.

    `earlier` are dice of other throws that were sure.
    """
    die, others = track.die, [each for each in in_view if each is not track]
    if _is_upside_down(die, [*earlier, *(each.die for each in others)]):
        return replace(die, doubt=die.doubt or Doubt.UNCLEAR)
    if complete and (_only_overlaps(track, others) or _was_thrown_like_a_die(track, others, earlier)):
        return replace(die, doubt=None)
    if _is_sure_by_chance(track):
        return replace(die, doubt=die.doubt or Doubt.UNCLEAR)
    # From low down every frame has the same few rows of pixels, so their agreeing adds nothing.
    only_repeated = _doubts(track) == {Doubt.TOO_LOW} and die.confidence < SURE_OF_VALUE
    return replace(die, doubt=Doubt.TOO_LOW) if only_repeated else die


def _doubts(track: Watched) -> set[Doubt | None]:
    return {each.doubt for each in track.votes.readings}


def _is_sure_by_chance(track: Watched) -> bool:
    """Most readings doubt its face and one gravely, so a few that just pass the limit prove nothing."""
    readings = track.votes.readings
    unclear = [each.confidence for each in readings if each.doubt is Doubt.UNCLEAR]
    is_plain_once = any(not each.doubt and each.confidence >= S.plain_face for each in readings)
    return 2 * len(unclear) > len(readings) and min(unclear) < S.pooled_confidence and not is_plain_once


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
    if len(readings) < S.readings or not _doubts(track) <= {None, Doubt.MAYBE_NO_DIE}:
        return False
    sure = [*earlier, *(each.die for each in others if not each.die.doubt)]
    return (
        track.manner is Manner.ROLLED
        and all(each.value == track.die.value and each.value_chance >= S.plain_face for each in readings)
        and all(track.place.widths_from(each.place) > S.middle for each in others)
        and bool(track.die.appearance)
        and similarities(track.die.appearance, (die.appearance for die in sure)).max(initial=0) > S.same_make
    )
