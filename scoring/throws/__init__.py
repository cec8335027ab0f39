"""From dice in view to moves, or to a question. It holds no rule of any game."""

from .interpret import interpret
from .memory import Interpretation, Memory
from .observation import GoneDie, Observation, Origin, Role, SeenDie
from .outcomes import Answer, Moves, Question, Reason

__all__ = [
    "Answer",
    "GoneDie",
    "Interpretation",
    "Memory",
    "Moves",
    "Observation",
    "Origin",
    "Question",
    "Reason",
    "Role",
    "SeenDie",
    "interpret",
]
