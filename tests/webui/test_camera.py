import time
from contextlib import closing
from itertools import islice
from unittest.mock import Mock

import cv2
import numpy as np
import pytest

from models.training.clips.plays import throw_again
from pipsight.scoring.phrases import phrase
from pipsight.scoring.throws import holder
from pipsight.scoring.throws.interpret import interpret
from pipsight.service.errors import StorageError
from pipsight.vision import Die, Doubt
from pipsight.vision.inference import run_now
from pipsight.vision.watch import TableDie, Throw, open_source
from pipsight.vision.watch.throw import Departure
from tests.vision.watch.clips import CLIPS, answers, taps
from tests.vision.watch.drawn import PerfectReader, drawn_clip
from tests.vision.watch.streams import NetworkCamera
from tests.webui.actions import eventually


def calls(cameras, game_id, dice, gone=()):
    """A throw, straight from the watcher."""
    camera = cameras.of(game_id)
    cameras.score(camera, Throw(1.0, 640, 360, dice, gone=gone), camera.breaks)


class Webcam:
    """A browser that lends its camera to a game. With no game, it is the server's."""

    def __init__(self, api, game_id=None):
        self.api, self.cameras, self.game_id = api, api.services.cameras, game_id
        self.path = f"/api/games/{game_id}/camera" if game_id else "/api/camera"
        self.sender = game_id and api.post(f"{self.path}/sender", status=201)["sender"]

    @property
    def status(self):
        return self.api.get(self.path)

    def send(self, pixels, seconds, status=204):
        jpeg = cv2.imencode(".jpg", pixels)[1].tobytes()
        self.api.post(f"{self.path}/frames?sender={self.sender}&ms={round(seconds * 1000)}", jpeg, status)

    def film(self, *actions):
        for action in actions:
            for frame in run_now(self.api.services.host.load_reader()).frames(action):
                self.send(frame.pixels, frame.seconds)

    def sees(self, faces, doubt=None, gone=""):
        dice = tuple(TableDie(Die(int(face), 0.9, (0, 0, 9, 9), doubt), True, 7) for face in faces)
        left = tuple(Departure(7, int(face), 0.0, (0, 0, 9, 9)) for face in gone)
        calls(self.cameras, self.game_id, dice, left)

    def answer(self, status=200, **answer):
        return self.api.post(
            f"{self.path}/answer", {"question": self.status["question"]["id"], **answer}, status
        )


@pytest.fixture
def with_camera(open_api, tmp_path):
    """Starts, or restarts, a server whose camera sees only what a test says."""
    return lambda: open_api(camera=str(tmp_path / "no-frames.mp4"))


def moves(api, game_id):
    return [step["move"] for step in api.get(f"/api/games/{game_id}/moves")["moves"]]


def play_from_video(api, name, players):
    """Every frame of a clip, with its taps made at their times.

    Any retrained reader may doubt a die or two. Such a throw is confirmed as it was read, never put right.
    """
    webcam = Webcam(api, game_id := api.start(name, players))
    due, doubted = taps(name), 0
    with closing(open_source(str(CLIPS / f"{name}.mp4"))) as source:
        for frame in source:
            assert run_now(webcam.cameras.take(webcam.sender, frame.pixels, frame.seconds))
            question = webcam.cameras.status(game_id).question
            if question and question.reason.kind == "unsure":
                webcam.answer(option=0)
                doubted += 1
            if due and frame.seconds >= due[0]["seconds"]:
                assert webcam.status["question"] is None
                api.play(game_id, due.pop(0)["move"])
    assert doubted <= 2
    return game_id


def rolls(name):
    return [f"roll {''.join(map(str, throw['thrown']))}" for throw in answers(name)]


@pytest.mark.server_only
def test_a_whole_game_of_bunco_from_video(open_api, reader):
    api = open_api(reader=reader)
    game_id = play_from_video(api, "bunco", ["Ann", "Bo"])
    state = api.state(game_id)
    assert moves(api, game_id) == rolls("bunco")
    assert (state["finished"], state["totals"], state["winners"]) == (True, {"Ann": 2, "Bo": 4}, ["Bo"])


