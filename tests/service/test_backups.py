"""Backups, and what a kill leaves behind. A copy of a folder that is in use stands for a killed server's."""

import os
import shutil
import sqlite3
from contextlib import closing, contextmanager
from datetime import datetime, timedelta
from pathlib import Path, PureWindowsPath

import pytest

from pipsight.cli.main import run
from pipsight.scoring.drafts import draft_in
from pipsight.service.services import Services
from pipsight.service.settings import DATABASE_NAME, Settings
from pipsight.service.store.backups import Backups
from pipsight.service.store.inspection import file_uri
from pipsight.webui.hosts.server.folder_lock import holding
from tests.webui.one_thread import OneThreadHost

RELEASED = Path(__file__).resolve().parents[2] / "fixtures" / "stores" / "format-1.sqlite3"


@contextmanager
def running(folder):
    with closing(OneThreadHost()) as host:
        host.journal_mode = "WAL"
        with closing(Services(Settings(folder, folder / "cache"), host)) as services:
            yield services


def play_a_game(services):
    services.games.play(services.games.create("bunco", ["Ann", "Bo"], None).id, ["roll 111"])


def stored(folder):
    with running(folder) as services:
        games = (services.games.get(game["id"]) for game in services.history.every_game())
        return {game.id: game.match.log for game in games}


def killed_after_more_games(folder):
    with running(folder) as services:
        for _ in range(3):
            play_a_game(services)
        return shutil.copytree(folder, folder.with_name("killed"))


@pytest.fixture
def folder(tmp_path):
    with running(tmp_path / "data") as services:
        play_a_game(services)
    return tmp_path / "data"


def test_a_kill_loses_nothing(folder):
    assert stored(killed_after_more_games(folder)) == stored(folder)


@pytest.mark.parametrize("kind", ["closed", "killed", "released"])
def test_a_copy_that_is_put_over_a_killed_server_s_folder_gives_exactly_its_games(folder, tmp_path, kind):
    copy = tmp_path / "copy"
    if kind == "closed":
        shutil.copytree(folder, copy)
    elif kind == "killed":
        killed_after_more_games(folder).rename(copy)
    else:
        copy.mkdir()
        shutil.copyfile(RELEASED, copy / DATABASE_NAME)
        with closing(sqlite3.connect(copy / DATABASE_NAME)) as connection:
            connection.execute("PRAGMA journal_mode = WAL")
    killed = killed_after_more_games(folder)
    shutil.copytree(copy, killed, dirs_exist_ok=True)
    assert stored(killed) == stored(copy)


def test_the_log_of_a_killed_release_is_kept(tmp_path):
    (tmp_path / "old").mkdir()
    shutil.copyfile(RELEASED, tmp_path / "old" / DATABASE_NAME)
    with closing(sqlite3.connect(tmp_path / "old" / DATABASE_NAME)) as connection:
        connection.executescript(
            "PRAGMA journal_mode = WAL; DELETE FROM games WHERE finished; CREATE TABLE grows (x);"
        )
        killed = shutil.copytree(tmp_path / "old", tmp_path / "killed")
    assert len(stored(killed)) == 1


def test_the_command_restores_after_a_kill_and_can_be_taken_back(folder, capsys):
    Backups(folder).make_before_opening()
    earlier = stored(folder)
    killed = killed_after_more_games(folder)
    assert run(["restore", f"--data={killed}"]) == 0
    assert "1 game, 1 move" in capsys.readouterr().out
    assert run(["restore", "latest", f"--data={killed}"]) == 0
    replaced = capsys.readouterr().out.split()[-1]
    assert stored(killed) == earlier
    assert run(["restore", replaced, f"--data={killed}"]) == 0
    assert stored(killed) == stored(folder)


def test_a_copied_folder_replaces_a_damaged_database(folder, tmp_path):
    source = killed_after_more_games(folder)
    expected = stored(folder)
    (folder / DATABASE_NAME).write_text("not a database")
    assert run(["restore", str(source), f"--data={folder}"]) == 0
    assert stored(folder) == expected


