"""How the shipped networks are made. Every stage keeps its work, so a stopped run goes on where it was."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

import numpy as np
import torch

from pipsight.vision import Reader
from pipsight.vision.detect.detector import Detector
from pipsight.vision.inference import NATIVE
from pipsight.vision.load import Pixels, open_photo, photo_files
from pipsight.vision.model import (
    CLASSIFIER_FILE,
    DETECTOR_FILE,
    FACES_FILE,
    load_model,
    save_calibration,
    shipped_models,
)

from .data.examples import Examples
from .data.faces import real_faces
from .data.real_photos import BoxedPhoto, empty_photos, examples_from, public_photos
from .data.scenes import lamplit_scenes, lawn_scenes, row_scenes
from .data.shards import load_shards, render_faces, render_lookalikes, render_shard
from .fit import classifier, detector, faces
from .fit.embedding import train_embedding
from .fit.export import export, restored
from .fit.networks import ClassifierNet, DetectorNet, FaceNet, unfolded
from .fit.train import Schedule, sample, train
from .render.rng import Rng


@dataclass(frozen=True)
class Round:
    """Goes on from the round before."""

    shards: int
    steps: int
    rate: float


MINER_ROUND = Round(8, 2500, 1.0)
DETECTOR_ROUNDS = (Round(36, 14000, 0.8), Round(44, 8000, 0.3))
FIRST_CLASSIFIER_ROUND = Round(36, 9000, 1.0)
SECOND_CLASSIFIER_ROUND = Round(36, 14000, 0.45)
LAST_DETECTOR_ROUND = Round(19, 10000, 0.2)
LAST_CLASSIFIER_ROUND = Round(31, 68000, 0.3)
FIRST_FACE_ROUND = Round(28, 1000, 0.3)
LAST_FACE_ROUND = Round(68, 11000, 0.4)
LAMPLIT_SHARDS, ROW_SHARDS, LAWN_SHARDS = 15, 5, 7
LOOKALIKES = 6000
EMBEDDING_STEPS = 2500

_EMPTY_GROUNDS_A_SHARD = 60


def detector_schedule(
    rendered: Examples, others: list[tuple[Examples, int]], steps: int, rate: float
) -> Schedule:
    """`others` is each other stock of tiles, with its share of a batch of 32."""
    return Schedule(detector.augmented, detector.losses, _filled(32, rendered, others), steps, rate)


def classifier_schedule(
    rendered: Examples, others: list[tuple[Examples, int]], steps: int, rate: float, guidance: float
) -> Schedule:
    """`others` is each other stock of patches, with its share of a batch of 64."""
    losses = partial(classifier.losses, guidance=guidance)
    return Schedule(classifier.augmented, losses, _filled(64, rendered, others), steps, rate)


def by_kind(patches: Examples, dice: int, negatives: int) -> list[tuple[Examples, int]]:
    return [(patches[patches["value"] > 0], dice), (patches[patches["value"] == 0], negatives)]


def _filled(batch: int, rendered: Examples, others: list[tuple[Examples, int]]) -> list[tuple[Examples, int]]:
    others = [(examples, share) for examples, share in others if len(examples) and share]
    return [(rendered, batch - sum(share for _, share in others)), *others]


@dataclass(frozen=True)
class Data:
    """Renders, and examples cut from `photos`, kept in `work`. The miner's mistakes become negatives."""

    photos: Path
    work: Path
    miner: Detector | None

    @cached_property
    def _textures(self) -> list[Pixels]:
        return [open_photo(path).pixels(512) for path in photo_files(self.photos / "grounds")]

    def lamplit(self, kind: str) -> Examples:
        for shard in range(LAMPLIT_SHARDS):
            render_shard(self.work / "lamplit", shard, self._grounds(shard), None, lamplit_scenes, scenes=800)
        return load_shards(self.work / "lamplit", kind, LAMPLIT_SHARDS)

    def rows(self, kind: str) -> Examples:
        for shard in range(ROW_SHARDS):
            render_shard(self.work / "rows", shard, self._textures, self.miner, row_scenes, scenes=600)
        return load_shards(self.work / "rows", kind, ROW_SHARDS)

    def lawns(self) -> Examples:
        for shard in range(LAWN_SHARDS):
            render_shard(self.work / "lawns", shard, self._textures, None, lawn_scenes, scenes=600)
        return load_shards(self.work / "lawns", "patches", LAWN_SHARDS)

    def faces(self, shards: int) -> Examples:
        for shard in range(shards):
            render_faces(self.work / "faces", shard, self._textures, scenes=1000)
        return load_shards(self.work / "faces", "patches", shards)

    def lookalikes(self) -> Examples:
        render_lookalikes(self.work / "lookalikes", self._grounds(0), LOOKALIKES)
        return load_shards(self.work / "lookalikes", "patches", 1)

    def _grounds(self, shard: int) -> list[Pixels]:
        empty = photo_files(self.photos / "train" / "no-dice")
        chosen = Rng(f"grounds {shard}").sample(empty, min(_EMPTY_GROUNDS_A_SHARD, len(empty)))
        return self._textures + [open_photo(path).pixels(512) for path in chosen]

    def rendered(self, kind: str, shards: int) -> Examples:
        for shard in range(shards):
            render_shard(self.work / "renders", shard, self._grounds(shard), self.miner)
        return load_shards(self.work / "renders", kind, shards)

    def real(self, kind: str) -> Examples:
        return self._cut(f"real-{kind}", public_photos(self.photos / "train"), effort=6)

    def empty(self, kind: str) -> Examples:
        return self._cut(f"empty-{kind}", empty_photos(self.photos / "train" / "no-dice"), effort=12)

    def _cut(self, name: str, photos: Iterable[BoxedPhoto], effort: int) -> Examples:
        if not (self.work / f"{name}.npy").exists():
            self.work.mkdir(parents=True, exist_ok=True)
            for kind, examples in zip(
                ("tiles", "patches"), examples_from(photos, self.miner, effort), strict=True
            ):
                np.save(self.work / "unfinished.npy", examples)
                (self.work / "unfinished.npy").replace(self.work / f"{name.split('-')[0]}-{kind}.npy")
        return np.asarray(np.load(self.work / f"{name}.npy"))


