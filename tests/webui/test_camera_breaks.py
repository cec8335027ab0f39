"""A propped camera that was not watching for a while, and so numbers the dice afresh."""

from functools import partial
from itertools import count

import pytest

from pipsight.scoring import Match
from pipsight.scoring.throws.holder import Holder
from pipsight.scoring.throws.observation import Observation, SeenDie
from pipsight.service.camera.breaks import resume
from pipsight.vision import Die
from pipsight.vision.watch import TableDie, Watcher
from pipsight.vision.watch.throw import Departure
from tests.vision.watch.drawn import PerfectReader, drawn_clip
from tests.webui.test_camera import Webcam, calls, moves


class Table:
    """Pig with no touch. Ann's die is on the left, and Bo's on the right."""

    def __init__(self, open_api, players=("Ann", "Bo")):
        self._open, self.api = open_api, open_api()
        self.game = self.api.start("pig", [*players], goal=100, **{"no-touch": "yes"})
        self.webcam, self._numbers = Webcam(self.api, self.game), count(1)
        self.faces, self.row = [5, 6, 2][: len(players)], 0
        self._renumber()

    def _renumber(self):
        self._tracks = [next(self._numbers) for _ in self.faces]

    def _box(self, seat):
        return 200 * seat, self.row, 200 * seat + 30, self.row + 30

    def throws(self, seat, face, picked_up_in_view=True):
        gone = (Departure(self._tracks[seat], self.faces[seat], 0.0, self._box(seat)),) * picked_up_in_view
        self.faces[seat], self._tracks[seat] = face, next(self._numbers)
        dice = tuple(
            TableDie(Die(value, 0.9, self._box(at)), at == seat, self._tracks[at])
            for at, value in enumerate(self.faces)
        )
        calls(self.webcam.cameras, self.game, dice, gone)

    def takes_a_break(self, kind):
        if kind == "restart":
            self.api, self._numbers = self._open(), count(1)
        if kind in ("restart", "reload"):
            self.webcam = Webcam(self.api, self.game)
        else:
            for on in (True, False):
                self.api.post(self.webcam.path, {kind: on})
        self._renumber()


@pytest.fixture
def table(open_api):
    table = Table(open_api)
    table.throws(0, 6)
    return table


@pytest.mark.parametrize("kind", ["restart", "reload", "aiming", "paused"])
def test_each_players_die_is_still_known(table, kind):
    table.takes_a_break(kind)
    table.throws(0, 6)
    table.takes_a_break(kind)
    table.throws(1, 1)
    assert moves(table.api, table.game) == ["roll 6", "roll 6", "hold", "roll 1"]


def test_a_die_out_of_turn_is_known_after_a_restart_too(open_api):
    table = Table(open_api, ["Ann", "Bo", "Cy"])
    for seat, face in enumerate([4, 5, 6]):
        table.throws(seat, face)
    table.takes_a_break("restart")
    table.throws(2, 3)
    table.throws(1, 4)
    assert "Whose throw" in table.webcam.status["question"]["text"]


@pytest.mark.parametrize("kind", ["restart", "reload", "aiming"])
def test_dice_that_changed_meanwhile_may_be_a_missed_throw(table, kind):
    table.faces[0] = 4
    table.takes_a_break(kind)
    table.throws(0, 3)
    assert "may have missed a throw" in table.webcam.status["question"]["text"]
    table.api.play(table.game, "roll 4")
    table.webcam.answer(option=0)
    assert moves(table.api, table.game) == ["roll 6", "roll 4", "roll 3"]


@pytest.mark.server_only
def test_a_break_during_the_frame_that_calls_a_throw_counts_for_the_next(open_api, monkeypatch):
    table, player = Table(partial(open_api, reader=PerfectReader())), drawn_clip().player
    see = Watcher.see_async

    async def interrupted(*given, **named):
        if throw := await see(*given, **named):
            table.takes_a_break("aiming")
        return throw

    monkeypatch.setattr(Watcher, "see_async", interrupted)
    table.webcam.film(player.wait(0.6), player.throw([6], places=[(120, 60)]), player.wait(0.7))
    assert moves(table.api, table.game) == ["roll 6"]
    table.faces[0] = 4
    table.throws(0, 3)
    assert "may have missed a throw" in str(table.webcam.status["question"])


@pytest.mark.parametrize("tapped", [[], ["roll 2"]])
def test_a_die_that_was_in_a_hand_after_the_break_may_have_been_thrown(table, tapped):
    for move in tapped:
        table.api.play(table.game, move)
    table.takes_a_break("restart")
    table.throws(0, 3, picked_up_in_view=False)
    assert "may have missed a throw" in table.webcam.status["question"]["text"]


def test_so_may_one_with_its_old_face_in_a_new_place(table):
    table.row = 100
    table.takes_a_break("restart")
    table.throws(0, 3)
    assert "may have missed a throw" in table.webcam.status["question"]["text"]


@pytest.mark.parametrize(("kind", "asked"), [("restart", True), ("aiming", False), ("paused", False)])
def test_a_games_first_throw_may_have_come_and_gone_in_a_restart(open_api, kind, asked):
    table = Table(open_api)
    table.takes_a_break("aiming")
    table.takes_a_break(kind)
    table.throws(0, 3, picked_up_in_view=False)
    assert moves(table.api, table.game) == ([] if asked else ["roll 3"])
    assert ("may have missed a throw" in str(table.webcam.status["question"])) == asked


def test_a_missed_throw_that_was_tapped_in_needs_no_question(table):
    table.faces[0] = 4
    table.takes_a_break("reload")
    table.api.play(table.game, "roll 4")
    table.throws(0, 3)
    assert moves(table.api, table.game) == ["roll 6", "roll 4", "roll 3"]


def test_a_die_that_is_not_found_again_is_not_confused_with_one_that_has_its_old_number():
    def throw(face, track, still=(), gone=()):
        return Observation((SeenDie(face, track=track),), watched=True, still=still, gone=gone)

    for may_have_missed in (False, True):
        held = Holder(Match.start("pig", ["Ann", "Bo"]))
        held.throws = [throw(4, 1), throw(6, 2, still=(SeenDie(5, track=3),), gone=(SeenDie(4, track=1),))]
        resume(held, throw(3, 3, still=(SeenDie(2, track=2), SeenDie(5, track=1))), may_have_missed)
        first, second = held.throws
        assert first.dice[0].track == second.gone[0].track != second.dice[0].track
        assert max(first.dice[0].track, second.dice[0].track) < 0
        assert (second.still[0].track == 1) != may_have_missed
