"""What is said to a player, kept as data until it is shown or spoken.

A template is a whole sentence or label with named gaps, so that it can be the key of a translation.
A phrase that has no values has no gaps, so any finished text can be one.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from string import Formatter
from typing import NamedTuple, TypedDict

from .wording import counted, listed, quoted, spoken


class Moment(StrEnum):
    """Something in a move that a page may celebrate or mourn."""

    BIG_ROLL = "big-roll"
    BUNCO = "bunco"
    HOT_DICE = "hot-dice"
    BONUS = "bonus"
    BUST = "bust"
    ROUND = "round"
    GAME = "game"
    """One game of a series is over."""
    WIN = "win"


class Who(NamedTuple):
    """A player. The rules know seats, not names."""

    seat: int


class Faces(NamedTuple):
    dice: Sequence[int]


class Count(NamedTuple):
    number: int
    one: str
    many: str = ""


class Listed(NamedTuple):
    items: Sequence["Value"]
    last: str = "and"


class Joined(NamedTuple):
    """Sentences or clauses, one after another."""

    items: Sequence["Value"]
    between: str = " "


class Quoted(NamedTuple):
    """Someone's input, which is shown short and in quotes."""

    given: object


class Named(NamedTuple):
    """Words that keep the names that the players had when they were said."""

    words: "Value"
    names: Sequence[str]


class Part(TypedDict, total=False):
    """One run of a phrase, with one of these keys."""

    text: str
    dice: list[int]
    player: str


@dataclass(frozen=True, slots=True)
class Phrase:
    template: str
    values: Mapping[str, "Value"] = field(hash=False)
    moment: Moment | None = None

    def worded(self, names: Sequence[str] = ()) -> str:
        if not self.values:
            return self.template
        return self.template.format_map({gap: _worded(value, names) for gap, value in self.values.items()})

    def parts(self, names: Sequence[str] = ()) -> list[Part]:
        """For a page that draws the dice."""
        parts: list[Part] = []
        runs = Formatter().parse(self.template) if self.values else [(self.template, None, None, None)]
        for text, gap, style, _ in runs:
            parts += [{"text": text}] if text else []
            match value := self.values[gap] if gap else None:
                case Phrase():
                    parts += value.parts(names)
                case Faces(dice):
                    parts.append({"dice": list(dice)})
                case Who():
                    parts.append({"player": str(_worded(value, names))})
                case _ if value is not None:
                    parts.append({"text": format(_worded(value, names), style or "")})
        return parts

    def __str__(self) -> str:
        return self.worded()


Value = str | int | float | Who | Faces | Count | Listed | Joined | Quoted | Named | Phrase


class PhrasedError(Exception):
    """An error for a player: `IllegalMove("{box} is already filled.", box=label)`.

    `said` is the message as a phrase, and `str(error)` is its wording.
    """

    def __init__(self, message: object = "", /, *more: object, **values: Value) -> None:
        if isinstance(message, PhrasedError):
            message = message.said
        self.said: Phrase = message if isinstance(message, Phrase) else Phrase(str(message), values)
        super().__init__(self.said.worded(), *more)


def phrase(template: str, moment: Moment | None = None, /, **values: Value) -> Phrase:
    """`phrase("{who} keeps {dice}.", who=Who(0), dice=Faces((4, 4)))`"""
    return Phrase(template, values, moment)


def dice_counted(count: int) -> Count:
    return Count(count, "die", "dice")


def worded(sentences: Iterable[Phrase], names: Sequence[str] = ()) -> str:
    return " ".join(sentence.worded(names) for sentence in sentences)


def _worded(value: Value, names: Sequence[str]) -> str | int | float:
    match value:
        case str() | int():
            return value
        case Phrase():
            return value.worded(names)
        case Who(seat):
            return names[seat] if seat < len(names) else f"#{seat + 1}"
        case Faces(dice):
            return spoken(dice)
        case Count(number, one, many):
            return counted(number, one, many)
        case Listed(items, last):
            return listed((_worded(item, names) for item in items), last)
        case Joined(items, between):
            return between.join(str(_worded(item, names)) for item in items)
        case Quoted(given):
            return quoted(given)
        case Named(words, own_names):
            return _worded(words, own_names)
    return value
