"""The routes that every host answers. Those of the server alone are in test_server.py."""

import csv
import io
import json
from itertools import islice

import cv2
import pytest

from tests.contract.clients import call, new_name, settled, start
from tests.contract.released import CLIP, FIVE_DICE, FIXTURES, NO_DICE, ONE_DIE, SIX_DICE, eventually

PIG = ("roll 6", "hold", "roll 2", "roll 1", "roll 5")


def test_the_catalogue(client):
    catalogue = call(client, "GET", "api/catalogue")
    assert catalogue["limits"]["moves"] >= 10_000
    assert {"pig", "big-roller"} <= {game["name"] for game in catalogue["games"]}


def test_who_starts(client):
    assert call(client, "POST", "api/who-starts", {"seats": 3, "totals": [7, 5, 9]})["order"] == [1, 2, 0]


def test_a_game_from_its_start_to_its_deletion(client):
    players = ["Ann", {"name": "Bo", "advice": "off"}]
    setup = {"game": "pig", "players": players, "rules": {"goal": 10}, "id": new_name()}
    game_id = call(client, "POST", "api/games", setup, 201)["id"]
    assert call(client, "POST", "api/games", setup, 201)["id"] == game_id
    path = f"api/games/{game_id}"
    assert settled(client, path)["players"][1]["advice"] == "off"
    call(client, "POST", f"{path}/moves", {"move": "ROLL 6", "version": 0})
    assert [choice["move"] for choice in call(client, "GET", path)["advice"]] == ["roll", "hold"]
    assert call(client, "POST", f"{path}/moves", {"move": "4", "version": 1})["winners"] == ["Ann"]
    assert [step["move"] for step in call(client, "GET", f"{path}/moves")["moves"]] == ["roll 6", "roll 4"]
    assert call(client, "GET", f"{path}/moves/2")["turn"] == "Ann"

    rematch = call(client, "POST", f"{path}/rematch", status=201)
    assert (sorted(rematch["totals"]), rematch["rules"]["goal"], rematch["version"]) == (["Ann", "Bo"], 10, 0)
    assert call(client, "POST", f"{path}/rematch", status=201)["id"] == rematch["id"]
    assert call(client, "GET", path)["rematch"] == rematch["id"]
    call(client, "DELETE", path, status=204)
    call(client, "GET", path, status=404)
    assert call(client, "GET", "api/games?deleted=yes")["games"][0]["id"] == game_id
    assert call(client, "POST", f"{path}/restore")["rematch"] == rematch["id"]


def test_a_team_wins_by_the_last_round_and_has_a_rematch(client):
    team = {"name": "Reds", "members": ["Ann", member := new_name()]}
    path = start(client, "score-pad", [team, "Cy"], ["points 3", "points -1"])
    assert call(client, "GET", path)["thrower"] == member
    assert call(client, "POST", f"{path}/moves", {"move": "last-round", "version": 2})["winners"] == ["Reds"]
    (figures,) = call(client, "GET", f"api/statistics?player={member}")["games"]
    assert (figures["wins"], figures["average"]) == (1, None)
    assert call(client, "POST", f"{path}/rematch", status=201)["thrower"] == "Ann"


def test_a_move_sent_twice_counts_once_and_a_stale_one_gets_the_state(client):
    moves = f"{start(client)}/moves"
    for _ in range(2):
        assert call(client, "POST", moves, {"move": "roll 3", "version": 0, "id": "a"})["version"] == 1
    stale = call(client, "POST", moves, {"move": "roll 4", "version": 0}, 409)
    assert (stale["version"], stale["card"]["turn_total"]) == (1, 3)


def test_previews_and_a_correction_with_its_answer(client):
    path = start(client, moves=PIG[:4])
    assert call(client, "POST", f"{path}/preview", {"move": "correct 2 roll 2"})["question"]["turn"] == "Ann"
    state = call(client, "POST", f"{path}/moves", {"move": "correct 2 roll 2; hold", "version": 4})
    assert state["totals"] == {"Ann": 8, "Bo": 0}


def test_the_computer_makes_its_own_moves(client):
    path = start(client, players=[{"name": "Robo", "computer": "easy"}, "Ann"])
    first = eventually(lambda: call(client, "GET", path)["moves"])[0]
    assert (first["player"], first["source"]) == ("Robo", "computer")
    call(client, "DELETE", path, status=204)


