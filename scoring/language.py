"""A language's messages and its way with numbers. English is the source, and so has no messages."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

FORMS_LISTED = 200
"""Plural rules repeat with every hundred after the first."""


class Template(str):
    """An English template that a catalogue does not find by its text alone."""

    key: str
    number: float | None = None


def plural(one: str, many: str, number: float) -> Template:
    """`plural("Throw {n} die.", "Throw {n} dice.", 3)`. The number fills the gap `{n}`."""
    template = Template(one if abs(number) == 1 else many)
    template.key, template.number = message_key(one, many), number
    return template


def meaning(context: str, text: str) -> Template:
    """`meaning("verb", "Bank")`, for English that other languages render in more than one way."""
    template = Template(text)
    template.key = message_key(text, context=context)
    return template


def message_key(one: str, many: str | None = None, context: str | None = None) -> str:
    """As in gettext's own compiled files. static/js/lib/language.js makes the same."""
    return (f"{context}\x04" if context else "") + one + (f"\0{many}" if many else "")


@dataclass(frozen=True, eq=False)
class Language:
    code: str = "en"
    messages: Mapping[str, Sequence[str]] = field(default_factory=dict, repr=False)
    """The forms of each message, by its key."""
    forms: Sequence[int] = field(default=(), repr=False)
    """The plural form of each number under FORMS_LISTED."""
    symbols: Mapping[str, str] = field(default_factory=dict)
    """What stands for the English point, comma and per cent sign in a number."""

    def template(self, english: str) -> str:
        if is_translatable(english):
            return str(translated(english, self))
        forms = self.messages.get(getattr(english, "key", english))
        if forms is None:
            return english
        number = getattr(english, "number", None)
        return forms[0 if number is None else self._form(abs(number))]

    def number(self, number: float, style: str) -> str:
        return "".join(self.symbols.get(sign, sign) for sign in format(number, style))

    def _form(self, number: float) -> int:
        # gettext has no rule for fractions. Most languages treat them as they do two.
        whole = 2 if number % 1 else int(number)
        return self.forms[whole if whole < FORMS_LISTED else 100 + whole % 100]


ENGLISH = Language()


def is_translatable(value: object) -> bool:
    """By its method and not its class, since `vision` has texts of its own."""
    return hasattr(type(value), "translated")


def translated(value: Any, language: Language) -> Any:
    """A text, or JSON with texts in it, as one device reads it. Names, moves and keys stay as they are."""
    if language is ENGLISH:
        return value
    if is_translatable(value):
        return value.translated(language)
    if isinstance(value, dict):
        return {key: translated(each, language) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [translated(each, language) for each in value]
    return value
