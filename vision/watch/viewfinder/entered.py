"""Remembers the throws that were entered, and recognises their dice from wherever they are seen again."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from pipsight.vision.watch import geometry
from pipsight.vision.watch.geometry import Matrix
from pipsight.vision.watch.viewfinder import settings
from pipsight.vision.watch.viewfinder.ground import Fit, Ground
from pipsight.vision.watch.viewfinder.layout import (
    Layout,
    Pairs,
    PatternMatch,
    Placed,
    from_another_side,
    matches,
    pair_up,
    places,
)


@dataclass(frozen=True, eq=False)
class Keyframe:
    ground: Ground
    dice: Layout
    """Some may lie outside the picture."""


@dataclass
class Recognition:
    """Dice are named by their index in the new keyframe."""

    certain: dict[int, Placed] = field(default_factory=dict)
    """Each die that lies where it lay, with what it was then."""
    likely: list[dict[int, Placed]] = field(default_factory=list)
    """Sets of dice that lie in an old pattern, where the ground does not confirm it."""
    out_of_view: set[int] = field(default_factory=set)
    """The numbers of old dice whose places are surely beyond the edge of the new picture."""
    unwatched: set[int] = field(default_factory=set)
    """Dice that lie where the old picture did not reach."""


def recognise(old: Keyframe, new: Keyframe, spares: frozenset[int]) -> Recognition:
    def named(pairs: Pairs) -> dict[int, Placed]:
        return {now: old.dice[then] for now, then in pairs.items()}

    patterns = matches(old.dice, new.dice)
    for guess in _guesses(old, new, patterns):
        if fit := old.ground.fit_to(new.ground, guess):
            return _on_the_same_ground(old, new, fit, spares)

    # Grass looks quite different from another side, so ground that does not match proves nothing.
    best = patterns[0].pairs if patterns else {}
    if len(new.dice) > 3 and (pairs := from_another_side(old.dice, new.dice)):
        return Recognition(named(pairs))
    # A few dice of many fall into an old pattern by chance, but seldom when all show the old faces.
    if len(best) > 2 and (have_the_faces(old.dice, new.dice) or len(best) > 3):
        return Recognition(named(best))
    return Recognition(likely=[named(match.pairs) for match in patterns])


def have_the_faces(old: Layout, new: Layout) -> bool:
    """Whether the new dice could be some of the old ones, moved without being turned over."""
    if len(new) > len(old):
        return False
    now, then = (Counter(each.die.value for each in dice if not each.die.doubt) for dice in (new, old))
    return (now - then).total() <= len(old) - then.total()


def _guesses(old: Keyframe, new: Keyframe, patterns: list[PatternMatch]) -> Iterator[Matrix]:
    yield from (match.move for match in patterns[: settings.GUESSES])
    alone = [
        old.ground.guess_about(then, new.ground, now)
        for then in old.dice
        for now in new.dice
        if then.may_be(now) and old.ground.room_about(then.at) > 0 and new.ground.room_about(now.at) > 0
    ]
    yield from (move for _, move in sorted(alone, key=lambda each: -each[0])[: settings.GUESSES])


def _on_the_same_ground(old: Keyframe, new: Keyframe, fit: Fit, spares: frozenset[int]) -> Recognition:
    move = fit.move
    pairs = pair_up(old.dice, new.dice, move, settings.SAME_PLACE)
    # One die of several lands where another lay, with its face, in a few throws of a hundred.
    in_play = [(now, then) for now, then in pairs.items() if old.dice[then].number not in spares]
    if len(in_play) == 1:
        ((now, then),) = in_play
        close = len(new.dice) == len(pairs) or now in pair_up(old.dice, new.dice, move, settings.SAME_PATTERN)
        if not (close and old.ground.has_not_turned(old.dice[then], new.ground, new.dice[now], move)):
            del pairs[now]
    back = geometry.moved(places(new.dice), geometry.inverse(move))
    unwatched = {index for index, at in enumerate(back) if old.ground.room_about(at) < 0}
    ahead = zip(old.dice, geometry.moved(places(old.dice), move), strict=True)
    beyond = {die.number for die, at in ahead if new.ground.room_about(at) < 0}
    return Recognition(
        {now: old.dice[then] for now, then in pairs.items()},
        out_of_view=beyond if fit.share > settings.FIRM_FIT else set(),
        unwatched=unwatched,
    )
