"""Something that may be a die, and the chance that the evidence about it adds up to."""

import math
from dataclasses import dataclass
from functools import cached_property

from pipsight.vision.classify.augmentation import Prediction
from pipsight.vision.imaging.boxes import Boxes

CLEAR_DIE = 0.95
SMALLEST_DIE = 24
LOOKS_ALIKE = 0.4
"""The score of something that the detector cannot tell from a die."""

_LEAST_ODDS_IF_ALIKE = -5.1
"""The classifier now and then denies a real die outright, so many look-alikes add up to a doubt."""

# Rounded from the fit that `python -m models.training calibrate` prints.
_WEIGHTS = {
    "constant": -2.95,
    "reader": 1.05,
    "detector": 1.2,
    "close-up": 0.5,
    "value": 0.55,
    "tiny": -3.0,
    "odd size": -3.8,
    "crowding": -6.2,
    "likeness": 3.9,
}


@dataclass(frozen=True)
class Context:
    """How a candidate stands to the likelier dice in its picture. The numbers are from 0 to 1."""

    odd_size: float = 0.0
    crowding: float = 0.0
    likeness: float = 0.0
    die_sized: bool = False


@dataclass(frozen=True, eq=False)
class Candidate:
    box: Boxes
    top: Boxes
    """The middle of its upward face."""
    score: float
    """The detector's opinion, from 0 to 1. It is 0 where the place was only guessed."""
    prediction: Prediction
    close_up_score: float | None = None
    """The detector's opinion of a close-up, once it has seen one."""
    context: Context = Context()

    @cached_property
    def side(self) -> float:
        left, top, right, bottom = self.box.tolist()
        return max(right - left, bottom - top)

    @property
    def evidence(self) -> dict[str, float]:
        return {
            "constant": 1.0,
            "reader": self.prediction.die_odds,
            "detector": _log_odds(self.score),
            "close-up": _log_odds(self.score if self.close_up_score is None else self.close_up_score),
            "value": math.log(self.prediction.value_chance),
            "tiny": max(math.log2(SMALLEST_DIE / self.side), 0.0),
            "odd size": self.context.odd_size,
            "crowding": self.context.crowding,
            "likeness": self.context.likeness,
        }

    @cached_property
    def die_odds(self) -> float:
        odds = sum(_WEIGHTS[name] * amount for name, amount in self.evidence.items())
        return (
            max(odds, _LEAST_ODDS_IF_ALIKE) if self.context.die_sized and self.score > LOOKS_ALIKE else odds
        )

    @property
    def die_chance(self) -> float:
        return 0.5 + 0.5 * math.tanh(self.die_odds / 2)

    @property
    def dismissed(self) -> bool:
        return self.die_chance < 0.001

    @property
    def settled(self) -> bool:
        """More looks would not change the verdict."""
        prediction = self.prediction
        return self.dismissed or (
            self.die_chance > 0.99 and prediction.value_chance > 0.9995 and prediction.unanimous
        )


def clear_dice(candidates: list[Candidate]) -> list[Candidate]:
    return [each for each in candidates if each.die_chance > CLEAR_DIE]


def _log_odds(score: float) -> float:
    score = min(max(score, 0.1), 0.9)
    return math.log(score / (1 - score))
