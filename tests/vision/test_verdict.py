import itertools
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipsight.vision import Doubt
from pipsight.vision.classify.augmentation import Prediction
from pipsight.vision.decide.candidate import Candidate
from pipsight.vision.decide.posterior import posterior
from pipsight.vision.decide.suppression import distinct
from pipsight.vision.decide.verdict import verdict
from pipsight.vision.model import load_model, shipped_models
from pipsight.vision.reading import ANY_COUNT

SHARP = (
    np.kron(np.indices((8, 8)).sum(axis=0) % 2 * 200, np.ones((8, 8)))[..., None].repeat(3, 2).astype("u1")
)
CLEAR = 0.99999
SHIPPED = load_model(shipped_models()).calibration


def candidate(
    value=3,
    odds=20,
    left=100,
    side=60,
    runner_up=-20,
    cocked=-9,
    hidden=-9,
    crop=SHARP,
    face=0.5,
    make=1,
    upward=(0, 0),
):
    """`odds` are the classifier's for a die, and `face` is how far across the box the upward face lies."""
    look = np.array([-odds] + [-20.0] * 6 + [cocked, hidden] + [0] * 9 + [make])
    look[value], look[value % 6 + 1] = 0, runner_up
    box, top = (
        np.array([left, 100.0, left + side, 100 + side]),
        np.array([left + face * side, 100 + side / 2]),
    )
    return Candidate(box, top, 0.7, Prediction(np.array([look]), crop, np.array(upward), SHIPPED))


def odds_for(chance):
    """The classifier's odds that give this chance to a thing that lies alone."""
    none = candidate(odds=0).die_odds
    return (math.log(chance / (1 - chance)) - none) / (candidate(odds=1).die_odds - none)


def with_chance(chance, **looks):
    made = candidate(**looks)
    vars(made)["die_odds"] = math.log(chance / (1 - chance))
    return made


def read(chances, expect=None):
    row = [with_chance(chance, left=70 * place) for place, chance in enumerate(sorted(chances, reverse=True))]
    return verdict(row, 1000, 400, expect)


def read_together(*candidates, expect=None):
    return verdict(distinct(list(candidates)), 1000, 400, expect)


def test_no_dice_is_a_sure_answer():
    assert read([]).sure
    assert read([]).dice == ()


def test_a_lookalike_that_lies_alone_is_doubted_sooner_than_one_beside_dice():
    assert read([CLEAR, 0.005]).sure
    assert read([0.005]).doubt is Doubt.MAYBE_MORE


@pytest.mark.parametrize(
    ("chances", "expect", "count", "sure"),
    [
        ([CLEAR, CLEAR], 2, 2, True),
        ([CLEAR, CLEAR], 1, 2, False),
        ([CLEAR, CLEAR], 3, 2, False),
        ([CLEAR, 0.3], None, 1, False),
        ([CLEAR, 0.3], 2, 2, False),
        ([CLEAR, 0.7], None, 2, False),
        ([CLEAR, 0.7], 1, 1, False),
        ([CLEAR, 0.95], None, 2, False),
        ([CLEAR, 0.95], 2, 2, True),
        ([CLEAR, 0.95], {1: 1, 2: 1}, 2, False),
        ([CLEAR, CLEAR], {1: 9, 2: 1}, 2, True),
        ([CLEAR, CLEAR], {1: 1, 2: 0, 3: 1}, 2, False),
        ([CLEAR, 0.1], 1, 1, True),
        ([CLEAR, 0.05], 2, 1, False),
        ([CLEAR, 0.95], 1, 2, False),
        ([CLEAR, 0.6, 0.4], 2, 2, False),
    ],
)
def test_the_expected_count_settles_only_doubtful_dice(chances, expect, count, sure):
    reading = read(chances, expect)
    assert (len(reading.dice), reading.sure) == (count, sure)


@pytest.mark.parametrize(
    ("chances", "expect", "sure"),
    [([CLEAR, 0.015], None, False), ([CLEAR, 0.015], 1, True), ([0.015], None, False), ([0.015], 0, True)],
)
def test_with_no_count_one_more_die_is_asked_about_sooner(chances, expect, sure):
    assert read(chances, expect).sure == sure


@given(st.lists(st.floats(1e-6, 1 - 1e-6), max_size=8), st.integers(0, 9))
def test_no_count_makes_a_reading_sure_against_the_networks(chances, expect):
    told = read(chances, expect)
    assert (
        sum(chance > 0.99 for chance in chances) <= len(told.dice) <= sum(chance > 0.01 for chance in chances)
    )
    if told.sure:
        assert len(told.dice) == len(read(chances).dice) == expect


