"""The watcher at a phone's pace, where most frames come too late to be read."""

from contextlib import closing

import pytest

from pipsight.vision.inference import run_now
from pipsight.vision.watch import Watcher, open_source
from tests.vision.watch.clips import CLIPS, answers


@pytest.mark.parametrize(
    ("name", "start", "end", "expect"),
    [
        pytest.param("bunco", 22.5, 27, 3, id="the last die spins where it is"),
        pytest.param("big-roller", 44.5, 51, None, id="kept dice are set aside one by one"),
    ],
)
def test_each_throw_is_called_once(reader, name, start, end, expect):
    watcher, called = Watcher(reader), []
    watcher.expect = expect
    with closing(open_source(str(CLIPS / f"{name}.mp4"))) as source:
        for number, frame in enumerate(source):
            if frame.seconds > end:
                break
            if frame.seconds >= start:
                throw = run_now(watcher.see_async(frame.pixels, frame.seconds, late=number % 4 > 0))
                called += [sorted(throw.values)] if throw else []
    assert called == [each["thrown"] for each in answers(name) if start < each["seconds"] < end]
