"""A full disk, made with a limit on the size of files or with /dev/full."""

import subprocess
import sys
from pathlib import Path

import pytest

from pipsight.scoring import Match, read_record, write_record

resource = pytest.importorskip("resource", reason="needs limits on file size, which Windows lacks")
PIPSIGHT = [sys.executable, "-B", "-m", "pipsight.cli"]
SERVE = "serve --host=127.0.0.1 --port=0 --no-browser --data=games"
HEADER = len(write_record(Match.start("uno-dominos", ["A", "B"], {"mode": "score"})))


def play_with_room_for(size, record):
    return subprocess.run(
        [*PIPSIGHT, "play", "uno-dominos", "--players", "A,B", "--rule", "mode=score", "--save", record],
        input="out #1\nleft #2 25\n",
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)),
    )


def test_half_a_move_is_never_left_in_the_record(tmp_path):
    result = play_with_room_for(HEADER + len("out #1\nleft #2 2"), tmp_path / "game.txt")
    assert result.returncode == 2
    assert "every move before 'left #2 25'" in result.stderr
    assert [entry.move for entry in read_record((tmp_path / "game.txt").read_text()).log] == ["out #1"]


def test_half_a_set_up_is_not_left_either(tmp_path):
    assert play_with_room_for(HEADER - 3, tmp_path / "game.txt").returncode == 2
    assert not (tmp_path / "game.txt").exists()


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("command", ["read PHOTO", "review -", "review - --json", "--version", SERVE])
def test_a_full_standard_output_is_one_line_and_no_failed_check(command, fixture_photo, tmp_path):
    arguments = [fixture_photo().path if word == "PHOTO" else word for word in command.split()]
    with Path("/dev/full").open("w") as full:
        result = subprocess.run(
            [*PIPSIGHT, *arguments],
            input="game: bunco\nplayers: A, B\nmiss\n",
            cwd=tmp_path,
            stdout=full,
            stderr=subprocess.PIPE,
            text=True,
        )
    assert result.returncode == 2
    assert result.stderr == "pipsight: The output cannot be written: No space left on device.\n"
