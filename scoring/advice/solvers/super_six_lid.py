"""Super Six's throws, and what they do to the lid. A lid is five bits, set for the slots that are full."""

import itertools
from collections import Counter
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from pipsight.scoring.games.moves import FACES
from pipsight.scoring.games.super_six import HOLE, placings, sevens_number

LIDS = 32

Numbers = tuple[int, ...]
Stocks = tuple[int, ...]
"""The sticks that each player holds, the mover first and then in the order of play."""


class Effect(NamedTuple):
    """`shed` is the most sticks that the player is down at any moment: one who holds no more has won."""

    lid: int
    gained: int
    shed: int


class Plays(NamedTuple):
    chance: float
    options: tuple[Numbers, ...]


def lid_of(full_slots: Iterable[int]) -> int:
    return sum(1 << (slot - 1) for slot in full_slots)


def plainest(variant: str, lid: int) -> int:
    """One lid for all that play alike: to a single die, every slot is the same."""
    return (1 << lid.bit_count()) - 1 if variant == "one-die" else lid


@cache
def effect(lid: int, numbers: Numbers) -> Effect:
    gained = shed = 0
    for number in numbers:
        slot = 0 if number == HOLE else lid_of([number])
        gained += 1 if lid & slot else -1
        shed = max(shed, -gained)
        lid ^= slot
    return Effect(lid, gained, shed)


@cache
def throws(variant: str) -> tuple[Plays, ...]:
    """The kinds of throw in a variant, each with what the player may make of it."""
    pairs = list(itertools.product(FACES, FACES))
    options: list[tuple[Numbers, ...]]
    if variant == "one-die":
        options = [((face,),) for face in FACES]
    elif variant == "sevens":
        options = [((sevens_number(dice),),) for dice in pairs]
    else:
        options = [tuple(placings(dice)) for dice in pairs]
    return tuple(Plays(count / len(options), kind) for kind, count in Counter(options).items())
