"""Something that may be a die, and the chance that the evidence about it adds up to."""

import math
from dataclasses import dataclass
from functools import cached_property

from pipsight.vision.classify.augmentation import Impression
from pipsight.vision.imaging.boxes import Boxes

CLEAR_DIE = 0.95
SMALLEST_DIE = 24
LOOKS_ALIKE = 0.4
"""The heat of something that the finder cannot tell from a die."""

_LEAST_ODDS_IF_ALIKE = -5.1
"""The face reader now and then denies a real die outright, so many look-alikes add up to a doubt."""

# Rounded from the fit that `python -m models.training calibrate` prints.
_WEIGHTS = {
    "constant": -2.95,
    "reader": 1.05,
    "finder": 1.2,
    "close-up": 0.5,
    "value": 0.55,
    "tiny": -3.0,
    "odd size": -3.8,
    "crowding": -6.2,
    "likeness": 3.9,
}


@dataclass(frozen=True)
class Company:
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
    heat: float
    """The finder's opinion, from 0 to 1. It is 0 where the place was only guessed."""
    seen: Impression
    close_heat: float | None = None
    """The finder's opinion of a close-up, once it has seen one."""
    company: Company = Company()

    @cached_property
    def side(self) -> float:
        left, top, right, bottom = self.box.tolist()
        return max(right - left, bottom - top)

    @property
    def evidence(self) -> dict[str, float]:
        return {
            "constant": 1.0,
            "reader": self.seen.die_odds,
            "finder": _log_odds(self.heat),
            "close-up": _log_odds(self.heat if self.close_heat is None else self.close_heat),
            "value": math.log(self.seen.value_chance),
            "tiny": max(math.log2(SMALLEST_DIE / self.side), 0.0),
            "odd size": self.company.odd_size,
            "crowding": self.company.crowding,
            "likeness": self.company.likeness,
        }

    @cached_property
    def die_odds(self) -> float:
        odds = sum(_WEIGHTS[name] * amount for name, amount in self.evidence.items())
        return max(odds, _LEAST_ODDS_IF_ALIKE) if self.company.die_sized and self.heat > LOOKS_ALIKE else odds

    @property
    def die_chance(self) -> float:
        return 0.5 + 0.5 * math.tanh(self.die_odds / 2)

    @property
    def dismissed(self) -> bool:
        return self.die_chance < 0.001

    @property
    def settled(self) -> bool:
        """More looks would not change the verdict."""
        seen = self.seen
        return self.dismissed or (self.die_chance > 0.99 and seen.value_chance > 0.9995 and seen.unanimous)


def clear_dice(candidates: list[Candidate]) -> list[Candidate]:
    return [each for each in candidates if each.die_chance > CLEAR_DIE]


def _log_odds(heat: float) -> float:
    heat = min(max(heat, 0.1), 0.9)
    return math.log(heat / (1 - heat))
