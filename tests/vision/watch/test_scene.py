"""A fixed camera that moves, or seems to."""

import cv2
import numpy as np
import pytest

from pipsight.vision import Reading
from pipsight.vision.track.fixed.hands import Hands
from pipsight.vision.track.frames import SmallFrame
from pipsight.vision.watch import Watcher
from tests.vision.watch.drawn import PerfectReader

SKIN = (150, 175, 225)


def table(seed=0, contrast=0.15):
    """A dark cloth with faint marks."""
    marks = np.random.default_rng(seed).uniform(1 - contrast, 1 + contrast, (45, 80, 1))
    return cv2.resize((marks * (30, 50, 30)).astype(np.uint8), (640, 360), interpolation=cv2.INTER_CUBIC)


def shifted(offset, picture):
    shift = np.float32([(1, 0, offset), (0, 1, offset)])
    return cv2.warpAffine(picture, shift, (640, 360), borderMode=cv2.BORDER_REPLICATE)


def after(pictures):
    watcher = Watcher(PerfectReader(lambda *_: Reading(640, 360, ())))
    for step, picture in enumerate(pictures):
        watcher.see(picture, step / 15)
    return watcher


@pytest.mark.parametrize(("pace", "knocked"), [(1, False), (2, True)])
def test_the_camera_is_followed_while_a_bright_arm_crosses_a_dark_cloth(pace, knocked):
    arms = (
        cv2.rectangle(table(), (250, 360 - 22 * step), (400, 360), SKIN, cv2.FILLED) for step in range(17)
    )
    assert after(shifted(pace * step, arm) for step, arm in enumerate(arms)).view.knocked is knocked


def test_a_fixed_camera_is_not_moved_by_an_arm():
    arms = (
        cv2.rectangle(table(), (10 * step, 50), (200 + 10 * step, 360), SKIN, cv2.FILLED)
        for step in range(16)
    )
    assert not after([table(), *arms]).view.knocked


@pytest.mark.parametrize(
    "view", [shifted(70, table(0, 0.5)), table(1, 0.5)], ids=["far", "onto other ground"]
)
def test_a_knock_is_told_until_the_camera_is_aimed_again(view):
    watcher = after([table(0, 0.5)] * 5 + [view] * 75)
    assert watcher.view.knocked
    watcher.aimed()
    assert not watcher.view.knocked


def test_someone_who_fills_the_picture_after_a_lull_is_no_knock():
    lawn, jumper = table(0, 0.5), table(1, 0.5)
    assert not after([lawn] * 45 + [jumper] * 30 + [lawn] * 15).view.knocked


def test_the_sides_of_a_tray_that_are_out_of_line_are_no_hand():
    tray = cv2.rectangle(
        np.full((360, 640, 3), 200, np.uint8), (100, 0), (640, 300), (70, 140, 50), cv2.FILLED
    )
    assert not Hands(SmallFrame.of(shifted(-6, tray)), [SmallFrame.of(tray)], [], die_width=15)


def lawn(gust):
    """Coarse blades, each row of which the wind has bent its own way."""
    blades = np.random.default_rng(0).uniform(0.5, 1.5, (90, 213, 1)) * (40, 140, 70)
    picture = cv2.resize(blades.astype(np.uint8), (640, 360))
    bends = np.random.default_rng(gust).integers(-1, 2, 45).repeat(8)
    return np.stack([np.roll(row, bend, axis=0) for row, bend in zip(picture, bends, strict=True)])


def test_grass_in_the_wind_is_no_change_and_an_arm_over_it_is_a_hand():
    before, blown = SmallFrame.of(lawn(1)), SmallFrame.of(lawn(2))
    assert not blown.differs_from(before)
    assert not Hands(blown, [before], [], die_width=15)
    arm = SmallFrame.of(cv2.rectangle(lawn(2), (250, 150), (350, 360), SKIN, cv2.FILLED))
    assert arm.differs_from(before)
    assert Hands(arm, [before], [], die_width=15).mask.mean() == pytest.approx(100 * 210 / 640 / 360, rel=0.2)


def test_a_cup_that_stands_in_a_new_place_is_soon_no_possible_hand():
    bare, with_a_cup = table(), cv2.circle(table(), (320, 180), 90, SKIN, cv2.FILLED)
    views = [SmallFrame.of(picture) for picture in (bare, with_a_cup)]
    assert Hands(views[1], views[:1], [], die_width=15).possible
    assert not Hands(views[1], views, [], die_width=15).possible
