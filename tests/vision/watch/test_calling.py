"""The reader's doubts that a whole throw settles, and those that it must not."""

from dataclasses import replace

import numpy as np
import pytest

from pipsight.vision import Die, Doubt
from pipsight.vision.classify.embedding import packed
from pipsight.vision.track.fixed.calling import as_called
from pipsight.vision.track.fixed.history import Arrival, Manner
from pipsight.vision.track.fixed.judgement import judge
from pipsight.vision.track.fixed.table import is_found_again
from pipsight.vision.track.fixed.watched import Absence, Watched
from pipsight.vision.track.frames import Place
from pipsight.vision.track.geometry import STILL
from pipsight.vision.track.votes import Votes

OURS, STRANGE = (packed(1, np.array(embedding)) for embedding in ([1.0, 0], [0, 1.0]))
SURE = Die(5, 1, (0, 0, 30, 30), appearance=OURS, value_chance=1)
SUSPECT = replace(SURE, value=3, confidence=0.7, doubt=Doubt.MAYBE_NO_DIE, value_chance=0.9995)


def lying(die, at=100 + 100j, manner=Manner.ROLLED):
    votes = Votes(die)
    for _ in range(4):
        votes.add(die)
    return Watched(1, votes, Place(at, 10, STILL), 0, 0, arrival=Arrival(manner, 0))


@pytest.mark.parametrize(
    ("doubt", "confidence", "neighbour", "complete", "left"),
    [
        (Doubt.TOO_LOW, 0.97, 50, True, Doubt.TOO_LOW),
        (Doubt.HIDDEN, 0.999, 50, True, Doubt.HIDDEN),
        (Doubt.HIDDEN, 0.97, 4j, True, Doubt.HIDDEN),
        (Doubt.HIDDEN, 0.999, 4j, False, Doubt.HIDDEN),
        (Doubt.HIDDEN, 0.999, 4j, True, None),
        (Doubt.HIDDEN, 0.999, -6j, True, None),
        (Doubt.HIDDEN, 0.999, -4j, True, Doubt.HIDDEN),
    ],
)
def test_what_like_readings_from_low_down_come_to(doubt, confidence, neighbour, complete, left):
    track = lying(replace(SURE, confidence=confidence, doubt=doubt))
    assert as_called(track, [track, lying(SURE, track.place.at + neighbour)], [], complete).doubt is left


@pytest.mark.parametrize(("neighbour", "left"), [(4j, Doubt.MAYBE_NO_DIE), (50, None)])
def test_readings_that_agree_do_not_settle_a_die_close_behind_another(neighbour, left):
    track = lying(replace(SUSPECT, confidence=0.97, value_chance=0.98, upward=-0.9j))
    assert as_called(track, [track, lying(SURE, track.place.at + neighbour)], [], True).doubt is left


@pytest.mark.parametrize(("best", "left"), [(0.99, Doubt.UNCLEAR), (0.9995, None)])
def test_two_barely_sure_readings_among_unclear_ones_settle_nothing(best, left):
    track = lying(SURE)
    for confidence in (0.973, 0.987, 0.98, 0.975, best):
        track.votes.add(
            replace(SURE, confidence=confidence, doubt=Doubt.UNCLEAR if confidence < 0.985 else None)
        )
    assert as_called(track, [track], [], True).doubt is left


def test_a_die_that_rolls_in_is_not_a_half_hidden_one_of_another_face():
    old, new = lying(replace(SUSPECT, doubt=Doubt.HIDDEN)), lying(SURE, 130 + 100j)
    old.last_seen, old.absence, new.first_seen, new.arrival = (
        1,
        Absence(lost=1.1),
        1.3,
        Arrival(Manner.ROLLED, 1.2),
    )
    assert judge([new], [old], cup_possible=False).thrown == [new]


def test_a_thing_that_rolled_and_completes_the_throw_is_a_die_if_it_looks_like_the_others():
    track = lying(SUSPECT)
    assert as_called(track, [track], [SURE], True).doubt is None
    assert as_called(track, [track, lying(SURE, 0j)], [], True).doubt is None


@pytest.mark.parametrize(
    ("track", "neighbour", "complete"),
    [
        pytest.param(lying(SUSPECT), 50, False, id="the count is not known to be right"),
        pytest.param(lying(SUSPECT, manner=Manner.UNCOVERED), 50, True, id="it did not roll"),
        pytest.param(lying(replace(SUSPECT, value_chance=0.99)), 50, True, id="its face is not plain"),
        pytest.param(lying(replace(SUSPECT, appearance=STRANGE)), 50, True, id="it is of another make"),
        pytest.param(lying(SUSPECT), 6, True, id="it may be a part of its neighbour"),
    ],
)
def test_otherwise_it_may_still_be_no_die(track, neighbour, complete):
    in_view = [track, lying(SURE, track.place.at + neighbour)]
    assert as_called(track, in_view, [SURE], complete).doubt is Doubt.MAYBE_NO_DIE


