"""The viewfinder's route, over drawn dice that are read without fault."""

from dataclasses import replace
from itertools import islice

import cv2
import pytest

from tests.vision.watch.drawn import PerfectReader, drawn_pitch


class Pointed:
    def __init__(self, open_api, name, players=("Ann", "Bo"), **rules):
        self.reader, (self.pitch, self.walker) = PerfectReader(), drawn_pitch()
        self.api = open_api(reader=self.reader)
        self.game = self.api.start(name, players, **rules)

    def at(self, visit, frames=12, device="a", **flags):
        """Sends a visit's frames until one has an outcome. `flags` go with the first."""
        for frame in self.reader.frames(islice(visit.shots, frames)):
            query = {"device": device, "ms": round(frame.seconds * 1000), **flags}
            jpeg, flags = cv2.imencode(".jpg", frame.pixels)[1].tobytes(), {}
            self.sight = self.api.call(
                "POST", f"/api/games/{self.game}/viewfinder", data=jpeg, query_string=query
            )
            if self.sight["outcome"]:
                break
        return self.sight["outcome"]


@pytest.fixture
def point(open_api):
    return lambda *game, **rules: Pointed(open_api, *game, **rules)


def test_a_throw_is_entered_once_and_its_keep_is_logged(point):
    phone = point("big-roller")
    assert phone.at(phone.pitch.throw([3, 3, 3, 4, 5]))["entered"] == ["roll 33345"]
    assert (phone.at(phone.pitch.come_back()), phone.sight["status"]) == (None, "entered")
    assert phone.at(phone.pitch.rethrow(phone.pitch.dice[:3], [2, 6]))["entered"] == ["keep 333", "roll 26"]
    phone.api.play(phone.game, "undo")
    assert phone.at(phone.pitch.come_back()) is None


def test_five_dice_that_all_moved_may_be_the_next_players(point):
    phone = point("big-roller")
    phone.at(phone.pitch.throw([3, 3, 3, 4, 5]))
    outcome = phone.at(phone.pitch.throw([1, 2, 3, 4, 4]), frames=30)
    assert outcome["question"]["reason"] == "turn-open"
    assert phone.api.choose(phone.api.choose(outcome, "Bo"))["state"]["last"]["player"] == "Bo"


def test_one_die_with_its_old_face_is_a_throw_only_if_a_keep_says_so(point):
    phone = point("big-roller")
    phone.at(phone.pitch.throw([3, 3, 3, 3, 5]))
    assert phone.at(phone.pitch.rethrow(phone.pitch.dice[:4], [5]), frames=30) is None
    assert (phone.sight["status"], phone.api.state(phone.game)["version"]) == ("entered", 1)
    phone.api.play(phone.game, "keep 3333")
    kept = [die for die in phone.pitch.dice if die.value == 3]
    assert phone.at(phone.pitch.rethrow(kept, [5]), frames=30)["entered"] == ["roll 5"]


def test_it_says_what_helps_until_read_is_tapped_and_a_dismissed_throw_stays_so(point):
    phone = point("bunco")
    assert phone.at(phone.pitch.throw([2, 3]), frames=9) is None
    assert (phone.sight["hint"], phone.sight["missing"]) == ("more-dice", 1)
    lingering = replace(phone.pitch.come_back(), shots=phone.walker.visit(*phone.pitch.picture(), seconds=5))
    assert (phone.at(lingering, frames=40), phone.sight["hint"]) == (None, "tap-in")
    stays = replace(lingering, shots=phone.walker.look(*phone.pitch.picture(), phone.walker.camera.aim, 1))
    assert phone.at(stays, shutter=1)["question"]["kind"] == "missing"
    assert (phone.at(phone.pitch.come_back(), dismissed=1), phone.sight["status"]) == (None, "entered")


def test_dice_that_were_entered_another_way_are_not_entered_again(point):
    phone = point("bunco")
    phone.at(phone.pitch.throw([2, 3, 5]))
    assert phone.at(phone.pitch.come_back(), device="b")["question"]["kind"] == "same"
    phone.api.play(phone.game, "roll 446")
    assert phone.at(phone.pitch.throw([4, 4, 6]))["question"]["kind"] == "same"


def test_a_farkle_keep_is_read_from_the_ground(point):
    phone = point("farkle")
    phone.at(phone.pitch.throw([1, 1, 5, 2, 3, 3]))
    outcome = phone.at(phone.pitch.rethrow(phone.pitch.dice[:2], [5, 2, 4, 6]), frames=30)
    assert outcome["entered"] == ["keep 11", "roll 2456"]


def test_a_spare_is_asked_about_once(point):
    phone = point("bunco")
    outcome = phone.at(phone.pitch.throw([6, 2, 3, 5]), frames=30)
    assert phone.api.choose(outcome, "not the 6")["entered"] == ["roll 235"]
    outcome = phone.at(phone.pitch.rethrow(phone.pitch.dice[:1], [4, 4, 6]), frames=30)
    assert outcome["entered"] == ["roll 446"]
    assert [die["value"] for die in phone.sight["dice"] if die["spare"]] == [6]


def test_a_spare_that_made_up_the_count_is_named_at_the_next_throw(point):
    phone = point("bunco")
    assert phone.at(phone.pitch.throw([6, 2, 3]), frames=30)["entered"] == ["roll 236"]
    outcome = phone.at(phone.pitch.rethrow(phone.pitch.dice[:1], [4, 4, 5]), frames=30)
    assert phone.api.choose(outcome, "not the 6")["hint"].startswith("The throw before had a 6 too.")


def test_another_players_die_is_asked_about(point):
    phone = point("pig", goal=100)
    phone.api.choose(phone.at(phone.pitch.throw([4, 2]), frames=30), "Threw 4")
    outcome = phone.at(phone.pitch.rethrow(phone.pitch.dice[:1], [6]), frames=30)
    assert phone.api.choose(outcome, "Bo")["entered"] == ["hold", "roll 6"]


def test_what_is_no_frame_is_refused(api):
    path = f"/api/games/{api.start('pig')}/viewfinder"
    for query in "?device=a&ms=0", "?device=a", "?ms=0":
        assert api.post(path + query, b"no picture", 400)["error"]


def test_dice_that_the_last_game_left_lying_are_no_throw_in_the_next(point):
    phone = point("bunco")
    assert phone.at(phone.pitch.throw([2, 3, 5]))["entered"] == ["roll 235"]
    phone.game = phone.api.start("bunco", ["Cy", "Di"])
    assert phone.at(phone.pitch.come_back()) is None
    assert phone.at(phone.pitch.throw([1, 4, 6]))["entered"] == ["roll 146"]


@pytest.mark.parametrize(
    ("more", "may"), [([], False), (["order Ann, Bo, Robo"], True), (["leave Robo"], True)], ids=str
)
def test_only_a_person_who_is_next_may_throw_before_the_box_is_filled(api, more, may):
    game = api.start("big-roller", ["Ann", {"name": "Robo", "computer": "easy"}, "Bo"], moves=more)
    assert not api.state(game)["may_throw_early"]
    assert api.play(game, "roll 33345 final")["may_throw_early"] == may
