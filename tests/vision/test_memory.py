import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipsight.vision import DiceMemory, Die, Reading
from pipsight.vision.classify.augmentation import Prediction
from pipsight.vision.decide.candidate import Candidate, ranked
from pipsight.vision.decide.recall import recalled
from pipsight.vision.decide.verdict import verdict
from pipsight.vision.model import load_model, shipped_models

PINE, PLASTIC, LOGO, KNOT = np.eye(4)
SHIPPED = load_model(shipped_models()).calibration
CROP = np.random.default_rng(0).integers(0, 256, (64, 64, 3), np.uint8)


def thing(value, odds, embedding, place, network):
    outputs = np.array([[0] + [-20.0] * 6 + [-9, -9] + [0] * 8 + [network, *embedding]])
    outputs[0, value] = 0
    box = np.array([100.0 * place, 100, 100 * place + 60, 160])
    prediction = Prediction(outputs, CROP, np.zeros(2), SHIPPED)
    unweighed = Candidate(box, box[:2], 0.7, prediction)
    outputs[0, 0] = (unweighed.die_odds - odds) / prediction.calibration.weights["classifier"]
    return Candidate(box, box[:2], 0.7, Prediction(outputs, CROP, np.zeros(2), SHIPPED))


def read(memory, *things, network=7, expect=None):
    """Each thing is a value, the log odds that it is a die, and an embedding."""
    candidates = [thing(*each, place, network) for place, each in enumerate(things)]
    return verdict(recalled(ranked(candidates), memory), 1000, 400, expect)


def answered(values, *things, memory=DiceMemory(), key="first"):  # noqa: B008
    return memory.learn(key, read(memory, *things), values)


FOUR, WEAK_ONE, BAG = (4, 15, PINE), (1, 1.5, PINE), (3, 1.5, LOGO)


def test_a_doubtful_one_of_the_set_is_asked_about_once():
    assert not read(DiceMemory(), FOUR, WEAK_ONE).sure
    again = read(answered([1, 4], FOUR, WEAK_ONE), WEAK_ONE)
    assert (again.values, again.sure) == ((1,), True)


def test_the_logo_on_the_bag_is_dropped_once():
    assert not read(DiceMemory(), FOUR, BAG, expect=1).sure
    once = answered([4], FOUR, BAG)
    twice = answered([4], FOUR, BAG, memory=once, key="second")
    for again in (read(once, FOUR, BAG, expect=1), read(twice, FOUR, BAG)):
        assert (again.values, again.sure) == ((4,), True)


def test_a_new_set_and_another_network_get_no_help():
    memory = answered([1, 4], FOUR, WEAK_ONE)
    assert read(memory, (1, 1.5, PLASTIC)) == read(DiceMemory(), (1, 1.5, PLASTIC))
    assert read(memory, WEAK_ONE, network=8) == read(DiceMemory(), WEAK_ONE)


@pytest.mark.parametrize(
    ("wrong_answer", "things", "truth"),
    [
        ([4], [FOUR, WEAK_ONE], (1, 4)),
        ([], [WEAK_ONE], (1,)),
        ([4], [FOUR, (2, 1, PLASTIC)], (2, 4)),
        ([1, 4], [FOUR, (1, 1.5, KNOT)], (4,)),
        ([2, 4], [FOUR, WEAK_ONE], (1, 4)),
    ],
)
def test_one_wrong_answer_does_not_make_it_sure_and_wrong(wrong_answer, things, truth):
    again = read(answered(wrong_answer, *things), *things)
    assert again.values == truth or not again.sure


@pytest.mark.parametrize("odds", np.arange(-3.5, 6, 0.5))
@pytest.mark.parametrize("expect", [None, 2])
def test_a_die_that_looks_unlike_its_set_is_not_lost_by_one_wrong_drop(odds, expect):
    things = FOUR, (1, odds, PLASTIC)
    again = read(answered([4], *things), *things, expect=expect)
    assert again.values == (1, 4) or not again.sure


def test_an_answer_that_fits_either_of_two_things_teaches_neither():
    assert not answered([3], (3, 2, LOGO), (3, 1, PINE))


def test_a_die_that_the_player_added_is_learnt():
    (lesson,) = answered([1, 4], FOUR, (1, -1, PINE)).lessons
    assert (len(lesson.dice), lesson.dropped) == (2, ())


def test_a_lesson_is_replaced_and_taken_back():
    memory = answered([4], FOUR, BAG)
    more = answered([1, 4], FOUR, WEAK_ONE, memory=memory, key="second")
    assert (len(more), more.without("second"), more.without("never")) == (2, memory, more)
    assert memory.learn("first", read(DiceMemory(), FOUR, BAG), [3, 4]) == answered([3, 4], FOUR, BAG)


def test_it_stays_small_and_comes_back_from_json():
    dice = tuple(Die(1, 0.99, (at, 0, at + 1, 1), appearance=bytes(27)) for at in range(20))
    memory = DiceMemory()
    for number in range(200):
        memory = memory.learn(str(number), Reading(9, 9, dice), [1] * 20)
    text = json.dumps(memory.to_json())
    assert (len(text) < 100_000, memory.lessons[-1].key) == (True, "199")
    assert DiceMemory.from_json(json.loads(text)) == memory


JSON = st.recursive(
    st.none() | st.integers(0, 2) | st.text("0af", max_size=14),
    lambda inner: (
        st.lists(inner, max_size=3) | st.fixed_dictionaries(dict.fromkeys(("key", "dice", "dropped"), inner))
    ),
    max_leaves=8,
)


@given(JSON | st.fixed_dictionaries({"version": st.just(1), "lessons": JSON}))
def test_a_damaged_record_changes_no_reading(record):
    assert read(DiceMemory.from_json(record), FOUR).sure
