"""What the watcher and the viewfinder report."""

from dataclasses import dataclass
from enum import StrEnum

from pipsight.vision.messages import tr
from pipsight.vision.reading import Box, Die, DieJson, Doubt, DoubtJson, Reading
from pipsight.vision.track.fixed.unread import Unread
from pipsight.vision.track.moving.due import Hint

UNSEEN = "not-seen-rolling"
UNSEEN_WHY = tr("The dice were not seen to roll, so they may have been put down by hand.")

_AT_A_TABLE = {
    Doubt.TOO_FAR: tr("Too small to read: move the camera closer."),
    Doubt.TOO_DARK: tr("Too dark: add light."),
    Doubt.BLURRED: tr("Blurred: steady the camera, or check its focus."),
    Doubt.CUT_OFF: tr("A die is cut off by the edge of the picture."),
    Doubt.LEANING: tr("A die leans too much to call: throw it again."),
    Doubt.TOO_LOW: tr("Seen from too low: raise the camera."),
    Doubt.UNCLEAR: tr("The pips are hard to make out."),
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

    def holds(self, at: complex, size: tuple[int, int]) -> bool:
        return self.left <= at.real / size[0] <= self.right and self.top <= at.imag / size[1] <= self.bottom


class TableDieJson(DieJson):
    thrown: bool


class ThrowJson(DoubtJson):
    """From `pipsight watch`. Its doubt may also be `not-seen-rolling`."""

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
    in_view: bool = True
    """Otherwise the camera has passed it, and its box is of an earlier frame."""

    def to_json(self) -> TableDieJson:
        return {**self.die.to_json(), "thrown": self.thrown}


@dataclass(frozen=True)
class Departure:
    """A die that has left the table."""

    number: int
    value: int
    seconds: float
    box: Box | None = None


@dataclass(frozen=True)
class Throw:
    seconds: float
    width: int
    height: int
    dice: tuple[TableDie, ...]
    """Every die in view or gathered on the way, from left to right."""
    doubt: Doubt | None = None
    """A doubt about the picture or the count, apart from any one die's."""
    unseen: bool = False
    """The dice may have been put down and not thrown."""
    gone: tuple[Departure, ...] = ()
    """The dice that have left since the throw before."""
    on_a_hand: bool = False
    """It is `unseen` because the dice may still be held."""
    unread: tuple[Unread, ...] = ()
    """One for each die that a fixed camera takes to be thrown and cannot see. They may be the whole throw."""
    idle: tuple[int, ...] = ()
    """The faces of other dice that a moving camera saw on its way, such as a spare."""
    after_a_lapse: bool = False
    """The camera fell so far behind that it may have missed a throw before this one."""
    reopens: bool = False
    """It is the throw that was last entered, with a die that a moving camera found just afterwards."""
    from_low_down: bool = False
    """The dice that are `gone` left on a second trip of the hand only if it had left the picture."""
    tipped: tuple[int, ...] = ()
    """If it is `unseen` because its dice seem only to have tipped over, the numbers that they had."""
    landed: float | None = None
    """When its first die came to rest or flew out of sight, which may be seconds before the call."""

    @property
    def thrown(self) -> tuple[TableDie, ...]:
        return tuple(die for die in self.dice if die.thrown)

    @property
    def values(self) -> tuple[int, ...]:
        """The faces that were thrown, in ascending order."""
        return tuple(sorted(each.die.value for each in self.thrown))

    @property
    def reading(self) -> Reading:
        """Of the thrown dice, to learn from."""
        return Reading(self.width, self.height, tuple(each.die for each in self.thrown))

    @property
    def why_unsure(self) -> str | None:
        """What needs a second look in the thrown dice. Those that lay still do not count."""
        doubts = [*(each.die.doubt for each in self.thrown), self.doubt]
        return next((why(doubt) for doubt in doubts if doubt), UNSEEN_WHY if self.unseen else None)

    def to_json(self) -> ThrowJson:
        doubt: DoubtJson = {"doubt": UNSEEN, "why": UNSEEN_WHY} if self.unseen else {}
        if self.doubt:
            doubt = {"doubt": self.doubt.value, "why": self.doubt.message}
        return {
            "seconds": round(self.seconds, 3),
            **doubt,
            "width": self.width,
            "height": self.height,
            "sure": not doubt and not any(each.die.doubt for each in self.dice),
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
    knocked: bool = False
    """The camera no longer points where it did when it was `aimed`, or at first."""


class Status(StrEnum):
    SEARCHING = "searching"
    READING = "reading"
    ASKING = "asking"
    """A doubtful throw has been given out, and a better one may follow."""
    READ = "read"
    ENTERED = "entered"
    """Every die in view lies as it did in a throw that was entered."""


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
    slots: tuple[TableDie | None, ...] = ()
    """One for each die that is due, filled in the order found. There are more if too many were found."""
    lost: bool = False
    """Some were found before the ground was lost, so the throw will be asked about."""
    was_read: bool = True
    """Otherwise the frame was only followed, to spare a slow reader."""
