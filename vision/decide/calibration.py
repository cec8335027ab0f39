"""The few numbers that turn the networks' outputs into chances. They belong to one set of networks."""

from collections.abc import Mapping
from dataclasses import dataclass

EVIDENCE = (
    "constant",
    "classifier",
    "detector",
    "close-up",
    "value",
    "margin",
    "tiny",
    "odd size",
    "crowding",
    "likeness",
    "resemblance",
    "one",
)


@dataclass(frozen=True)
class Calibration:
    weights: Mapping[str, float]
    """Of a logistic regression on `Candidate.evidence`. Evidence that is not named counts for nothing."""
    value_sharpness: float
    """The inverse temperature of the six values."""
    most_risk: float
    """A reading is sure if the chance that anything in it is wrong is less than this."""
    most_risk_of_more: float
    """The same for one more die, with no count to catch it: the commonest way to be sure and wrong."""
    face_share: float
    """Of the say in a die's value, for the face network."""

    def __post_init__(self) -> None:
        if unknown := self.weights.keys() - EVIDENCE:
            raise ValueError(f'"{min(unknown)}" is no kind of evidence')
        if not all(-100 < weight < 100 for weight in self.weights.values()):
            raise ValueError("a weight is out of range")
        if not (0 < self.value_sharpness < 100 and 0 < self.most_risk < 1 and 0 < self.most_risk_of_more < 1):
            raise ValueError("the sharpness or a risk is out of range")
        if not 0 <= self.face_share <= 1:
            raise ValueError("the share of the face views is out of range")
