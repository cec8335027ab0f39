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
        doubts = [f"clip {number} asked: {throw.why_unsure}" for throw in reports if throw.why_unsure]
        print(*metrics.faults[told:], *doubts, _summary(metrics), sep="\n", flush=True)


def _summary(metrics: Metrics) -> str:
    names = (
        "throws",
        "right",
        "asked",
        "wrong_without_asking",
        "missed",
        "doubled",
        "invented",
        "still_dice_wrong",
    )
    counts = ", ".join(f"{getattr(metrics, name)} {name.replace('_', ' ')}" for name in names)
    delays = np.array(metrics.delays or [0])
    return (
        f"So far: {counts}. Called a median {np.median(delays):.2f} s after rest, "
        f"{(delays > 0.6).sum()} later than 0.6 s, the slowest {delays.max():.2f} s. "
        f"{time.process_time():.0f} s of CPU."
    )


if __name__ == "__main__":
    measure()
