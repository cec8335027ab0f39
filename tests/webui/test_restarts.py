"""What waits for a person outlasts the program. A copy of the open database stands for a `kill -9`."""

import itertools
import shutil

import pytest

from pipsight.vision import Die, Doubt
from pipsight.vision.watch import TableDie
from tests.vision.watch.clips import CLIPS
from tests.webui.actions import eventually, kind
from tests.webui.test_camera import Webcam, calls, moves, rolls


@pytest.fixture
def killed(open_api, tmp_path):
    """Starts on what another had committed, with nothing that closing it would do."""
    folders = (tmp_path / f"after-{number}" for number in itertools.count())

    def start_again(api, **options):
        (folder := next(folders)).mkdir()
        api.services.database.copy_to(folder / "games.sqlite3")
        return open_api(folder, **options)

    return start_again


def test_a_photos_question_is_answered_across_restarts(api, killed, staged):
    outcome = api.photograph(api.start("big-roller"), staged.photo("233", doubts={0: Doubt.BLURRED}))
    for tap in {"value": 4}, {"value": 1}, {"die": 0, "value": 6}:
        api = killed(api)
        path = f"/api/games/{outcome['state']['id']}/photos/{outcome['photo']}"
        assert api.get(path)["question"] == outcome["question"]
        outcome = api.answer(outcome, **tap)
    assert outcome["entered"] == ["roll 13346"]
    assert api.services.database.rows("SELECT * FROM pending") == []


def test_an_option_means_the_same_after_a_restart_and_a_rivals_move_is_noticed(api, killed, staged):
    game = api.start("big-roller", moves=["roll 22333 final"])
    outcome = api.photograph(game, staged.photo("14456"))
    box = outcome["question"]["options"][2]["moves"]
    assert killed(api).answer(outcome, option=2)["entered"] == [*box, "roll 14456"]
    api.play(game, "score chance")
    assert kind(killed(api).answer(outcome, option=2)) == "stale"


def test_held_throws_still_go_to_their_own_players(api, killed):
    webcam = Webcam(api, game := api.start("bunco"))
    webcam.sees("234", Doubt.BLURRED)
    webcam.sees("456")
    before = webcam.status
    api = killed(api)
    status = api.get(webcam.path)
    assert (status["held"], status["question"]) == (2, before["question"])
    Webcam(api, game).sees("235", gone="456")
    api = killed(api)
    api.post(f"{webcam.path}/answer", {"question": before["question"]["id"], "option": 0})
    made = [f"{step['player']}: {step['move']}" for step in api.state(game)["moves"]]
    assert made == ["Ann: roll 234", "Bo: roll 456", "Ann: roll 235"]
    assert killed(api).get(webcam.path)["held"] == 0


def test_a_kill_after_any_commit_enters_each_held_throw_once(api, killed, monkeypatch):
    webcam = Webcam(api, game := api.start("bunco"))
    for faces, doubt in ("234", Doubt.BLURRED), ("456", None), ("456", None):
        webcam.sees(faces, doubt)
    survivors = []
    api.services.games.on_change(lambda _: survivors.append(killed(api)))
    webcam.answer(die=0, value=6)
    webcam.answer(option=0)
    assert len(survivors) == 3
    for survivor in survivors:
        assert moves(survivor, game) == ["roll 346", "roll 456", "roll 456"]
        assert survivor.get(webcam.path)["held"] == 0


def test_a_new_watchers_dice_are_not_taken_for_those_of_a_held_handful(api, killed):
    Webcam(api, game := api.start("bunco")).sees("12")
    webcam = Webcam(killed(api), game)
    dice = TableDie(Die(6, 0.9, (0, 0, 9, 9)), False, 7), TableDie(Die(3, 0.9, (20, 0, 29, 9)), True, 8)
    calls(webcam.cameras, game, dice)
    assert (webcam.status["held"], moves(webcam.api, game)) == (2, [])


def test_take_back_drops_a_held_throw_and_not_the_good_one_before_it(api, killed):
    webcam = Webcam(api, game := api.start("bunco"))
    for faces, doubt in ("234", None), ("456", Doubt.BLURRED), ("235", None):
        webcam.sees(faces, doubt)
    for held in 1, 0:
        last = {"version": api.get(webcam.path)["take_back"]}
        api = killed(api)
        assert (api.post(f"{webcam.path}/take-back", last)["held"], moves(api, game)) == (held, ["roll 234"])
        api.post(f"{webcam.path}/take-back", last, 422)


def test_the_last_throw_can_still_be_taken_back(api, killed):
    Webcam(api, game := api.start("bunco")).sees("234")
    webcam = Webcam(api := killed(api), game)
    api.post(f"{webcam.path}/take-back", {"version": webcam.status["take_back"]})
    assert moves(api, game) == []


def test_a_browsers_camera_is_still_paused_on_its_area(api, killed):
    webcam = Webcam(api, game := api.start("pig"))
    api.post(webcam.path, {"paused": True, "area": [0, 0, 0.5, 1]})
    status = Webcam(killed(api), game).status
    assert (status["paused"], status["area"]) == (True, [0, 0, 0.5, 1])


def test_the_servers_camera_is_still_paused_and_on_its_game(open_api, killed, tmp_path):
    api = open_api(camera=(source := str(tmp_path / "no-frames.mp4")))
    beside, game = api.start("pig"), api.start("pig")
    api.play(beside, "roll 3")
    api.post("/api/camera", {"paused": True})
    status = killed(api, camera=source).get("/api/camera")
    assert (status["paused"], status["game"]) == (True, game)
    assert not killed(api, camera=f"{source}.another").get("/api/camera")["paused"]


def test_a_damaged_record_stops_nothing(api, killed, staged):
    Webcam(api, game := api.start("bunco")).sees("12")
    outcome = api.photograph(game, staged.photo("23"))
    api.services.database.change("""UPDATE pending SET record = '{"throws":[{}]}'""")
    api = killed(api)
    assert "again" in api.answer(outcome, 404, value=1)["error"]
    assert api.get(f"/api/games/{game}/camera")["held"] == 0


@pytest.mark.server_only
def test_a_video_goes_on_from_where_it_was_and_is_scored_once(open_api, reader, tmp_path):
    video = str(shutil.copy(CLIPS / "idle-dice.mp4", tmp_path))

    def seen(api):
        return len(moves(api, game)) + api.get("/api/camera")["held"]

    def play_to_the_end():
        api = open_api(reader=reader, camera=video)
        eventually(lambda: api.get("/api/camera")["problem"])
        return seen(api)

    api = open_api(reader=reader, camera=video)
    game = api.start("pig", ["Ann"], goal=100)
    eventually(lambda: seen(api))
    assert play_to_the_end() == play_to_the_end() == len(rolls("idle-dice"))
