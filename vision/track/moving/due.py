"""What a moving camera is looking for, and what would help it."""

from dataclasses import dataclass
from enum import StrEnum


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
    kept: tuple[int, ...] = ()
    """The faces that the player is known to have kept. With `rethrow` they are part of the count."""
    early: bool = False
    """The last turn is still to be ended, so only a whole throw of new dice is worth a question."""

    @property
    def to_throw(self) -> int:
        return (self.count or 0) - len(self.kept) * self.rethrow


class Hint(StrEnum):
    """What would help."""

    CLOSER = "closer"
    STEP_BACK = "step-back"
    HOLD_STILL = "hold-still"
    MORE_LIGHT = "more-light"
    FROM_ABOVE = "from-above"
    OTHER_SIDE = "other-side"
    GO_BACK = "go-back"
    """To a doubtful die that is out of view."""
    ROLLING = "rolling"
    MORE_DICE = "more-dice"
    TAP_IN = "tap-in"
    """More dice are due, and the walker has stood for a while without finding one."""
    FEWER_DICE = "fewer-dice"
    STOP = "stop"
    """The count is made up, by a die that may be no part of the throw. Walking on or standing still tells."""