@pytest.mark.server_only
def test_a_whole_game_of_big_roller_from_video(open_api, reader):
    api = open_api(reader=reader)
    game_id = play_from_video(api, "big-roller", ["Ann"])
    made = moves(api, game_id)
    assert [move for move in made if move.startswith("roll")] == rolls("big-roller")
    kept = [move.split()[1] for move in made if move.startswith("keep")]
    assert kept == ["11", "111", "33", "555", "2233", "4444"]
    upper, lower = 4 + 6 + 12 + 12 + 15 + 18, 18 + 26 + 25 + 30 + 40 + 50 + 24
    assert (api.state(game_id)["finished"], api.state(game_id)["totals"]) == (
        True,
        {"Ann": upper + 35 + lower},
    )


def test_a_browsers_frames_keep_the_score_unless_paused_or_outside_the_area(open_api):
    api, player = open_api(reader=PerfectReader()), drawn_clip().player
    webcam = Webcam(api, game_id := api.start("pig", ["Ann"], goal=100))

    def throw(face, place):
        webcam.film(player.wait(0.6), player.throw([face], places=[place]), player.wait(0.7))

    throw(4, (120, 60))
    assert api.state(game_id)["last"]["source"] == "camera"
    assert (webcam.status["activity"], [die["value"] for die in webcam.status["dice"]]) == ("read", [4])
    assert cv2.imdecode(np.frombuffer(api.get(f"{webcam.path}/preview.jpg"), np.uint8), 1).shape == (
        270,
        480,
        3,
    )
    api.post(webcam.path, {"paused": True})
    throw(5, (120, 120))
    api.post(webcam.path, {"paused": False, "area": [0, 0, 0.5, 1]})
    throw(6, (360, 60))
    throw(2, (180, 90))
    assert moves(api, game_id) == ["roll 4", "roll 2"]


@pytest.mark.parametrize("leave", [False, True], ids=["stay in view", "leave"])
@pytest.mark.parametrize(
    ("game", "first", "aside", "second", "kept"),
    [
        ("stuck-in-the-mud", "13256", "25", "344", []),
        ("farkle", "123356", "5", "11124", ["keep 5"]),
        ("blackjack", "456", "456", "4", []),
    ],
)
def test_dice_set_aside_or_added_need_no_touch(open_api, game, first, aside, second, kept, leave):
    api, player = open_api(reader=PerfectReader()), drawn_clip(game, rate=10).player
    webcam = Webcam(api, game_id := api.start(game))
    webcam.film(player.wait(0.3), player.throw([*map(int, first)]), player.wait(0.6))
    earlier = [die for die in player.filming.dice if str(die.value) in aside]
    rest = [die for die in player.filming.dice if die not in earlier]
    webcam.film(player.pick_up(earlier) if leave else player.slide_aside(earlier[:1]))
    webcam.film(throw_again(player, rest, [*map(int, second)]), player.wait(0.6))
    assert moves(api, game_id) == [f"roll {''.join(sorted(first))}", *kept, f"roll {second}"]


def test_a_held_throw_is_answered_once(api):
    webcam = Webcam(api, game_id := api.start("bunco"))
    webcam.sees("123", Doubt.BLURRED)
    webcam.sees("123", Doubt.BLURRED)
    first = {"question": webcam.status["question"]["id"], "option": 0}
    assert api.post(f"{webcam.path}/answer", first)["held"] == 1
    assert "answered already" in api.post(f"{webcam.path}/answer", first, 422)["error"]
    assert webcam.answer(dismiss=True)["question"] is None
    assert moves(api, game_id) == ["roll 123"]


def test_a_dismissed_throw_is_not_taken_for_the_next_by_a_double_tap(api):
    webcam = Webcam(api, api.start("bunco"))
    webcam.sees("1234")
    tap = {"question": webcam.status["question"]["id"], "dismiss": True}
    api.post(f"{webcam.path}/answer", tap)
    webcam.sees("1234")
    api.post(f"{webcam.path}/answer", tap, 422)


