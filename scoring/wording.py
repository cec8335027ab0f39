"""Small pieces of the sentences that players read and hear."""

from collections.abc import Iterable

_LONGEST_QUOTE = 40


def spoken(dice: Iterable[int]) -> str:
    """Faces apart from each other, or a voice would read 345 as one number."""
    return ", ".join(map(str, dice))


def digits(dice: Iterable[int]) -> str:
    return "".join(map(str, dice))


def excerpt(value: object) -> str:
    """Someone's input, made short and safe for a one-line message."""
    text = str(value)
    shown = "".join(c if c.isprintable() else "?" for c in text[:_LONGEST_QUOTE])
    return shown + ("..." if len(text) > _LONGEST_QUOTE else "")


def quoted(value: object) -> str:
    return f"'{excerpt(value)}'"