@given(st.lists(st.floats(0.001, 0.999), max_size=6), st.integers(0, 6))
def test_the_posterior_is_that_of_counting_every_subset(chances, expect):
    chances = sorted(chances, reverse=True)
    weights = {
        dice: math.prod(p if die else 1 - p for p, die in zip([*chances, 0.002], dice, strict=True))
        * (15 if sum(dice) == expect else 1)
        for dice in itertools.product((0, 1), repeat=len(chances) + 1)
    }
    found, total = posterior(chances, {expect: 1}), sum(weights.values())
    assert found.chance == pytest.approx(max(w for dice, w in weights.items() if not dice[-1]) / total)
    for at, marginal in enumerate(found.marginals):
        assert marginal == pytest.approx(sum(w for dice, w in weights.items() if dice[at]) / total)


@pytest.mark.parametrize(
    ("fault", "doubt"),
    [
        ({"side": 16}, Doubt.TOO_FAR),
        ({"left": -25}, Doubt.CUT_OFF),
        ({"cocked": 2}, Doubt.LEANING),
        ({"hidden": 2}, Doubt.HIDDEN),
        ({"odds": odds_for(0.8)}, Doubt.MAYBE_NO_DIE),
        ({"runner_up": -1}, Doubt.UNCLEAR),
        ({"runner_up": -1, "upward": (0, -0.95)}, Doubt.TOO_LOW),
        ({"runner_up": -1, "crop": SHARP // 8}, Doubt.TOO_DARK),
        (
            {"runner_up": -1, "crop": np.arange(64, dtype="u1")[:, None, None] * np.full((64, 3), 3, "u1")},
            Doubt.BLURRED,
        ),
    ],
)
def test_a_doubtful_die_is_named_with_its_reason(fault, doubt):
    reading = verdict([candidate(**fault), candidate(left=500)], 1000, 400, None)
    assert [die.doubt for die in reading.dice] == [doubt, None]
    assert not reading.sure


def test_a_small_die_in_the_middle_is_not_called_cut_off():
    (die,) = verdict([candidate(runner_up=-1, left=100.51, side=40.98)], 1000, 400, None).dice
    assert die.doubt is Doubt.UNCLEAR


@pytest.mark.parametrize(("expect", "sure"), [(None, False), (4, True), (ANY_COUNT, True)])
def test_from_low_one_die_may_hide_another_unless_the_count_is_checked(expect, sure):
    row = [candidate(left=100 * place, upward=(0, -0.95)) for place in range(1, 5)]
    assert read_together(*row, expect=expect).sure == sure


def test_a_die_found_twice_or_by_one_of_its_pips_counts_once():
    pip, again = candidate(1, odds=9, left=150, side=40), candidate(odds=9, left=180, side=200, face=0.15)
    reading = read_together(pip, candidate(side=200), again)
    assert ([die.box for die in reading.dice], reading.sure) == ([(100, 100, 300, 300)], True)


@pytest.mark.parametrize("expect", [None, 1, 2])
def test_two_faces_almost_in_one_place_are_asked_about(expect):
    assert not read_together(candidate(3), candidate(6, odds=19, left=120), expect=expect).sure


def test_an_undecided_box_on_a_dies_face_is_that_die():
    straddling = candidate(2, odds=9, runner_up=-0.3, left=122, face=0.2)
    reading = read_together(candidate(3), straddling)
    assert (reading.values, reading.sure) == ((3,), True)


def test_dice_side_by_side_are_sure():
    reading = read_together(candidate(), candidate(left=145))
    assert (reading.values, reading.sure) == ((3, 3), True)


def test_a_weak_die_is_vouched_for_only_by_its_like():
    weak = {"odds": odds_for(0.9), "left": 300}
    assert read_together(candidate(), candidate(**weak)).sure
    assert not read_together(candidate(), candidate(**weak, crop=SHARP // 3, make=-1)).sure


@pytest.mark.parametrize(("things", "sure"), [(1, True), (6, False)])
def test_many_things_of_a_dies_size_may_hide_one(things, sure):
    others = [candidate(odds=odds_for(1e-5), left=200 + 70 * place) for place in range(things)]
    reading = read_together(candidate(), *others)
    assert (reading.values, reading.sure) == ((3,), sure)


def test_confidence_counts_both_being_a_die_and_the_value():
    (die,) = verdict([with_chance(0.8, runner_up=0)], 1000, 400, None).dice
    assert math.isclose(die.confidence, 0.4, abs_tol=1e-3)
