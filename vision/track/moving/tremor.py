"""Tells dice on a hand from dice on the ground.

No hand is quite still, and it is nearer to the swaying camera than the ground is. So its dice shift against
the ground by a pixel or so, several times a second. Each shift is weighed against what dice on the ground
show, and the excess adds up (a CUSUM test). Grass in the wind shifts too, so a die is tested only if it
looms large, something of another colour is beside it, or the ground itself could pass for skin.
"""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pipsight.vision.track import geometry
from pipsight.vision.track.ground import Ground, hues_of
from pipsight.vision.track.settings import SETTINGS as S
from pipsight.vision.track.visits import Visit

from .passed import Passed
from .walk import Walk


class Tremor:
    def __init__(self) -> None:
        self._earlier: Visit | None = None
        self._restless: list[Passed] = []

    def note(self, walk: Walk) -> None:
        frame, earlier = walk.ground.frame, self._earlier
        seen = [each for each in walk.tracks if each.last_seen == frame.seconds]
        new = [each for each in seen if each.known_as is None and not each.told]
        beside = {each: _share_of_other_things(walk.ground, each, seen) for each in new}
        near = [each for each in new if each.place.width > S.looming * max(frame.size)]
        # A die that is carried far over the ground is taken for a new one in each frame.
        carried = {each.die.value for each in self._restless if each not in seen and not each.has_left}
        for each in (each for each in new if each.votes.hits == 1):
            if each in near or beside[each] > S.beside or each.die.value in carried:
                each.unrest = S.readings - 1
        self._restless = [each for each in new if each.unrest]

        since = frame.seconds - earlier.ground.frame.seconds if earlier else math.inf
        if 0 <= since < S.rest:
            return
        suspects = [each for each in new if each.unrest or each in near or beside[each] > S.little]
        tested = new if _is_like_skin(walk.ground) else suspects
        shifts = _shifts(walk, tested, earlier) if earlier and 0 < since < S.long_hidden else {}
        for each in seen:
            if each.votes.hits > 1 or each in shifts:
                # Beside what may be a hand, a die must lie twice as calm.
                shift = shifts.get(each, 0) * (1 + (beside.get(each, 0) > S.beside))
                each.unrest = min(max(each.unrest + shift - 1, 0), S.readings)
            each.calm_at = each.calm_at if each.unrest else frame.seconds
        self._earlier = Visit(walk.ground, [each.sighting(frame) for each in seen])


def _is_like_skin(ground: Ground) -> bool:
    blue, green, red = ground.hue.tolist()
    return bool(red > max(blue, green) - S.faint_hue)


def _share_of_other_things(ground: Ground, die: Passed, dice: Sequence[Passed]) -> float:
    """Of what is just beside a die. A speckled lawn has other hues everywhere, which count for less."""
    rims = [replace(each.place, width=each.place.width + 2) for each in dice]
    colours = ground.colours_about([die.place], rims), ground.colours_about([])
    lighter = np.log(np.median(colours[0].sum(axis=1)) / np.median(colours[1].sum(axis=1)))
    if _is_like_skin(ground) and abs(lighter) > S.shade_step:
        return 1
    near, anywhere = (
        np.mean(np.linalg.norm(hues_of(each) - ground.hue, axis=1) > S.skin_hue) for each in colours
    )
    return float(near - min(anywhere, S.some) / 2)


def _shifts(walk: Walk, dice: Sequence[Passed], earlier: Visit) -> dict[Passed, float]:
    """As multiples of the most that a die on the ground shifts. One with another face was still rolling."""
    ground, pose = walk.ground, walk.ground.frame.pose
    places = [(then.die.value, then.place.seen_from(pose)) for then in earlier.dice]
    dice = [
        each
        for each in dice
        if walk.room_about(each) > 0
        and any(face == each.die.value and at.widths_from(each.place) < S.push for face, at in places)
    ]
    back = geometry.between(pose, earlier.ground.frame.pose)
    flow = ground.flow_to(earlier.ground, back) if dice else None
    if not flow or len(flow.start) < S.fewest_landmarks:
        return {}
    points, flows = np.array([each.place.at for each in dice]), flow.end - flow.start
    common = complex(np.median(flows.real), np.median(flows.imag))
    # Grass sways, and the top of a die has a parallax of its own, even while the camera stays aimed at it.
    sway = np.median(np.abs(flows - common))
    steps = np.abs(geometry.moved(points, back) - points).clip(
        geometry.largest_shift(back, ground.frame.size) * S.much
    )
    allowed = ((S.still_pixels + sway) / 2 + S.slip * steps).clip(2 * S.still_pixels)
    shifts = np.abs(ground.found_in(earlier.ground, back, points)[0] - points - common) / allowed
    return dict(zip(dice, shifts.tolist(), strict=True))
