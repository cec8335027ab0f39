"""Plays real clips through a game, in many forms: `python -m tests.benchmarks.real_clips FOLDER`.

It needs FFmpeg. A clip's name lists its throws, as in `anything_12233-56.mp4`.
"""

import subprocess
import tempfile
import time
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import click
import cv2

from models.training.clips.table import GAME_OF, laid_table
from pipsight.cli.options import load_reader, model_option
from pipsight.scoring.throws.observation import faces
from pipsight.service.camera.camera import SERVER
from pipsight.vision.inference import run_now
from pipsight.vision.watch import open_source

HALF = "scale=trunc(iw/4)*2:-2"
SWAY = (
    "crop=0.92*iw:0.96*ih:iw*(0.04+0.025*sin(2.3*t)+0.008*sin(9*t))"
    ":ih*(0.02+0.014*sin(1.7*t+1)+0.004*sin(11*t))"
)
FILTERS = {
    "mirrored": f"{HALF},hflip",
    "on its side": f"{HALF},transpose",
    "a third of the size": "scale=trunc(iw/6)*2:-2",
    "10 frames a second": f"{HALF},fps=10",
    "60 frames a second": f"{HALF},fps=60",
    "half speed": f"{HALF},setpts=2*PTS,fps=15",
    "one and a half speed": f"{HALF},setpts=PTS/1.5,fps=30",
    "dark and noisy": f"{HALF},colorchannelmixer=rr=0.35:gg=0.35:bb=0.35,noise=alls=8:allf=t",
    "grey": f"{HALF},hue=s=0",
    "flickering": f"{HALF},eq=brightness=0.05*sin(40*t)+0.06*sin(2*t):eval=frame",
    "hand-held": f"rotate=0.015*sin(3*t),{SWAY},{HALF}",
}


def forms(throws, first_call):
    """Each form's name, its options for FFmpeg, and the throws that are left in it."""
    for name, filters in FILTERS.items():
        yield name, ["-vf", filters], throws
    yield "compressed hard", ["-vf", HALF, "-crf", "36"], throws
    yield "begins as they roll", ["-vf", HALF, "-ss", f"{first_call - 0.6:.1f}"], throws
    yield "begins at rest", ["-vf", HALF, "-ss", f"{first_call:.1f}"], throws[1:]
    yield "ends at rest", ["-vf", HALF, "-t", f"{first_call:.1f}"], throws[:1]
    looped = f"{HALF},trim=end={first_call + 0.3:.1f},loop=2:999,setpts=N/FRAME_RATE/TB"
    yield "first throw three times", ["-vf", looped], throws[:1] * 3


def altered(clip, options, path):
    if not path.exists():
        h264 = ["-an", "-c:v", "libx264", "-preset", "superfast", "-crf", "21", "-pix_fmt", "yuv420p"]
        subprocess.run(["ffmpeg", "-v", "error", "-i", clip, *h264, *options, path], check=True)
    return path


class Report(NamedTuple):
    faces: str
    asked: bool
    seconds: float


def throws_in(path, reader, throws):
    """Before each, the people begin a turn with as many dice as the clip's name says."""
    reports, counts = [], map(len, throws)
    with closing(open_source(str(path))) as source, laid_table(reader) as table:
        cameras = table.services.cameras
        table.make_due(next(counts, 5))

        def note(work):
            run_now(work)
            question = cameras.status(None).question
            if (
                dice := faces(question.seen.dice)
                if question
                else table.entered and table.entered[0].move.dice
            ):
                reports.append(Report("".join(map(str, dice)), bool(question), cameras.shared.seconds))
                with cameras.scorer(None) as scorer:
                    scorer.answer(None)
                table.make_due(next(counts, len(dice) if len(dice) in GAME_OF else 5))

        for frame in source:
            note(cameras.take(SERVER, frame.pixels, frame.seconds))
        note(cameras.shared.finish())
    return reports


def is_exact(title, reports, throws):
    exact = [report.faces for report in reports] == throws
    told = (f"{each.faces}{'?' * each.asked}@{each.seconds:.1f}" for each in reports)
    print(f"{'ok' if exact else 'WRONG':5} {title}: {' '.join(told)}", flush=True)
    return exact


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--keep", type=click.Path(path_type=Path), help="A folder that keeps the forms between runs.")
@click.option("--only", default="", help="Only the clips and forms whose line has this text.")
@model_option
def main(folder, keep, only, model_dir):
    cv2.setNumThreads(1)
    reader, results = load_reader(model_dir), []
    with tempfile.TemporaryDirectory() as scratch:
        store = keep or Path(scratch)
        store.mkdir(parents=True, exist_ok=True)
        for clip in sorted(folder.glob("*.mp4")):
            title, _, listed = clip.stem.rpartition("_")
            reports = throws_in(clip, reader, listed.split("-"))
            if not is_exact(title, reports, listed.split("-")):
                continue
            for name, options, throws in forms(listed.split("-"), reports[0].seconds):
                if only in (line := f"{title}, {name}"):
                    seen = throws_in(altered(clip, options, store / f"{line}.mp4"), reader, throws)
                    results.append((is_exact(line, seen, throws), seen))
    reported = [throw for _, seen in results for throw in seen]
    print(
        f"{sum(exact for exact, _ in results)} of {len(results)} altered clips exact; "
        f"{sum(throw.asked for throw in reported)} of {len(reported)} throws asked about (?); "
        f"{time.process_time():.0f} s of CPU"
    )


if __name__ == "__main__":
    main()
