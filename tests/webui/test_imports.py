"""A game that travels counts once, an import can be taken back, and one past a limit is refused."""

import json
import random

import pytest

from pipsight.scoring import BadMove
from pipsight.scoring.match.records import read_record, write_record
from pipsight.service import limits
from pipsight.service.game import version_ids
from pipsight.service.history.links import link_to
from pipsight.vision import Doubt
from tests.webui.test_camera import Webcam
from tests.webui.test_nights import again, enter, finish_round, start, table_ids

ANN_WINS = ["roll 6", "roll 6"]


@pytest.fixture
def phone(open_api, tmp_path):
    return open_api(tmp_path / "phone")


def send(sender, receiver, game):
    return receiver.post("/api/import", sender.get(f"/api/games/{game}/export.json"))


def shared(api, phone, *moves, **rules):
    game = api.start(moves=moves, **rules)
    send(api, phone, game)
    return game


def listed(api, **query):
    games = api.get("/api/games", **query)["games"]
    return [[game["id"], *(other["id"] for other in game.get("versions", ()))] for game in games]


def seen(api, game):
    state = api.state(game)
    return [step["move"] for step in state["moves"]], [(p["name"], p["advice"]) for p in state["players"]]


def games_of(api, name):
    return [(kind["games"], kind["wins"]) for kind in api.get("/api/statistics", player=name)["games"]]


@pytest.mark.parametrize(
    ("here", "there", "moves", "bo"),
    [
        (["rename Bo to Bob"], ["hold"], ["roll 2", "hold"], ("Bob", "shown")),
        (["advice Bo off"], ["rename Bo to Bob", "roll 3"], ["roll 2", "roll 3"], ("Bob", "off")),
        (["roll 5", "undo"], ["roll 3"], ["roll 2", "roll 3"], ("Bo", "shown")),
        (["rename Bo to Bob"], ["undo", "roll 4"], ["roll 4"], ("Bob", "shown")),
        (["advice Bo off"], ["hold", "correct 1 roll 5"], ["roll 5", "hold"], ("Bo", "off")),
        (["advice Bo off", "hold"], ["hold", "roll 3"], ["roll 2", "hold", "roll 3"], ("Bo", "off")),
    ],
)
@pytest.mark.parametrize("turned", [False, True])
def test_what_is_no_play_makes_no_second_game(api, phone, here, there, moves, bo, turned):
    game = shared(api, phone, "roll 2")
    api.play(game, *here)
    phone.play(game, *there)
    first, second = (api, phone) if turned else (phone, api)
    for sender, receiver in ((first, second), (second, first)):
        assert send(sender, receiver, game)["copies"] == []
        assert (listed(receiver), seen(receiver, game)) == ([[game]], (moves, [("Ann", "shown"), bo]))
    assert send(api, phone, game)["imported"] == send(phone, api, game)["imported"] == 0


@pytest.mark.parametrize("seed", range(4))
def test_a_game_that_is_played_in_one_place_at_a_time_stays_one(api, phone, seed):
    def try_moves(where, moves):
        for move in moves:
            try:
                where.services.games.play(game, [move])
            except BadMove:
                return

    rng, game = random.Random(seed), shared(api, phone, "roll 2", goal=1000)
    playing, idle = api, phone
    for swap in range(12):
        plays = rng.choices(["roll 3", "roll 1", "hold", "undo", "correct 1 roll 4"], [4, 1, 2, 1, 1], k=3)
        for move in (*plays, f"bank {swap + 2}", f"roll {swap % 5 + 2}"):
            try_moves(playing, [move])
        try_moves(idle, rng.choice([[f"rename #2 to B{swap}"], ["advice #1 off"], ["roll 6", "undo"], []]))
        send(playing, idle, game)
        assert (listed(idle), seen(idle, game)[0]) == ([[game]], seen(playing, game)[0])
        playing, idle = idle, playing


def test_a_true_fork_is_two_versions_however_often_it_returns_and_one_counts(api, phone):
    game = shared(api, phone, "roll 4")
    api.play(game, *ANN_WINS[:1])
    phone.play(game, "hold", "roll 5")
    [theirs], [ours] = send(phone, api, game)["copies"], send(api, phone, game)["copies"]
    phone.play(game, "roll 5")
    for _ in range(2):
        for version in (game, theirs):
            send(api, phone, version)
        for version in (game, ours):
            send(phone, api, version)
    assert (listed(api), listed(phone)) == ([[game, theirs]], [[game, ours]])
    assert (games_of(api, "Ann"), games_of(phone, "Ann")) == ([(1, 1)], [(1, 0)])
    assert api.get("/api/export.csv").count(b"Ann") == 1
    assert api.post(f"/api/games/{theirs}/choose")["winners"] == ["Bo"]
    assert (listed(api), games_of(api, "Ann")) == ([[theirs, game]], [(1, 0)])


