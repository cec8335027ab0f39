"""A camera sends all its pixels only for some frames, and may be too near to focus."""

from dataclasses import replace
from itertools import islice

import cv2
import numpy as np
import pytest

from pipsight.vision import Die, Doubt, Reading
from pipsight.vision.load import open_photo
from pipsight.vision.watch import Hint, Viewfinder, Watcher
from tests.vision.watch.drawn import SIZE, PerfectReader, drawn_clip, drawn_pitch, one_throw, throws


def doubled(shot):
    pixels = cv2.resize(shot.pixels, None, fx=2, fy=2)
    return replace(shot, pixels=pixels, truth=shot.truth.scaled_to(*pixels.shape[1::-1]))


def watched(sharpen):
    reader, called, sharp_frames = PerfectReader(), [], 0
    watcher = Watcher(reader)
    for shot in one_throw(drawn_clip().player):
        if sharpen and watcher.view.arriving:
            shot, sharp_frames = doubled(shot), sharp_frames + 1
        reader.shown(shot)
        called += filter(None, [watcher.see(open_photo(shot.pixels), shot.seconds)])
    return called, sharp_frames


def test_larger_frames_while_dice_arrive_change_nothing_of_the_throw():
    ((throw,), sharp_frames), ((usual,), _) = watched(sharpen=True), watched(sharpen=False)
    assert 3 <= sharp_frames <= 15
    assert (throw.values, throw.why_unsure, (throw.width, throw.height)) == ((2, 5, 6), None, SIZE)
    assert [each.die.box for each in throw.dice] == [each.die.box for each in usual.dice]


def test_the_viewfinder_follows_dice_through_frames_of_two_sizes():
    reader, visit = PerfectReader(), drawn_pitch()[0].throw([1, 3, 5])
    finder = Viewfinder(reader)
    finder.wanted = visit.wanted
    shots = (doubled(shot) if place % 2 else shot for place, shot in enumerate(islice(visit.shots, 12)))
    called = [finder.see(frame.pixels, frame.seconds).throw for frame in reader.frames(shots)]
    assert [(throw.values, throw.why_unsure) for throw in called if throw] == [((1, 3, 5), None)]


@pytest.mark.parametrize(
    ("width", "in_the_end"), [(0, Hint.STEP_BACK), (90, Hint.STEP_BACK), (20, Hint.HOLD_STILL)]
)
def test_lasting_blur_is_put_down_to_a_camera_too_near_unless_the_dice_are_far(width, in_the_end):
    dice = (Die(3, 0.6, (200, 120, 200 + width, 120 + width), Doubt.BLURRED),) if width else ()
    reading = Reading(640, 360, dice, None if dice else Doubt.BLURRED)
    finder, frame = Viewfinder(PerfectReader(lambda *_: reading)), np.full((360, 640, 3), 120, np.uint8)
    hints = [finder.see(frame, step / 4).hint for step in range(1, 10)]
    assert (hints[3], hints[-1]) == (Hint.HOLD_STILL, in_the_end)


def test_the_reader_is_told_of_the_dice_that_were_sure():
    reader, player = PerfectReader(), drawn_clip().player
    throws(one_throw(player), player.hover((0, 270), 0.5), reader=reader)
    assert (reader.vantage.earlier.values, reader.vantage.at_rest) == ((2, 5, 6), False)