@pytest.mark.parametrize(
    ("method", "path", "body", "status"),
    [
        ("GET", "api/nothing", None, 404),
        ("GET", "api/games/nothing", None, 404),
        ("GET", "GAME/moves/9", None, 404),
        ("GET", "GAME/placements?tile=red-1+red-2", None, 422),
        ("POST", "api/games", {"game": "pig"}, 400),
        ("POST", "api/games", {"game": "chess", "players": ["Ann"]}, 422),
        ("POST", "api/games", {"game": "pig", "players": ["Ann", "ann"]}, 422),
        ("POST", "api/games", {"game": "pig", "players": ["Ann"], "rules": {"colour": 1}}, 422),
        ("POST", "GAME/moves", {"move": "roll 4"}, 400),
        ("POST", "GAME/moves", {"move": "roll 7", "version": 0}, 422),
        ("POST", "GAME/moves", {"move": "x" * 70_000, "version": 0}, 413),
        ("POST", "GAME/preview", {"move": "hold"}, 422),
        ("POST", "api/read", b"no picture", 400),
        ("POST", "GAME/photos?version=0", b"no picture", 400),
        ("POST", "GAME/photos/0123456789abcdef", {"question": "any", "option": 0}, 404),
        ("POST", "api/import", {"format": "another"}, 422),
    ],
    ids=lambda value: str(value)[:30],
)
def test_refusals(client, method, path, body, status):
    call(client, method, path.replace("GAME", start(client)) if "GAME" in path else path, body, status)


def test_where_a_tile_may_go(client):
    path = start(client, "uno-dominos", moves=["open Ann red-7 blue-7", "lay red-7 dead-end on 1"])
    ends = call(client, "GET", f"{path}/placements?tile=green-2+red-4")["ends"]
    assert [end["moves"] for end in ends[:2]] == [[], ["lay red-4 green-2 on 2"]]


def test_history_and_statistics(client):
    name = new_name()
    path = start(client, players=[name, "Bo"], moves=PIG)

    listed = call(client, "GET", f"api/games?player={name}&game=pig&finished=yes&limit=5&offset=0")
    assert [game["id"] for game in listed["games"]] == [listed["current"]] == [path.split("/")[-1]]
    assert call(client, "GET", f"api/games?player={name}&finished=no")["games"] == []
    settled(client, path)
    assert call(client, "GET", f"{path}/chances")["chances"][-1]["win_chance"][name] == 1
    assert [player["name"] for player in call(client, "GET", f"{path}/review")["players"]] == [name, "Bo"]
    (pig,) = call(client, "GET", f"api/statistics?player={name}")["games"]
    assert (pig["games"], pig["wins"], pig["best"]) == (1, 1, 11)
    assert name in str(call(client, "GET", "api/players"))
    call(client, "DELETE", f"api/players?name={name}", status=204)
    assert name not in str(call(client, "GET", "api/players"))


def test_a_fork_is_a_version_and_its_import_is_taken_back(client):
    path = start(client, moves=["roll 4"])
    export = call(client, "GET", f"{path}/export.json")
    export["games"][0]["log"][0][0] = "roll 5"
    answer = call(client, "POST", "api/import", export)
    assert [call(client, "POST", f"api/games/{answer['copies'][0]}/choose")["id"]] == answer["games"]
    assert call(client, "DELETE", f"api/imports/{answer['id']}") == {"taken_back": 1, "kept": 0}
    assert call(client, "GET", "api/games")["current"] == path.split("/")[-1]


def test_export_and_import(client):
    path = start(client, moves=PIG)
    game_id = path.split("/")[-1]
    sheet = call(client, "GET", "api/export.csv")
    sheet = sheet.decode() if isinstance(sheet, bytes) else sheet
    rows = [row for row in csv.DictReader(io.StringIO(sheet.lstrip("\ufeff"))) if row["id"] == game_id]
    assert [(row["player"], row["total"]) for row in rows] == [("Ann", "11"), ("Bo", "0")]

    export = call(client, "GET", "api/export.json")
    export["games"] = [game for game in export["games"] if game["id"] == game_id]
    assert call(client, "POST", "api/import", export)["skipped"] == 1
    call(client, "DELETE", path, status=204)
    assert call(client, "POST", "api/import", export)["imported"] == 1
    assert call(client, "GET", path)["winners"] == ["Ann"]


def test_an_export_of_the_release_is_imported_whole(client):
    stores = FIXTURES / "stores"
    outcomes = json.loads((stores / "format-1.outcomes.json").read_text("utf-8"))
    export = json.loads((stores / "format-1.export.json").read_text("utf-8"))
    assert call(client, "POST", "api/import", export)["imported"] == len(outcomes)
    again = {game["id"]: game["log"] for game in call(client, "GET", "api/export.json")["games"]}
    listed = {game["id"]: game for game in call(client, "GET", "api/games?limit=100")["games"]}
    for game in export["games"]:
        outcome, summary = outcomes[game["id"]], listed.get(game["id"])
        assert again[game["id"]][: len(game["log"])] == game["log"]
        if summary:
            assert dict(zip(summary["players"], summary["totals"], strict=True)) == outcome["totals"]
        call(client, "DELETE", f"api/games/{game['id']}", status=204)


