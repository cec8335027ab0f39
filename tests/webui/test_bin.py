"""Deleted games wait in the bin, and no wrong clock loses or misdates a game."""

from datetime import UTC, datetime, timedelta

import pytest

from tests.webui.actions import eventually

ANN_WINS = ["roll 6", "roll 6"]


def listed(api, **query):
    return [game["id"] for game in api.get("/api/games", **query)["games"]]


def delete(api, game):
    api.call("DELETE", f"/api/games/{game}", 204)


@pytest.fixture
def set_clock(monkeypatch):
    """Puts the clock some days ahead."""

    def set_ahead(days):
        class Clock(datetime):
            @classmethod
            def now(cls, tz=None):
                return datetime.now(tz) + timedelta(days=days)

        for module in ("games", "store.games", "store.bin"):
            monkeypatch.setattr(f"pipsight.service.{module}.datetime", Clock)

    return set_ahead


def test_a_deleted_game_comes_back_as_it_was_even_after_a_restart(open_api):
    api = open_api()
    game, kept = api.start(players=["Ann", "Cy"], moves=ANN_WINS), api.start()
    before = [api.state(game), api.get("/api/games"), api.get("/api/statistics", player="Ann")]
    delete(api, game)
    api = open_api()
    assert (listed(api), listed(api, deleted="yes"), listed(api, deleted="yes", player="Bo")) == (
        [kept],
        [game],
        [],
    )
    assert api.get("/api/statistics", player="Ann")["games"] == []
    assert game not in str(api.get("/api/export.json")) + str(api.get("/api/export.csv"))
    api.send(game, "undo", 2, 404)
    for _ in range(2):
        state = api.post(f"/api/games/{game}/restore")
        assert [state, api.get("/api/games"), api.get("/api/statistics", player="Ann")] == before
    assert listed(api, deleted="yes") == []
    assert "Cy" in str(api.get("/api/players"))
    api.post("/api/games/nope/restore", status=404)


def test_a_night_goes_to_the_bin_and_comes_back_with_its_tables(api):
    night = api.post("/api/nights", {"players": list("ABCDEFGH")}, 201)["id"]
    api.play(f"{night}r1t2", "points 2")
    delete(api, night)
    api.get(f"/api/games/{night}r1t2", 404)
    assert listed(api, deleted="yes") == [night]
    api.post(f"/api/games/{night}/restore")
    assert api.state(f"{night}r1t2")["moves"][-1]["move"] == "points 2"


def test_a_rematch_in_the_bin_is_not_offered(api):
    game = api.start(moves=ANN_WINS)
    first = api.post(f"/api/games/{game}/rematch", status=201)["id"]
    delete(api, first)
    assert api.state(game)["rematch"] is None
    assert api.post(f"/api/games/{game}/rematch", status=201)["id"] != first


def test_the_computer_plays_on_in_a_game_that_is_brought_back(open_api):
    api = open_api(computer_pace=3600)
    game = api.start("bunco", ["Ann", {"name": "Robo", "computer": "easy"}], moves=["miss"])
    delete(api, game)
    api = open_api()
    api.post(f"/api/games/{game}/restore")
    eventually(lambda: api.state(game)["turn"] == "Ann")


def test_the_bin_keeps_a_game_for_thirty_days(open_api, set_clock):
    api = open_api()
    game = api.start()
    delete(api, game)
    set_clock(29)
    assert listed(open_api(), deleted="yes") == [game]
    set_clock(31)
    api = open_api()
    assert listed(api, deleted="yes") == []
    api.post(f"/api/games/{game}/restore", status=404)
    api.start()
    assert not open_api().services.database.row("SELECT 1 FROM games WHERE id = ?", game)


def test_an_old_game_that_is_deleted_while_the_clock_is_behind_has_its_thirty_days(open_api, set_clock):
    set_clock(-100)
    game = open_api().start()
    set_clock(-3650)
    delete(open_api(), game)
    api = open_api()
    set_clock(0)
    assert listed(api, deleted="yes") == [game]
    api.start()
    for days, binned in ((0, [game]), (29, [game]), (31, [])):
        set_clock(days)
        assert listed(open_api(), deleted="yes") == binned


@pytest.mark.parametrize("days", [365, -365])
def test_one_run_with_a_wrong_clock_spoils_only_its_own_dates(open_api, set_clock, days):
    api = open_api()
    first, binned = api.start(), api.start()
    delete(api, binned)
    set_clock(days)
    misdated = open_api().start(moves=["roll 2"])
    set_clock(0)
    api = open_api()
    last = api.start(players=["Bo", "Cy"], moves=["advice Bo off", "roll 2"])
    assert (listed(api), listed(api, deleted="yes")) == ([last, misdated, first], [binned])
    for time in ("started", "updated"):
        assert abs(datetime.fromisoformat(api.state(last)[time]) - datetime.now(UTC)) < timedelta(hours=1)
    players = [(player["name"], player["advice"]) for player in api.get("/api/players")["players"]]
    assert (sorted(players[:2]), players[2]) == ([("Bo", "off"), ("Cy", "shown")], ("Ann", "shown"))
