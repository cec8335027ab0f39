"""What is said to a player, kept as data until it is shown or spoken.

A template is a whole sentence or label with named gaps, so that it can be the key of a translation.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from string import Formatter
from typing import Any, NamedTuple

from .wording import counted, listed, spoken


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


@dataclass(frozen=True, slots=True)
class Phrase:
    template: str
    values: Mapping[str, "Value"] = field(hash=False)
    moment: Moment | None = None

    def worded(self, names: Sequence[str] = ()) -> str:
        return self.template.format_map({gap: _worded(value, names) for gap, value in self.values.items()})

    def parts(self, names: Sequence[str] = ()) -> list[dict[str, Any]]:
        """As JSON runs of `text`, `dice` and `player`, for a page that draws the dice."""
        parts: list[dict[str, Any]] = []
        for text, gap, style, _ in Formatter().parse(self.template):
            parts += [{"text": text}] if text else []
            match value := self.values[gap] if gap else None:
                case Phrase():
                    parts += value.parts(names)
                case Faces(dice):
                    parts.append({"dice": list(dice)})
                case Who():
                    parts.append({"player": _worded(value, names)})
                case _ if value is not None:
                    parts.append({"text": format(_worded(value, names), style or "")})
        return parts

    def __str__(self) -> str:
        return self.worded()


Value = str | int | float | Who | Faces | Count | Listed | Phrase


def phrase(template: str, moment: Moment | None = None, /, **values: Value) -> Phrase:
    """`phrase("{who} keeps {dice}.", who=Who(0), dice=Faces((4, 4)))`"""
    return Phrase(template, values, moment)


def dice_counted(count: int) -> Count:
    return Count(count, "die", "dice")


def worded(sentences: Iterable[Phrase], names: Sequence[str] = ()) -> str:
    return " ".join(sentence.worded(names) for sentence in sentences)


def _worded(value: Value, names: Sequence[str]) -> str | int | float:
    match value:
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
    return value
