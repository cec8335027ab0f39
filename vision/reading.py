"""What the reader saw in one picture."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import TypedDict

from pipsight.vision.messages import tr

Box = tuple[int, int, int, int]
"""Left, top, right and bottom, in pixels of the upright picture."""

Count = int | Mapping[int, float]
"""How many dice are expected: one count, or several with their relative weights."""

ANY_COUNT: Mapping[int, float] = dict.fromkeys(range(41), 1.0)
"""For a caller that checks the count itself, and so need not be asked whether one die hides another."""


class Doubt(StrEnum):
    """Why a die, or a whole reading, needs a second look."""

    TOO_FAR = "too-far"
    TOO_DARK = "too-dark"
    BLURRED = "blurred"
    CUT_OFF = "cut-off"
    LEANING = "leaning"
    HIDDEN = "hidden"
    TOO_LOW = "too-low"
    UNCLEAR = "unclear"
    MAYBE_NO_DIE = "maybe-no-die"
    MAYBE_MORE = "maybe-more"
    WRONG_COUNT = "wrong-count"
    TOO_MANY = "too-many"
    MAYBE_SPARE = "maybe-spare"
    GROUND_LOST = "ground-lost"

    @property
    def message(self) -> str:
        return _MESSAGES[self]


_MESSAGES = {
    Doubt.TOO_FAR: tr("Too far away: step closer."),
    Doubt.TOO_DARK: tr("Too dark: add light or use the flash."),
    Doubt.BLURRED: tr("Blurred: hold still and try again."),
    Doubt.CUT_OFF: tr("Cut off by the edge: get the whole die in the picture."),
    Doubt.LEANING: tr("Leaning too much to call: look from straight above, or throw it again."),
    Doubt.HIDDEN: tr("Partly hidden, or in glare: look from higher up, or shade it."),
    Doubt.TOO_LOW: tr("Seen from too low: look from higher up."),
    Doubt.UNCLEAR: tr("The pips are hard to make out: come closer, or change the light."),
    Doubt.MAYBE_NO_DIE: tr("This may not be a die."),
    Doubt.MAYBE_MORE: tr("There may be another die in the picture."),
    Doubt.WRONG_COUNT: tr("This is not the number of dice expected."),
    Doubt.TOO_MANY: tr("There are too many dice in the picture: show only the throw."),
    Doubt.MAYBE_SPARE: tr("One of them may be a kept or a spare die."),
    Doubt.GROUND_LOST: tr("The camera lost its way, so a die may be missing or counted twice."),
}


class DoubtJson(TypedDict, total=False):
    doubt: str
    why: str


class DieJson(DoubtJson):
    value: int
    confidence: float
    """The chance that it is a die with this face."""
    box: list[int]


class ReadingJson(DoubtJson):
    """A picture, set upright. A `file` key names it, and `why` puts a [doubt](#doubts) in words."""

    width: int
    height: int
    sure: bool
    dice: list[DieJson]
    """From left to right."""


@dataclass(frozen=True)
class Die:
    value: int
    confidence: float
    """The chance that this is a die and that `value` is its upward face."""
    box: Box
    doubt: Doubt | None = None
    appearance: bytes = field(default=b"", repr=False, compare=False)
    """Its embedding, for a `DiceMemory`. Empty if the model gives none."""
    upward: complex = field(default=0j, repr=False, compare=False)
    """How an upright stick of length 1 beside it looks in the picture, as x + iy."""
    value_chance: float = field(default=0.0, repr=False, compare=False)
    """That `value` is right if this is a die. It is 0 if its views disagree, or it may be hidden or lean."""

    def to_json(self) -> DieJson:
        return {
            "value": self.value,
            "confidence": round(self.confidence, 4),
            "box": list(self.box),
            **_doubt_json(self.doubt),
        }


@dataclass(frozen=True)
class Reading:
    width: int
    height: int
    dice: tuple[Die, ...]
    """From left to right."""
    doubt: Doubt | None = None
    """A doubt about the picture or the count, apart from any one die's."""
    rejected: tuple[Die, ...] = field(default=(), repr=False, compare=False)
    """What looked somewhat like a die and was not counted, likeliest first."""

    @property
    def sure(self) -> bool:
        """Whether the count and every value can be used without a second look."""
        return self.doubt is None and all(die.doubt is None for die in self.dice)

    @property
    def values(self) -> tuple[int, ...]:
        """The upward faces in ascending order."""
        return tuple(sorted(die.value for die in self.dice))

    @property
    def narrowest(self) -> int:
        """The width of the narrowest die, or 0 if there is none."""
        return min((die.box[2] - die.box[0] for die in self.dice), default=0)

    def scaled_to(self, width: int, height: int) -> "Reading":
        """In the pixels of a larger or smaller copy of the picture."""

        def scaled(die: Die) -> Die:
            scales = (width / self.width, height / self.height) * 2
            left, top, right, bottom = (round(edge * by) for edge, by in zip(die.box, scales, strict=True))
            return replace(die, box=(left, top, right, bottom))

        dice, rejected = tuple(map(scaled, self.dice)), tuple(map(scaled, self.rejected))
        return Reading(width, height, dice, self.doubt, rejected)

    def to_json(self) -> ReadingJson:
        return {
            "width": self.width,
            "height": self.height,
            "sure": self.sure,
            "dice": [die.to_json() for die in self.dice],
            **_doubt_json(self.doubt),
        }


@dataclass(frozen=True)
class Vantage:
    """What a fixed camera knows before it reads a frame."""

    earlier: Reading
    """Dice that it was sure of. They tell which way is up."""
    at_rest: bool = False
    """The dice have stopped and no better view will come, so a doubt is worth a closer search."""


def _doubt_json(doubt: Doubt | None) -> DoubtJson:
    return {} if doubt is None else {"doubt": doubt.value, "why": doubt.message}
