"""Published and independently computed values, reproduced from the tables."""

import numpy as np
import pytest

from pipsight.scoring.advice.boxes.endings import model_of
from pipsight.scoring.advice.boxes.expected import blocks
from pipsight.scoring.advice.boxes.hands import NO_DICE
from pipsight.scoring.advice.boxes.turn import Strategy, turn_values
from pipsight.scoring.games.yatzy import Yatzy
from tests.scoring.advice.boxes.positions import NEW, position
from tests.scoring.playing import start

FREE = model_of("big-roller", "free")
cards = FREE.cards


@pytest.mark.parametrize(
    ("joker", "total"), [("free", 254.589609), ("forced", 254.587729), ("none", 245.870775)]
)
def test_best_expected_total(adviser, joker, total):
    assert round(adviser.value(position(NEW, joker=joker), 0), 6) == total


@pytest.mark.parametrize(
    ("dice", "best", "best_value", "other", "other_value"),
    [
        ("11666", "keep 666", 265.1155, "score full-house", 253.9112),
        ("12344", "keep 44", 252.2457, "keep 1234", 251.1334),
    ],
)
def test_first_throws(adviser, dice, best, best_value, other, other_value):
    choices = adviser.advise(position(NEW, moves=[f"roll {dice}"])).choices
    values = {choice.move: round(choice.value, 4) for choice in choices}
    assert choices[0].move == best
    assert (values[best], values[other]) == (best_value, other_value)


def test_standard_deviation_and_how_often_the_upper_bonus_is_earned(adviser):
    expected = adviser.tables_for(position(NEW)).expected(cards.new_card)
    reached = np.zeros(cards.count)
    reached[cards.new_card] = 1
    variance = bonus_chance = 0
    for level in reversed(cards.by_boxes_open()[1:]):
        for block in blocks(level[reached[level] > 1e-11]):
            endings = FREE.endings_of(block)
            surprise = endings.worth(expected) - expected[block]
            odds = Strategy(FREE, surprise).ending_odds(np.full(len(block), NO_DICE), 3) * reached[block]
            happens = odds > 0
            variance += odds[happens] @ surprise[happens] ** 2
            bonus_chance += odds[cards.take_steps(block)[1][endings.step] == 35].sum()
            np.add.at(reached, endings.after[endings.step][happens], odds[happens])
    assert round(variance**0.5, 2) == 59.61
    assert round(100 * bonus_chance, 2) == 68.12


def test_the_mistake_of_allowing_the_joker_only_after_a_50():
    expected = np.zeros(cards.count)
    for level in cards.by_boxes_open()[1:]:
        fifty = cards.holds_fifty(level)
        for some, model in ((level[fifty], FREE), (level[~fifty], model_of("big-roller", "none"))):
            for block in blocks(some):
                expected[block] = turn_values(model, model.endings_of(block).worth(expected))
    assert round(expected[cards.new_card], 4) == 254.4865


def test_yatzy(adviser):
    new = Yatzy.layout.new_card
    assert round(adviser.value(position(new), 0), 6) == 248.439989
    best = [adviser.advise(position(new, moves=[f"roll {dice}"])).choices[0] for dice in ("11666", "12344")]
    assert [(c.move, round(c.value, 4)) for c in best] == [("keep 666", 256.2758), ("keep 44", 246.5314)]


def test_kniffel(adviser):
    assert round(adviser.value(start("kniffel", "A").state, 0), 6) == 250.001752
