"""Sorts the dice in view into those that were thrown and those that lie as they did."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from pipsight.vision.reading import Doubt
from pipsight.vision.track.association import Layout, from_another_side, is_nudged
from pipsight.vision.track.palms import lie_on_a_palm
from pipsight.vision.track.settings import SETTINGS as S
from pipsight.vision.track.visits import Visit, have_the_faces, recognise

from .due import DueThrow
from .passed import Passed
from .walk import Walk

Numbers = dict[Passed, int]
"""Dice, each with the number that it had when it was entered."""


@dataclass(frozen=True)
class Sorted:
    thrown: list[Passed]
    still: Numbers
    maybe_entered: bool = False
    """The thrown dice may be those of the last throw, moved a little or seen from elsewhere."""
    maybe_spare: bool = False
    """One of them may be the spare."""
    maybe_held: bool = False
    """They may be on a hand."""
    idle: Numbers = field(default_factory=dict)
    """Other dice that were seen, of which the game is not told."""
    due: int | None = None
    """How many should have been thrown, if they were gathered on a walk."""
    unproven: bool = False
    """One of them may be no part of the throw, and stand in for a die that is still to be shown."""
    suspects: Sequence[Passed] = ()
    """Those that make up the count, though the walker only went by them or they are of another make."""
    lost: bool = False
    """The ground was lost between one of them and another."""

    @property
    def gathered(self) -> bool:
        """Some of the thrown dice are out of view."""
        return any(track.has_left for track in self.thrown)

    def count_for(self, wanted: DueThrow) -> int:
        kept = [number for number in self.still.values() if wanted.rethrow and number not in wanted.spares]
        return len(self.thrown) + len(kept)

    def missing(self, wanted: DueThrow) -> int:
        if self.due is not None:
            return self.due - len(self.thrown)
        return wanted.count - self.count_for(wanted) if wanted.count else 0


def as_known(walk: Walk) -> Sorted:
    """Without another look at the old throws."""
    in_view = walk.in_view
    still = {each: each.known_as for each in in_view if each.known_as is not None}
    return Sorted([each for each in in_view if each not in still], still)


def sort_dice(walk: Walk, wanted: DueThrow, entered: Sequence[Visit], scattered: bool) -> Sorted:
    """`entered` begins with the last throw. Any other is kept for a spare that the last one did not show."""
    dice = as_known(walk)
    if entered and dice.thrown:
        return _against_the_last_throw(walk, wanted, entered, scattered)
    placed = Visit(walk.ground, [each.sighting(walk.ground.frame) for each in dice.thrown])
    return replace(dice, maybe_held=bool(dice.thrown) and may_be_held(placed, [], walk.on_the_ground))


def _against_the_last_throw(
    walk: Walk, wanted: DueThrow, entered: Sequence[Visit], scattered: bool
) -> Sorted:
    frame, in_play = walk.ground.frame, walk.in_view + [each for each in walk.beside if each.known_as is None]
    tracks = {track.sighting(frame): track for track in in_play}
    last, new = entered[0], Visit(walk.ground, [*tracks])
    recognitions = [recognition := recognise(last, new, wanted.spares)]
    for older in entered[1:]:
        if spares := [die for die in older.dice if die.number in wanted.spares]:
            recognitions.append(recognise(Visit(older.ground, spares), new, wanted.spares))
    # A walk shows many handfuls, and now and then one of them falls into an old pattern of three.
    trusted = [each for each in recognitions if each.same_ground or len(each.certain) > S.pattern * scattered]
    for seen, old in (pair for each in trusted for pair in each.certain.items()):
        if tracks[seen].known_as is None and all(track.known_as != old.number for track in in_play):
            tracks[seen].known_as = old.number

    known = as_known(walk)
    unfound = [die for die in last.dice if die.number not in {track.known_as for track in in_play}]
    likely = [{tracks[seen]: old.number for seen, old in way.items()} for way in recognition.likely]
    still = known.still | _probably_still(known, likely, unfound, wanted)
    thrown = [track for track in known.thrown if track not in still]
    unfound = [die for die in unfound if die.number not in still.values()]
    if not thrown or (not unfound and _are_marks(thrown, wanted)):
        return Sorted([], still)

    if _may_have_landed_there(thrown, still, unfound, wanted):
        spares_only = {track: number for track, number in still.items() if number in wanted.spares}
        return Sorted([track for track in (*thrown, *still) if track not in spares_only], spares_only)

    spare_faces = {die.die.value for die in unfound if die.number in wanted.spares - recognition.out_of_view}
    placed = [seen for seen, track in tracks.items() if track in thrown]
    # With every old die still there, none was thrown again, and another may have lain unseen all along.
    came_into_view = not unfound and (wanted.rethrow or recognition.unwatched.issuperset(placed))
    return Sorted(
        thrown,
        still,
        maybe_entered=came_into_view or _may_have_been_moved(placed, unfound, wanted),
        maybe_spare=any(each.die.value in spare_faces for each in placed),
        maybe_held=may_be_held(Visit(walk.ground, placed), [last], walk.on_the_ground),
    )


def may_be_held(dice: Visit, others: Sequence[Visit], on_the_ground: bool = True) -> bool:
    """Whether they lie on something that is neither the ground in view nor what other dice lay on."""
    places = [each.place for each in dice.dice]
    if lie_on_a_palm(places, dice.ground.frame, (each.surface for each in others)):
        return True
    # A glove has any hue, so it is suspected only while the picture does not move with the dice.
    grounds = dice.ground.hue, *(each.hue for each in others)
    return not on_the_ground and min(math.dist(dice.hue, other) for other in grounds) > S.other_hue / 2


def _are_marks(new: Sequence[Passed], wanted: DueThrow) -> bool:
    """While every old die lies there, things that may be no dice must at least make up a throw."""
    could_be_a_throw = not wanted.rethrow and wanted.count in (None, len(new))
    return not could_be_a_throw and all(track.die.doubt is Doubt.MAYBE_NO_DIE for track in new)


def _probably_still(known: Sorted, likely: list[Numbers], unfound: Layout, wanted: DueThrow) -> Numbers:
    """Weak evidence is enough where it explains just the dice that are too many, and in only one way."""
    surplus = known.count_for(wanted) - wanted.count if wanted.count else 0
    spares = [die for die in unfound if die.number in wanted.spares]
    if surplus == len(spares) == 1:
        middle = sum(track.place.at for track in known.thrown) / len(known.thrown)
        alike = [track for track in known.thrown if track.die.value == spares[0].die.value]
        return {max(alike, key=lambda track: abs(track.place.at - middle)): spares[0].number} if alike else {}
    ways = [way for way in likely if all(track in known.thrown for track in way)]
    if wanted.kept:  # Any two dice fit any other two, but only those that were kept can have stayed.
        ways = [way for way in ways if _faces_in_play(way, wanted) <= Counter(wanted.kept)]
    if wanted.rethrow:
        # Kept dice count like thrown ones, so a wrong guess changes no face.
        return next((way for way in ways if len(way) > 2 and known.count_for(wanted) == wanted.count), {})
    ways = [way for way in ways if len(way) == surplus]
    faces = {tuple(sorted(track.die.value for track in way)) for way in ways}
    return ways[0] if len(faces) == 1 else {}


def _faces_in_play(dice: Numbers, wanted: DueThrow) -> Counter[int]:
    return Counter(track.die.value for track, number in dice.items() if number not in wanted.spares)


def _may_have_landed_there(
    thrown: Sequence[Passed], still: Numbers, unfound: Layout, wanted: DueThrow
) -> bool:
    """Whether the count fits only by one idle die, while there are more dice than before.

    A thrown die now and then lands just as an old one lay, and a new spare would then be entered for it.
    """
    idle = [track for track, number in still.items() if number not in wanted.spares]
    if wanted.rethrow or len(thrown) != wanted.count or len(idle) != 1:
        return False
    watched_throughout = idle[0].number == idle[0].known_as
    return not watched_throughout and len(thrown) > len(unfound)


def _may_have_been_moved(thrown: Layout, unfound: Layout, wanted: DueThrow) -> bool:
    """The same faces are a new throw only if there are all of them, three or more, in a new pattern."""
    if not have_the_faces(unfound, thrown):
        return False
    whole = len(thrown) > 2 and len(thrown) == (wanted.count or len(unfound))
    return not whole or is_nudged(unfound, thrown) or from_another_side(unfound, thrown) is not None
