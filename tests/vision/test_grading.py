from hypothesis import given
from hypothesis import strategies as st

from pipsight.vision.evaluate.grading import calibration, grade
from pipsight.vision.evaluate.labelled import LabelledDie
from pipsight.vision.reading import Die, Reading


def box(place):
    return (50 * place, 0, 50 * place + 40, 40)


def reading(*dice):
    return Reading(999, 40, tuple(Die(value, confidence, box(place)) for value, confidence, place in dice))


def test_boxes_tell_a_phantom_beside_a_missed_die_from_a_misread():
    seen = reading((2, 0.9, 0), (5, 0.9, 7))
    by_name = grade(seen, (2, 4))
    by_boxes = grade(seen, (2, 4), [LabelledDie(2, box(0)), LabelledDie(4, box(1))])
    assert (by_name.missed, by_name.phantom, by_name.misread) == (0, 0, 1)
    assert (by_boxes.missed, by_boxes.phantom, by_boxes.misread) == (1, 1, 0)


def test_one_die_found_twice_is_a_phantom():
    assert grade(reading((2, 0.9, 0), (2, 0.9, 0)), (2,), [LabelledDie(2, box(0))]).phantom == 1


@given(st.lists(st.integers(1, 6), max_size=8), st.lists(st.integers(1, 6), max_size=8), st.booleans())
def test_the_errors_account_for_every_die(seen, truth, with_boxes):
    labels = [LabelledDie(value, box(place)) for place, value in enumerate(truth)] if with_boxes else None
    dice = [(value, 0.9, place) for place, value in enumerate(seen)]
    graded = grade(reading(*dice), tuple(sorted(truth)), labels)
    errors = (graded.missed, graded.phantom, graded.misread)
    assert len(truth) - graded.missed + graded.phantom == len(seen)
    assert min(errors) >= 0
    assert graded.exact == (sorted(seen) == sorted(truth))
    assert graded.exact or any(errors)


def test_calibration_sets_confidence_beside_what_happened():
    bands = calibration([grade(reading((1, 0.5, 0), (2, 0.75, 1), (1, 1.0, 2)), (1, 2))])
    assert [(band.low, band.dice, band.mean_confidence, band.share_right) for band in bands] == [
        (0.5, 2, 0.625, 0.5),
        (0.999, 1, 1.0, 1.0),
    ]
