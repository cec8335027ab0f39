import json
from contextlib import closing
from pathlib import Path

import pytest

from pipsight.cli.main import run
from pipsight.vision.sources import capture
from pipsight.vision.sources.frame_rate import TOO_SLOW
from tests.vision.watch.clips import CLIPS, answers
from tests.vision.watch.streams import NetworkCamera, write_video


def lines(capsys, *args):
    assert run(["watch", *map(str, args), "--json"]) == 0
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def faces(line, thrown):
    return sorted(die["value"] for die in line["dice"] if die["thrown"] is thrown)


@pytest.mark.parametrize("name", ["hand-held", "idle-dice", "cup"])
def test_each_throw_of_a_rendered_clip_is_one_line_in_time(capsys, name):
    reported, throws = lines(capsys, CLIPS / f"{name}.mp4"), answers(name)
    assert [(faces(line, True), faces(line, False)) for line in reported] == [
        (throw["thrown"], throw["still"]) for throw in throws
    ]
    for line, throw in zip(reported, throws, strict=True):
        assert -0.1 <= line["seconds"] - throw["seconds"] <= 0.6
        assert {"file", "width", "height", "sure"} <= line.keys()
        assert {"value", "confidence", "box"} <= line["dice"][0].keys()


def test_every_throw_of_the_real_clips_is_reported_once(capsys, shared_photos):
    for clip in sorted(Path(shared_photos, "videos").glob("*.mp4")):
        reported = ["".join(map(str, faces(line, True))) for line in lines(capsys, clip)]
        assert reported == clip.stem.rpartition("_")[2].split("-"), clip.name


def test_a_person_is_told_the_dice_and_any_doubt(capsys):
    assert run(["watch", str(CLIPS / "cup.mp4"), "--expect", "4"]) == 0
    first = capsys.readouterr().out.splitlines()[0]
    assert " ".join(map(str, answers("cup")[0]["thrown"])) in first
    assert "Not sure." in first


def test_a_file_that_is_no_video_gets_one_line_and_status_2(pipsight, tmp_path):
    (tmp_path / "words.mp4").write_text("not a video")
    result = pipsight("watch", "words.mp4", "--json", cwd=tmp_path)
    assert (result.returncode, result.stdout) == (2, "")
    assert result.stderr.splitlines() == [result.stderr.strip()]
    assert "words.mp4 is not a video" in result.stderr


def test_a_stream_that_does_not_come_back_ends_with_status_2(capsys, monkeypatch):
    with closing(NetworkCamera()) as camera:
        open_stream = capture.open_stream

        def open_and_unplug(address):
            opened = open_stream(address)
            camera.plugged_in = False
            return opened

        monkeypatch.setattr(capture, "open_stream", open_and_unplug)
        assert run(["watch", camera.address, "--wait", "0.5"]) == 2
    first, last = capsys.readouterr().err.splitlines()
    assert "Trying again" in first
    assert camera.address in last


@pytest.mark.parametrize(("rate", "warnings"), [(1, 1), (10, 0)])
def test_a_slow_camera_is_warned_of_once(capsys, tmp_path, rate, warnings):
    assert run(["watch", str(write_video(tmp_path / "video.mp4", rate=rate))]) == 0
    assert capsys.readouterr().err.count(TOO_SLOW) == warnings
