import math
from dataclasses import replace

import cv2
import numpy as np
import pytest

from models.training.render.camera import aimed_camera, elevation_of, to_pixels, upward
from pipsight.vision import Die, Doubt, Reading
from pipsight.vision.watch import Area
from pipsight.vision.watch.aim import AimHint, aim_of

SIZE = 1280, 720


def camera_at(elevation, die_pixels=70, roll=0):
    return aimed_camera(SIZE, die_pixels, 0.8 * SIZE[0], elevation, roll)


def one_die(camera, place=(0, 0, 1)):
    x, y = to_pixels(camera, np.array(place))
    half = 1.32 * camera.focal / ((place - camera.position) @ camera.axes[2])
    box = tuple(round(edge) for edge in (x - half, y - half, x + half, y + half))
    return Reading(*SIZE, (Die(4, 1, box, upward=complex(*upward(camera, x, y))),))


@pytest.mark.parametrize(
    ("elevation", "die_pixels", "hint"),
    [(90, 70, "ready"), (25, 70, "ready"), (10, 70, "higher"), (10, 25, "higher"), (25, 35, "closer")],
)
def test_the_hint_names_what_would_help(elevation, die_pixels, hint):
    assert aim_of(one_die(camera_at(elevation, die_pixels)), Area()).hint == hint


@pytest.mark.parametrize(("elevation", "die_pixels", "roll"), [(22, 120, 0), (30, 48, 0), (25, 60, 12)])
@pytest.mark.parametrize("place", [(0, 0, 1), (6, -5, 1)])
def test_the_readable_part_ends_where_dice_get_too_small_or_too_low(elevation, die_pixels, roll, place):
    camera = camera_at(elevation, die_pixels, roll)
    corners = aim_of(one_die(camera, place), Area()).readable
    for x, y in corners[: len(corners) // 2]:
        ray = np.array([(x - 0.5) * SIZE[0], (y - 0.5) * SIZE[1], camera.focal]) @ camera.axes
        there = camera.position + ray * (1 - camera.position[2]) / ray[2]
        edge = 2 * camera.focal / ((there - camera.position) @ camera.axes[2])
        assert min(edge / 30, elevation_of(camera, there) / 15) == pytest.approx(1.03, abs=0.06)
    assert {y for _, y in corners[len(corners) // 2 :]} == {1}


@pytest.mark.parametrize("elevation", [20, 30, 60])
def test_the_green_line_leaves_out_a_die_that_is_seen_from_too_low(elevation):
    (die,) = one_die(camera_at(elevation)).dice
    aim = aim_of(Reading(*SIZE, (replace(die, doubt=Doubt.TOO_LOW),)), Area())
    assert aim.hint is AimHint.HIGHER
    assert cv2.pointPolygonTest(np.float32(aim.readable), (0.5, 0.5), measureDist=False) < 0


def test_a_die_outside_the_throwing_area_is_named():
    reading = one_die(camera_at(40))
    assert aim_of(reading, Area(0, 0, 0.3, 1)).hint is AimHint.OUTSIDE
    assert aim_of(Reading(*SIZE, ()), Area()).hint is AimHint.NO_DIE


@pytest.mark.parametrize("length", [0, 0.5, 1, 1.3])
def test_any_estimate_of_upward_gives_an_answer(length):
    aim = aim_of(Reading(*SIZE, (Die(4, 1, (610, 330, 670, 390), upward=-1j * length),)), Area())
    assert all(math.isfinite(share) for corner in aim.readable for share in corner)
    assert aim.hint is (AimHint.READY if length < 1 else AimHint.HIGHER)
