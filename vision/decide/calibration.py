"""The few numbers that turn the networks' outputs into chances. They belong to one pair of networks."""

from collections.abc import Mapping
from dataclasses import dataclass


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


WITHOUT_EMBEDDING = Calibration(
    weights={
        "constant": -2.95,
        "classifier": 1.05,
        "detector": 1.2,
        "close-up": 0.5,
        "value": 0.55,
        "tiny": -3.0,
        "odd size": -3.8,
        "crowding": -6.2,
        "likeness": 3.9,
    },
    value_sharpness=1.1,
    most_risk=0.02,
    most_risk_of_more=0.02,
)
"""For the first networks, and those fine-tuned from them."""

WITH_EMBEDDING = Calibration(
    weights={
        "constant": -3.78,
        "classifier": 0.98,
        "detector": 1.84,
        "close-up": 0.11,
        "margin": 0.11,
        "tiny": -3.73,
        "odd size": -3.91,
        "crowding": -6.34,
        "likeness": 3.0,
        "resemblance": 2.52,
        "one": 0.68,
    },
    value_sharpness=1.2,
    most_risk=0.025,
    most_risk_of_more=0.01,
)
"""For the shipped networks, as `python -m models.training calibrate` prints it."""
