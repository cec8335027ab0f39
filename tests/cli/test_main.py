"""The promises that all commands share."""

import subprocess
import sys

import pytest

from pipsight.cli import folders
from pipsight.cli.main import run
from pipsight.cli.output import one_line


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["reed"], "Did you mean read?"),
        (["photo.jpg"], "Choose from serve, read"),
        (["read"], "PHOTO"),
        (["read", "a.jpg", "--expect", "five"], "'five'"),
        (["read", "a.jpg", "--expect", "-1"], "0<=x<=100"),
        (["read", "a.jpg", "--jsno"], "--json"),
        (["read", "a.jpg", "--model", "no-such-folder"], "no-such-folder"),
        (["check", "no-such-folder"], "does not exist"),
        (["check", ".", "--at-least", "nan"], "from 0 to 100"),
        (["check", ".", "--at-least", "101"], "from 0 to 100"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(args, cause, capsys):
    assert run(args) == 2
    printed = capsys.readouterr()
    assert printed.out == ""
    assert printed.err.count("\n") == 1 and cause in printed.err


def test_options_without_a_command_are_those_of_serve(capsys):
    assert run(["--no-browser", "--help"]) == 0
    assert capsys.readouterr().out.startswith("Usage: pipsight serve")


def test_a_users_text_cannot_break_the_line_or_steer_the_terminal():
    assert one_line("Würfel\n\x1b[2J\r\udcff🎲") == "Würfel \\x1b[2J\\r\\udcff🎲"


def test_play_starts_without_the_camera_and_server_libraries():
    script = "import sys, pipsight.cli.main, pipsight.cli.play; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert {"cv2", "onnxruntime", "flask"}.isdisjoint(loaded)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows reports a closed pipe as another error")
def test_a_closed_pipe_is_no_failed_check():
    command = [sys.executable, "-m", "pipsight.cli", "play", "bunco", "--players", "A,B", "--json"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, **pipes) as play:
        play.stdout.readline()
        play.stdout.close()
        assert (play.communicate(b"miss\n")[1], play.returncode) == (b"", 141)


def test_the_folders_follow_their_variables(monkeypatch, tmp_path):
    for variable, folder in (
        ("PIPSIGHT_CACHE", folders.cache_folder),
        ("PIPSIGHT_DATA", folders.data_folder),
    ):
        monkeypatch.setenv(variable, str(tmp_path))
        assert folder() == tmp_path
        monkeypatch.setenv(variable, "")
        assert "pipsight" in folder().parts