@pytest.mark.parametrize(
    "content", [b"", b'{"format": "pipsight-export"}', RELEASED.read_bytes()[:9000]], ids=len
)
def test_a_bad_backup_replaces_nothing(folder, tmp_path, capsys, content):
    before = stored(folder)
    (tmp_path / "bad").write_bytes(content)
    assert run(["restore", str(tmp_path / "bad"), f"--data={folder}"]) == 2
    assert "Nothing was restored" in capsys.readouterr().err
    assert stored(folder) == before


def test_nothing_is_restored_under_a_running_server(folder, capsys):
    with holding(folder, "serving on port 8766"):
        assert run(["restore", str(RELEASED), f"--data={folder}"]) == 2
    assert "serving on port 8766" in capsys.readouterr().err


def test_backups_are_made_only_of_news_and_a_few_are_kept(folder):
    backups, start = Backups(folder), datetime(2026, 6, 1, 9)
    with running(folder) as services:
        for hours in (*range(0, 9 * 24, 24), 193, 194, 195):
            play_a_game(services)
            backups.make(services.database, start + timedelta(hours=hours))
        backups.make(services.database, start + timedelta(days=30))
    assert [path.stem.removeprefix("games-2026-06-") for path in backups.every_one()] == [
        *("09-120000", "09-110000", "09-100000"),
        *(f"0{day}-090000" for day in range(8, 2, -1)),
    ]


@pytest.mark.parametrize("listed", [True, False], ids=["of this release", "of an earlier one"])
def test_backups_that_are_dated_ahead_push_out_no_new_one(folder, listed):
    backups, now = Backups(folder), datetime.now()
    with running(folder) as services:
        for days in range(365, 375):
            play_a_game(services)
            backups.make(services.database, now + timedelta(days=days))
        if not listed:
            (backups.folder / "order.txt").unlink()
        for minutes in (2, 1, 3):
            play_a_game(services)
            backups.make(services.database, now - timedelta(minutes=minutes))
    newest = stored(folder)
    assert run(["restore", "latest", f"--data={killed_after_more_games(folder)}"]) == 0
    assert stored(folder.with_name("killed")) == newest
    assert len(backups.dated()) <= 9


def test_the_bin_is_news_for_a_backup(folder):
    backups, start = Backups(folder), datetime(2026, 6, 1, 9)
    with running(folder) as services:
        play_a_game(services)
        game = services.games.current_id()
        for hours, change in enumerate((str, services.games.delete, services.games.restore)):
            change(game)
            backups.make(services.database, start + timedelta(hours=hours))
    assert len(backups.dated()) == 3


def test_the_drafts_of_a_killed_process_go_and_nobody_else_s(folder):
    backups = Backups(folder)
    backups.make_before_opening()
    (folder / ".download.part").touch()
    before = set(folder.rglob("*"))
    with draft_in(folder) as key, draft_in(backups.folder) as backup:
        left = [key, backup, Path(f"{backup}-journal"), backups.folder / ".k3_x9a0b.part"]
    for path in left:
        path.touch()
    with holding(folder, "serving"):
        backups.make_before_opening()
    assert set(folder.rglob("*")) == {*before, folder / "server.lock"}


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such permissions")
def test_the_games_are_private_in_a_folder_that_others_can_read(folder, tmp_path):
    (tmp_path / "open").mkdir(mode=0o755)
    (folder / DATABASE_NAME).chmod(0o644)
    for each in (tmp_path / "open", folder):
        with running(each) as services:
            play_a_game(services)
            Backups(each).make(services.database)
            assert [path.stat().st_mode & 0o77 for path in each.glob("games.*")] == [0, 0, 0]
        assert run(["restore", "latest", f"--data={each}"]) == 0
        assert {path.stat().st_mode & 0o77 for path in each.rglob("*.sqlite3*")} == {0}


def test_a_windows_share_has_no_host_in_its_uri(tmp_path):
    assert (
        file_uri(PureWindowsPath(r"\\nas\games\a b.sqlite3"), "ro")
        == "file:////nas/games/a%20b.sqlite3?mode=ro"
    )
    assert file_uri(PureWindowsPath(r"C:\100%\a?.sqlite3"), "ro") == "file:///C:/100%25/a%3F.sqlite3?mode=ro"
