"""What the watcher reports."""

from dataclasses import dataclass
from enum import StrEnum

from pipsight.vision.reading import Box, Die, DieJson, Doubt, DoubtJson, Reading

UNSEEN = "not-seen-rolling"
UNSEEN_WHY = "The dice were not seen to roll, so they may have been put down by hand."

_AT_A_TABLE = {
    Doubt.TOO_FAR: "Too small to read: move the camera closer.",
    Doubt.TOO_DARK: "Too dark: add light.",
    Doubt.BLURRED: "Blurred: steady the camera, or check its focus.",
    Doubt.CUT_OFF: "A die is cut off by the edge of the picture.",
    Doubt.LEANING: "A die leans too much to call: throw it again.",
    Doubt.TOO_LOW: "Seen from too low: raise the camera.",
    Doubt.UNCLEAR: "The pips are hard to make out.",
}


def why(doubt: Doubt) -> str:
    """The reader's own sentences are for someone who holds a phone."""
    return _AT_A_TABLE.get(doubt, doubt.message)


class Activity(StrEnum):
    WAITING = "waiting"
    MOVING = "moving"
    READ = "read"


@dataclass(frozen=True)
class Area:
    """A part of the picture, in shares of its width and height."""

    left: float = 0.0
    top: float = 0.0
    right: float = 1.0
    bottom: float = 1.0

    def holds(self, box: Box, width: int, height: int) -> bool:
        x, y = (box[0] + box[2]) / 2 / width, (box[1] + box[3]) / 2 / height
        return self.left <= x <= self.right and self.top <= y <= self.bottom


class TableDieJson(DieJson):
    thrown: bool


class ThrowJson(DoubtJson):
    seconds: float
    width: int
    height: int
    sure: bool
    dice: list[TableDieJson]


@dataclass(frozen=True)
class TableDie:
    die: Die
    thrown: bool
    number: int
    """Stays the same while the die lies on the table or is slid about on it."""
    inside: bool = True
    """Whether it lies in the throwing area."""

    def to_json(self) -> TableDieJson:
        return {**self.die.to_json(), "thrown": self.thrown}


@dataclass(frozen=True)
class Departure:
    """A die that has left the table."""

    number: int
    value: int
    seconds: float


@dataclass(frozen=True)
class Throw:
    seconds: float
    width: int
    height: int
    dice: tuple[TableDie, ...]
    """Every die in view, from left to right."""
    doubt: Doubt | None = None
    """A doubt about the picture or the count, apart from any one die's."""
    unseen: bool = False
    """The dice may have been put down and not thrown."""
    gone: tuple[Departure, ...] = ()
    """The dice that have left since the throw before."""
    on_a_hand: bool = False
    """It is `unseen` because the dice may still be held."""

    @property
    def thrown(self) -> tuple[TableDie, ...]:
        return tuple(die for die in self.dice if die.thrown)

    @property
    def values(self) -> tuple[int, ...]:
        """The faces that were thrown, in ascending order."""
        return tuple(sorted(each.die.value for each in self.thrown))

    @property
    def why_unsure(self) -> str | None:
        """What needs a second look in the thrown dice. Those that lay still do not count."""
        doubts = [*(each.die.doubt for each in self.thrown), self.doubt]
        return next((why(doubt) for doubt in doubts if doubt), UNSEEN_WHY if self.unseen else None)

    def to_json(self) -> ThrowJson:
        reading = Reading(self.width, self.height, tuple(each.die for each in self.dice), self.doubt)
        doubt: DoubtJson = {"doubt": UNSEEN, "why": UNSEEN_WHY} if self.unseen else {}
        if self.doubt:
            doubt = {"doubt": self.doubt.value, "why": self.doubt.message}
        return {
            "seconds": round(self.seconds, 3),
            **doubt,
            "width": self.width,
            "height": self.height,
            "sure": reading.sure and not self.unseen,
            "dice": [each.to_json() for each in self.dice],
        }


@dataclass(frozen=True)
class View:
    """What the watcher makes of the table now, for a preview."""

    activity: Activity = Activity.WAITING
    dice: tuple[TableDie, ...] = ()
    too_slow: bool = False
    """Frames come so seldom that throws may be missed."""
    arriving: tuple[TableDie, ...] = ()
    """Dice in new places, which the next frames will be read for."""
    width: int = 0
    height: int = 0
