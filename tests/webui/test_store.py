import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from pipsight.service import limits
from pipsight.service.errors import StorageError
from pipsight.service.store.schema import SCHEMA_VERSION

SAMPLES = Path(__file__).resolve().parents[2] / "fixtures" / "stores"


@pytest.fixture
def stored(open_api, data_dir):
    """The file of a server that has played one move and stopped."""
    api = open_api()
    api.start(moves=["roll 4"])
    api.services.close()
    return data_dir / "games.sqlite3"


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def assert_refused_and_untouched(open_api, path, words):
    before = path.read_bytes()
    with pytest.raises(StorageError, match=words):
        open_api()
    assert path.read_bytes() == before


def outcomes(api):
    states = (api.state(game["id"]) for game in api.get("/api/games")["games"])
    return {
        state["id"]: {key: state[key] for key in ("game", "version", "turn", "totals", "winners")}
        for state in states
    }


@pytest.mark.parametrize("version", range(1, SCHEMA_VERSION + 1))
def test_the_sample_of_every_format_opens_and_plays_on(open_api, data_dir, staged, version):
    data_dir.mkdir()
    shutil.copy(SAMPLES / f"format-{version}.sqlite3", data_dir / "games.sqlite3")
    api = open_api()
    expected = json.loads((SAMPLES / f"format-{version}.outcomes.json").read_text("utf-8"))
    assert outcomes(api) == expected
    [unfinished] = api.get("/api/games", finished="no")["games"]
    # The stored photos say that the 6, which has not moved, is the spare.
    assert api.photograph(unfinished["id"], staged.photo("112236"))["entered"] == ["roll 11223"]


def test_the_sample_keeps_its_bin_its_versions_and_what_waits(open_api, data_dir, monkeypatch):
    monkeypatch.setattr(limits, "DAYS_IN_THE_BIN", 36_500)
    data_dir.mkdir()
    shutil.copy(SAMPLES / "format-3.sqlite3", data_dir / "games.sqlite3")
    api = open_api()
    assert sum(len(game.get("versions", ())) for game in api.get("/api/games")["games"]) == 1
    [binned] = api.get("/api/games", deleted="yes")["games"]
    path = f"/api/games/{binned['id']}"
    api.post(f"{path}/restore")
    assert api.get(f"{path}/camera")["held"] == 2
    assert api.answer(api.get(f"{path}/photos/c66790da5943c446"), value=4)["entered"] == ["roll 234"]
    assert api.call("DELETE", f"/api/imports/{api.services.imports.latest()[0]}")["taken_back"] == 1


@pytest.mark.parametrize("version", range(1, SCHEMA_VERSION))
def test_an_upgrade_keeps_every_row_of_a_released_database(open_api, data_dir, version):
    def rows(path):
        with closing(sqlite3.connect(path)) as connection:
            tables = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
            return {table: connection.execute(f"SELECT * FROM {table}").fetchall() for (table,) in tables}

    data_dir.mkdir()
    path = shutil.copyfile(SAMPLES / f"format-{version}.sqlite3", data_dir / "games.sqlite3")
    released = rows(path)
    database = open_api().services.database
    assert database.row("PRAGMA user_version")[0] == SCHEMA_VERSION
    upgraded = rows(path)
    for table, before in released.items():
        assert [new[: len(old)] for old, new in zip(before, upgraded[table], strict=True)] == before
    assert len(released["entries"]) > 500


def test_the_sample_export_imports(api):
    api.post("/api/import", (SAMPLES / "format-1.export.json").read_bytes())
    assert outcomes(api) == json.loads((SAMPLES / "format-1.outcomes.json").read_text("utf-8"))


def test_a_newer_database_is_left_alone(open_api, stored):
    run_sql(stored, f"PRAGMA user_version = {SCHEMA_VERSION + 1}")
    assert_refused_and_untouched(open_api, stored, "newer release")


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: b"not a database" * 100,
        lambda data: b"x",
        lambda data: data[: len(data) // 2],
        lambda data: data[:4096] + b"\xff" * (len(data) - 4096),
    ],
    ids=["text", "one byte", "cut off", "overwritten"],
)
def test_a_damaged_database_is_left_alone(open_api, stored, spoil):
    stored.write_bytes(spoil(stored.read_bytes()))
    assert_refused_and_untouched(open_api, stored, "damaged")


def test_another_program_s_database_is_left_alone(open_api, data_dir):
    data_dir.mkdir()
    run_sql(data_dir / "games.sqlite3", "CREATE TABLE recipes (name)")
    assert_refused_and_untouched(open_api, data_dir / "games.sqlite3", "not a database of Pipsight's")


@pytest.mark.parametrize("script", ["UPDATE entries SET move = 'roll 9'", "DELETE FROM entries"])
def test_one_damaged_game_does_not_stop_the_others(open_api, stored, script):
    run_sql(stored, script)
    api = open_api()
    assert "damaged" in api.get(f"/api/games/{api.get('/api/games')['current']}", 507)["error"]
    assert api.play(api.start(), "roll 2")["version"] == 1


def test_a_file_in_the_folder_s_place_is_explained(open_api, data_dir):
    data_dir.write_text("mine")
    with pytest.raises(StorageError, match="a file has that name"):
        open_api()


def test_a_full_disk_refuses_the_move_and_loses_nothing(api, open_api):
    game = api.start("bunco")
    api.services.database.rows("PRAGMA max_page_count = 1")
    for version in range(1000):
        move = {"move": "miss", "version": version, "id": f"{version:0100}"}
        response = api.client.post(
            f"/api/games/{game}/moves", json=move, headers={"Authorization": "Bearer secret"}
        )
        if response.status_code != 200:
            break
    assert (response.status_code, "is full" in response.json["error"]) == (507, True)
    assert api.state(game)["version"] == version
    api.services.database.rows("PRAGMA max_page_count = 100000")
    assert api.post(f"/api/games/{game}/moves", move)["version"] == version + 1
    assert open_api().state(game)["version"] == version + 1


def test_a_folder_with_any_name_works(open_api, tmp_path):
    folder = tmp_path / "Würfel #1 100% 🎲"
    game = open_api(folder).start(moves=["roll 4"])
    assert open_api(folder).state(game)["version"] == 1
