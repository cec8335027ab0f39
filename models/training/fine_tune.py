"""Teaches the shipped networks a user's own dice, with renders mixed in so that they forget nothing."""

import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch

from pipsight.vision import BadPhoto, Reader
from pipsight.vision.detect.detector import Detector
from pipsight.vision.evaluate.labelled import BadLabel, LabelledPhoto, labelled_photos
from pipsight.vision.load import open_photo
from pipsight.vision.model import CLASSIFIER_FILE, DETECTOR_FILE, FACES_FILE, load_model, shipped_models

from .data.real_photos import BoxedPhoto, examples_from
from .data.shards import load_shards, render_shard
from .evaluate.calibrate import carry_over
from .fit.export import export, restored
from .fit.networks import ClassifierNet, DetectorNet
from .fit.train import train
from .recipe import by_kind, classifier_schedule, detector_schedule

_RATE = 0.03
_LONG_SIDE = 1600


class NothingToLearn(ValueError):
    pass


def boxed(labelled: LabelledPhoto, reader: Reader) -> BoxedPhoto:
    """The photo with boxes from its JSON file, or else from the reader if that agrees with the name."""
    photo, sidecar = open_photo(labelled.path), labelled.sidecar()
    if sidecar is not None and sidecar.confirmed:
        dice = [(die.value, die.box) for die in sidecar.dice]
    elif not labelled.values:
        dice = []
    elif (reading := reader.read(photo, expect=len(labelled.values))).values == labelled.values:
        dice = [(die.value, die.box) for die in reading.dice]
    else:
        raise BadLabel("no confirmed boxes, and the reader's dice do not match the name.")
    pixels = photo.pixels(_LONG_SIDE)
    boxes = np.array([box for _, box in dice], float).reshape(-1, 4) * pixels.shape[1] / photo.width
    return BoxedPhoto(pixels, boxes, [value for value, _ in dice])


def _usable(folder: Path) -> Iterator[BoxedPhoto]:
    reader = Reader()
    for labelled in labelled_photos(folder):
        try:
            yield boxed(labelled, reader)
        except (BadPhoto, BadLabel) as error:
            print(f"Left out {labelled.path}: {error}")


def fine_tune(folder: Path, out: Path, steps: int) -> None:
    miner = Detector(load_model(shipped_models()).detector)
    real_tiles, real_patches = examples_from(_usable(folder), miner, effort=16)
    dice = np.count_nonzero(real_patches["value"])
    if not dice:
        raise NothingToLearn(f"{folder} has no usable photo of dice. Name each like lawn_33345.jpg.")
    print(f"Learning from {dice} dice.")
    torch.manual_seed(0)
    detector = restored(DetectorNet(), shipped_models() / DETECTOR_FILE)
    classifier = restored(ClassifierNet(), shipped_models() / CLASSIFIER_FILE)
    with tempfile.TemporaryDirectory() as scratch:
        work, shards = Path(scratch), 1 + steps // 200
        for shard in range(shards):
            render_shard(work, shard, [], miner, scenes=min(500, 10 * steps))
        tiles, patches = load_shards(work, "tiles", shards), load_shards(work, "patches", shards)
        train(detector, detector_schedule(tiles, [(real_tiles, 12)], steps, _RATE), work / "detector.pt")
        schedule = classifier_schedule(patches, by_kind(real_patches, 20, 3), steps, _RATE, guidance=0.1)
        train(classifier, schedule, work / "classifier.pt")
    export(detector, out / DETECTOR_FILE)
    export(classifier, out / CLASSIFIER_FILE)
    shutil.copyfile(shipped_models() / FACES_FILE, out / FACES_FILE)
    print("Calibrating.")
    carry_over(shipped_models(), out, count=min(400, 3 * steps))
