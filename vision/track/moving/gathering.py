"""Makes one throw of the dice in view and those that the camera has passed.

A lawn also has kept dice, a spare and a bucket of dice on it, and any of them could make up the count. Some
are known by the ground about them. Of the rest, people point the camera at those that they threw, and stop
walking once they have shown them all.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import combinations
from statistics import median

from pipsight.vision.track.settings import SETTINGS as S

from .arms import is_reached_by_an_arm
from .due import DueThrow
from .known import Known
from .passed import Heed, Passed
from .sorting import Sorted, may_be_held
from .walk import Walk, not_seen_since


def gather(walk: Walk, in_view: Sorted, wanted: DueThrow, known: Known) -> Sorted:
    dice = _shared_out(walk, in_view, wanted, known)
    odd = [] if dice.missing(wanted) else known.of_another_make(dice.thrown, dice.still)
    # Long grass shakes a die too, so one among others that lay on the ground needs an arm to be held.
    shaken = sum(each.unrest > 0 and not each.has_left for each in dice.thrown) > S.most * len(dice.thrown)
    held = dice.maybe_held or shaken or is_reached_by_an_arm(walk, dice.thrown)
    return replace(dice, suspects=[*dice.suspects, *odd], maybe_held=held)


def _shared_out(walk: Walk, in_view: Sorted, wanted: DueThrow, known: Known) -> Sorted:
    found = in_view.thrown + [each for each in walk.outside if each.known_as is None and each.rest >= 1]
    found += not_seen_since(walk.adrift, found)
    found += not_seen_since(walk.tapped_in, found)
    idle = {each: each.number for each in found if each.left_out}
    idle |= {each: number for each, number in in_view.still.items() if number in known.idle}
    found = [each for each in found if each not in idle]
    dice = replace(
        in_view,
        thrown=[each for each in in_view.thrown if each not in idle],
        still={each: number for each, number in in_view.still.items() if each not in idle},
        idle=idle,
    )
    if not (wanted.count and found) or (not known.scattered and _is_one_picture(walk, dice, found, wanted)):
        return _in_one_picture(walk, dice, known)

    since = min(each.first_seen for each in found)
    lying = dice.still | {
        each: each.known_as
        for each in walk.outside
        if each.known_as is not None and (each.last_seen >= since or each.first_seen > walk.entered_at)
    }
    kept = {each: number for each, number in lying.items() if number not in {*wanted.spares, *known.idle}}
    if wanted.kept and len(found) >= wanted.to_throw:  # With no die short, no other was kept.
        kept = {each: number for each, number in kept.items() if each.die.value in wanted.kept}
    unnamed_keep = wanted.rethrow and not wanted.kept
    due = wanted.to_throw - len(kept) * unnamed_keep
    placed = {*lying.values(), *idle.values()}
    kept_at_large = Counter(wanted.kept) - _faces(kept)
    at_large = kept_at_large + known.idle_faces(placed)
    thrown = _without_surplus(found, due, kept_at_large, at_large)
    others = [each for each in found if each not in thrown]
    at_large -= _faces(others)

    # The game would take some of the kept dice, without the rest, for a sign that a die is missing.
    shown = unnamed_keep or (wanted.kept and not _faces(kept) < Counter(wanted.kept))
    still = {
        each: number
        for each, number in dice.still.items()
        if not (wanted.kept and number not in wanted.spares)
    }
    still |= kept if shown else {}
    idle |= {each: number for each, number in lying.items() if each not in still}
    idle |= {each: each.number for each in others}

    views = {each.view for each in thrown if each.view}
    glimpsed = [each for each in thrown if not each.aimed]
    passed = [each for each in glimpsed if each.has_left and each.heed is Heed.PASSED]
    old_faces = known.have_the_faces(thrown, placed)
    # What was pointed at and is hardly a die to the reader may be one all the same.
    unseen = _may_lie_unseen(walk, wanted) or any(each.aimed and each.phantom for each in walk.tracks)
    missed = walk.missed_at > max(walk.entered_at, since - S.lately)
    stands_in = missed and (bool(glimpsed) or any(each.die.value in at_large for each in thrown))
    only_kept = bool(others) and _faces([*found, *kept]) <= Counter(wanted.kept)
    return Sorted(
        thrown,
        still,
        maybe_entered=only_kept or (old_faces and (bool(glimpsed) or not wanted.kept)),
        maybe_spare=stands_in or any(each.die.value in at_large or unseen for each in glimpsed),
        maybe_held=any(may_be_held(view, [*known.views.values(), *views - {view}]) for view in views),
        idle=idle,
        due=due,
        unproven=old_faces
        or any(each.heed < Heed.SINGLED_OUT for each in thrown)
        or any(each.die.value in at_large and not each.told for each in thrown)
        or (unnamed_keep and any(each.last_seen < since for each in kept)),
        suspects=passed if len(thrown) == due else (),
        lost=_is_lost(walk, found, bool(glimpsed) or any(each.die.value in at_large for each in thrown)),
    )


def _in_one_picture(walk: Walk, dice: Sorted, known: Known) -> Sorted:
    """A spare that is not recognised may be a die that was passed, or one of those in view."""
    spares = known.idle_faces({*dice.idle.values(), *(each.known_as or 0 for each in walk.tracks)})
    passed = [each for each in walk.beside if each.known_as is None and not each.aimed]
    if _faces(passed) <= spares:
        dice = replace(dice, idle=dice.idle | {each: each.number for each in passed})
    places = [each.place.seen_from(walk.ground.frame.pose) for each in dice.thrown]
    gaps = [
        min(one.widths_from(other) for one in places if one is not other) for other in places if places[1:]
    ]
    stray = bool(gaps) and max(gaps) > S.push * max(median(gaps), S.about)
    return replace(dice, unproven=stray or any(each.die.value in spares for each in dice.thrown))


def _is_lost(walk: Walk, found: list[Passed], may_stand_in: bool) -> bool:
    """No die is counted twice for a stumble, but two of one face may be taken for one.

    That leaves the throw short, and matters only if another die could fill the gap.
    """
    if may_stand_in and any(each not in found for each in walk.adrift):
        return True
    return any(each.first_seen < walk.lost_at for each in walk.adrift if each in found)


def _is_one_picture(walk: Walk, dice: Sorted, found: list[Passed], wanted: DueThrow) -> bool:
    """Then the game shares the dice out, as it does a photo's."""
    if _may_lie_unseen(walk, wanted) or walk.in_turn:
        return False
    carried_off = len(dice.thrown) == wanted.to_throw and bool(wanted.kept) and not dice.still
    if carried_off and dice.maybe_entered and walk.ground.marked:
        return False
    if wanted.to_throw < len(dice.thrown) + len(dice.still) < wanted.to_throw + len(wanted.kept):
        return False  # Only some of the kept dice may be in view.
    if carried_off or dice.count_for(wanted) >= (wanted.count or 0):
        return not any(each.aimed and each in walk.outside and each not in walk.beside for each in found)
    return found == dice.thrown and not wanted.kept


