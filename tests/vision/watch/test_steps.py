"""The ground is followed through a walker's steps and turns."""

import cmath

import cv2
import numpy as np
import pytest

from models.training.clips.hand_camera import Aim, HandCamera
from models.training.render.rng import Rng
from pipsight.vision import Die
from pipsight.vision.track import geometry
from pipsight.vision.track.frames import SmallFrame
from pipsight.vision.track.ground import Ground
from pipsight.vision.watch import DueThrow, Viewfinder
from tests.vision.watch.drawn import PerfectReader

SIZE, MIDDLE = (360, 640), 700 + 700j


def lawn(seed):
    blades = cv2.GaussianBlur(np.random.default_rng(seed).normal(1, 1.2, (1400, 1400)), (0, 0), 2)
    return (blades[..., None] * (50, 120, 60)).clip(0, 255).astype(np.uint8)


def view(camera, ground, aim):
    camera.aim, homography = aim, camera.homography(aim, camera.seconds)
    frame = SmallFrame.of(camera.shoot(ground, []).pixels)
    return Ground(frame), geometry.similarity(frame.size[0] / SIZE[0], 0, 0) @ homography


@pytest.mark.parametrize("seed", range(4))
def test_the_ground_is_found_after_a_turn_and_other_ground_is_not(seed):
    rng, ground = Rng(f"steps {seed}"), lawn(seed)
    camera, turn = HandCamera(rng, SIZE, 4), rng.choice((-1, 1)) * rng.uniform(0.5, 0.8)
    there = Aim(MIDDLE + cmath.rect(140, rng.uniform(0, 6.3)), 640, turn, 0.45j)
    (before, start), (after, end) = (view(camera, ground, aim) for aim in (Aim(MIDDLE, 640, 0, 0.6j), there))
    fit, point = before.refit_to(after, before.steps_to(after)), np.array([(MIDDLE + there.centre) / 2])
    assert abs(geometry.moved(point, fit.move @ start) - geometry.moved(point, end)) < 2
    other, _ = view(camera, lawn(seed + 10), there)
    assert before.refit_to(other, before.steps_to(other)) is None


@pytest.mark.parametrize(("reading_takes", "all_read"), [(0.125, True), (0.5, False)], ids=["quick", "slow"])
def test_a_slow_reader_is_spared_the_frames_between_dice(reading_takes, all_read):
    ground, reader, camera = lawn(0), PerfectReader(), HandCamera(Rng("slow"), SIZE, 8)
    dice = [Die(4, 1.0, (x - 20, 680, x + 20, 720)) for x in (300, 1100)]
    finder, frames, throws = Viewfinder(reader), 0, []
    finder.wanted = DueThrow(2)
    while camera.seconds < 5:
        across = np.interp(camera.seconds, (1.3, 1.8, 2.7), (300, 450, 1100))
        camera.aim, read = Aim(complex(across, 700), 640), reader.readings
        (frame,) = reader.frames([camera.shoot(ground, dice)])
        throws += filter(None, [finder.see(frame.pixels, frame.seconds).throw])
        camera.seconds, frames = (
            frame.seconds + (reading_takes if reader.readings > read else 0.125),
            frames + 1,
        )
    assert [(throw.values, throw.why_unsure) for throw in throws] == [((4, 4), None)]
    assert (reader.readings == frames) == all_read