@pytest.mark.parametrize(
    "answer", [{}, {"option": 5}, {"option": -1}, {"die": 9}, {"value": 7}, {"die": "0"}]
)
def test_a_bad_answer_changes_nothing(api, answer):
    webcam = Webcam(api, api.start("bunco"))
    webcam.sees("12")
    before = webcam.status
    webcam.answer(400, **answer)
    assert webcam.status == before


def test_a_move_on_a_phone_lets_a_held_throw_in(api):
    webcam = Webcam(api, game_id := api.start("big-roller", moves=["roll 33345"]))
    webcam.sees("12466")
    assert webcam.status["question"]["kind"] == "whose"
    api.play(game_id, "score threes")
    assert (moves(api, game_id)[-1], webcam.status["question"]) == ("roll 12466", None)


@pytest.mark.parametrize(
    ("game", "rules", "faces"), [("pig", {}, "5"), ("big-roller", {"no-touch": "yes"}, "33345")]
)
def test_a_throw_that_is_tapped_in_before_its_late_call_does_not_count_twice(api, game, rules, faces):
    webcam = Webcam(api, game_id := api.start(game, **rules))
    api.play(game_id, f"roll {faces}")
    webcam.sees(faces)
    assert webcam.status["question"]["kind"] == "stale"
    webcam.answer(dismiss=True)
    assert moves(api, game_id) == [f"roll {faces}"]
    webcam.sees(faces, gone=faces)
    assert moves(api, game_id).count(f"roll {faces}") == 2


def tip_over(filming, face):
    die = filming.dice[-1]
    for share in filming.during(0.2):
        die.at, die.value = (die.at[0] + 6, die.at[1]), face * (share == 1)
        die.sprite = filming.stage.resting(face, die.at) if die.value else filming.stage.tumbling()
        yield filming.shoot()


@pytest.mark.parametrize(
    ("game", "faces", "option", "after"),
    [
        ("pig", "1", 0, ["roll 5"]),
        ("pig", "4", 1, ["roll 4"]),
        ("pig", "4", 2, ["roll 4", "roll 5"]),
        ("big-roller", "12446", 0, ["roll 12445"]),
    ],
)
@pytest.mark.server_only
def test_a_die_that_tips_over_after_its_call_is_asked_about(open_api, game, faces, option, after):
    api, player = open_api(reader=PerfectReader()), drawn_clip(1, rate=10).player
    webcam = Webcam(api, game_id := api.start(game))
    webcam.film(player.wait(0.3), player.throw([*map(int, faces)]), player.wait(0.8))
    webcam.film(tip_over(player.filming, 5), player.wait(0.8))
    assert (moves(api, game_id), webcam.status["question"]["reason"]) == ([f"roll {faces}"], "tipped")
    assert webcam.answer(option=option)["question"] is None
    assert moves(api, game_id) == after


@pytest.mark.parametrize(
    ("face", "option", "after", "points"),
    [
        (5, 0, ["roll 4", "roll 5", "hold"], 9),
        (1, 0, ["roll 4", "roll 1"], 0),
        (5, 1, ["roll 4", "hold", "roll 5"], 4),
        (5, None, ["roll 4", "hold", "roll 5"], 4),
    ],
)
@pytest.mark.server_only
def test_a_hold_between_a_throw_and_its_call_is_asked_about(open_api, face, option, after, points):
    api, player = open_api(reader=PerfectReader()), drawn_clip(rate=10).player
    webcam = Webcam(api, game_id := api.start("pig", moves=["roll 4"]))
    webcam.film(player.wait(0.3))
    if option is None:  # The next player may throw the moment after the hold.
        api.play(game_id, "hold")
    webcam.film(player.throw([face]), player.wait(0.1))
    if option is not None:
        api.play(game_id, "hold")
    webcam.film(player.wait(0.8))
    if option is not None:
        assert webcam.status["question"]["reason"] == "ended-meanwhile"
        webcam.answer(option=option)
    assert (moves(api, game_id), api.state(game_id)["totals"]["Ann"]) == (after, points)


