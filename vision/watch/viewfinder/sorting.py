"""Sorts the dice in view into those that were thrown and those that lie as they did."""

from collections.abc import Sequence
from dataclasses import dataclass

from pipsight.vision.reading import Doubt
from pipsight.vision.watch.viewfinder.approach import Approach, GroundTrack
from pipsight.vision.watch.viewfinder.entered import Keyframe, have_the_faces, recognise
from pipsight.vision.watch.viewfinder.layout import Placed, from_another_side, is_nudged
from pipsight.vision.watch.viewfinder.preview import DueThrow

Numbers = dict[GroundTrack, int]
"""Dice, each with the number that it had when it was entered."""


@dataclass(frozen=True)
class Sorted:
    thrown: list[GroundTrack]
    still: Numbers
    maybe_entered: bool = False
    """The thrown dice may be those of the last throw, moved a little or seen from elsewhere."""
    maybe_spare: bool = False
    """One of them may be the spare."""
    maybe_held: bool = False
    """They may be on a hand."""

    def count_for(self, wanted: DueThrow) -> int:
        kept = [number for number in self.still.values() if wanted.rethrow and number not in wanted.spares]
        return len(self.thrown) + len(kept)


def as_known(approach: Approach) -> Sorted:
    """Without another look at the old throws."""
    in_view = approach.in_view
    still = {each: each.known_as for each in in_view if each.known_as is not None}
    return Sorted([each for each in in_view if each not in still], still)


def sort_dice(approach: Approach, wanted: DueThrow, entered: Sequence[Keyframe]) -> Sorted:
    """`entered` begins with the last throw. Any other is kept for a spare that the last one did not show."""
    if not (entered and as_known(approach).thrown):
        return as_known(approach)
    tracks = approach.in_view + [each for each in approach.outside if each.known_as is None]
    last, new = entered[0], Keyframe(approach.ground, [track.placed for track in tracks])
    recognition = recognise(last, new, wanted.spares)
    _mark(tracks, recognition.certain)
    for older in entered[1:]:
        if spares := [die for die in older.dice if die.number in wanted.spares]:
            _mark(tracks, recognise(Keyframe(older.ground, spares), new, wanted.spares).certain)

    known = as_known(approach)
    unfound = [die for die in last.dice if die.number not in {track.known_as for track in tracks}]
    likely = [{tracks[index]: old.number for index, old in way.items()} for way in recognition.likely]
    still = known.still | _probably_still(known, likely, unfound, wanted)
    thrown = [track for track in known.thrown if track not in still]
    unfound = [die for die in unfound if die.number not in still.values()]
    if not thrown or (not unfound and _are_marks(thrown, wanted)):
        return Sorted([], still)

    if _may_have_landed_there(thrown, still, unfound, wanted):
        spares_only = {track: number for track, number in still.items() if number in wanted.spares}
        return Sorted([track for track in (*thrown, *still) if track not in spares_only], spares_only)

    spare_faces = {die.die.value for die in unfound if die.number in wanted.spares - recognition.out_of_view}
    placed = [track.placed for track in thrown]
    # With every old die still there, none was thrown again, and another may have lain unseen all along.
    unwatched = all(tracks.index(each) in recognition.unwatched for each in thrown)
    came_into_view = not unfound and (unwatched or wanted.rethrow)
    return Sorted(
        thrown,
        still,
        maybe_entered=came_into_view or _may_have_been_moved(placed, unfound, wanted),
        maybe_spare=any(each.die.value in spare_faces for each in placed),
        maybe_held=new.ground.is_strange_under(
            placed, last.ground.hue_about(last.dice), suspect=not approach.on_the_ground
        ),
    )


def _are_marks(new: Sequence[GroundTrack], wanted: DueThrow) -> bool:
    """While every old die lies there, things that may be no dice must at least make up a throw."""
    could_be_a_throw = not wanted.rethrow and wanted.count in (None, len(new))
    return not could_be_a_throw and all(track.votes.die.doubt is Doubt.MAYBE_NO_DIE for track in new)


def _mark(tracks: Sequence[GroundTrack], recognised: dict[int, Placed]) -> None:
    for index, old in recognised.items():
        if tracks[index].known_as is None and all(track.known_as != old.number for track in tracks):
            tracks[index].known_as = old.number


def _probably_still(
    known: Sorted, likely: list[Numbers], unfound: Sequence[Placed], wanted: DueThrow
) -> Numbers:
    """Weak evidence is enough where it explains just the dice that are too many, and in only one way."""
    surplus = known.count_for(wanted) - wanted.count if wanted.count else 0
    spares = [die for die in unfound if die.number in wanted.spares]
    if surplus == len(spares) == 1:
        middle = sum(track.at for track in known.thrown) / len(known.thrown)
        alike = [track for track in known.thrown if track.votes.die.value == spares[0].die.value]
        return {max(alike, key=lambda track: abs(track.at - middle)): spares[0].number} if alike else {}
    ways = [way for way in likely if all(track in known.thrown for track in way)]
    if wanted.rethrow:
        # Kept dice count like thrown ones, so a wrong guess changes no face.
        return next((way for way in ways if len(way) > 2 and known.count_for(wanted) == wanted.count), {})
    ways = [way for way in ways if len(way) == surplus]
    faces = {tuple(sorted(track.votes.die.value for track in way)) for way in ways}
    return ways[0] if len(faces) == 1 else {}


def _may_have_landed_there(
    thrown: Sequence[GroundTrack], still: Numbers, unfound: Sequence[Placed], wanted: DueThrow
) -> bool:
    """Whether the count fits only by one idle die, while there are more dice than before.

    A thrown die now and then lands just as an old one lay, and a new spare would then be entered for it.
    """
    idle = [track for track, number in still.items() if number not in wanted.spares]
    if wanted.rethrow or len(thrown) != wanted.count or len(idle) != 1:
        return False
    watched_throughout = idle[0].number == idle[0].known_as
    return not watched_throughout and len(thrown) > len(unfound)


def _may_have_been_moved(thrown: Sequence[Placed], unfound: Sequence[Placed], wanted: DueThrow) -> bool:
    """The same faces are a new throw only if there are all of them, three or more, in a new pattern."""
    if not have_the_faces(unfound, thrown):
        return False
    whole = len(thrown) > 2 and len(thrown) == (wanted.count or len(unfound))
    return not whole or is_nudged(unfound, thrown) or from_another_side(unfound, thrown) is not None