def test_a_backup_keeps_the_versions_and_the_choice(api, phone, open_api, tmp_path):
    game, third = shared(api, phone, "roll 4"), open_api(tmp_path / "third")
    api.play(game, "roll 2")
    phone.play(game, "roll 3")
    [theirs] = send(phone, api, game)["copies"]
    api.play(theirs, "hold")
    assert third.post("/api/import", api.get("/api/export.json"))["imported"] == 2
    assert listed(third) == listed(api) == [[theirs, game]]


def test_the_copies_that_an_earlier_release_exported_are_one_game(api):
    export = backup(["bank 6", "advice #1 off"], ["bank 6", "bank 100"], ["bank 6", "rename #1 Anna"])
    for game, game_id in zip(export["games"], version_ids("a"), strict=False):
        game["id"] = game_id
    assert api.post("/api/import", export).items() >= {"imported": 1, "skipped": 2}.items()
    assert (listed(api), games_of(api, "Anna")) == ([["a"]], [(1, 0)])


def test_an_import_never_takes_the_place_of_a_game_in_the_bin(api, phone):
    game = shared(api, phone, "roll 4")
    api.play(game, "roll 2")
    phone.play(game, "roll 3")
    api.call("DELETE", f"/api/games/{game}", 204)
    [theirs] = send(phone, api, game)["games"]
    api.post(f"/api/games/{game}/restore")
    assert (seen(api, game)[0], seen(api, theirs)[0]) == (["roll 4", "roll 2"], ["roll 4", "roll 3"])


def test_an_import_is_taken_back_but_for_the_games_played_since(api, phone):
    longer, forked, same = (shared(api, phone, "roll 2") for _ in range(3))
    api.play(forked, "roll 3")
    for game in (longer, forked):
        phone.play(game, "roll 4", "roll 5")
    new, played_on = phone.start(players=["Cy", "Di"]), phone.start()
    before = api.get("/api/export.json")["games"], listed(api)
    answer = api.post("/api/import", phone.get("/api/export.json"))
    assert (answer["imported"], answer["skipped"]) == (4, 1)
    api.play(played_on, "roll 2")
    assert api.call("DELETE", f"/api/imports/{answer['id']}") == {"taken_back": 3, "kept": 1}
    assert (api.get("/api/export.json")["games"][:-1], listed(api)[1:]) == before
    assert [new] in listed(api, deleted="yes") and games_of(api, "Ann") == []
    assert api.play(longer, "hold")["totals"]["Ann"] == 2
    api.call("DELETE", f"/api/imports/{answer['id']}", 404)
    assert send(phone, api, same)["id"] is None


def test_a_night_is_one_game_to_an_import_and_is_taken_back_whole(api, phone):
    night = api.post("/api/nights", {"players": list("ABCDEFGH")}, 201)["id"]
    first = send(api, phone, night)
    api.play(f"{night}r1t2", "points 2")
    second = send(api, phone, night)
    assert [(answer["imported"], answer["skipped"]) for answer in (first, second)] == [(1, 0)] * 2
    assert phone.call("DELETE", f"/api/imports/{second['id']}") == {"taken_back": 1, "kept": 0}
    assert "points 2" not in seen(phone, f"{night}r1t2")[0]
    assert phone.call("DELETE", f"/api/imports/{first['id']}") == {"taken_back": 1, "kept": 0}
    assert listed(phone) == []
    phone.get(f"/api/games/{night}r1t2", 404)


def shared_night(api, phone):
    night = start(api, 8)
    send(api, phone, night["id"])
    return night


def take_back(api, answer):
    return api.call("DELETE", f"/api/imports/{answer['id']}")["taken_back"]


def test_the_rounds_of_an_import_that_was_taken_back_are_played_afresh(api, phone):
    night = shared_night(api, phone)
    enter(api, finish_round(api, night), 2, winner=1)
    assert take_back(phone, send(api, phone, night["id"])) == 1
    assert [table["result"] for table in finish_round(phone, night)["card"]["rounds"][1]] == [None, None]


def test_an_import_stays_in_a_night_that_was_played_on_at_another_table(api, phone):
    head, second = table_ids(night := shared_night(api, phone))
    api.play(second, "points 2", "miss")
    answer = send(api, phone, night["id"])
    phone.play(head, "points 21")
    before = again(phone, night), phone.state(second)
    assert take_back(phone, answer) == 0
    assert (again(phone, night), phone.state(second)) == before


@pytest.mark.parametrize("by", ["webcam", "photo"])
def test_an_import_stays_in_a_game_where_a_throw_waits_for_the_turn_that_it_brought(api, phone, staged, by):
    game = phone.start("bunco")
    send(phone, api, game)
    phone.play(game, "miss")
    answer = send(phone, api, game)
    Webcam(api, game).sees("234", Doubt.BLURRED) if by == "webcam" else api.photograph(
        game, staged.photo("23")
    )
    assert (take_back(api, answer), api.state(game)["turn"]) == (0, "Bo")


