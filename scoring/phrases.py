"""What is said to a player, kept as data until it is shown or spoken.

A template is a whole sentence or label with named gaps, and is the key of its translations.
A phrase that has no values has no gaps, so any finished text can be one.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from string import Formatter
from typing import NamedTuple, TypedDict

from .language import ENGLISH, Language, plural, translated
from .wording import excerpt, spoken

_LIST_ENDINGS = {"and": "{first} and {last}", "or": "{first} or {last}", "then": "{first} then {last}"}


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


class Listed(NamedTuple):
    items: Sequence["Value"]
    last: str = "and"


class Sentences(NamedTuple):
    """Whole sentences, one after another."""

    items: Sequence["Value"]


class Lines(NamedTuple):
    """Whole labels, one below another."""

    items: Sequence["Value"]


class Quoted(NamedTuple):
    """Someone's input, which is shown short and in quotes."""

    given: object


class Named(NamedTuple):
    """Words that keep the names that the players had when they were said."""

    words: "Value"
    names: Sequence[str]


class Part(TypedDict, total=False):
    """One run of a phrase, with one key."""

    text: str
    dice: list[int]
    player: str


@dataclass(frozen=True, slots=True)
class Phrase:
    template: str
    values: Mapping[str, "Value"] = field(hash=False)
    moment: Moment | None = None

    def worded(self, names: Sequence[str] = ()) -> "Translatable":
        return _translatable(self, names)

    def parts(self, names: Sequence[str] = ()) -> list[Part]:
        """For a page that draws the dice."""
        parts = _Parts(self._parts(names, ENGLISH))
        parts.source, parts.names = self, names
        return parts

    def gaps(self, names: Sequence[str], language: Language) -> dict[str, object]:
        """What fills each gap, for `str.format_map`."""
        return {gap: _worded(value, names, language) for gap, value in self._all_values().items()}

    def _all_values(self) -> Mapping[str, "Value"]:
        number = getattr(self.template, "number", None)
        return self.values if number is None else {"n": number, **self.values}

    def _parts(self, names: Sequence[str], language: Language) -> Iterator[Part]:
        template, values = language.template(self.template), self._all_values()
        for text, gap, style, _ in Formatter().parse(template) if values else [(template, None, None, None)]:
            if text:
                yield {"text": text}
            match value := values[gap] if gap else None:
                case Phrase():
                    yield from value._parts(names, language)
                case Faces(dice):
                    yield {"dice": list(dice)}
                case Who():
                    yield {"player": str(_worded(value, names, ENGLISH))}
                case _ if value is not None:
                    yield {"text": format(_worded(value, names, language), style or "")}

    def __str__(self) -> str:
        return self.worded()


Value = str | int | float | Who | Faces | Listed | Sentences | Lines | Quoted | Named | Phrase


class Translatable(str):
    """English that remembers what it was made from, so that each device can be sent it in its own language.

    Whatever is stored, compared or printed is the English. What is cut from it or joined to it is only that.
    """

    source: Value
    names: Sequence[str]

    def translated(self, language: Language) -> str:
        return format(_worded(self.source, self.names, language))

    def __str__(self) -> str:
        return self


class _Parts(list[Part]):
    source: Phrase
    names: Sequence[str]

    def translated(self, language: Language) -> list[Part]:
        return list(self.source._parts(self.names, language))


class _Number(NamedTuple):
    number: float
    language: Language

    def __format__(self, style: str) -> str:
        return self.language.number(self.number, style)


class PhrasedError(Exception):
    """An error for a player: `IllegalMove("{box} is already filled.", box=label)`.

    `said` is the message as a phrase, and `str(error)` is its wording.
    """

    def __init__(self, message: object = "", /, *more: object, **values: Value) -> None:
        if isinstance(message, PhrasedError):
            message = message.said
        self.said: Phrase = message if isinstance(message, Phrase) else Phrase(_text(message), values)
        super().__init__(self.said.worded(), *more)


def phrase(template: str, moment: Moment | None = None, /, **values: Value) -> Phrase:
    """`phrase("{who} keeps {dice}.", who=Who(0), dice=Faces((4, 4)))`"""
    return Phrase(template, values, moment)


def tr(template: str, /, **values: Value) -> Translatable:
    """For a text that must be a string at once, such as a game's title."""
    return Phrase(template, values).worded()


def points_counted(count: int) -> Phrase:
    return phrase(plural("{n} point", "{n} points", count))


def worded(sentences: Iterable[Phrase], names: Sequence[str] = ()) -> Translatable:
    return _translatable(Sentences(tuple(sentences)), names)


def listed(items: Iterable[Value], last: str = "and") -> Translatable:
    return _translatable(Listed(tuple(items), last), ())


def shown_name(name: str, language: Language) -> str:
    """The names that Pipsight gives are stored in English. A second ghost has a number."""
    if language is ENGLISH or (stem := name.rstrip(" 0123456789")) not in _OWN_NAMES:
        return name
    return language.template(stem) + name[len(stem) :]


def _text(message: object) -> str:
    """`str` would make a plural's template a plain string."""
    return message if isinstance(message, str) else str(message)


def _translatable(source: Value, names: Sequence[str]) -> Translatable:
    text = Translatable(_worded(source, names, ENGLISH))
    text.source, text.names = source, names
    return text


def _worded(value: Value, names: Sequence[str], language: Language) -> object:
    match value:
        case str():
            return shown_name(translated(value, language), language)
        case int() | float():
            return value if language is ENGLISH else _Number(value, language)
        case Phrase():
            template, gaps = language.template(value.template), value.gaps(names, language)
            return template.format_map(gaps) if gaps else template
        case Who(seat):
            return shown_name(names[seat], language) if seat < len(names) else f"#{seat + 1}"
        case Faces(dice):
            return spoken(dice)
        case Listed([*first, last], word) if first:
            others = ", ".join(format(_worded(item, names, language)) for item in first)
            pair = phrase(_LIST_ENDINGS[word], first=others, last=last)
            return _worded(pair, names, language)
        case Listed(items) | Sentences(items):
            return " ".join(format(_worded(item, names, language)) for item in items)
        case Lines(items):
            return "\n".join(format(_worded(item, names, language)) for item in items)
        case Quoted(given):
            return _worded(phrase("'{given}'", given=excerpt(given)), names, language)
        case Named(words, own_names):
            return _worded(words, own_names, language)
    return value


_OWN_NAMES = (tr("Red team"), tr("Blue team"), tr("Green team"), tr("Gold team"), tr("Ghost"))
