"""Counts the viewfinder's mistakes: `python -m models.training.clips.measure_viewfinder`."""

import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

import click
import cv2
import numpy as np

from models.training.render.rng import Rng
from pipsight.cli.options import load_reader, model_option
from pipsight.vision.watch import DiceReader, DueThrow, Throw, Viewfinder

from .approaches import Outcome, Visit, Walker, is_among, middle_of
from .filming import Shot
from .hand_camera import HandCamera
from .pitch import GAMES, Pitch

SIZE = (960, 540)
RATE = 4
"""Frames a second. A phone that does its own reading manages about this many."""
IN_TIME = 1.5
_STAYS_ON = 0.25
"""Seconds for which the camera stays on a throw that has been entered."""


@dataclass
class Tally:
    results: Counter[tuple[str, str]] = field(default_factory=Counter)
    """By the kind of visit and what came of it."""
    delays: list[float] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def play(
        self,
        visits: Iterable[Visit],
        walker: Walker,
        reader: DiceReader,
        name: str = "game",
        on_shot: Callable[[Shot], None] = lambda _: None,
    ) -> "Tally":
        """Stands in for the game and its player, who answers every question once the look is over."""
        finder, spares = Viewfinder(reader), frozenset[int]()
        for visit in visits:
            finder.wanted = replace(visit.wanted, spares=spares)
            entered: list[Throw] = []
            asked: Throw | None = None
            for shot in visit.shots:
                on_shot(shot)
                throw = finder.see(shot.pixels, shot.seconds).throw
                if throw and throw.why_unsure:
                    asked, asked_at = throw, shot
                elif throw:
                    entered.append(throw)
                    finder.remember()
                if entered and walker.ready_at is not None and shot.seconds >= entered[0].seconds + _STAYS_ON:
                    break
            if not entered and (asked or visit.outcome is not Outcome.NOTHING):
                last = asked or finder.shutter(shot.pixels, shot.seconds + 0.01)
                finder.remember()
                if visit.spare and not spares:
                    spares = _spare_in(last, asked_at if asked else shot)
            self._mark(visit, entered, asked, spares, walker.ready_at, name)
        return self

    def report(self, title: str) -> None:
        """Prints what went amiss since the last report, and the totals so far."""
        counts = "; ".join(
            f"should {due.lower()}, {result}: {count}"
            for (due, result), count in sorted(self.results.items())
        )
        delay = f"Entered a median {np.median(self.delays or [0]):.2f} s after all dice were in view."
        total = f"{title}, {self.results.total()} approaches. {counts}. {delay}"
        print(*self.notes, f"{total} {time.process_time():.0f} s of CPU.", sep="\n", flush=True)
        self.notes.clear()

    def _mark(
        self,
        visit: Visit,
        entered: list[Throw],
        asked: Throw | None,
        spares: frozenset[int],
        ready_at: float | None,
        name: str,
    ) -> None:
        if not entered:
            result = "asked" if asked else "nothing"
        elif visit.outcome is Outcome.NOTHING or len(entered) > 1:
            result = "doubled or invented"
        else:
            kept = [each for each in entered[0].dice if visit.wanted.rethrow and not each.thrown]
            faces = sorted(
                [*entered[0].values, *(each.die.value for each in kept if each.number not in spares)]
            )
            delay = entered[0].seconds - (ready_at or entered[0].seconds)
            self.delays.append(delay)
            result = "wrong" if tuple(faces) != visit.faces else "in time" if delay <= IN_TIME else "late"
        self.results[visit.outcome.name, result] += 1
        fine = {
            Outcome.ENTER: ["in time"],
            Outcome.ASK: ["in time", "asked"],
            Outcome.NOTHING: ["nothing", "asked"],
        }
        if result not in fine[visit.outcome] or (result, visit.case) == ("asked", "already entered"):
            told = [(each.values, each.why_unsure) for each in (*entered, asked) if each]
            self.notes.append(f"{name}, {visit.case} {visit.faces}: {result} {told}")


def _spare_in(throw: Throw, shot: Shot) -> frozenset[int]:
    """The player taps it. It is the last die of the picture."""
    spare = middle_of(shot.truth.dice[-1])
    nearest = sorted(throw.dice, key=lambda each: abs(middle_of(each.die) - spare))
    return frozenset(each.number for each in nearest[:1])


def rendered_game(number: int, seed: str) -> tuple[Iterator[Visit], Walker]:
    from .traced import TracedStage

    rng = Rng(f"approaches {seed} {number}")
    walker = Walker(rng, HandCamera(rng, SIZE, RATE))
    stage = TracedStage(rng, (1000, 1000), die_width=60, lawn=number % 2 == 0)
    return GAMES[number % len(GAMES)](Pitch(stage, walker), rng), walker


def photo_visits(paths: Iterable[Path], walker: Walker, reader: DiceReader) -> Iterator[Visit]:
    """Each photo is the next throw. The reader's boxes only aim the camera; the faces are the label's."""
    before: list[int] = []
    for index, path in enumerate(paths):
        faces = sorted(map(int, path.stem.rpartition("_")[2]))
        photo = cv2.imread(str(path))
        assert photo is not None
        scale = min(1400 / max(photo.shape), 1)
        photo = cv2.resize(photo, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        dice = reader.read(photo, expect=len(faces)).dice
        if faces == before or not dice:
            continue
        wanted = DueThrow(len(faces), rethrow=True)
        outcome = Outcome.ASK if is_among(faces, before) else Outcome.ENTER
        in_part = index % 4 == 1 and len(dice) > 1
        shots = walker.visit_in_part(photo, dice, dice[0]) if in_part else walker.visit(photo, dice)
        yield Visit(
            f"{path.name}{' partly in view' if in_part else ''}", shots, wanted, outcome, tuple(faces)
        )
        if index % 3 == 0:
            yield Visit(
                "already entered", walker.visit(photo, dice, 1.5), wanted, Outcome.NOTHING, tuple(faces)
            )
        before = faces


@click.command()
@click.option("--games", default=36, show_default=True, help="Rendered ones, of eight approaches each.")
@click.option(
    "--photos",
    "folders",
    multiple=True,
    type=click.Path(exists=True, path_type=Path),
    help="A folder of labelled photos.",
)
@click.option("--each", default=40, show_default=True, help="How many photos to draw from each folder.")
@click.option("--seed", default="report", show_default=True)
@model_option
def measure(games: int, folders: tuple[Path, ...], each: int, seed: str, model_dir: Path | None) -> None:
    cv2.setNumThreads(1)
    reader, renders, photos = load_reader(model_dir), Tally(), Tally()
    for number in range(games):
        renders.play(*rendered_game(number, seed), reader, f"game {number}")
        renders.report("Renders")
    for folder in folders:
        rng = Rng(f"approaches {seed} {folder.name}")
        walker = Walker(rng, HandCamera(rng, SIZE, RATE), most_turn=0.4)
        paths = [path for path in sorted(folder.glob("*_*.jpg")) if path.stem.rpartition("_")[2].isdigit()]
        photos.play(
            photo_visits(rng.sample(paths, min(each, len(paths))), walker, reader),
            walker,
            reader,
            folder.name,
        )
        photos.report("Photos")


if __name__ == "__main__":
    measure()