@pytest.mark.parametrize(("upward", "left"), [(0.4j, Doubt.UNCLEAR), (0.3 - 0.5j, None)])
def test_a_die_whose_top_points_against_the_others_is_doubted(upward, left):
    track = lying(replace(SURE, upward=upward))
    assert as_called(track, [track], [replace(SURE, upward=-0.85j)] * 3, True).doubt is left


@pytest.mark.parametrize(
    ("die", "away", "asked"),
    [
        pytest.param(replace(SUSPECT, doubt=Doubt.TOO_LOW), 2, True, id="it passes for the old face"),
        pytest.param(replace(SUSPECT, confidence=0.2), 2, True, id="it hardly passes for a die"),
        pytest.param(replace(SUSPECT, doubt=Doubt.TOO_LOW), 1, False, id="there was no time for a throw"),
        pytest.param(SURE, 2, False, id="it was plainly slid"),
    ],
)
def test_a_doubtful_die_from_under_a_cup_is_asked_about_once_one_was_picked_up(die, away, asked):
    old, new = lying(SURE), lying(die, 200 + 100j)
    old.called, old.absence = True, Absence(lost=0.2, taken=0.2, bare_looks=2, only_blurred=False)
    new.arrival, new.first_seen, new.untouched = Arrival(Manner.UNCOVERED, away), away, 3
    judgement = judge([new], [old], cup_possible=True)
    assert (judgement.thrown, judgement.doubtful) == ([new] * asked, asked)


@pytest.mark.parametrize(("away", "cup", "asked"), [(2, True, True), (2, False, False), (1, True, False)])
def test_old_faces_from_a_cup_are_asked_about_if_all_were_hidden_for_a_shake(away, cup, asked):
    old = [lying(replace(SURE, value=face), 30 * face) for face in (1, 2, 3)]
    new = [lying(replace(SURE, value=face), 30j * face) for face in (1, 2, 3)]
    for before, now in zip(old, new, strict=True):
        before.absence = Absence(lost=0.2, taken=0.2, bare_looks=2, only_blurred=False)
        now.arrival, now.first_seen = Arrival(Manner.UNCOVERED, away), away
    judgement = judge(new, old, cup_possible=cup)
    assert (judgement.thrown, judgement.doubtful) == (new * asked, asked)


def test_dice_that_were_set_aside_are_no_part_of_a_later_throw_of_their_face():
    def at(place, manner, seconds):
        track = lying(SURE, place)
        track.arrival, track.first_seen, track.last_seen = Arrival(manner, seconds), seconds, seconds
        return track

    missing = [at(place, Manner.ROLLED, 0) for place in (100, 150)]
    for track in missing:
        track.absence = Absence(lost=1, taken=1, bare_looks=2, only_blurred=False)
    aside = [at(place, Manner.UNCOVERED, 1.5) for place in (300, 320)]
    rolled = [at(place, Manner.ROLLED, 4) for place in (100 + 40j, 150 + 40j, 20 + 90j)]
    rolled[2].votes = Votes(replace(SURE, value=2))
    judgement = judge(aside + rolled, missing, cup_possible=False)
    assert (judgement.thrown, judgement.doubtful) == (rolled, False)


def test_two_dice_of_one_face_that_are_slid_aside_in_turn_are_no_throw():
    first, second = lying(SURE, 100 + 130j), lying(SURE, 100 + 100j)
    first.last_seen, first.absence = 1.0, Absence(lost=1.2, taken=1.2, bare_looks=6)
    second.last_seen, second.absence = 1.5, Absence(lost=1.7)
    near, far = lying(SURE, 100 + 112j), lying(SURE, 300 + 100j)
    near.first_seen, near.arrival = 1.7, Arrival(Manner.UNCOVERED, 1.6)
    far.first_seen, far.arrival = 1.9, Arrival(Manner.ROLLED, 1.9)
    judgement = judge([near, far], [first, second], cup_possible=False)
    assert (judgement.thrown, judgement.moved) == ([], {near: first, far: second})


@pytest.mark.parametrize(("apart", "face", "same"), [(3j, 5, True), (9j, 5, False), (3j, 2, False)])
def test_a_die_that_someone_hid_is_not_counted_twice_when_it_shows_again(apart, face, same):
    hidden, shown = lying(SURE), lying(replace(SURE, value=face), 100 + 100j + apart)
    hidden.screened_at, hidden.absence = 1.0, Absence(lost=1.2)
    assert [is_found_again(each, [hidden, shown]) for each in (hidden, shown)] == [same, False]
