"""What is to be done with a throw."""

from dataclasses import dataclass
from typing import Any

from .cast import SeenDie

Moves = tuple[str, ...]


@dataclass(frozen=True)
class Option:
    label: str
    moves: Moves


@dataclass(frozen=True)
class Question:
    kind: str
    """unsure, missing, extra, kept, whose or not-now."""
    text: str
    dice: tuple[SeenDie, ...]
    options: tuple[Option, ...] = ()

    def to_json(self) -> dict[str, Any]:
        return {
            "kind": self.kind,
            "text": self.text,
            "dice": [{"value": die.value, "doubtful": die.doubt is not None} for die in self.dice],
            "options": [{"label": option.label, "moves": list(option.moves)} for option in self.options],
        }


Ruling = Moves | Question
"""Moves to enter at once, or the question that the throw is held for."""