@pytest.mark.parametrize("rival", ["Bo", {"name": "Robo", "computer": "easy"}], ids=["person", "computer"])
def test_a_hold_does_not_hand_on_a_throw_that_is_in_doubt(api, rival):
    webcam = Webcam(api, game_id := api.start("pig", ["Ann", rival], moves=["roll 4"], goal=500))
    webcam.sees("5", Doubt.BLURRED)
    api.play(game_id, "hold")
    assert webcam.status["question"]["reason"] == "ended-meanwhile"
    assert webcam.answer(option=0)["question"]["kind"] == "unsure"
    time.sleep(0.1)
    assert moves(api, game_id) == ["roll 4", "hold"]
    webcam.answer(die=0, value=3)
    assert moves(api, game_id)[:3] == ["roll 4", "roll 3", "hold"]
    assert eventually(lambda: rival == "Bo" or len(moves(api, game_id)) > 3)


def test_the_tap_that_ends_the_game_does_not_hide_a_throw_that_is_in_doubt(api):
    game_id = api.start("blackjack", moves=["roll 456", "stand"], rounds=1)
    (webcam := Webcam(api, game_id)).sees("566")
    webcam.sees("6", Doubt.BLURRED)
    assert api.play(game_id, "stand")["winners"] == ["Bo"]
    assert webcam.answer(option=0)["question"]["kind"] == "unsure"
    assert webcam.answer(option=0)["question"] is None
    assert api.state(game_id)["winners"] == ["Ann"]


@pytest.mark.server_only
def test_the_computer_does_not_slip_in_between_two_questions(api, monkeypatch):
    players = ["Ann", {"name": "Robo", "computer": "easy"}]
    webcam = Webcam(api, game_id := api.start("pig", players, moves=["roll 4"], goal=500))
    webcam.sees("5", Doubt.BLURRED)
    monkeypatch.setattr(holder, "interpret", lambda *given: time.sleep(0.1) or interpret(*given))
    api.play(game_id, "hold")
    assert webcam.answer(option=0)["question"]["kind"] == "unsure"
    assert moves(api, game_id) == ["roll 4", "hold"]


def test_a_question_about_a_die_does_not_hide_that_a_throw_may_be_missing(api):
    Webcam(api, game_id := api.start("pig")).sees("6")
    (reloaded := Webcam(api, game_id)).sees("3", doubt=Doubt.UNCLEAR)
    text = reloaded.status["question"]["text"]
    assert "Check the marked die" in text and "may have missed a throw" in text


def test_one_tap_takes_back_a_throw_with_the_keep_that_it_implied(api):
    webcam = Webcam(api, game_id := api.start("big-roller", moves=["roll 33345"]))
    webcam.sees("16", gone="45")
    assert moves(api, game_id) == ["roll 33345", "keep 333", "roll 16"]
    tap = {"version": webcam.status["take_back"]}
    assert api.post(f"{webcam.path}/take-back", tap)["take_back"] is None
    api.post(f"{webcam.path}/take-back", tap, 422)
    assert moves(api, game_id) == ["roll 33345"]


def test_the_servers_camera_moves_to_a_new_game_and_not_to_one_played_beside_it(with_camera):
    api = with_camera()
    beside, webcam = api.start("pig"), Webcam(api)
    newer = api.start("pig")
    api.play(beside, "roll 3")
    assert webcam.status["game"] == newer
    assert api.post("/api/camera", {"game": beside})["game"] == beside
    api.call("DELETE", f"/api/games/{beside}", 204)
    webcam.sees("4")
    assert (webcam.status["game"], moves(api, newer)) == (newer, ["roll 4"])


def test_the_servers_camera_returns_to_a_game_whose_deletion_is_undone(with_camera):
    webcam = Webcam(api := with_camera())
    older, game_id = api.start("bunco"), api.start("bunco", moves=["miss"])
    api.call("DELETE", f"/api/games/{game_id}", 204)
    api.post(f"/api/games/{game_id}/restore")
    webcam.sees("234")
    assert (moves(api, older), moves(api, game_id)) == ([], ["miss", "roll 234"])