def test_to_play_on_at_a_table_chooses_its_version_of_the_night(api, phone):
    night = shared_night(api, phone)
    enter(api, night, 2, winner=1)
    enter(phone, night, 2, winner=0)
    [theirs] = send(api, phone, night["id"])["copies"]
    head, _ = table_ids(phone.get(f"/api/nights/{theirs}"))
    assert listed(phone) == [[night["id"], theirs]]
    phone.play(head, "points 1")
    assert (listed(phone), phone.get("/api/nights")["under_way"]) == ([[theirs, night["id"]]], theirs)


def night_seen(api, night):
    room = again(api, night)
    tables = [{**table, "version": None, "sat_here": None} for table in room["tables"]]
    return room["card"], tables, [api.state(table)["totals"] for table in table_ids(room)]


@pytest.mark.parametrize("at_the_second_table", [[], ["points 1"], ["points 1", "miss"]])
@pytest.mark.parametrize("played_on", ["a throw", "to the bell", "into round 2"])
@pytest.mark.parametrize("turned", [False, True])
def test_a_bunco_that_is_taken_back_makes_no_second_night(api, phone, at_the_second_table, played_on, turned):
    """With the second table between turns and ahead, the Bunco even ends the round and gives out seats."""
    head, second = table_ids(night := start(api, 8))
    for move in at_the_second_table:
        api.play(second, move)
    send(api, phone, night["id"])
    phone.play(head, "points 21")
    phone.play(head, "undo")
    api.play(head, "points 2", "miss")
    if played_on != "a throw":
        api.play(head, "points 21")
    if played_on == "into round 2":
        if again(api, night)["card"]["round"] == 1:
            enter(api, night, 2, winner=1)
        api.play(table_ids(again(api, night))[1], "points 2")
    wanted = night_seen(api, night)
    first, other = (api, phone) if turned else (phone, api)
    for sender, receiver in ((first, other), (other, first)):
        assert send(sender, receiver, night["id"])["copies"] == []
        assert (listed(receiver), night_seen(receiver, night)) == ([[night["id"]]], wanted)


def test_a_round_that_is_taken_back_in_one_copy_while_the_other_plays_on_is_two_versions(api, phone):
    head, second = table_ids(night := start(api, 8))
    api.play(second, "points 1", "miss")
    api.play(head, "points 21")
    send(api, phone, night["id"])
    phone.play(head, "undo")
    api.play(table_ids(again(api, night))[1], "points 2")
    assert send(api, phone, night["id"])["copies"] and send(phone, api, night["id"])["copies"]


def backup(*logs):
    times = dict.fromkeys(("started", "updated"), "2026-06-01T15:04:05Z")
    setup = {"format": 1, "game": "pig", "players": ["Ann", "Bo"], "rules": {}, "seed": 7}
    games = [
        {"id": f"g{number}", **times, "setup": setup, "log": [[move, None, "tap"] for move in log]}
        for number, log in enumerate(logs)
    ]
    return {"format": "pipsight-export", "version": 1, "games": games}


def corrected(times):
    return ["bank 2", *["bust"] * 50, *(f"correct 1 bank {3 + each % 2}" for each in range(times))]


@pytest.mark.parametrize("item", ["{}", "[]", "0"])
def test_too_much_of_anything_is_refused_before_it_is_parsed(api, monkeypatch, item):
    monkeypatch.setattr(limits, "GAMES_IN_AN_IMPORT", 2)
    monkeypatch.setattr(limits, "MOVES_IN_AN_IMPORT", 50)
    assert "2 games and 50 moves" in api.post("/api/import", f"[{item},".encode() * 201, 413)["error"]
    api.post("/api/import", backup([], [], []), 413)
    api.post("/api/import", backup([], []))


@pytest.mark.server_only
def test_a_game_past_the_limit_of_corrections_opens_from_a_file_a_record_and_the_store(open_api):
    api = open_api()
    export = backup(["bank 2", *["bust"] * 999, *corrected(22)[-22:]])
    link = link_to("https://example.org", json.dumps(export))
    assert "Send it as a file" in api.post("/api/receive", {"link": link}, 413)["error"]
    [game] = api.post("/api/import", export)["games"]
    api = open_api()
    assert api.state(game)["totals"]["Ann"] == 4
    assert "at most 20000 moves again" in api.send(game, "correct 1 bank 9", 1022, 422)["error"]
    match = api.services.games.get(game).match
    assert read_record(write_record(match)) == match


def test_corrections_have_a_limit_in_a_file_and_in_each_of_its_games(api, monkeypatch):
    monkeypatch.setattr("pipsight.service.history.import_file.MAX_RERUN_IN_A_FILE", 500)
    assert "at most 500 moves again" in api.post("/api/import", backup(corrected(11)), 422)["error"]
    assert "too many corrections" in api.post("/api/import", backup(*[corrected(10)] * 9), 413)["error"]
    spoilt = [*corrected(10), "roll 9"]
    assert "too many corrections" in api.post("/api/import", backup(*[spoilt] * 9), 413)["error"]


def test_a_log_past_the_limit_is_refused_unplayed(api, monkeypatch):
    monkeypatch.setattr("pipsight.service.history.import_file.MAX_MOVES", 5)
    assert "at most 5 moves" in json.dumps(api.post("/api/import", backup(["roll 9"] * 7), 422))
