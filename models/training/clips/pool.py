"""Plays rendered games side by side. They share no state, so any number of processes gives one result."""

import os
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from multiprocessing import get_context
from pathlib import Path

import click
import cv2

from pipsight.cli.options import load_reader
from pipsight.vision import Reader

from .metrics import Metrics

Play = Callable[[Reader, Metrics, str], None]
Game = tuple[str, str, Play]
"""The totals that it counts in, its title, and what plays it."""

processes_option = click.option(
    "--processes", type=click.IntRange(1), default=os.cpu_count(), help="By default, one for each core."
)


def play_all(games: Sequence[Game], processes: int, model_dir: Path | None) -> None:
    """Prints the totals as each game ends. A game that raises an error is counted as such."""
    load_reader(model_dir)
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    totals = defaultdict[str, Metrics](Metrics)
    pool = ProcessPoolExecutor(processes, get_context("spawn"))
    try:
        playing = {pool.submit(_play, play, title, model_dir): (kind, title) for kind, title, play in games}
        for done in as_completed(playing):
            kind, title = playing[done]
            if error := done.exception():
                totals[kind].add("(a game failed)", f"{title}, {error.__cause__ or error}")
            else:
                totals[kind].take_in(done.result())
            totals[kind].report(f"With {title}")
    finally:
        pool.shutdown(cancel_futures=True)
    for kind, metrics in sorted(totals.items()):
        metrics.report(f"In all, {kind}")


def _play(play: Play, title: str, model_dir: Path | None) -> Metrics:
    cv2.setNumThreads(1)
    metrics, began = Metrics(), time.process_time()
    play(load_reader(model_dir), metrics, title)
    metrics.cpu_seconds = time.process_time() - began
    return metrics