def _train_detector(network: DetectorNet, data: Data, plan: Round, name: str) -> None:
    rendered, real = data.rendered("tiles", plan.shards), [(data.real("tiles"), 5)]
    train(network, detector_schedule(rendered, real, plan.steps, plan.rate), data.work / f"{name}.pt")


def _classifier_schedule(data: Data, plan: Round, guidance: float) -> Schedule:
    rendered, real = data.rendered("patches", plan.shards), by_kind(data.real("patches"), 5, 3)
    return classifier_schedule(rendered, real, plan.steps, plan.rate, guidance)


def from_scratch(photos: Path, work: Path, out: Path) -> None:
    torch.manual_seed(0)
    detector_net = DetectorNet()
    _train_detector(detector_net, Data(photos, work / "unmined", None), MINER_ROUND, "miner")
    export(detector_net, work / "miner.onnx")
    data = Data(photos, work, Detector(NATIVE.network(work / "miner.onnx", 5)))
    for number, plan in enumerate(DETECTOR_ROUNDS, 1):
        _train_detector(detector_net, data, plan, f"detector-{number}")
    export(detector_net, out / DETECTOR_FILE)

    torch.manual_seed(0)
    classifier_net = ClassifierNet()
    train(classifier_net, _classifier_schedule(data, FIRST_CLASSIFIER_ROUND, 0.6), work / "classifier-1.pt")
    export(classifier_net, work / "classifier-1.onnx")
    schedule = _classifier_schedule(data, SECOND_CLASSIFIER_ROUND, 0.25)
    classifier_net = unfolded(restored(ClassifierNet(), work / "classifier-1.onnx"), *sample(schedule)[:2])
    train(classifier_net, schedule, work / "classifier-2.pt")
    export(classifier_net, out / CLASSIFIER_FILE)


def refine(photos: Path, work: Path, start: Path, out: Path) -> None:
    """The last rounds, from the networks in `start`: their own mistakes, and the hard kinds."""
    data = Data(photos, work, Detector(NATIVE.network(start / DETECTOR_FILE, 5)))
    _refine_detector(data, start, out)
    _refine_classifier(data, start, out)
    _train_faces(data, Reader(start), out)
    save_calibration(load_model(shipped_models()).calibration, out)


def _refine_detector(data: Data, start: Path, out: Path) -> None:
    plan, rendered = LAST_DETECTOR_ROUND, data.rendered("tiles", LAST_DETECTOR_ROUND.shards)
    others = [
        (data.real("tiles"), 4),
        (data.empty("tiles"), 4),
        (data.lamplit("tiles"), 5),
        (data.rows("tiles"), 4),
    ]
    schedule = detector_schedule(rendered, others, plan.steps, plan.rate)
    network = unfolded(restored(DetectorNet(), start / DETECTOR_FILE), sample(schedule)[0])
    train(network, schedule, data.work / "detector.pt")
    export(network, out / DETECTOR_FILE)


def _refine_classifier(data: Data, start: Path, out: Path) -> None:
    torch.manual_seed(0)
    network = restored(ClassifierNet(), start / CLASSIFIER_FILE)
    real, empty = classifier.legible(network, data.real("patches")), data.empty("patches")
    lamplit, rows, lawns = (
        classifier.without_blanks(patches)
        for patches in (data.lamplit("patches"), data.rows("patches"), data.lawns())
    )
    others = [*by_kind(real, 6, 2), (empty, 4), (lamplit[lamplit["value"] > 0], 11)]
    others += [(rows, 3), (lawns, 7), (data.lookalikes(), 3)]
    plan = LAST_CLASSIFIER_ROUND
    rendered = classifier.without_blanks(data.rendered("patches", plan.shards))
    schedule = classifier_schedule(rendered, others, plan.steps, plan.rate, 0.15)
    network = unfolded(network, *sample(schedule)[:2])
    train(network, schedule, data.work / "classifier-3.pt")
    everything = np.concatenate([rendered[-16000:], lamplit[-5000:], real[::6], empty[::12]])
    train_embedding(network, everything, EMBEDDING_STEPS)
    export(network, out / CLASSIFIER_FILE)


def _train_faces(data: Data, reader: Reader, out: Path) -> None:
    """It begins as a copy of the new classifier. `reader` finds the upward faces in the real photos."""
    real = [(real_faces(public_photos(data.photos / "train"), reader), 4)]

    def schedule(rendered: Examples, plan: Round) -> Schedule:
        # The hardest faces are illegible, and to dwell on them would teach nothing.
        sources = _filled(96, rendered, real)
        return Schedule(faces.augmented, faces.losses, sources, plan.steps, plan.rate, most_weight=0.8)

    first = schedule(data.faces(FIRST_FACE_ROUND.shards), FIRST_FACE_ROUND)
    network = unfolded(FaceNet.like(restored(ClassifierNet(), out / CLASSIFIER_FILE)), sample(first)[0])
    train(network, first, data.work / "faces-1.pt")
    hard = faces.mostly_hard(network, data.faces(LAST_FACE_ROUND.shards))
    train(network, schedule(hard, LAST_FACE_ROUND), data.work / "faces-2.pt")
    export(network, out / FACES_FILE)
