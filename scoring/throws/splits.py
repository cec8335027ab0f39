"""The ways to share the dice in view among the throw, the dice set aside, and those that take no part."""

import math
from collections import Counter
from dataclasses import dataclass, replace
from itertools import combinations_with_replacement

from pipsight.scoring.games.dice import without
from pipsight.scoring.games.moves import Dice

from .observation import MAYBE_NO_DIE, Observation, Role, SeenDice, faces
from .sequences import MoveSequence


@dataclass(frozen=True)
class Split:
    sequence: MoveSequence
    dice: SeenDice
    dropped: SeenDice
    """Those that this split leaves out, and a person had not."""
    surprises: int
    """Dice that nothing accounts for, and one more if only some of the earlier dice are in view."""

    @property
    def thrown(self) -> Dice:
        return faces(self.dice, Role.THROWN)

    @property
    def unmoved(self) -> Dice:
        """The faces that it takes for thrown, though they lie where they lay."""
        return faces((die for die in self.dice if die.moved is False), Role.THROWN)


def shared(dice: Dice, others: Dice) -> Dice:
    return tuple(sorted((Counter(dice) & Counter(others)).elements())) if dice and others else ()


def likeliest_splits(
    sequence: MoveSequence, seen: Observation, spare: Dice, most_surprises: float = math.inf
) -> list[Split]:
    """Those with the fewest surprises. There are none if too few dice are in view."""
    in_view, earlier = faces(seen.counted), () if seen.watched else sequence.wanted.aside

    def surprises(rest: Dice, aside: Dice) -> int:
        dropped = without(rest, aside) or ()
        return len(dropped) - len(shared(dropped, spare)) + (0 < len(aside) < len(earlier))

    ways = []
    for thrown in combinations_with_replacement(sorted(set(in_view)), sequence.wanted.count):
        if (rest := without(in_view, thrown)) is not None:
            aside = min(shared(rest, earlier), (), key=lambda aside: surprises(rest or (), aside))
            ways.append((thrown, aside, surprises(rest, aside)))
    fewest = min((way[-1] for way in ways), default=0)
    splits = [_split(sequence, seen.dice, *way) for way in ways if way[-1] == fewest <= most_surprises]

    def order(split: Split) -> tuple[int, int, Dice]:
        suspects = sum(die.doubt == MAYBE_NO_DIE for die in split.dropped)
        return -suspects, len(split.dropped), faces(split.dropped)

    return sorted([split for split in splits if not split.unmoved] or splits, key=order)


def _split(sequence: MoveSequence, dice: SeenDice, thrown: Dice, aside: Dice, surprises: int) -> Split:
    """Of dice with one face, a clear one that is new in its place is the first to count as thrown."""
    free = [at for at, die in enumerate(dice) if die.role is not Role.OUT]
    free.sort(key=lambda at: (dice[at].moved is False, dice[at].doubt == MAYBE_NO_DIE))
    roles = {}
    for role, values in ((Role.THROWN, thrown), (Role.ASIDE, aside)):
        for value in values:
            place = next(at for at in free if dice[at].value == value)
            free.remove(place)
            roles[place] = role
    cast = tuple(replace(die, doubt=None, role=roles.get(at, Role.OUT)) for at, die in enumerate(dice))
    return Split(sequence, cast, tuple(dice[at] for at in free), surprises)
