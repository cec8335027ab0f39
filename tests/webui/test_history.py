import csv
import io
import json
import threading

import pytest

from pipsight.scoring.coach import review_match
from tests.webui.actions import BEARER, eventually

ANN_WINS = ["roll 6", "roll 6"]
BO_WINS = ["roll 4", "hold", "roll 5", "roll 5"]


def listed(api, **query):
    return [game["id"] for game in api.get("/api/games", **query)["games"]]


def remembered(api):
    return {player["name"]: player["advice"] for player in api.get("/api/players")["players"]}


def test_games_are_listed_last_played_first_with_filters(api):
    first, won, bunco = api.start(), api.start(moves=ANN_WINS), api.start("bunco", ["Cy", "Di"])
    api.play(first, "roll 2")
    assert listed(api) == [first, bunco, won]
    assert listed(api, finished="no") == [first, bunco]
    assert listed(api, player="ANN", finished="yes") == [won]
    assert listed(api, game="Bunco") == [bunco]
    assert listed(api, player="' OR 1=1 --") == []
    page = api.get("/api/games", limit=1, offset=1)
    assert (page["games"][0]["players"], page["more"], page["current"]) == (["Cy", "Di"], True, first)


def test_a_deleted_game_is_gone_with_those_who_played_nothing_else(api):
    kept, deleted = api.start(), api.start(players=["Ann", "Cy"], moves=ANN_WINS)
    api.call("DELETE", f"/api/games/{deleted}", 204)
    api.call("DELETE", f"/api/games/{deleted}", 404)
    api.get(f"/api/games/{deleted}", 404)
    assert (listed(api), set(remembered(api))) == ([kept], {"Ann", "Bo"})


def test_set_up_remembers_people_as_they_last_were(api):
    players = ["Anm", "Bo", {"name": "Robo", "computer": "easy"}]
    api.start(players=players, moves=["rename Anm to Ann", "advice Bo off"])
    assert remembered(api) == {"Ann": "shown", "Bo": "off"}
    api.call("DELETE", "/api/players?name=bo", 204)
    assert list(remembered(api)) == ["Ann"]


def test_statistics_count_only_games_seen_to_their_end(api):
    won, lost = api.start(moves=ANN_WINS), api.start(moves=BO_WINS)
    api.start(moves=["roll 3", "hold", "end"])
    api.start(moves=[*ANN_WINS, "undo"])
    api.start(players=["Ann", "Bo", "Cy"], moves=["leave Ann", *ANN_WINS])
    [pig] = api.get("/api/statistics", player="ann")["games"]
    assert (pig["games"], pig["wins"], pig["best"], pig["average"]) == (2, 1, 12, 8)
    assert [(result["id"], result["won"]) for result in pig["results"]] == [(won, True), (lost, False)]
    api.get("/api/statistics", 404, player="Nobody")


def test_a_player_s_mistakes_follow_the_coach_and_any_correction(api):
    def mistakes():
        return api.get("/api/statistics", player="Ann")["games"][0]["results"][0]["mistakes"]

    game = api.start(moves=BO_WINS)
    review = api.get(f"/api/games/{game}/review")
    assert mistakes() == review["players"][0]["mistakes"] > 0
    assert api.get(f"/api/games/{game}/chances")["chances"][-1]["win_chance"] == {"Ann": 0, "Bo": 1}
    api.play(game, "correct 1 roll 2")
    assert mistakes() == api.get(f"/api/games/{game}/review")["players"][0]["mistakes"]
    assert mistakes() != review["players"][0]["mistakes"]


def test_names_stay_text_in_a_spreadsheet(api):
    risky = ["=1+1", "+Al", "-Bo", "@Cy", "007", "＝A1", "TRUE", "May 5"]
    plain = ['Di, "the" Die', "Zoë 🎲", "May"]
    api.start(players=[*risky, *plain, "a;=B2"], moves=ANN_WINS)
    rows = list(csv.DictReader(io.StringIO(api.get("/api/export.csv").decode("utf-8-sig"))))
    assert [row["player"] for row in rows] == [*(f"'{name}" for name in risky), *plain, "a;'=B2"]
    assert (rows[0]["total"], rows[0]["won"], rows[0]["status"]) == ("12", "yes", "finished")


def test_a_spreadsheet_is_made_game_by_game(api):
    """The phone app lets moves in between the pieces."""
    games = [api.start(moves=ANN_WINS) for _ in range(3)]
    _, *pieces = api.client.get("/api/export.csv", headers=BEARER).iter_encoded()
    assert [piece.decode().partition(",")[0] for piece in pieces] == games


def test_an_export_brings_everything_to_another_computer(api, open_api, tmp_path):
    api.start(moves=[*BO_WINS, "undo", "correct 1 roll 3", "rename Bo to Bö 🎲", "advice Ann off"])
    api.start("bunco", moves=["roll 111", "join Cy", "end"])
    export, other = api.get("/api/export.json"), open_api(tmp_path / "other")
    assert other.post("/api/import", export).items() >= {"imported": 2, "skipped": 0, "damaged": []}.items()
    assert other.post("/api/import", export).items() >= {"imported": 0, "skipped": 2}.items()
    assert other.get("/api/games") == api.get("/api/games")
    assert other.get("/api/export.json")["games"] == export["games"]
    assert remembered(other) == remembered(api)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"pipsight-export"', '"other"', "not an export"),
        ('"version": 1', '"version": 2', "newer release"),
        ('"started": "', '"started": "at ', "time"),
        ('"id": "', '"id": "../', "letters"),
    ],
)
def test_an_import_of_which_nothing_replays_changes_nothing(api, open_api, tmp_path, old, new, words):
    api.start(moves=ANN_WINS)
    api.start(moves=BO_WINS)
    spoilt, other = json.dumps(api.get("/api/export.json")).replace(old, new), open_api(tmp_path / "other")
    assert words in str(other.post("/api/import", spoilt.encode(), 422))
    assert (listed(other), remembered(other)) == ([], {})


