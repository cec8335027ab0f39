"""Recognises dice that were seen on an earlier visit, from wherever they are seen again."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from cv2.typing import MatLike

from pipsight.vision.reading import Reading

from . import geometry
from .appearance import Appearance
from .association import Layout, Pairs, Pattern, from_another_side, in_place, patterns
from .frames import FINE, Picture, Sighting, SmallFrame
from .geometry import Matrix
from .ground import Fit, Ground
from .palms import Surface
from .settings import SETTINGS as S


@dataclass(frozen=True, eq=False)
class Visit:
    """Dice as they lay, about the ground of one picture. Some may lie outside it."""

    ground: Ground
    dice: Layout

    @classmethod
    def of_photo(cls, photo: Picture, reading: Reading) -> "Visit":
        frame = SmallFrame.of(photo, side=2 * FINE * math.isqrt(S.coarse_pixels))
        dice = frame.sightings(reading.scaled_to(*frame.frame_size).dice[: S.most_dice])
        return cls(Ground(frame, (each.place for each in dice)), dice)

    @cached_property
    def hue(self) -> MatLike:
        """Of what its dice lie on."""
        return self.ground.hue_about(each.place for each in self.dice if self.shows(each))

    @cached_property
    def surface(self) -> Surface:
        return Surface.beside([each.place for each in self.dice], self.ground.frame)

    def shows(self, die: Sighting, move: Matrix = geometry.STILL) -> bool:
        frame = self.ground.frame
        return frame.room_about(die.place.through(move, frame.pose)) > 0


@dataclass
class Recognition:
    certain: Pairs = field(default_factory=dict)
    """Each die that lies where it lay, with what it was then."""
    likely: list[Pairs] = field(default_factory=list)
    """Sets of dice that lie in an old pattern, where the ground does not confirm it."""
    same_ground: bool = False
    out_of_view: set[int] = field(default_factory=set)
    """The numbers of old dice whose places are surely beyond the edge of the new picture."""
    unwatched: set[Sighting] = field(default_factory=set)
    """New dice that lie where the old picture did not reach."""


def recognise(old: Visit, new: Visit, spares: frozenset[int] = frozenset()) -> Recognition:
    found = patterns(old.dice, new.dice)
    for guess in _guesses(old, new, found):
        if fit := old.ground.fit_to(new.ground, guess):
            return _on_the_same_ground(old, new, fit, spares)

    # Grass looks quite different from another side, so ground that does not match proves nothing.
    best = found[0].pairs if found else {}
    if len(new.dice) > S.pattern and (pairs := from_another_side(old.dice, new.dice)):
        return Recognition(pairs)
    # A few dice of many fall into an old pattern by chance, but seldom when all show the old faces.
    # A doubtful die fits any other, so it adds to a pattern only if it seems to show the old face.
    alike = sum(now.die.value == then.die.value for now, then in best.items())
    if alike + have_the_faces(old.dice, new.dice) > S.pattern:
        return Recognition(best)
    return Recognition(likely=[pattern.pairs for pattern in found])


def lies_as_it_did(old: Visit, new: Visit) -> bool:
    """Of two views of one die each, from any side. The dice themselves are not compared."""
    (then,), (now,) = old.dice, new.dice
    likeness, guess = old.ground.guess_about(then.place, new.ground, now.place)
    fit = old.ground.refit_to(new.ground, [guess]) if likeness > S.same_ground else None
    return bool(fit and fit.share > S.beyond_chance and in_place(old.dice, new.dice, fit.move, S.same_place))


def have_the_faces(old: Layout, new: Layout) -> bool:
    """Whether the new dice could be some of the old ones, moved without being turned over."""
    now, then = (Counter(each.die.value for each in dice if not each.die.doubt) for dice in (new, old))
    return len(new) <= len(old) and (now - then).total() <= len(old) - then.total()


def _guesses(old: Visit, new: Visit, found: list[Pattern]) -> Iterator[Matrix]:
    yield from (pattern.move for pattern in found[: S.fits_tried])
    alone = [
        old.ground.guess_about(then.place, new.ground, now.place)
        for then in filter(old.shows, old.dice)
        for now in filter(new.shows, new.dice)
        if then.may_be(now)
    ]
    yield from (move for _, move in sorted(alone, key=lambda each: -each[0])[: S.fits_tried])


def _on_the_same_ground(old: Visit, new: Visit, fit: Fit, spares: frozenset[int]) -> Recognition:
    move, back = fit.move, np.linalg.inv(fit.move)
    pairs = in_place(old.dice, new.dice, move, S.same_place)
    # One die of several lands where another lay, with its face, in a few throws of a hundred.
    if len(in_play := [(now, then) for now, then in pairs.items() if then.number not in spares]) == 1:
        ((now, then),) = in_play
        close = len(new.dice) == len(pairs) or now in in_place(old.dice, new.dice, move, S.drift)
        face, turn = (
            Appearance(old.ground.frame, then.place),
            geometry.moved_with_turn(then.place.at, move)[1],
        )
        if not (close and face.has_not_turned(new.ground.frame, now.place, turn)):
            del pairs[now]
    beyond = {die.number for die in old.dice if fit.share > S.beyond_chance and not new.shows(die, move)}
    return Recognition(pairs, [], True, beyond, {die for die in new.dice if not old.shows(die, back)})
