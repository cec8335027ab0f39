"""Which candidates make up the throw, given each one's own chance and a prior on how many there are."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from pipsight.vision.reading import Count

_WRONG_COUNT = 1 / 15
"""The weight of a count that nobody expected. It lets a count overturn only chances from 6% to 94%."""
OVERLOOKED = 0.002
"""The usual chance of a die that no candidate stands for."""


@dataclass(frozen=True)
class Posterior:
    count: int
    """The likeliest throw is so many of the likeliest candidates."""
    chance: float
    """That those are the dice, and no others."""
    marginals: list[float]
    """That each candidate is a die; and last, that one was overlooked."""


def expected_counts(expect: Count | None) -> dict[int, float]:
    """The counts that are expected, with the likeliest at a weight of 1."""
    if expect is None:
        return {}
    weights = expect if isinstance(expect, Mapping) else {expect: 1.0}
    if not all(0 <= weight < math.inf for weight in weights.values()):
        raise ValueError("The weight of an expected count must be a number from 0 up.")
    return {count: weight / max(weights.values()) for count, weight in weights.items() if weight}


def posterior(
    chances: Sequence[float], expected: Mapping[int, float], overlooked: float = OVERLOOKED
) -> Posterior:
    """`chances` are in descending order, and independent but for the count."""
    yes = np.array([*chances, overlooked]).clip(1e-9, 1 - 1e-9)
    size = len(yes)
    prior = np.array([max(expected.get(count, 0), _WRONG_COUNT) for count in range(size + 1)])
    # Row i is the distribution of the count with candidate i held to be a die. The last row holds none.
    counts = np.zeros((size + 1, size + 1))
    counts[:, 0] = 1
    for index, chance in enumerate(yes):
        one_more = counts[:, :-1] * chance
        counts *= 1 - chance
        counts[index] = 0
        counts[:, 1:] += one_more
    weighed = counts @ prior
    leading = np.log1p(-yes).sum() + np.append(0, np.cumsum(np.log(yes / (1 - yes))[:-1]))
    throws = np.exp(leading) * prior[:-1] / weighed[-1]
    count = int(throws.argmax())
    return Posterior(count, float(throws[count]), (weighed[:-1] / weighed[-1]).clip(0, 1).tolist())
