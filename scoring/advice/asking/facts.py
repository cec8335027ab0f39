"""What someone may say about a position, read as forgivingly as a move is."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from typing import Self

from pipsight.scoring.errors import BadSetup, UnreadableMove
from pipsight.scoring.games.moves import MAX_MOVE_LENGTH, Dice, plain, read_dice, read_number
from pipsight.scoring.phrases import Listed, Quoted, phrase

GivenDice = str | int | Iterable[int]
GivenBoxes = str | Iterable[str] | Mapping[str, int | None]

_MEANINGS = {
    "filled": "the filled boxes",
    "upper": "the upper total",
    "throws_left": "the throws left",
    "turn_total": "the turn's total",
    "scores": "the scores",
    "beat": "a total to beat",
    "players_after": "the players still to throw",
    "lid": "the lid",
}


@dataclass(frozen=True)
class Facts:
    """None is a fact that was not given."""

    filled: tuple[tuple[str, int | None], ...] | None = None
    """Each box as it was spelled, with its points if they were given."""
    upper: int | None = None
    throws_left: int | None = None
    turn_total: int | None = None
    scores: tuple[int, ...] | None = None
    beat: int | None = None
    players_after: int | None = None
    lid: Dice | None = None

    def only(self, title: str, *known: str) -> Self:
        """A fact that a game cannot use is refused, since ignoring it would pass for an answer."""
        for field in fields(self):
            if field.name not in known and getattr(self, field.name) not in (None, ()):
                useful = Listed([phrase(_MEANINGS[name]) for name in known])
                raise BadSetup(
                    "{game} has no use for {fact}. It takes {useful}.",
                    game=title,
                    fact=phrase(_MEANINGS[field.name]),
                    useful=useful,
                )
        return self


def within(value: int | None, default: int, least: int, most: int, what: str) -> int:
    if value is not None and (type(value) is not int or not least <= value <= most):
        raise BadSetup(
            "{what} must be a whole number from {least} to {most:,}, not {given}.",
            what=what,
            least=least,
            most=most,
            given=Quoted(value),
        )
    return default if value is None else value


def read_faces(given: GivenDice) -> Dice:
    text = str(given) if isinstance(given, str | int) else " ".join(map(_one_face, given))
    if len(text) > MAX_MOVE_LENGTH:
        raise UnreadableMove("Those are too many dice for any game.")
    return read_dice(text)


def _one_face(face: object) -> str:
    if len(str(face)) != 1:
        raise UnreadableMove("A die shows 1 to 6, not {given}.", given=Quoted(face))
    return str(face)


def read_boxes(given: GivenBoxes) -> tuple[tuple[str, int | None], ...]:
    if isinstance(given, Mapping):
        given = [box if points is None else f"{box}={points}" for box, points in given.items()]
    boxes = []
    for item in _items(given):
        box, equals, points = plain(item).partition("=")
        boxes.append((box.strip(), read_number(points, "big-roll=50") if equals else None))
    return tuple(boxes)


def read_scores(given: str | Iterable[int]) -> tuple[int, ...]:
    return tuple(read_number(item, "30,45") for item in _items(given))


def _items(given: str | Iterable[object]) -> list[str]:
    text = given if isinstance(given, str) else ",".join(map(str, given))
    if len(text) > MAX_MOVE_LENGTH:
        raise BadSetup("{given} is too long a list.", given=Quoted(text))
    return [item for item in re.split("[,;，]", text) if item.strip()]
