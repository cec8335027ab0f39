"""From what a camera saw on the table to moves, or to a question. It holds no rule of any game."""

from .cast import Cast, GoneDie, SeenDie
from .ruling import Option, Question, Ruling
from .table import Table

__all__ = ["Cast", "GoneDie", "Option", "Question", "Ruling", "SeenDie", "Table"]
