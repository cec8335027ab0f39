"""Tells dice on a hand by the arm, however steady that is. It must differ in hue from the ground."""

from collections.abc import Sequence

import cv2
import numpy as np
from cv2.typing import MatLike

from pipsight.vision.track import masks
from pipsight.vision.track.frames import Place
from pipsight.vision.track.ground import hues_of
from pipsight.vision.track.palms import is_of_skin
from pipsight.vision.track.settings import SETTINGS as S

from .passed import Passed
from .walk import Walk


def is_reached_by_an_arm(walk: Walk, dice: Sequence[Passed]) -> bool:
    """Something long and of skin's hue is beside most of those in view. A leaf is too short."""
    ground, in_view = walk.ground, [each for each in walk.tracks if each.last_seen == walk.now]
    places = [each.place for each in dice if each in in_view and not each.told]
    if not places or is_of_skin(ground.hue):  # On wood, any glare or shadow would pass for one.
        return False
    hues = hues_of(cv2.blur(ground.frame.colour, masks.NEAR).reshape(-1, 3) + np.float32(S.dark))
    is_skin = is_of_skin(hues) & (np.linalg.norm(hues - ground.hue, axis=1) > S.skin_hue)
    skin = is_skin.reshape(ground.frame.colour.shape[:2]).astype(np.uint8)
    for each in in_view:
        skin[each.place.window(1)] = 0
    width = max(place.width for place in places)
    wrist = masks.square(S.some * width)
    for outline in masks.outlines(masks.grown(masks.shrunk(skin, wrist), wrist)):
        is_long = np.hypot(*np.ptp(outline, axis=0)) > S.touching * width
        if is_long and masks.area(outline) < S.some * skin.size:
            arm = masks.filled(outline, skin.shape)
            if sum(_is_beside(arm, place) for place in places) > S.most * len(places):
                return True
    return False


def _is_beside(mask: MatLike, die: Place) -> bool:
    return bool(mask[die.window(S.die_sized)].sum() > S.trace * die.width**2)
