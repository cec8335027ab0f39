"""The dice in view, with what their source knows of each."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING

from pipsight.scoring.games.moves import Dice

if TYPE_CHECKING:
    from .outcomes import Moves

MAYBE_NO_DIE, MAYBE_MORE = "maybe-no-die", "maybe-more"
TOO_MANY = "too-many"
"""The reader's doubts that bear on the count."""
UNSEEN = "not-seen-rolling"


class Origin(StrEnum):
    PHOTO = "photo"
    VIEWFINDER = "viewfinder"
    WEBCAM = "webcam"
    """It saw the throw itself, so it can tell the thrown dice from those that lay still."""


class Role(StrEnum):
    THROWN = "thrown"
    ASIDE = "aside"
    """Kept or stuck from an earlier throw of the turn."""
    OUT = "out"


@dataclass(frozen=True)
class SeenDie:
    value: int
    box: tuple[int, int, int, int] | None = None
    """None for a die that a person added."""
    doubt: str | None = None
    role: Role = Role.THROWN
    moved: bool | None = None
    """Whether it is new in its place since the last throw, where the ground can tell."""
    track: int = 0
    """The webcam's number for it, the same for as long as it stays on the table."""


@dataclass(frozen=True)
class GoneDie:
    track: int
    value: int
    seconds: float
    """When it was last seen."""


SeenDice = tuple[SeenDie, ...]


@dataclass(frozen=True)
class Observation:
    dice: SeenDice
    """Those that may be part of the throw, as a person has put them right."""
    read: SeenDice = ()
    """The same, as they were read."""
    size: tuple[int, int] = (1, 1)
    doubt: str | None = None
    """About the picture as a whole."""
    origin: Origin = Origin.PHOTO
    still: SeenDice = ()
    gone: tuple[GoneDie, ...] = ()
    """The webcam's dice that lay still, and those that have left since the throw before."""
    overtaken: bool = False
    """The game has changed in a way that the thrower may not have known of."""
    new: bool = False
    """A person has said that this throw was not entered before."""
    confirmed: bool = False
    """A person has looked at these dice."""
    chosen: "Moves | None" = None

    @property
    def tracked(self) -> bool:
        return self.origin is Origin.WEBCAM

    @property
    def counted(self) -> SeenDice:
        return tuple(die for die in self.dice if die.role is not Role.OUT)

    @property
    def left_out(self) -> SeenDice:
        """The real dice that take no part. One that the reader itself suspected is taken for a phantom."""
        suspects = {die.box for die in self.read if die.doubt == MAYBE_NO_DIE}
        return tuple(die for die in self.dice if die.role is Role.OUT and die.box and die.box not in suspects)

    @property
    def in_view(self) -> SeenDice:
        return self.counted + self.left_out


def faces(dice: Iterable[SeenDie], role: Role | None = None) -> Dice:
    return tuple(sorted(die.value for die in dice if role in (None, die.role)))
