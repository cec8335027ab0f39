"""The released commands: their flags, their JSON and their exit statuses."""

import json
import re
import shutil

import click
import cv2
import pytest

from pipsight.cli import main
from tests.contract.released import CLIP, FIVE_DICE, ONE_DIE, SAMPLES, as_released, shape


def lines(result, status=0):
    assert result.returncode == status, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.mark.parametrize("name", ["serve", "read", "check", "watch", "play", "review"])
def test_every_flag_is_still_taken_and_no_new_one_is_required(name):
    group = next(each for each in vars(main).values() if isinstance(each, click.Group))
    parameters = group.get_command(click.Context(group), name).params
    options = [each for each in parameters if isinstance(each, click.Option)]
    flags = {flag: {"takes a value": not each.is_flag} for each in options for flag in each.opts}
    as_released(f"commands/{name} flags", flags)
    needed = sum(each.required for each in parameters)
    assert needed <= {"serve": 0, "review": 0, "play": 2}.get(name, 1)


def test_the_version(pipsight):
    assert re.search(r"\d+\.\d+\.\d+", pipsight("--version").stdout)


def test_read_goes_on_past_a_bad_file(pipsight, tmp_path):
    (bad := tmp_path / "bad.jpg").write_text("no picture")
    options = "--json", "--expect", 5, "--annotate", tmp_path, "--model", SAMPLES / "model"
    as_released("commands/read", lines(pipsight("read", FIVE_DICE, bad, *options), status=2))
    assert (tmp_path / "sun_33345.annotated.jpg").exists()


def test_check_reads_the_released_labels(pipsight, tmp_path):
    folder = shutil.copytree(SAMPLES / "photos", tmp_path / "photos")
    # The release called this sharp picture blurred. One that really is keeps the keys of a doubt pinned.
    empty = str(folder / "empty_none.jpg")
    cv2.imwrite(empty, cv2.GaussianBlur(cv2.imread(empty), (0, 0), 12))
    options = "--json", "--expect", "right", "--as-uploaded", "--at-least", 100
    report = lines(pipsight("check", folder, *options))
    as_released("commands/check", report, loose=["sure", "folder"])


def test_check_fails_below_the_share_asked_for(pipsight, tmp_path):
    (tmp_path / "wrong_4.jpg").write_bytes(ONE_DIE.read_bytes())
    result = pipsight("check", tmp_path, "--at-least", 50, "--sheet", tmp_path / "sheet.jpg")
    assert result.returncode == 1
    assert (tmp_path / "sheet.jpg").exists()


def test_watch(pipsight):
    throws = lines(pipsight("watch", CLIP, "--json", "--expect", 5, "--wait", 0))
    as_released("commands/watch", throws, loose=["sure"])


def test_play_saves_a_game_that_review_reads(pipsight, tmp_path):
    record = tmp_path / "game.txt"
    options = "--players", "Ann,Bo", "--rule", "goal=10", "--who-starts", "--save", record, "--json"
    moves = f"roll 66\nroll 11\nphoto {ONE_DIE}\nhold\nundo\nroll 1\n6\n5\n"
    as_released("commands/play", lines(pipsight("play", "pig", *options, stdin=moves)))
    review = lines(pipsight("review", record, "--json", "--player", "Ann"))
    as_released("commands/review", review[0], pin=shape)
    assert [player["name"] for player in review[0]["players"]] == ["Ann"]


def test_a_seed_fixes_the_computers_dice(pipsight):
    options = "--players", "Ann", "--computer", "Robo=hard", "--seed", 7, "--rule", "rounds=1", "--json"
    states = lines(pipsight("play", "stuck-in-the-mud", *options, stdin="total 12\n"))
    as_released("commands/seeded", [move["move"] for move in states[-1]["moves"]])


def test_a_refused_move_ends_a_pipe(pipsight):
    moves = "open Ann red-7\nwhere red-2 wild\nroll 4\n"
    result = pipsight("play", "uno-dominos", "--players", "Ann,Bo", "--json", stdin=moves)
    as_released("commands/where", lines(result, status=2)[2]["where"])
    assert len(result.stderr.splitlines()) == 1
