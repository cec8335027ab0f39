"""How the shipped networks are made. Every stage keeps its work, so a stopped run goes on where it was."""

from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

import torch

from pipsight.vision.detect import detector as finding
from pipsight.vision.load import Pixels, open_photo, photo_files
from pipsight.vision.reader import FINDER_FILE, READER_FILE

from .data.examples import Examples
from .data.real_photos import examples_from, public_photos
from .data.shards import load_shards, render_shard
from .fit import classifier as reader_lessons
from .fit import detector as finder_lessons
from .fit.export import export, restored
from .fit.networks import FaceReader, Finder, unfolded
from .fit.train import Course, sample, train


@dataclass(frozen=True)
class Round:
    """Goes on from the round before."""

    shards: int
    steps: int
    rate: float


SCOUT_ROUND = Round(8, 2500, 1.0)
FINDER_ROUNDS = (Round(36, 14000, 0.8), Round(44, 8000, 0.3))
FIRST_READER_ROUND = Round(36, 9000, 1.0)
SECOND_READER_ROUND = Round(36, 14000, 0.45)


def finder_course(rendered: Examples, real: Examples, steps: int, rate: float, real_share: int = 5) -> Course:
    sources = [(rendered, 32 - real_share), (real, real_share)]
    return Course(finder_lessons.lesson, finder_lessons.losses, sources, steps, rate)


def reader_course(
    rendered: Examples, real: Examples, steps: int, rate: float, guidance: float, real_share: int = 5
) -> Course:
    dice, decoys = real[real["value"] > 0], real[real["value"] == 0]
    sources = [(rendered, 61 - real_share), (dice, real_share), (decoys if len(decoys) else rendered, 3)]
    return Course(
        reader_lessons.lesson, partial(reader_lessons.losses, guidance=guidance), sources, steps, rate
    )


@dataclass(frozen=True)
class Workshop:
    photos: Path
    work: Path

    @cached_property
    def _textures(self) -> list[Pixels]:
        return [open_photo(path).pixels(512) for path in photo_files(self.photos / "grounds")]

    @cached_property
    def _scout(self) -> finding.Finder:
        """A briefly trained finder. Its mistakes teach the face reader."""
        if not (self.work / "scout.onnx").exists():
            export(self._first_finder(), self.work / "scout.onnx")
        return finding.Finder(self.work / "scout.onnx")

    def render(self, shard: int) -> None:
        scout = None if shard < SCOUT_ROUND.shards else self._scout
        render_shard(self.work / "renders", shard, self._textures, scout)

    def _rendered(self, kind: str, shards: int) -> Examples:
        for shard in range(shards):
            self.render(shard)
        return load_shards(self.work / "renders", kind, shards)

    @cached_property
    def _real_tiles(self) -> Examples:
        return examples_from(public_photos(self.photos / "train"), None)[0]

    def _teach_finder(self, finder: Finder, plan: Round, name: str) -> None:
        course = finder_course(self._rendered("tiles", plan.shards), self._real_tiles, plan.steps, plan.rate)
        train(finder, course, self.work / f"{name}.pt")

    def _first_finder(self) -> Finder:
        torch.manual_seed(0)
        finder = Finder()
        self._teach_finder(finder, SCOUT_ROUND, "scout")
        return finder

    def finder(self) -> Finder:
        finder = self._first_finder()
        for number, plan in enumerate(FINDER_ROUNDS, 1):
            self._teach_finder(finder, plan, f"finder-{number}")
        return finder

    @cached_property
    def _real_patches(self) -> Examples:
        return examples_from(public_photos(self.photos / "train"), self._scout)[1]

    def _reader_course(self, plan: Round, guidance: float) -> Course:
        rendered = self._rendered("patches", plan.shards)
        return reader_course(rendered, self._real_patches, plan.steps, plan.rate, guidance)

    def _first_reader(self) -> FaceReader:
        path = self.work / "reader-1.onnx"
        if not path.exists():
            torch.manual_seed(0)
            reader = FaceReader()
            train(reader, self._reader_course(FIRST_READER_ROUND, guidance=0.6), path.with_suffix(".pt"))
            export(reader, path)
        torch.manual_seed(0)
        return restored(FaceReader(), path)

    def reader(self) -> FaceReader:
        course = self._reader_course(SECOND_READER_ROUND, guidance=0.25)
        reader = unfolded(self._first_reader(), *sample(course)[:2])
        train(reader, course, self.work / "reader-2.pt")
        return reader


def build(photos: Path, work: Path, out: Path) -> None:
    workshop = Workshop(photos, work)
    export(workshop.finder(), out / FINDER_FILE)
    export(workshop.reader(), out / READER_FILE)