@pytest.mark.parametrize(
    "spoilt",
    ['["roll 9", 0, "tap"]', '["hold"]', '["hold", 1, "tap"]', '["hold", [], {}]', '["h\xffld", 0, "tap"]'],
)
def test_an_import_takes_the_good_games_and_names_the_damaged_one(api, open_api, tmp_path, spoilt):
    good, bad = api.start(moves=ANN_WINS), api.start(moves=BO_WINS)
    backup = json.dumps(api.get("/api/export.json")).replace('["hold", 0, "tap"]', spoilt)
    other = open_api(tmp_path / "other")
    answer = other.post("/api/import", backup.encode("latin-1"))
    assert (answer["imported"], answer["games"], listed(other)) == (1, [good], [good])
    assert [(game["number"], game["id"]) for game in answer["damaged"]] == [(2, bad)]


def test_the_csv_export_is_not_mistaken_for_a_backup(api):
    assert "JSON export" in api.post("/api/import", api.get("/api/export.csv"), 400)["detail"]


def test_one_game_travels_there_and_back_and_play_goes_on(api, open_api, tmp_path):
    api.start(players=["Cy", "Di"])
    game, phone = api.start(moves=["roll 4"]), open_api(tmp_path / "phone")
    assert phone.post("/api/import", api.get(f"/api/games/{game}/export.json"))["games"] == [game]
    assert (listed(phone), set(remembered(phone))) == ([game], {"Ann", "Bo"})
    phone.play(game, "hold")
    assert api.post("/api/import", phone.get(f"/api/games/{game}/export.json"))["games"] == [game]
    assert api.play(game, "roll 2", "hold")["totals"] == {"Ann": 4, "Bo": 2}
    phone.play(game, "roll 3", "hold")
    [copy] = api.post("/api/import", phone.get(f"/api/games/{game}/export.json"))["games"]
    assert (api.state(copy)["totals"]["Bo"], api.state(game)["totals"]["Bo"]) == (3, 2)
    api.get("/api/games/nope/export.json", 404)


def test_the_computer_plays_on_in_a_game_that_has_travelled(open_api, tmp_path):
    api, phone = open_api(computer_pace=3600), open_api(tmp_path / "phone")
    game = api.start("bunco", ["Ann", {"name": "Robo", "computer": "easy"}], moves=["miss"])
    phone.post("/api/import", api.get(f"/api/games/{game}/export.json"))
    eventually(lambda: phone.state(game)["turn"] == "Ann")


def test_games_alone_are_no_contest_and_unlike_goals_have_figures_of_their_own(api):
    api.start(moves=ANN_WINS)
    api.start(moves=BO_WINS)
    api.start(players=["Ann"], moves=["roll 5"] * 4, goal=20)
    [pig] = api.get("/api/statistics", player="Ann")["games"]
    assert (pig["games"], pig["wins"], pig["average"]) == (3, 2, 12)
    assert (pig["contests"], pig["contests_won"]) == (2, 1)
    assert [(each["rules"], each["average"], each["contests_won"]) for each in pig["by_goal"]] == [
        ({"goal": 10}, 8, 1),
        ({"goal": 20}, 20, 0),
    ]


def test_a_player_s_page_does_not_wait_for_the_coach(api):
    for _ in range(2):
        api.start(moves=BO_WINS)
    first = api.get("/api/statistics", player="Ann", wait="no")
    assert (first["reviews_pending"], first["games"][0]["results"][0]["mistakes"]) == (2, None)
    eventually(lambda: api.get("/api/statistics", player="Ann", wait="no")["reviews_pending"] == 0)
    results = api.get("/api/statistics", player="Ann", wait="no")["games"][0]["results"]
    assert all(result["mistakes"] > 0 for result in results)


def test_a_long_game_is_reviewed_in_the_background(api, monkeypatch):
    monkeypatch.setattr("pipsight.service.history.reviews.QUICK_MOVES", 3)
    may_end, reviewed = threading.Event(), []

    def slowly(*arguments, **options):
        may_end.wait()
        reviewed.append(review_match(*arguments, **options))
        return reviewed[-1]

    monkeypatch.setattr("pipsight.scoring.coach.review_match", slowly)
    game = api.start(moves=BO_WINS)
    for _ in range(2):
        assert api.get(f"/api/games/{game}/review", 202, wait="no") == {"progress": 0}
    may_end.set()
    eventually(lambda: api.services.history.review_progress(api.services.games.get(game)) is None)
    assert api.get(f"/api/games/{game}/review", wait="no")["players"][0]["mistakes"] > 0
    assert len(reviewed) == 1
