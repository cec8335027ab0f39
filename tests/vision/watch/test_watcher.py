import asyncio
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import chain, islice

import cv2
import numpy as np
import pytest

from models.training.clips.plays import PLAYS, throw_again
from models.training.clips.upsets import UPSETS, bump, hunting_for_focus
from pipsight.vision import Doubt, Reader
from pipsight.vision.watch import Activity, Area, Watcher
from tests.vision.watch.drawn import (
    PerfectReader,
    assert_flawless,
    drawn_clip,
    one_throw,
    throws,
    values,
)


@pytest.mark.parametrize("play", PLAYS, ids=lambda play: play.name)
def test_each_kind_of_play_is_called_exactly_and_in_time(play):
    clip = drawn_clip(play.name)
    reports = throws(clip.film(play, 3), expect=play.expect)
    assert_flawless(clip.answers, reports)


@pytest.mark.parametrize(
    "options", [{"hand_held": True}, {"hand_stays": True}, {"rate": 30}, {"rate": 8}], ids=str
)
def test_other_cameras_and_habits(options):
    clip = drawn_clip(**options)
    reports = throws(clip.film(PLAYS[1], 2))
    assert_flawless(clip.answers, reports)


@pytest.mark.parametrize("upset", UPSETS, ids=lambda upset: upset.__name__)
def test_an_upset_is_no_throw(upset):
    player = drawn_clip(upset.__name__).player
    assert values(throws(one_throw(player), upset(player), player.wait(0.7))) == [(2, 5, 6)]


def test_a_bump_is_no_throw_on_a_cloth_with_nothing_to_follow():
    player = drawn_clip(plain=True).player
    assert values(throws(one_throw(player, [4]), bump(player), bump(player), player.wait(0.7))) == [(4,)]