def test_held_throws_outlast_an_undo_and_are_asked_about(api):
    webcam = Webcam(api, game_id := api.start("bunco"))
    webcam.sees("234")
    webcam.sees("123", Doubt.BLURRED)
    webcam.sees("456")
    api.play(game_id, "undo")
    assert (webcam.status["held"], webcam.status["question"]["kind"]) == (2, "stale")
    api.play(game_id, "roll 235")
    for _ in range(3):
        webcam.answer(option=0)
    assert moves(api, game_id) == ["roll 235", "roll 123", "roll 456"]


def test_a_throw_that_cannot_be_stored_is_held_and_tried_again(api, monkeypatch):
    webcam = Webcam(api, game_id := api.start("bunco"))
    with monkeypatch.context() as patch:
        patch.setattr(api.services.games, "play", Mock(side_effect=StorageError("The disk is full.")))
        webcam.sees("123")
    assert "The disk is full." in webcam.status["question"]["text"]
    assert (webcam.answer(option=0)["held"], moves(api, game_id)) == (0, ["roll 123"])


def test_held_throws_stay_with_their_game_when_another_is_started(with_camera):
    api = with_camera()
    first, webcam = api.start("bunco"), Webcam(api)
    webcam.sees("123", Doubt.BLURRED)
    second = api.start("pig")
    assert [webcam.status[key] for key in ("game", "held", "held_in")] == [second, 0, first]
    path = f"/api/games/{first}/camera"
    api.post(f"{path}/answer", {"question": api.get(path)["question"]["id"], "option": 0})
    assert (moves(api, first), webcam.status["held_in"]) == (["roll 123"], None)


def test_a_browser_that_takes_its_camera_to_another_game_is_told_of_the_throws_left_behind(api):
    first = api.start("bunco")
    Webcam(api, first).sees("123", Doubt.BLURRED)
    second = Webcam(api, api.start("pig"))
    api.services.cameras.of(first).lose(phrase("It has stopped sending."))
    assert second.status["held_in"] == first
    assert api.get(f"/api/games/{api.start('pig')}/camera")["held_in"] is None


def test_each_game_may_have_a_camera_of_its_own(with_camera):
    api = with_camera()
    shared, games = Webcam(api), [api.start("pig"), api.start("pig")]
    first, second = (Webcam(api, game_id) for game_id in games)
    shared.sees("6")
    third = api.start("pig")
    for webcam, face in (first, "2"), (second, "3"), (shared, "4"):
        webcam.sees(face)
    assert [moves(api, game_id) for game_id in (*games, third)] == [["roll 2"], ["roll 3"], ["roll 4"]]
    api.post(first.path, {"paused": True})
    assert [webcam.status["paused"] for webcam in (first, second, shared)] == [True, False, False]
    api.call("DELETE", f"/api/games/{games[0]}", 204)
    first.send(np.zeros((9, 9, 3), np.uint8), 0, 422)


def test_a_browser_that_stops_sending_is_named(open_api, monkeypatch):
    monkeypatch.setattr("pipsight.service.camera.camera._BROWSER_STALL_SECONDS", 0)
    api = open_api()
    webcam = Webcam(api, api.start("pig"))
    assert "stopped sending" in eventually(lambda: webcam.status["problem"])


def test_a_throw_that_has_just_come_to_rest_when_the_browser_stops_sending_counts(open_api, monkeypatch):
    api, player = open_api(reader=PerfectReader()), drawn_clip().player
    game_id = api.start("bunco")
    with monkeypatch.context() as patch:
        patch.setattr(api.services.host.scheduler, "call_later", call_later := Mock())
        webcam = Webcam(api, game_id)
        webcam.film(player.wait(0.6), player.throw([2, 5, 6]), islice(player.wait(1), 1))
    assert moves(api, game_id) == []
    _, stall = call_later.call_args.args
    stall()
    eventually(lambda: webcam.status["problem"])
    assert moves(api, game_id) == ["roll 256"]


