"""Face views to learn from, with a margin for loose framing."""

from collections.abc import Iterable

import cv2
import numpy as np

from models.training.render.camera import elevation_of, upward, window
from models.training.render.records import Record
from models.training.render.rng import Rng
from models.training.render.scene import Scene, box_of, top_face_of, top_pips_of
from pipsight.vision import Reader
from pipsight.vision.classify.crops import cut, face_stretch, face_transform
from pipsight.vision.imaging.boxes import around, overlaps, sides
from pipsight.vision.inference import run_now
from pipsight.vision.load import open_photo

from .examples import FACE, FACE_PATCH_MARGIN, FACE_PATCH_SIDE, Examples
from .real_photos import BoxedPhoto

_RAYS_ACROSS = 92


def rendered_faces(rng: Rng, scenes: Iterable[Scene]) -> Examples:
    faces = [
        _rendered(rng, scene, die)
        for scene in scenes
        for die in scene.dice
        if scene.hidden_share(die) < 0.4 and elevation_of(scene.camera, die.centre) > 11
    ]
    return np.array(faces, FACE)


def _rendered(rng: Rng, scene: Scene, die: Record) -> Examples:
    """The stretch is only roughly right, as it is where the classifier has judged the angle."""
    middle, side = top_face_of(scene.camera, die).mean(axis=0), float(sides(box_of(scene.camera, die)))
    stretch = face_stretch(upward(scene.camera, *middle))
    stretch **= rng.uniform(0.7, 1.2)
    camera = window(scene.camera, tuple(middle), side * FACE_PATCH_MARGIN, _RAYS_ACROSS)
    camera.height = round(_RAYS_ACROSS / stretch)
    camera.cy -= (_RAYS_ACROSS - camera.height) / 2
    face, zoom = np.zeros((), FACE), FACE_PATCH_SIDE / np.array([camera.width, camera.height])
    narrowed = cv2.resize(
        scene.render(camera)[0], (FACE_PATCH_SIDE, int(camera.height)), interpolation=cv2.INTER_AREA
    )
    face["pixels"] = cv2.resize(narrowed, (FACE_PATCH_SIDE, FACE_PATCH_SIDE), interpolation=cv2.INTER_CUBIC)
    face["value"], face["stretch"], face["rendered"] = die.value, stretch, True
    face["top"] = top_face_of(camera, die) * zoom
    face["pips"][: die.value] = top_pips_of(camera, die) * zoom
    return face


def real_faces(photos: Iterable[BoxedPhoto], reader: Reader) -> Examples:
    """Of the dice that `reader` finds, and gives their labelled values. The others are often mislabelled."""
    faces = []
    for photo in photos:
        for die in run_now(reader._search(open_photo(photo.pixels), most_dice=100).run()):
            up, value = die.prediction.upward, die.prediction.value
            if (overlaps(die.box, photo.boxes)[np.equal(photo.values, value)] > 0.5).any():
                face, box = np.zeros((), FACE), around(die.top, np.full(2, die.side))
                face["value"], face["stretch"] = value, face_stretch(up)
                transform = face_transform(box, up, FACE_PATCH_SIDE, FACE_PATCH_MARGIN)
                face["pixels"] = cut(photo.pixels, transform, FACE_PATCH_SIDE)
                faces.append(face)
    return np.array(faces, FACE)