def test_reading_a_photo(client):
    reading = call(client, "POST", "api/read?expect=5", FIVE_DICE.read_bytes())
    assert sorted(die["value"] for die in reading["dice"]) == [3, 3, 3, 4, 5]


def accepted(client, path, outcome):
    """With the first option taken at each question, since the reader may doubt any photo."""
    while question := outcome["question"]:
        answer = {"question": question["id"], "option": 0}
        outcome = call(client, "POST", f"{path}/photos/{outcome['photo']}", answer)
    return outcome


def test_a_photo_is_entered_once(client):
    path = start(client)
    for _ in range(2):
        outcome = accepted(
            client, path, call(client, "POST", f"{path}/photos?version=0&id=a", ONE_DIE.read_bytes())
        )
        assert (outcome["entered"], outcome["state"]["version"]) == (["roll 3"], 1)


def test_a_final_throw_by_photo(client):
    path = start(client, "big-roller")
    outcome = call(client, "POST", f"{path}/photos?version=0&final=1", FIVE_DICE.read_bytes())
    assert accepted(client, path, outcome)["entered"] == ["roll 33345 final"]


def test_a_question_is_answered_by_an_option(client):
    path = start(client, moves=["roll 2"])
    outcome = call(client, "POST", f"{path}/photos?version=0", ONE_DIE.read_bytes())
    assert (outcome["question"]["kind"], accepted(client, path, outcome)["entered"]) == ("stale", ["roll 3"])


def test_a_question_is_answered_by_putting_the_dice_right(client):
    path = start(client, "big-roller")
    outcome = call(client, "POST", f"{path}/photos?version=0", SIX_DICE.read_bytes())
    assert (outcome["entered"], outcome["question"]["kind"]) == (None, "extra")
    six = [die["value"] for die in outcome["dice"]].index(6)
    answer = {"question": outcome["question"]["id"], "die": six}
    answered = call(client, "POST", f"{path}/photos/{outcome['photo']}", answer)
    assert accepted(client, path, answered)["entered"] == ["roll 12335"]


def test_a_die_is_added_to_a_photo_of_none(client):
    path = start(client)
    outcome = call(client, "POST", f"{path}/photos?version=0", NO_DICE.read_bytes())
    assert outcome["question"]["kind"] == "no-dice"
    answer = {"question": outcome["question"]["id"], "value": 6}
    assert call(client, "POST", f"{path}/photos/{outcome['photo']}", answer)["entered"] == ["roll 6"]


def show_the_first_throw(client, path):
    """Lends a camera to the game, and returns the sender's token."""
    sender = call(client, "POST", f"{path}/camera/sender", status=201)["sender"]
    video = cv2.VideoCapture(str(CLIP))
    rate = video.get(cv2.CAP_PROP_FPS)
    frames = islice(iter(video.read, None), int(4.5 * rate))
    for number, (_, pixels) in enumerate(frames):
        route = f"{path}/camera/frames?sender={sender}&ms={round(number * 1000 / rate)}"
        call(client, "POST", route, cv2.imencode(".jpg", pixels)[1].tobytes(), 204)
    video.release()
    return sender


def test_a_lent_camera_enters_a_throw_that_can_be_taken_back(client):
    path = start(client, "big-roller")
    sender = show_the_first_throw(client, path)
    last = eventually(lambda: call(client, "GET", path)["last"])
    assert (last["move"], last["source"]) == ("roll 23356", "camera")
    status = call(client, "GET", f"{path}/camera")
    call(client, "POST", f"{path}/camera/take-back", {"version": status["take_back"]})
    assert call(client, "GET", path)["moves"] == []
    call(client, "POST", f"{path}/camera/take-back", {"version": status["take_back"]}, 422)

    adjusted = call(client, "POST", f"{path}/camera", {"paused": True, "area": [0.25, 0, 1, 0.5]})
    assert (adjusted["paused"], adjusted["area"]) == (True, [0.25, 0, 1, 0.5])
    call(client, "POST", f"{path}/camera", {"paused": False, "area": None})
    assert call(client, "DELETE", f"{path}/camera/sender?sender={sender}")["source"] is None
    call(client, "POST", f"{path}/camera/frames?sender={sender}&ms=9000", ONE_DIE.read_bytes(), 422)


def test_the_cameras_question_is_answered_once(client):
    path = start(client, "farkle")
    show_the_first_throw(client, path)
    question = eventually(lambda: call(client, "GET", f"{path}/camera")["question"])
    status = call(client, "POST", f"{path}/camera/answer", {"question": question["id"], "value": 1})
    if status["question"]:
        call(client, "POST", f"{path}/camera/answer", {"question": status["question"]["id"], "option": 0})
    assert call(client, "GET", path)["last"]["move"] == "roll 123356"
    call(client, "POST", f"{path}/camera/answer", {"question": question["id"], "dismiss": True}, 422)
    call(client, "DELETE", f"{path}/camera/sender")
