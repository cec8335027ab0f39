"""What the viewfinder is told, and what it answers to each frame."""

from dataclasses import dataclass
from enum import StrEnum

from pipsight.vision.watch.throw import TableDie, Throw


@dataclass(frozen=True)
class DueThrow:
    """The throw that is due."""

    count: int | None = None
    """How many dice it has, or None for any number."""
    rethrow: bool = False
    """Dice that lie as before were kept, and count. Otherwise they are idle, and do not."""
    fewer: bool = False
    """Kept dice may have been carried off, so fewer will do."""
    spares: frozenset[int] = frozenset()
    """The numbers of dice that are known to be no part of the game."""


class Status(StrEnum):
    SEARCHING = "searching"
    READING = "reading"
    ASKING = "asking"
    """A doubtful throw has been given out, and a better one may follow."""
    READ = "read"
    ENTERED = "entered"
    """Every die in view lies as it did in a throw that was entered."""


class Hint(StrEnum):
    """What would help."""

    CLOSER = "closer"
    STEP_BACK = "step-back"
    HOLD_STILL = "hold-still"
    MORE_LIGHT = "more-light"
    FROM_ABOVE = "from-above"
    ROLLING = "rolling"
    MORE_DICE = "more-dice"
    FEWER_DICE = "fewer-dice"


@dataclass(frozen=True)
class Preview:
    status: Status = Status.SEARCHING
    dice: tuple[TableDie, ...] = ()
    """With their boxes in this frame."""
    hint: Hint | None = None
    missing: int = 0
    """How many more dice are wanted. It is negative if there are too many."""
    throw: Throw | None = None
    """Each is given once."""
    pause: float = 0.0
    """For how many seconds the camera may rest before the next frame."""
    width: int = 0
    height: int = 0
