"""Watches rendered play and counts the mistakes: `python -m models.training.clips.measure`."""

import time
from collections.abc import Iterable
from pathlib import Path

import click
import cv2
import numpy as np

from models.training.render.rng import Rng
from pipsight.cli.options import load_reader, model_option
from pipsight.vision.watch import DiceReader, Frame, Throw, watch

from .filming import Shot
from .metrics import Metrics
from .plays import PLAYS, Clip, Play

SIZE = (960, 540)
THROWS_A_CLIP = 10


def numbered_clip(number: int, seed: str) -> tuple[Clip, Play]:
    """Every kind of play meets a hand-held camera, a hand that stays in view, and both frame rates."""
    from .traced import TracedStage

    rng, variant = Rng(f"clips {seed} {number}"), number // len(PLAYS)
    clip = Clip(
        TracedStage(rng, SIZE),
        rng,
        rate=30 if variant % 5 == 4 else 15,
        hand_held=variant % 4 == 1,
        hand_stays=variant % 3 == 2,
    )
    return clip, PLAYS[number % len(PLAYS)]


def throws_in(shots: Iterable[Shot], reader: DiceReader, expect: int | None) -> list[Throw]:
    frames = (Frame(shot.pixels, shot.seconds) for shot in shots)
    return [event for event in watch(frames, reader, expect) if isinstance(event, Throw)]


@click.command()
@click.option("--throws", default=500, show_default=True)
@click.option("--seed", default="report", show_default=True)
@model_option
def measure(throws: int, seed: str, model_dir: Path | None) -> None:
    cv2.setNumThreads(1)
    reader, metrics = load_reader(model_dir), Metrics()
    for number in range(throws // THROWS_A_CLIP):
        clip, play = numbered_clip(number, seed)
        reports = throws_in(clip.film(play, THROWS_A_CLIP), reader, play.expect)
        told = len(metrics.faults)
        metrics.add(clip.answers, reports, f"clip {number} ({play.name})")
        progress = f"{metrics.right} of {metrics.throws} right, {metrics.asked} asked"
        print(*metrics.faults[told:], progress, sep="\n", flush=True)
    print(f"{metrics.throws} rendered throws, {time.process_time():.0f} s of CPU")
    for name in (
        "right",
        "asked",
        "wrong_without_asking",
        "missed",
        "doubled",
        "invented",
        "still_dice_wrong",
    ):
        count = getattr(metrics, name)
        print(f"{name.replace('_', ' '):>22}: {count:4} ({count / metrics.throws:.1%})")
    late = sum(delay > 0.6 for delay in metrics.delays)
    median, slowest = np.median(metrics.delays), max(metrics.delays)
    print(f"Called a median {median:.2f} s after rest; {late} later than 0.6 s; the slowest {slowest:.2f} s")


if __name__ == "__main__":
    measure()
