"""What the watcher costs: `python -m tests.benchmarks.watching`. It needs Numba, to render its video."""

import gc
import os
import tempfile
import time
import tracemalloc
from contextlib import closing
from functools import partial
from itertools import cycle, islice
from pathlib import Path

import click
import cv2
import numpy as np

from models.training.clips.plays import PLAYS, Clip, throw_again
from models.training.clips.traced import TracedStage
from models.training.render.rng import Rng
from pipsight.cli.options import load_reader, model_option
from pipsight.vision.watch import Frame, Watcher, open_source
from tests.vision.watch.drawn import PerfectReader, drawn_clip
from tests.vision.watch.streams import NetworkCamera

RATE = 30
SIZE = (1280, 720)


def clip_720p(**camera):
    rng = Rng("benchmark")
    return Clip(TracedStage(rng, SIZE), rng, rate=RATE, **camera)


def cpu_seconds(work):
    began = time.process_time()
    work()
    return time.process_time() - began


def keeping_up(reader, folder, hand_held):
    path = str(folder / "play.mp4")
    writer = cv2.VideoWriter(path, cv2.VideoWriter.fourcc(*"mp4v"), RATE, SIZE)
    for shot in clip_720p(hand_held=hand_held).film(PLAYS[1], 4):
        writer.write(shot.pixels)
    writer.release()
    watcher = Watcher(reader)
    with closing(open_source(path)) as source:
        throws = []
        cost = cpu_seconds(
            lambda: throws.extend(watcher.see(frame.pixels, frame.seconds) for frame in source)
        )
    camera = "hand-held" if hand_held else "fixed"
    print(
        f"720p play, {camera} camera, with decoding: {len(throws) / cost:.0f} frames a second "
        f"of CPU, {cost / (len(throws) / RATE):.0%} of one core ({sum(map(bool, throws))} of 4 throws)"
    )


def still_table(reader):
    clip = clip_720p()
    clip.player.lay_out([1, 2, 3, 4, 5])
    frames, watcher = [clip.filming.shoot().pixels for _ in range(31)], Watcher(reader)
    reader.read(frames[0])
    reading = cpu_seconds(lambda: [reader.read(frame) for frame in frames]) / len(frames)
    minute = list(enumerate(islice(cycle(frames), 60 * RATE)))
    watching = cpu_seconds(lambda: [watcher.see(frame, index / RATE) for index, frame in minute]) / len(
        minute
    )
    print(
        f"A still table for a minute: {1000 * watching:.2f} ms a frame, "
        f"{watching / reading:.3f} of reading every frame ({1000 * reading:.1f} ms)"
    )


def one_die_moved(reader):
    """Four dice lie still while one is thrown again and again."""
    clip, watcher, costs = clip_720p(), Watcher(reader), []
    player = clip.player
    player.lay_out([1, 2, 3, 4, 5])
    for face in (0, 6, 2, 4, 1):
        throw = throw_again(player, clip.filming.dice[-1:], [face]) if face else ()
        shots = [*throw, *player.wait(0.8)]
        costs += [cpu_seconds(partial(watcher.see, shot.pixels, shot.seconds)) for shot in shots]
    frame, (left, top, right, bottom) = shots[-1].pixels, watcher.view.dice[0].die.box
    about = np.divide(
        np.add((left, top, right, bottom), np.repeat([-1.5, 1.5], 2) * (right - left)), SIZE * 2
    )
    whole, part = (
        min(cpu_seconds(partial(reader.read, frame, within=within)) for _ in range(9))
        for within in ((0, 0, 1, 1), tuple(about.clip(0, 1)))
    )
    print(
        f"One die of five thrown: {np.mean(costs) / whole:.2f} of a full reading ({1000 * whole:.1f} ms) "
        f"a frame, and {part / whole:.2f} to read its part"
    )


def memory(minutes):
    """The stand-in reader leaves only the watcher's own memory, and makes an hour quick."""
    clip, reader = drawn_clip(), PerfectReader()
    watcher, throws, held = Watcher(reader), 0, []
    shots = list(clip.film(PLAYS[0], 3))
    tracemalloc.start()
    for minute in range(minutes):
        for index, frame in enumerate(reader.frames(shots)):
            throws += bool(watcher.see(frame.pixels, 60 * minute + index / 15))
        for tick in range(len(shots), 60 * 15):
            watcher.see(shots[-1].pixels, 60 * minute + tick / 15)
        gc.collect()
        held.append(tracemalloc.get_traced_memory()[0] / 1e6)
    tracemalloc.stop()
    print(
        f"Memory over {minutes} minutes and {throws} throws: "
        f"{held[1]:.2f} MB after two, {held[-1]:.2f} MB at the end"
    )


def falling_behind():
    """The camera's grey tells the time, and the reader takes ten frames' time over each."""
    with closing(NetworkCamera()) as camera, closing(open_source(camera.address)) as source:
        behind = []
        frames = (event for event in source if isinstance(event, Frame))
        for frame in islice(frames, 25):
            behind.append(round((camera.grey - frame.pixels.mean()) / 5))
            camera.grey += 5
            time.sleep(0.2)
    print(f"A stream taken at a tenth of its rate: at most {np.max(behind[3:])} readings behind")


@click.command()
@click.option(
    "--minutes", type=click.IntRange(2), default=60, show_default=True, help="Of video, for memory."
)
@model_option
def main(minutes, model_dir):
    cv2.setNumThreads(1)
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    reader = load_reader(model_dir)
    with tempfile.TemporaryDirectory() as folder:
        keeping_up(reader, Path(folder), hand_held=False)
        keeping_up(reader, Path(folder), hand_held=True)
    still_table(reader)
    one_die_moved(reader)
    falling_behind()
    memory(minutes)


if __name__ == "__main__":
    main()
