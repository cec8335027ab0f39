"""Photos of drawn dice from any side, which only the ground ties together."""

from itertools import islice

import cv2
import pytest

from tests.vision.watch.drawn import PerfectReader, drawn_pitch


@pytest.mark.parametrize(("plain", "entered"), [(False, ["roll 12336"]), (True, None)])
def test_kept_dice_that_lie_where_they_lay_show_a_rethrow(open_api, plain, entered):
    (pitch, _), reader = drawn_pitch(plain=plain), PerfectReader()
    api = open_api(reader=reader)
    game = api.start("big-roller")

    def photograph(visit):
        (frame,) = reader.frames(islice(visit.shots, 8, 9))
        return api.photograph(game, cv2.imencode(".jpg", frame.pixels)[1].tobytes())

    assert photograph(pitch.throw([3, 3, 4, 4, 5]))["entered"] == ["roll 33445"]
    outcome = photograph(pitch.rethrow(pitch.dice[:2], [1, 2, 6]))
    assert (outcome["entered"] or None) == entered
    assert photograph(pitch.come_back())["question"]


def test_a_die_that_lies_as_it_lay_and_is_said_to_be_thrown_is_not_asked_about_again(open_api):
    (pitch, _), reader = drawn_pitch(), PerfectReader()
    api = open_api(reader=reader)
    game = api.start("pig")
    (frame,) = reader.frames(islice(pitch.throw([3]).shots, 8, 9))
    photo = cv2.imencode(".jpg", frame.pixels)[1].tobytes()
    api.photograph(game, photo)
    asked = api.photograph(game, photo)
    assert (asked["question"]["reason"], asked["dice"][0]["moved"]) == ("same-places", False)
    assert api.answer(asked, option=0)["entered"] == ["roll 3"]
