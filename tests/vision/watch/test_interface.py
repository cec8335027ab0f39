"""What a program can tell the watcher, and what it is told."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import chain
from types import SimpleNamespace

import numpy as np
import pytest

from models.training.clips.plays import throw_again
from pipsight.vision import Doubt
from pipsight.vision.watch import Activity, Area, Watcher
from tests.vision.watch.drawn import (
    PerfectReader,
    drawn_clip,
    one_throw,
    throws,
    values,
)


@pytest.mark.parametrize(
    ("expect", "called"),
    [(None, [((1, 2), True), ((6,), True)]), (3, [((1, 2, 6), True)]), (5, [((1, 2, 6), False)])],
)
def test_handfuls_are_joined_up_to_the_count_expected(expect, called):
    player = drawn_clip().player
    actions = player.wait(0.6), player.throw([1, 2]), player.wait(1), player.throw([6]), player.wait(0.7)
    assert [(throw.values, throw.to_json()["sure"]) for throw in throws(*actions, expect=expect)] == called


def test_too_many_dice_are_all_reported_as_unsure():
    (throw,) = throws(one_throw(drawn_clip().player), expect=2)
    assert (throw.values, throw.doubt) == ((2, 5, 6), Doubt.WRONG_COUNT)


def test_a_throw_tells_which_dice_left_before_it():
    player = drawn_clip().player
    dice = player.lay_out([1, 5, 6])
    (throw,) = throws(player.wait(0.6), throw_again(player, dice[:2], [2, 2]), player.wait(0.7))
    assert sorted(die.value for die in throw.gone) == [1, 5]


def watched(watcher, reader, shots):
    return [throw for frame in reader.frames(shots) if (throw := watcher.see(frame.pixels, frame.seconds))]


def test_only_dice_in_the_throwing_area_count():
    player, reader = drawn_clip().player, PerfectReader()
    shots = chain(player.wait(0.6), player.throw([2, 5], places=[(120, 80), (360, 80)]), player.wait(0.7))
    (throw,) = watched(Watcher(reader, Area(right=0.5)), reader, shots)
    assert [(each.die.value, each.thrown) for each in throw.dice] == [(2, True), (5, False)]


def test_what_lies_there_after_a_restart_is_no_throw():
    player, reader = drawn_clip().player, PerfectReader()
    watcher = Watcher(reader)
    watched(watcher, reader, player.wait(0.6))
    list(player.throw([4, 4]))
    watcher.restart()
    assert watched(watcher, reader, player.wait(1)) == []


def test_the_view_tells_waiting_from_moving_and_read():
    player, reader = drawn_clip().player, PerfectReader()
    watcher, activities = Watcher(reader), []
    for action in (player.wait(1), player.throw([3]), player.wait(1.5)):
        watched(watcher, reader, action)
        activities.append(watcher.view.activity)
    assert activities == [Activity.WAITING, Activity.MOVING, Activity.READ]


def test_a_still_table_is_not_read():
    player, reader = drawn_clip().player, PerfectReader()
    player.lay_out([1, 2])
    throws((player.filming.shoot() for _ in range(150)), reader=reader)
    assert reader.readings <= 5


@pytest.mark.parametrize("shape", [(1, 1), (2, 900), (900, 2), (2224, 1080)])
def test_frames_of_any_size_and_a_change_of_size_are_taken(shape):
    player, reader = drawn_clip().player, PerfectReader()
    noise = np.random.default_rng(0).integers(0, 255, (3, *shape, 3), np.uint8)
    odd = (replace(shot, pixels=noise[index % 3]) for index, shot in enumerate(player.wait(0.4)))
    assert values(throws(odd, one_throw(player), reader=reader)) == [(2, 5, 6)]


def test_a_reader_that_really_suspends_is_awaited():
    class Suspending(PerfectReader):
        async def read_async(self, source, expect=None, **hints):
            await asyncio.sleep(0)
            return PerfectReader.read(self, source, expect)

        def read(self, source, expect=None):
            raise AssertionError("A browser cannot wait for the networks.")

    async def watch_one_throw(reader):
        watcher, frames = Watcher(reader), reader.frames(one_throw(drawn_clip().player))
        return [throw for frame in frames if (throw := await watcher.see_async(frame.pixels, frame.seconds))]

    # A loop of its own, on a thread of its own: the browser tests leave one running on this thread.
    with ThreadPoolExecutor(1) as pool:
        assert values(pool.submit(asyncio.run, watch_one_throw(Suspending())).result()) == [(2, 5, 6)]


@pytest.mark.parametrize(("doubt", "known"), [(None, (b"2", b"5", b"6")), (Doubt.LEANING, ())])
def test_the_reader_is_taught_the_dice_of_sure_throws_only(doubt, known):
    class Teachable(PerfectReader):
        def read(self, source, expect=None, memory=None, **hints):
            self.known = [die for lesson in memory.lessons for die in lesson.dice] if memory else []
            reading = super().read(source, expect, **hints)
            dice = (replace(die, doubt=doubt, appearance=b"%d" % die.value) for die in reading.dice)
            return replace(reading, dice=tuple(dice))

    player, reader = drawn_clip().player, Teachable()
    throws(one_throw(player), player.hover((0, 270), 0.2), reader=reader)
    assert tuple(sorted(reader.known)) == known


def test_a_reader_needs_only_read():
    perfect = PerfectReader()
    plain = SimpleNamespace(read=lambda source, expect=None: perfect.read(source))
    player = drawn_clip().player
    player.lay_out([1], aside=True)
    assert values(watched(Watcher(plain), perfect, one_throw(player))) == [(2, 5, 6)]


def test_only_the_part_that_has_changed_is_read():
    player, reader = drawn_clip().player, PerfectReader()
    player.lay_out([1, 2], aside=True)
    watcher = Watcher(reader)
    watched(watcher, reader, chain(player.wait(1), player.throw([5], places=[(240, 150)])))
    reader.parts.clear()
    (throw,) = watched(watcher, reader, player.wait(0.7))
    assert sorted((each.die.value, each.thrown) for each in throw.dice) == [(1, False), (2, False), (5, True)]
    assert 0 < np.prod(np.subtract(reader.parts[-1][2:], reader.parts[-1][:2])) < 0.2


@pytest.mark.parametrize(("rate", "slow"), [(1, True), (8, False)])
def test_the_view_tells_of_a_slow_camera_but_not_of_one_stall(rate, slow):
    player, reader = drawn_clip(rate=rate).player, PerfectReader()
    watcher = Watcher(reader)
    watched(watcher, reader, player.wait(6))
    list(player.wait(3))
    watched(watcher, reader, player.wait(1 / rate))
    assert watcher.view.too_slow is slow
