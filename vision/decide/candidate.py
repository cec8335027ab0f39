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

_PLAIN_MARGIN = 9.0
_LEAST_ODDS_IF_ALIKE = -5.1
"""The classifier now and then denies a real die outright, so many look-alikes add up to a doubt."""


@dataclass(frozen=True)
class Context:
    """How a candidate stands to the likelier dice in its picture. The numbers are from 0 to 1."""

    odd_size: float = 0.0
    crowding: float = 0.0
    likeness: float = 0.0
    """In colour and size."""
    resemblance: float = 0.0
    """By the embedding."""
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
    recall: float = 0.0
    """The log odds that the memory of the user's dice adds."""

    @cached_property
    def side(self) -> float:
        left, top, right, bottom = self.box.tolist()
        return max(right - left, bottom - top)

    @property
    def evidence(self) -> dict[str, float]:
        return {
            "constant": 1.0,
            "classifier": self.prediction.die_odds,
            "detector": _log_odds(self.score),
            "close-up": _log_odds(self.score if self.close_up_score is None else self.close_up_score),
            "value": math.log(self.prediction.value_chance),
            "margin": min(self.prediction.value_margin, _PLAIN_MARGIN),
            "tiny": max(math.log2(SMALLEST_DIE / self.side), 0.0),
            "odd size": self.context.odd_size,
            "crowding": self.context.crowding,
            "likeness": self.context.likeness,
            "resemblance": self.context.resemblance,
            "one": float(self.prediction.value == 1),
        }

    @cached_property
    def die_odds(self) -> float:
        evidence = self.evidence
        odds = sum(weight * evidence[name] for name, weight in self.prediction.calibration.weights.items())
        if self.context.die_sized and self.score > LOOKS_ALIKE:
            odds = max(odds, _LEAST_ODDS_IF_ALIKE)
        return odds + self.recall

    @property
    def die_chance(self) -> float:
        return 0.5 + 0.5 * math.tanh(self.die_odds / 2)

    @property
    def dismissed(self) -> bool:
        return self.die_chance < 0.001

    @property
    def settled(self) -> bool:
        """More looks would not change the verdict."""
        plain = self.prediction.plainly_a_die or self.die_chance > 0.998
        return self.dismissed or (plain and self.prediction.value_settled)


def ranked(candidates: list[Candidate]) -> list[Candidate]:
    return sorted(candidates, key=lambda each: -each.die_odds)


def clear_dice(candidates: list[Candidate]) -> list[Candidate]:
    return [each for each in candidates if each.die_chance > CLEAR_DIE]


def _log_odds(score: float) -> float:
    score = min(max(score, 0.1), 0.9)
    return math.log(score / (1 - score))
