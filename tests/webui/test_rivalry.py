import csv
import io
import json

ANN_WINS = ["roll 6", "roll 6"]
BO_WINS = ["roll 1", "roll 5", "roll 5"]


def opponents(api, name):
    figures = api.get("/api/statistics", player=name)["games"][0]
    return {each.pop("name"): tuple(each.values()) for each in figures["opponents"]}


def news(api, game):
    return api.get(f"/api/games/{game}/news")["news"]


def records(api):
    books = api.get("/api/records")["games"]
    return [{each["kind"]: (each["name"], each["value"]) for each in book["records"]} for book in books]


def pad(api, totals, **rules):
    return api.start(
        "score-pad", [*totals], [*(f"points {each}" for each in totals.values()), "last-round"], **rules
    )


def test_a_pair_has_a_record_a_streak_and_the_luck(api):
    first = api.start(moves=ANN_WINS)
    for _ in range(2):
        last = api.start(moves=BO_WINS)
    api.start(moves=["roll 4", "hold", "end"])
    api.start(players=["Ann"], moves=ANN_WINS)
    assert api.get("/api/statistics", player="bo")["games"][0]["opponents"] == [
        {"name": "Ann", "wins": 2, "losses": 1, "ties": 0}
    ]
    assert api.get("/api/rivals", player="Ann")["rivals"] == [
        {"name": "Bo", "wins": 1, "losses": 2, "ties": 0, "streak": -2, "luckier": 1, "unluckier": 2}
    ]
    page = api.get("/player", name="Ann").decode()
    assert "Bo leads Ann 2–1." in page
    assert "Bo has won the last 2 games. Bo had the luck in 2 of 3 games." in page
    assert (news(api, first), news(api, last)) == (
        ["Ann leads 1–0."],
        ["Bo leads 2–1. Bo has won the last 2 games."],
    )


def test_throws_that_were_not_entered_are_nobodys_luck(api):
    api.start(moves=["bank 10"])
    api.get("/api/statistics", player="Ann")
    (bo,) = api.get("/api/rivals", player="Ann")["rivals"]
    assert (bo["wins"], bo["luckier"], bo["unluckier"]) == (1, 0, 0)


def test_in_a_crowd_to_finish_ahead_is_to_win(api):
    game = pad(api, {"Ann": 5, "Bo": 9, "Cy": 5, "Di": 2})
    assert opponents(api, "Ann") == {"Bo": (0, 1, 0), "Cy": (0, 0, 1), "Di": (1, 0, 0)}
    assert news(api, game) == ["Bo leads Ann 1–0."]


def test_a_team_mate_is_no_opponent_and_a_team_is_its_members(api):
    def teams(reds, blues):
        return [{"name": "Reds", "members": reds}, {"name": "Blues", "members": blues}]

    api.start(players=teams(["Ann", "Bo"], ["Cy", "Di"]), moves=ANN_WINS)
    assert opponents(api, "Ann") == {"Cy": (1, 0, 0), "Di": (1, 0, 0)}
    assert opponents(api, "Reds") == {"Blues": (1, 0, 0)}
    swapped = api.start(players=teams(["Cy", "Di"], ["Bo", "Ann"]), moves=BO_WINS)
    assert news(api, swapped) == ["Blues leads 2–0."]
    assert records(api) == [{"streak": ("Bo and Ann", 2), "margin": ("Ann and Bo", 12)}]


def test_records_follow_undo_and_the_bin(api):
    api.start(moves=BO_WINS)
    api.start(moves=["bank 20"], goal=20)
    api.start(moves=["bank 5", "last-round", "bust"], goal=30)
    best = api.start(moves=ANN_WINS)
    told = ["Ann leads 3–1. Ann has won the last 3 games.", "A new record: Ann scored 12."]
    assert news(api, best) == told
    assert all(words in api.get("/").decode() for words in (*told, f'data-again="{best}"'))
    assert [book["best"] for book in records(api)] == [("Ann", 12), ("Ann", 20)]
    assert b"Widest win" in api.get("/records")
    api.play(best, "undo")
    assert (news(api, best), records(api)[0]["best"]) == ([], ("Bo", 10))
    assert b"Play again" not in api.get("/")
    api.play(best, "roll 4")
    assert news(api, best) == told[:1]
    api.call("DELETE", f"/api/games/{best}", 204)
    assert opponents(api, "Ann") == {"Bo": (2, 1, 0)}


def test_only_the_version_that_counts_is_in_the_record(api):
    game = api.start(moves=ANN_WINS)
    export = api.get("/api/export.json")
    export["games"][0]["log"] = [["bust", 0, "tap"], ["bank 10", 1, "tap"]]
    api.post("/api/import", export)
    (other,) = api.get("/api/games")["games"][0]["versions"]
    assert sum(opponents(api, "Ann")["Bo"]) == 1
    assert news(api, other["id"]) == []
    api.post(f"/api/games/{game}/choose")
    assert opponents(api, "Ann") == {"Bo": (1, 0, 0)}


def test_two_spellings_are_merged_and_separated_again(open_api, tmp_path):
    api = open_api()
    for ann in ("Ann", "Anne", "Änn 🎲"):
        last = api.start(players=[ann, "Bo"], moves=ANN_WINS)
    before = opponents(api, "Bo"), api.get("/api/players")
    assert "two people" in api.post("/api/merges", {"name": "Bo", "into": "Ann"}, 422)["error"]
    api.post("/api/merges", {"name": "Nobody", "into": "Ann"}, 404)
    for name, into in (("änn 🎲", "Anne"), ("Anne", "Ann"), ("Ann", "Anne")):
        api.post("/api/merges", {"name": name, "into": into})
    api, elsewhere = open_api(), open_api(tmp_path / "elsewhere")
    elsewhere.post("/api/import", json.dumps(api.get("/api/export.json")).encode())
    for each in (api, elsewhere):
        assert opponents(each, "Bo") == {"Ann": (0, 3, 0)}
        assert sorted(player["name"] for player in each.get("/api/players")["players"]) == ["Ann", "Bo"]
    assert api.get("/api/statistics", player="Anne")["name"] == "Ann"
    assert len(api.get("/api/games", player="Ann")["games"]) == 3
    assert news(api, last)[0].startswith("Ann leads 3–0.")
    for name in ("Anne", "Änn 🎲"):
        api.call("DELETE", "/api/merges", 204, query_string={"name": name})
    assert (opponents(api, "Bo"), api.get("/api/players")) == before


def test_the_spreadsheet_comes_with_semicolons_too(api):
    api.start(players=["a;b", "c,=D1"], moves=ANN_WINS)
    text = api.get("/api/export.csv", separator="semicolon").decode("utf-8-sig")
    rows = csv.DictReader(io.StringIO(text), delimiter=";")
    assert [(row["player"], row["total"]) for row in rows] == [("a;b", "12"), ("c,'=D1", "0")]
    assert "semicolon" in api.get("/api/export.csv", 400, separator="pipe")["error"]


def test_the_spreadsheet_names_the_members_of_a_team(api):
    api.start(players=[{"name": "Reds", "members": ["=Ann", "=Bo"]}, "Cy"], moves=ANN_WINS)
    rows = csv.DictReader(io.StringIO(api.get("/api/export.csv").decode("utf-8-sig")))
    assert [(row["player"], row["members"]) for row in rows] == [("Reds", "'=Ann,' =Bo"), ("Cy", "")]


def test_a_first_game_that_is_shared_has_no_score_to_tell(api):
    assert news(api, pad(api, {"Ann": 5, "Bo": 5})) == []
