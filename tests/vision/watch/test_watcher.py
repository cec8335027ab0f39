"""Throws that the watcher must call."""

from contextlib import closing
from dataclasses import replace
from itertools import chain, islice

import numpy as np
import pytest

from models.training.clips.plays import PLAYS
from pipsight.vision import Reader
from pipsight.vision.watch import open_source, watch
from tests.vision.watch.clips import CLIPS, answers
from tests.vision.watch.drawn import (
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


@pytest.mark.parametrize("play", [PLAYS[0], PLAYS[4]], ids=lambda play: play.name)
def test_a_checked_cloth(play):
    clip = drawn_clip("checked")
    checks = (np.indices((270, 480)) // 9).sum(axis=0) % 2
    clip.player.filming.stage.ground[:] = np.where(checks[..., None], (190, 170, 170), (30, 25, 25))
    reports = throws(clip.film(play, 3), expect=play.expect)
    assert_flawless(clip.answers, reports)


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


def test_a_die_that_lands_as_it_lay_is_thrown_although_it_rests_well_before_the_other():
    player = drawn_clip().player
    old = player.lay_out([3, 6])[0]

    def first_to_rest():
        player.filming.dice.append(old)
        yield from player.throw([1], places=[(400, 60)])

    player.rng.uniform = lambda low, high: low
    actions = player.wait(0.6), player.pick_up(list(player.filming.dice)), player.wait(0.4), first_to_rest()
    assert values(throws(*actions, player.wait(0.7))) == [(1, 3)]


def test_kept_dice_that_a_slow_phone_sees_slid_aside_are_no_part_of_the_rethrow():
    with closing(open_source(str(CLIPS / "hand-held.mp4"))) as source:
        frames = list(source)
    slow = (frames[int(5.25 * step)] for step in range(int(len(frames) / 5.25)))
    reports = [list(throw.values) for throw in watch(slow, Reader())]
    assert reports == [answer["thrown"] for answer in answers("hand-held")]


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


@pytest.mark.parametrize("rate", [3, 5])
def test_a_phone_that_manages_few_frames_calls_each_throw(rate):
    clip = drawn_clip(rate=15)
    reports = throws(islice(clip.film(PLAYS[0], 3), 0, None, 15 // rate), expect=3)
    assert [(throw.values, throw.why_unsure) for throw in reports] == [
        (answer.thrown, None) for answer in clip.answers
    ]
