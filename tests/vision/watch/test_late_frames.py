"""The watcher at a phone's pace, where most frames come too late to be read."""

from contextlib import closing
from itertools import chain, pairwise

import pytest

from pipsight.scoring.throws.pickups import SEPARATE_TRIPS_SECONDS
from pipsight.vision.inference import run_now
from pipsight.vision.watch import Watcher, open_source
from tests.vision.watch.clips import CLIPS, answers
from tests.vision.watch.drawn import PerfectReader, drawn_clip, one_throw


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


@pytest.mark.parametrize("phase", range(0, 11, 2))
def test_a_throw_that_is_read_only_once_is_called_whole_or_asked_about(phase):
    """A reading takes 0.73 s, and the frames of its last half are followed. The last comes just before it."""
    reader, player, called = PerfectReader(), drawn_clip(rate=30).player, []
    watcher = Watcher(reader)
    watcher.expect = 3

    def play():
        yield from chain(player.wait(1.5), player.throw([2, 5, 6]), player.wait(0.7))
        yield from chain(player.pick_up(list(player.filming.dice)), player.wait(3))

    for number, frame in enumerate(reader.frames(play()), 2 * phase):
        if number % 22 in (12, 15, 18, 21, 0):
            seeing = watcher.see_async(frame.pixels, frame.seconds, late=number % 22 > 0)
            called += filter(None, [run_now(seeing)])
    (throw,) = called
    assert throw.values == (2, 5, 6) or throw.after_a_lapse


def test_a_very_slow_phone_reads_the_late_frames_in_which_dice_lay_still():
    """Both throws come and go while no frame is on time. They share two faces, yet no die was just moved."""
    reader, player, called = PerfectReader(), drawn_clip(rate=30).player, []
    watcher, throws = Watcher(reader), [(2, 5, 6), (2, 3, 6)]
    watcher.expect = 3

    def play():
        yield from player.wait(1.5)
        for values in throws:
            yield from chain(player.throw([*values]), player.wait(0.8))
            yield from chain(player.pick_up(list(player.filming.dice)), player.wait(0.4))

    for number, frame in enumerate(reader.frames(play())):
        if number % 4 == 0:
            seeing = watcher.see_async(frame.pixels, frame.seconds, late=number not in (0, 32))
            called += filter(None, [run_now(seeing)])
    assert [(throw.values, throw.after_a_lapse) for throw in called] == [(each, False) for each in throws]


@pytest.mark.parametrize("phase", (0, 3, 9))
def test_one_sweep_of_the_hand_is_not_cut_in_two_by_a_reading(phase):
    """Two trips would tell the game what was kept. A reading takes just over 0.4 s here."""
    reader, player, called = PerfectReader(), drawn_clip(rate=29).player, []
    watcher = Watcher(reader)

    def play():
        yield from chain(player.wait(1), player.throw([1, 2, 3, 4, 6]), player.wait(1.5))
        yield from chain(player.pick_up(list(player.filming.dice)), one_throw(player, [5, 5]), player.wait(1))

    for number, frame in enumerate(reader.frames(play()), phase):
        if number % 3 == 0:
            seeing = watcher.see_async(frame.pixels, frame.seconds, late=number % 12 > 0)
            called += filter(None, [run_now(seeing)])
    left = sorted(each.seconds for each in called[-1].gone)
    assert (
        len(left) == 5 and max(later - earlier for earlier, later in pairwise(left)) < SEPARATE_TRIPS_SECONDS
    )
