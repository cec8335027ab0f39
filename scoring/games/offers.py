"""What a state offers its mover: the throw that it waits for, its other moves, and the card."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NotRequired, TypedDict

from pipsight.scoring.phrases import Phrase, phrase

from .moves import Dice


class CardJson(TypedDict):
    """Each game has its own keys, with lists in seat order."""


class RowJson(TypedDict):
    label: str
    cells: list[int | str | None]


class SheetCard(CardJson):
    """The card of a game that has none of its own."""

    sheet: list[RowJson]
    note: str | None


class WantedJson(TypedDict):
    """The throw that is due."""

    count: int
    aside: list[int]
    may_keep: list[int]
    """The dice that may be kept with no `keep`."""
    idle: int
    """How many lie unused."""
    own_dice: bool
    """Each player has their own."""
    may_be_final: bool


class RangeJson(TypedDict):
    min: int
    max: int
    step: int


class ChoiceJson(TypedDict):
    """A legal move that is no throw. One with `values` or a `range` needs a number after it."""

    move: str
    kind: str
    label: str
    dice: NotRequired[list[int]]
    points: NotRequired[int]
    range: NotRequired[RangeJson]
    values: NotRequired[list[int]]


@dataclass(frozen=True)
class Wanted:
    """The throw that a state would accept now."""

    count: int
    """How many dice are thrown."""
    aside: Dice = ()
    """Dice from earlier in the turn, which may or may not still lie in view."""
    may_keep: Dice = ()
    """Dice of which any may be kept without a word. The `roll` then lists the kept ones too."""
    idle: int = 0
    """How many dice that take no part usually lie about: a spare, or other players' dice."""
    own_dice: bool = False
    """Whether every player throws dice of their own."""
    may_be_final: bool = False
    """Whether `final` may follow the dice, to say that no re-throw is left."""

    def to_json(self) -> WantedJson:
        return {
            "count": self.count,
            "aside": list(self.aside),
            "may_keep": list(self.may_keep),
            "idle": self.idle,
            "own_dice": self.own_dice,
            "may_be_final": self.may_be_final,
        }


@dataclass(frozen=True)
class Choice:
    """A legal move other than a throw. With `values`, it is legal with one of those numbers after it."""

    move: str
    words: Phrase
    points: int | None = None
    values: Sequence[int] | None = None
    dice: Dice | None = None

    @property
    def kind(self) -> str:
        return self.move.partition(" ")[0]

    def to_json(self, names: Sequence[str] = ()) -> ChoiceJson:
        json: ChoiceJson = {"move": self.move, "kind": self.kind, "label": self.words.worded(names)}
        if self.dice is not None:
            json["dice"] = list(self.dice)
        if self.points is not None:
            json["points"] = self.points
        if isinstance(self.values, range):
            json["range"] = {"min": self.values[0], "max": self.values[-1], "step": self.values.step}
        elif self.values is not None:
            json["values"] = list(self.values)
        return json


Cell = int | str | Phrase | None
"""Text is only ever figures and signs. None is blank."""
Row = tuple[Phrase, Sequence[Cell]]


@dataclass(frozen=True)
class Sheet:
    """The scorecard as plain text, less the totals: labelled rows with a cell for each seat, and a note."""

    rows: Sequence[Row] = ()
    note: Phrase | None = None

    def to_json(self) -> SheetCard:
        rows: list[RowJson] = [
            {"label": label.worded(), "cells": [c.worded() if isinstance(c, Phrase) else c for c in cells]}
            for label, cells in self.rows
        ]
        return {"sheet": rows, "note": self.note.worded() if self.note else None}


def round_row(number: int, cells: Sequence[Cell]) -> Row:
    return phrase("Round {number}", number=number), cells
