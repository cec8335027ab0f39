"""One bad value in the database spoils at most its own game."""

import json
import random

import pytest

ANN_WINS = ["roll 6", "roll 6"]
COLUMNS = [
    *(("games", column) for column in ("setup", "summary", "started", "updated", "version", "game")),
    *(("entries", column) for column in ("move", "seat", "source")),
    *(("seats", column) for column in ("name", "result", "review")),
]


def spoil(api, game, table, column, rng):
    """One byte of the value becomes another, which may not even be UTF-8."""
    where = f"WHERE {'id' if table == 'games' else 'game_id'} = ?"
    value = bytearray(
        api.services.database.row(f"SELECT CAST({column} AS BLOB) FROM {table} {where}", game)[0]
    )
    value[rng.randrange(len(value))] = rng.choice(b'\xff\x00"}x7')
    api.services.database.change(f"UPDATE {table} SET {column} = CAST(? AS TEXT) {where}", bytes(value), game)


@pytest.mark.server_only
@pytest.mark.parametrize(("table", "column"), COLUMNS)
def test_the_good_games_always_list_export_and_import(open_api, tmp_path, table, column):
    api, rng = open_api(), random.Random(f"{table}.{column}")
    good = api.start(moves=ANN_WINS)
    bad = [api.start(moves=ANN_WINS) for _ in range(6)]
    api.get("/api/statistics", player="Ann")
    for game in bad:
        spoil(api, game, table, column, rng)
    api = open_api()
    for page in ("/", "/history", "/players", "/api/export.csv", "/board"):
        api.get(page)
    api.get("/new", game="pig")
    api.get("/player", name="Ann")
    assert {game["id"] for game in api.get("/api/games")["games"]} == {good, *bad}
    export = api.get("/api/export.json")
    damaged = {game["id"] for game in export.get("damaged", ())}
    assert {game["id"] for game in export["games"]} == {good, *bad} - damaged
    for game in bad:
        api.get(f"/api/games/{game}", 507 if game in damaged else 200)
    assert {game["id"] for game in api.get("/api/games")["games"] if game.get("damaged")} == damaged
    answer = open_api(tmp_path / "other").post("/api/import", export)
    assert good in answer["games"]
    assert {*answer["games"], *(game["id"] for game in answer["damaged"])} == {good, *bad}
    assert api.play(api.start(), "roll 2")["id"] == api.get("/api/games")["current"]


def test_a_damaged_summary_is_made_again_from_the_log(api):
    api.start(moves=ANN_WINS)
    before = api.get("/api/games")
    api.services.database.change("UPDATE games SET summary = '{'")
    assert api.get("/api/games") == before


def test_a_damaged_game_is_exported_as_it_is_and_a_backup_brings_it_back_beside_it(open_api):
    api = open_api()
    game = api.start(moves=ANN_WINS)
    backup = api.get("/api/export.json")
    api.services.database.change("UPDATE entries SET source = 'tip' WHERE version = 2")
    api = open_api()
    [kept] = api.get("/api/export.json")["damaged"]
    assert (kept["id"], kept["log"][1], "tip" in kept["error"]) == (game, ["roll 6", 0, "tip"], True)
    [copy] = api.post("/api/import", json.dumps(backup).encode())["games"]
    assert api.state(copy)["winners"] == ["Ann"]
    api.call("DELETE", f"/api/games/{game}", 204)


def test_a_game_whose_very_id_is_damaged_is_still_named(api):
    good, bad = api.start(), api.start()
    api.services.database.rows("PRAGMA foreign_keys = OFF")
    api.services.database.change("UPDATE games SET id = CAST(? AS TEXT) WHERE id = ?", b"ab\xff", bad)
    export = api.get("/api/export.json")
    assert [game["id"] for game in (*export["games"], *export["damaged"])] == [good, "ab\ufffd"]