def _may_lie_unseen(walk: Walk, wanted: DueThrow) -> bool:
    """Whether a die that would have to have been thrown again was last seen lying beyond the picture."""
    old = (each for each in walk.outside if each.known_as not in (None, *wanted.spares))
    return wanted.rethrow and not wanted.kept and any(walk.room_about(each) <= 0 for each in old)


def _without_surplus(
    found: list[Passed], due: int, kept: Counter[int], at_large: Counter[int]
) -> list[Passed]:
    """All of them, unless every way to explain the dice that are too many leaves the same faces."""
    if not 0 < due < len(found) <= S.most_dice / 2 + 1:
        return found

    def explains(thrown: tuple[Passed, ...], of_note: Counter[int]) -> bool:
        others = [each for each in found if each not in thrown]
        if any(each.told for each in others) or not _faces(each for each in others if each.aimed) <= of_note:
            return False
        return all(each.heed >= Heed.CENTRED for each in thrown) or _faces(others) <= at_large

    likeliest_first = sorted(found, key=lambda each: (-each.heed, bool(each.die.doubt)))
    every = [*combinations(likeliest_first, due)]
    # People point at kept dice too, but at a spare only if it lies by a thrown die.
    ways = [way for way in every if explains(way, kept)] or [way for way in every if explains(way, at_large)]
    faces = {tuple(sorted(each.die.value for each in way)) for way in ways}
    return [*ways[0]] if len(faces) == 1 else found


def _faces(dice: Iterable[Passed]) -> Counter[int]:
    return Counter(each.die.value for each in dice)
