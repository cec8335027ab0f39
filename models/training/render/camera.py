"""Cameras: choosing one, and going between its pixels and the world."""

import math

import numpy as np

from .records import CAMERA, Record, blank
from .rng import Floats, Rng, turned

DIE_WIDTH = 2.7
"""About how wide a die looks, in units."""


def aimed_camera(
    size: tuple[int, int], die_pixels: float, focal: float, elevation: float, roll: float = 0
) -> Record:
    """Looks at the origin from `elevation` degrees, and sees a die there so many pixels wide."""
    camera, angle = blank(CAMERA), math.radians(elevation)
    forward = np.array([0, math.cos(angle), -math.sin(angle)])
    level = np.array([(1, 0, 0), (0, -math.sin(angle), -math.cos(angle)), forward])
    camera.axes = turned((0, 0, 1), math.radians(roll)) @ level
    camera.position = np.array([0, 0, 1]) - forward * focal * DIE_WIDTH / die_pixels
    camera.width, camera.height, camera.focal = *size, focal
    camera.cx, camera.cy = size[0] / 2, size[1] / 2
    return camera


def random_view(rng: Rng, lawn: bool) -> tuple[float, float]:
    """An elevation and a roll, over the dice. A phone held nearly flat cannot tell which way is up."""
    elevation = rng.uniform(30, 90) if lawn or rng.one_in(2) else rng.uniform(65, 90)
    any_way_up = rng.one_in(2) if elevation > 66 else elevation > 56 and rng.one_in(6)
    return elevation, rng.uniform(0, 360) if any_way_up else rng.gauss(0, 5)


def tile_camera(rng: Rng, side: int, die_pixels: float, lawn: bool, low: bool = False) -> Record:
    """A small square from anywhere in a larger photo, with the slant that dice have away from the middle.

    A `low` view is from where people stand or sit, and now and then too flat to show an upward face.
    """
    lowest, highest = (23 if lawn else 27), 90.0
    if low:
        lowest, highest = (4, 13) if rng.one_in(22) else (12, rng.uniform(20, 36) if lawn else 42)
    while True:
        focal = max(die_pixels / DIE_WIDTH * rng.spread(20 if low and lawn else 8, 90), 1.1 * side)
        view = (rng.uniform(lowest, highest + 8), rng.gauss(0, 4)) if low else random_view(rng, lawn)
        camera = aimed_camera((side, side), die_pixels, focal, *view)
        distance = focal * DIE_WIDTH / die_pixels
        offset = np.array([rng.gauss(0, 0.23), rng.gauss(0, 0.25)]).clip(-0.65, 0.65)
        ray = np.array([*offset, 1]) @ camera.axes
        if lowest < math.degrees(math.asin(-ray[2] / math.sqrt(ray @ ray))) <= highest:
            camera.cx, camera.cy = side / 2 - offset * focal
            camera.position = np.array([0, 0, 1]) - ray * distance
            return camera


def window(camera: Record, centre: tuple[float, float], span: float, side: int) -> Record:
    """The square of `span` pixels around `centre`, at `side` pixels."""
    zoom, view = side / span, camera.copy()
    view.width, view.height, view.focal = side, side, camera.focal * zoom
    view.cx, view.cy = (camera.cx - centre[0]) * zoom + side / 2, (camera.cy - centre[1]) * zoom + side / 2
    return view


def to_pixels(camera: Record, points: Floats) -> Floats:
    seen = (points - camera.position) @ camera.axes.T
    return np.asarray(seen[..., :2] / seen[..., 2:].clip(0.05) * camera.focal + (camera.cx, camera.cy))


def upward(camera: Record, x: float, y: float) -> Floats:
    """How an upright stick of length 1 looks at a pixel: nothing from above, (0, -1) from the side."""
    right, down, forward = camera.axes[:, 2]
    return np.array([right, down]) - forward * np.array([x - camera.cx, y - camera.cy]) / camera.focal


def elevation_of(camera: Record, place: Floats | tuple[float, ...] = (0, 0, 1)) -> float:
    """From how many degrees above the ground the camera sees a place."""
    sight = camera.position - place
    return math.degrees(math.asin(sight[2] / np.linalg.norm(sight)))


def under_pixel(camera: Record, x: float, y: float) -> Floats:
    """Where on the ground a die must lie to show at a pixel."""
    ray = np.array([x - camera.cx, y - camera.cy, camera.focal]) @ camera.axes
    slope = min(ray[2], -min(0.3, 0.6 * math.sin(math.radians(elevation_of(camera)))) * camera.focal)
    return np.asarray(camera.position[:2] + ray[:2] * (1 - camera.position[2]) / slope)
