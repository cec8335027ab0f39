import cv2
import numpy as np

from pipsight.vision.watch.changes import Hands
from pipsight.vision.watch.scene import TableScene
from pipsight.vision.watch.small_frame import SmallFrame

SKIN = (150, 175, 225)


def table():
    """A dark cloth with faint marks."""
    marks = np.random.default_rng(0).uniform(0.85, 1.15, (45, 80, 1))
    return cv2.resize((marks * (30, 50, 30)).astype(np.uint8), (640, 360), interpolation=cv2.INTER_CUBIC)


def seen_from(offset, picture, seconds):
    shift = np.float32([(1, 0, offset), (0, 1, offset)])
    return SmallFrame.of(cv2.warpAffine(picture, shift, (640, 360), borderMode=cv2.BORDER_REPLICATE), seconds)


def test_the_camera_is_followed_while_a_bright_arm_crosses_a_dark_cloth():
    scene = TableScene(seen_from(0, table(), 0))
    for step in range(1, 16):
        with_arm = cv2.rectangle(table(), (250, 360 - 22 * step), (400, 360), SKIN, cv2.FILLED)
        scene.add(seen_from(2 * step, with_arm, step / 15))
    assert np.abs(scene.latest.pose[:2, 2] + 15).max() < 1.5


def test_a_fixed_camera_is_not_moved_by_an_arm():
    scene = TableScene(first := seen_from(0, table(), 0))
    for step in range(1, 16):
        with_arm = cv2.rectangle(table(), (10 * step, 50), (200 + 10 * step, 360), SKIN, cv2.FILLED)
        scene.add(seen_from(0, with_arm, step / 15))
    assert scene.latest.pose is first.pose


def test_the_sides_of_a_tray_that_are_out_of_line_are_no_hand():
    tray = cv2.rectangle(
        np.full((360, 640, 3), 200, np.uint8), (100, 0), (640, 300), (70, 140, 50), cv2.FILLED
    )
    assert not Hands(seen_from(-6, tray, 1), [seen_from(0, tray, 0)], [], die_size=15)