@pytest.mark.parametrize("play", [PLAYS[0], PLAYS[4]], ids=lambda play: play.name)
def test_a_checked_cloth(play):
    clip = drawn_clip("checked")
    checks = (np.indices((270, 480)) // 9).sum(axis=0) % 2
    clip.player.filming.stage.ground[:] = np.where(checks[..., None], (190, 170, 170), (30, 25, 25))
    reports = throws(clip.film(play, 3), expect=play.expect)
    assert_flawless(clip.answers, reports)


def test_dice_that_lie_there_at_the_start_and_a_cleared_table_are_no_throw():
    player = drawn_clip().player
    dice = player.lay_out([1, 3])
    assert throws(player.wait(1), player.pick_up(dice), player.wait(1)) == []


def test_dice_that_come_into_focus_at_the_start_are_no_throw():
    player = drawn_clip().player
    player.lay_out([1, 3])
    assert throws(islice(hunting_for_focus(player), 3, None), player.wait(1)) == []


@pytest.mark.parametrize("blur", [14, 20])
def test_dice_that_are_long_out_of_focus_are_no_throw(blur):
    player = drawn_clip(plain=True, hand_held=True).player
    player.lay_out([2, 3, 6])

    def out_of_focus():
        player.filming.defocus = blur
        yield from player.wait(1.6)
        player.filming.defocus = 0

    assert throws(player.wait(0.6), out_of_focus(), player.wait(1)) == []


def test_a_die_that_shoots_off_from_under_a_hand_with_the_same_face_was_pushed():
    player = drawn_clip().player
    (die,) = player.lay_out([4])
    die.at = 240, 150

    def flicked():
        for frame, shot in enumerate(player.hover((240, 120), 0.1)):
            yield shot
            if frame == 6:
                die.at = 80, 50

    assert throws(player.wait(0.6), flicked(), player.wait(1)) == []


def test_the_same_face_thrown_to_the_same_place_is_a_new_throw():
    player = drawn_clip().player
    (die,) = player.lay_out([3])
    again = player.throw([3], places=[die.at])
    assert values(throws(player.wait(0.6), player.pick_up([die]), again, player.wait(0.7))) == [(3,)]


def test_one_die_of_a_throw_may_land_just_as_it_lay_before():
    player = drawn_clip().player
    old = player.lay_out([3, 6])[0]

    def with_the_same_look():
        yield from player.throw([3, 1], places=[old.at, (400, 60)])
        player.filming.dice[0].sprite = old.sprite

    actions = player.wait(0.6), player.pick_up(list(player.filming.dice)), with_the_same_look()
    assert values(throws(*actions, player.wait(0.7))) == [(1, 3)]


def test_a_die_that_is_back_in_its_place_unseen_is_asked_about_with_the_throw():
    player = drawn_clip().player
    (old,) = player.lay_out([3])

    def back_under_the_hand():
        shots = player.hover((old.at[0], old.at[1] - 45), 2.7)
        yield from islice(shots, 45)
        player.filming.dice.append(old)
        player.lay_out([1], aside=True)
        yield from shots

    actions = player.wait(0.6), player.pick_up([old]), player.wait(0.6), back_under_the_hand()
    (throw,) = throws(*actions, player.wait(1))
    assert (throw.values, throw.to_json()["sure"]) == ((1, 3), False)


def test_a_die_that_a_cup_hid_for_long_is_asked_about_with_the_throw():
    player = drawn_clip().player
    (old,) = player.lay_out([3])
    old.at = 240, 110

    def cup_held_down():
        shots = player.throw_from_cup([1, 2, 4])
        yield from islice(shots, 8)
        yield from player.wait(1.2)
        yield from shots

    (throw,) = throws(player.wait(0.6), cup_held_down(), player.wait(1))
    assert (throw.values, throw.to_json()["sure"]) == ((1, 2, 3, 4), False)


def test_a_clip_played_twice_over_has_two_throws():
    shots = list(one_throw(drawn_clip().player))
    again = [replace(shot, seconds=shot.seconds + len(shots) / 15) for shot in shots]
    assert values(throws(shots, again)) == [(2, 5, 6)] * 2


def test_a_clip_may_begin_while_the_dice_tumble():
    clip = drawn_clip()
    shots = list(chain(clip.player.throw([1, 2, 3, 4]), clip.player.wait(0.7)))
    assert values(throws(shot for shot in shots if shot.seconds > clip.answers[0].seconds - 0.35)) == [
        (1, 2, 3, 4)
    ]


def test_a_clip_may_end_just_after_they_rest():
    player = drawn_clip().player
    assert values(throws(player.wait(0.6), player.throw([1, 4]), player.wait(0.14))) == [(1, 4)]


def test_a_clip_that_ends_while_they_tumble_has_no_throw():
    player = drawn_clip().player
    assert throws(player.wait(0.6), islice(player.throw([1, 4]), 6)) == []


def test_dice_that_are_snatched_up_at_once_are_still_called():
    player = drawn_clip().player

    def snatch():
        yield from player.pick_up(list(player.filming.dice))

    actions = player.wait(0.6), player.throw([3, 5]), player.wait(0.14), snatch(), player.wait(1)
    assert values(throws(*actions)) == [(3, 5)]


def test_the_light_going_off_and_on_is_no_throw():
    player = drawn_clip().player
    player.lay_out([2, 2])

    def in_the_dark(shots):
        return (replace(shot, pixels=shot.pixels // 20) for shot in shots)

    assert (
        throws(in_the_dark(player.wait(0.5)), player.wait(1), in_the_dark(player.wait(2)), player.wait(1))
        == []
    )


def test_dice_put_down_at_a_table_that_rolls_are_asked_about():
    player = drawn_clip().player

    def put_down():
        yield from player.pick_up(list(player.filming.dice))
        yield from player.throw_from_cup([1, 1, 4])

    first, second = throws(one_throw(player), put_down(), player.wait(0.7))
    assert first.to_json()["sure"]
    assert (second.values, second.to_json()["sure"], second.to_json()["doubt"]) == (
        (1, 1, 4),
        False,
        "not-seen-rolling",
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
        async def read_async(self, source, expect=None):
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


def test_a_subclass_of_the_reader_that_overrides_only_read_is_obeyed():
    class Own(PerfectReader, Reader):
        pass

    assert values(throws(one_throw(drawn_clip().player), reader=Own())) == [(2, 5, 6)]


@pytest.mark.parametrize(("rate", "slow"), [(1, True), (8, False)])
def test_the_view_tells_of_a_slow_camera_but_not_of_one_stall(rate, slow):
    player, reader = drawn_clip(rate=rate).player, PerfectReader()
    watcher = Watcher(reader)
    watched(watcher, reader, player.wait(6))
    list(player.wait(3))
    watched(watcher, reader, player.wait(1 / rate))
    assert watcher.view.too_slow is slow


def test_dice_at_rest_are_asked_about_however_long_something_lies_against_them():
    player = drawn_clip().player

    def sleeve_on_the_table():
        for die, place in zip(player.lay_out([2, 5]), [(225, 120), (265, 120)], strict=True):
            die.at = place
        for step in range(45):
            cv2.rectangle(
                player.filming.stage.ground, (150, 60), (340, 270), (200, 60, 40 + 80 * (step % 2)), -1
            )
            yield player.filming.shoot()

    (throw,) = throws(player.wait(0.6), sleeve_on_the_table())
    assert (throw.values, throw.unseen) == ((2, 5), True)


def test_the_rim_of_a_box_that_a_hand_held_camera_loses_is_no_hand():
    clip = drawn_clip(plain=True)
    filming, player = clip.filming, clip.player
    filming.stage.ground[:] = 190
    filming.stage.ground[-25:], filming.stage.ground[:, -25:] = 40, 40

    def jerk():
        filming.offset = -14, -14
        filming.stage.ground[:-25, :-25] = np.linspace(150, 230, 455)[:, None]
        yield from player.throw([1, 4], places=[(330, 150), (390, 90)])

    reports = throws(player.wait(0.6), jerk(), player.wait(0.7))
    assert_flawless(clip.answers, reports)


def test_a_faint_die_that_lands_on_a_bold_print_is_thrown():
    clip = drawn_clip(plain=True)
    stage = clip.filming.stage
    stage.ground[:], stage.ground[:, 250:], plain = 235, 5, stage.resting

    def faint(value, at):
        sprite = plain(value, at)
        return replace(sprite, adds=np.where(sprite.adds > 10, np.maximum(sprite.adds, 200), sprite.adds))

    stage.resting = faint
    assert values(
        throws(clip.player.wait(0.6), clip.player.throw([1], places=[(231, 100)]), clip.player.wait(1))
    ) == [(1,)]


def test_a_die_that_was_carried_off_and_is_put_back_with_its_face_is_asked_about():
    player = drawn_clip().player

    def put_back():
        yield from player.pick_up(list(player.filming.dice))
        yield from player.wait(0.6)
        yield from player.throw_from_cup([6])

    reports = throws(one_throw(player, [6]), put_back(), player.wait(0.7))
    assert [(throw.values, throw.unseen) for throw in reports] == [((6,), False), ((6,), True)]