def test_only_the_latest_browser_is_listened_to(api):
    game_id = api.start("pig")
    first, second = Webcam(api, game_id), Webcam(api, game_id)
    first.send(np.zeros((9, 9, 3), np.uint8), 0, 422)
    assert api.call("DELETE", f"{first.path}/sender?sender={first.sender}")["source"] == "browser"
    api.post(f"{first.path}/frames?sender={second.sender}&ms=0", b"no picture", 400)
    assert api.call("DELETE", f"{first.path}/sender?sender={second.sender}")["source"] is None


@pytest.mark.parametrize(
    ("area", "status"), [([0, 0, 1], 400), ([0, 0, 2, 1], 400), ("all", 400), ([0.5, 0, 0.2, 1], 422)]
)
def test_a_bad_area_is_refused(api, area, status):
    webcam = Webcam(api, api.start("pig"))
    api.post(webcam.path, {"area": area}, status)
    assert webcam.status["area"] is None


def test_a_new_area_does_not_end_a_pause_that_came_in_meanwhile(api, monkeypatch):
    webcam = Webcam(api, game_id := api.start("pig"))
    adjust = webcam.cameras.adjust
    monkeypatch.setattr(
        webcam.cameras, "adjust", lambda *given: adjust(game_id, True, None, None) or adjust(*given)
    )
    status = api.post(webcam.path, {"area": [0, 0, 0.5, 1]})
    assert (status["paused"], status["area"]) == (True, [0, 0, 0.5, 1])


@pytest.mark.parametrize("path", ["/api/camera", "/api/camera/preview.jpg"])
@pytest.mark.server_only
def test_the_preview_is_behind_the_key(api, path):
    assert api.client.get(path).status_code == 401


@pytest.mark.server_only
def test_the_server_plays_a_file_into_the_game_once_there_is_one(open_api, reader):
    api = open_api(reader=reader, camera=str(CLIPS / "idle-dice.mp4"))
    game_id = api.start("pig", ["Ann"], goal=100)
    assert "video has ended" in eventually(lambda: api.get("/api/camera")["problem"])
    entered = moves(api, game_id)
    assert entered == rolls("idle-dice")[: len(entered)]
    assert len(entered) + api.get("/api/camera")["held"] == len(answers("idle-dice"))


@pytest.mark.server_only
def test_a_file_that_is_no_video_is_named_and_the_game_goes_on(open_api, tmp_path):
    (tmp_path / "notes.mp4").write_text("no video")
    api = open_api(camera=str(tmp_path / "notes.mp4"))
    assert "notes.mp4 is not a video" in eventually(lambda: api.get("/api/camera")["problem"])
    assert moves(api, api.start("pig", moves=["roll 3"])) == ["roll 3"]


@pytest.mark.server_only
def test_a_camera_that_comes_back_is_picked_up_again(open_api, reader):
    with closing(NetworkCamera()) as camera:
        api = open_api(reader=reader, camera=camera.address)
        eventually(lambda: api.get("/api/camera")["activity"])
        camera.plugged_in = False
        assert "by photo or by hand" in eventually(lambda: api.get("/api/camera")["problem"])
        api.get("/api/camera/preview.jpg", 404)
        camera.plugged_in = True
        eventually(lambda: api.get("/api/camera")["activity"])
        assert api.get("/api/camera")["problem"] is None


def test_a_phone_that_wakes_in_a_hand_does_not_oust_the_one_that_took_its_place(open_api):
    api = open_api(reader=PerfectReader())
    first = Webcam(api, game := api.start("pig"))
    second = Webcam(api, game)
    second.film(drawn_clip().player.wait(0.2))
    path = f"{first.path}/sender"
    assert "taken over" in api.post(path, {"resumes": first.sender}, 422)["error"]
    api.post(path, {"resumes": second.sender}, 201)
    # The answer with its new token may never have reached it.
    api.post(path, {"resumes": second.sender}, 201)


@pytest.mark.parametrize(("result", "held"), [("points 2", 0), ("miss", 1)])
def test_a_held_throw_of_bunco_is_settled_only_by_its_own_result(api, result, held):
    webcam = Webcam(api, game := api.start("bunco"))
    webcam.sees("113", Doubt.UNCLEAR)
    api.play(game, result)
    assert webcam.status["held"] == held
