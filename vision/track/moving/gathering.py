"""Makes one throw of the dice in view and those that the camera has passed.

A lawn also has kept dice, a spare and a bucket of dice on it, and any of them could make up the count. Some
are known by the ground about them. Of the rest, people point the camera at those that they threw, and stop
walking once they have shown them all.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import combinations

from pipsight.vision.track.settings import SETTINGS as S

from .due import DueThrow
from .known import Known
from .sorting import Sorted, may_be_held
from .walk import Passed, Walk, not_seen_since


def gather(walk: Walk, in_view: Sorted, wanted: DueThrow, known: Known) -> Sorted:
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
        return dice

    since = min(each.first_seen for each in found)
    lying = dice.still | {
        each: each.known_as
        for each in walk.outside
        if each.known_as is not None and (each.last_seen >= since or each.first_seen > known.seconds)
    }
    kept = {each: number for each, number in lying.items() if number not in {*wanted.spares, *known.idle}}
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
    still = {each: number for each, number in dice.still.items() if not (wanted.kept and each in kept)}
    still |= kept if shown else {}
    idle |= {each: number for each, number in lying.items() if each not in still}
    idle |= {each: each.number for each in others}

    views = {each.view for each in thrown if each.view}
    glimpsed = [each for each in thrown if not each.aimed]
    old_faces = known.have_the_faces(thrown, placed)
    only_kept = bool(others) and _faces([*found, *kept]) <= Counter(wanted.kept)
    return Sorted(
        thrown,
        still,
        maybe_entered=only_kept or (old_faces and (bool(glimpsed) or not wanted.kept)),
        maybe_spare=any(each.die.value in at_large or _may_lie_unseen(walk, wanted) for each in glimpsed),
        maybe_held=any(may_be_held(view, [*known.views.values(), *views - {view}]) for view in views),
        idle=idle,
        due=due,
        unproven=bool(glimpsed or old_faces)
        or any(each.die.value in at_large and not each.told for each in thrown)
        or (unnamed_keep and any(each.last_seen < since for each in kept)),
        lost=any(each in found or (glimpsed and each.has_left) for each in walk.adrift),
    )


def _is_one_picture(walk: Walk, dice: Sorted, found: list[Passed], wanted: DueThrow) -> bool:
    """Then the game shares the dice out, as it does a photo's."""
    if _may_lie_unseen(walk, wanted):
        return False
    carried_off = len(dice.thrown) == wanted.to_throw and bool(wanted.kept) and not dice.still
    if carried_off and dice.maybe_entered and walk.ground.marked:
        return False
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

    def explains(thrown: tuple[Passed, ...]) -> bool:
        others = [each for each in found if each not in thrown]
        if any(each.told for each in others) or not _faces(each for each in others if each.aimed) <= kept:
            return False
        return all(each.aimed for each in thrown) or _faces(others) <= at_large

    likeliest_first = sorted(found, key=lambda each: (not each.aimed, bool(each.die.doubt)))
    ways = [*filter(explains, combinations(likeliest_first, due))]
    faces = {tuple(sorted(each.die.value for each in way)) for way in ways}
    return [*ways[0]] if len(faces) == 1 else found


def _faces(dice: Iterable[Passed]) -> Counter[int]:
    return Counter(each.die.value for each in dice)
