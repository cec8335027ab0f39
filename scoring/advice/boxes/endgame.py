"""The exact chance to win between two players with few boxes left, both playing to win."""

from functools import lru_cache

import numpy as np

from pipsight.scoring.advice.boxes.endings import Model
from pipsight.scoring.advice.boxes.expected import blocks
from pipsight.scoring.advice.boxes.hands import Floats, Ints
from pipsight.scoring.advice.boxes.turn import turn_values

MOST_BOXES = 2


@lru_cache(maxsize=256)  # Every throw of a turn asks the same.
def exact_ending_chances(model: Model, card: int, other_card: int, lead: int) -> Floats:
    """[ending]: the mover's chance to win after each ending of this turn; -inf where not allowed."""
    return _after_endings(model, np.array([[card], [other_card], [lead]]))[:, 0]


def _after_endings(model: Model, positions: Ints) -> Floats:
    """A position is a column: the mover's card, the other's card, and the mover's lead."""
    cards, others, leads = positions
    endings = model.endings_of(cards)
    ending, column = np.nonzero(np.isfinite(endings.gains))
    cards, others = endings.next_cards(ending, column), others[column]
    leads = leads[column] + endings.gains[ending, column].astype(np.intp)
    chances = endings.gains
    if model.cards.count_open(others[0]):
        chances[ending, column] = 1 - _before_turn(model, np.stack([others, cards, -leads]))
    elif model.cards.count_open(cards[0]):
        chances[ending, column] = _before_turn(model, np.stack([cards, others, leads]))
    else:
        chances[ending, column] = (1 + np.sign(leads)) / 2
    return chances


def _before_turn(model: Model, positions: Ints) -> Floats:
    cards, others, leads = positions
    if not model.cards.count_open(others[0]):  # Then all full cards are alike, and so are all leads.
        positions = np.stack([cards, np.full_like(others, others[0]), np.minimum(leads, 1)])
    # A key needs 64 bits, and in WebAssembly NumPy's own indices have 32.
    digits = (positions - positions.min(axis=1, keepdims=True)).astype(np.int64)
    bases = digits.max(axis=1) + 1
    keys = (digits[0] * bases[1] + digits[1]) * bases[2] + digits[2]
    _, first, same_as = np.unique(keys, return_index=True, return_inverse=True)
    after = _after_endings(model, positions[:, first])
    values = [turn_values(model, after.take(block, axis=1)) for block in blocks(np.arange(len(first)))]
    return np.concatenate(values)[same_as]
