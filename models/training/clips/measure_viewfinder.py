"""Counts the viewfinder's mistakes in games: `python -m models.training.clips.measure_viewfinder`."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import click
import cv2

from models.training.render.rng import Rng
from pipsight.cli.options import load_reader, model_option
from pipsight.scoring.throws.observation import Observation
from pipsight.scoring.throws.questions import Question
from pipsight.service.photos.flow import Snapshot
from pipsight.service.photos.viewfinder import LiveFrame
from pipsight.vision import Reader
from pipsight.vision.inference import run_now
from pipsight.vision.watch import DueThrow

from .approaches import Outcome, Visit, Walker, is_among
from .hand_camera import HandCamera
from .metrics import Metrics
from .pitch import GAMES, Pitch
from .table import GAME_OF, Sent, Table, faces_of, laid_table, true_answer

SIZE = (960, 540)
RATE = 4
"""Frames a second. A phone that does its own reading manages about this many."""
IN_TIME = 1.5
_STAYS_ON = 0.25
"""Seconds for which the camera stays on a throw that has been entered."""


@dataclass(frozen=True)
class Filmed:
    """A whole visit."""

    case: str
    frames: list[Sent]
    outcome: Outcome
    faces: tuple[int, ...]
    """Of the dice that the game should then show, with any that were kept."""
    rethrow: bool
    ready_at: float | None
    """When all the dice were first in view and at rest."""


def filmed(visits: Iterable[Visit], walker: Walker) -> Iterator[Filmed]:
    for visit in visits:
        frames = [Sent.of(shot.pixels, shot.seconds) for shot in visit.shots]
        faces = tuple(sorted(visit.faces + visit.carried_off))
        yield Filmed(visit.case, frames, visit.outcome, faces, visit.wanted.rethrow, walker.ready_at)


def play(visits: Iterable[Filmed], reader: Reader, metrics: Metrics, title: str) -> None:
    """Nobody taps a keep. People end each turn, and answer any question once the look is over."""
    with laid_table(reader) as table:
        dismissed = False
        for visit in visits:
            if visit.outcome is not Outcome.NOTHING:
                table.make_due(len(visit.faces), visit.rethrow)
            asked, entered_at = _look(table, visit, dismissed)
            got = [faces_of(step) for step in table.entered]
            if not got:
                result = "asked" if asked else "nothing"
            elif visit.outcome is Outcome.NOTHING or len(got) > 1:
                result = "doubled or invented"
            else:
                metrics.delays.append(delay := entered_at - (visit.ready_at or entered_at))
                result = "wrong" if got != [visit.faces] else "in time" if delay <= IN_TIME else "late"
            fine = result == ("nothing" if visit.outcome is Outcome.NOTHING else "in time")
            question = asked and asked.question
            told = got or (question and (question.reason.name, question.seen.doubt))
            note = "" if fine else f"{title}, {visit.case} {visit.faces}, {told}"
            metrics.add(f"should {visit.outcome.name.lower()}, {result}", note)
            dismissed = bool(asked) and visit.outcome is Outcome.NOTHING
            _mend(table, visit, None if got else asked)


def _look(table: Table, visit: Filmed, dismissed: bool) -> tuple[Snapshot | None, float]:
    """The question that is left open, and when a throw was entered."""
    asked, entered_at = None, float("inf")
    for index, frame in enumerate(visit.frames):
        live = LiveFrame(
            "phone", frame.jpeg, frame.seconds, dismissed=dismissed and not index, asking=bool(asked)
        )
        if photo := run_now(table.services.viewfinders.see(table.game.id, live)).photo:
            asked = photo if photo.question else None
            entered_at = min(entered_at, frame.seconds) if photo.entered else entered_at
        if frame.seconds >= max(entered_at, visit.ready_at or float("inf")) + _STAYS_ON:
            break
    return asked, entered_at


def _mend(table: Table, visit: Filmed, asked: Snapshot | None) -> None:
    if visit.outcome is Outcome.NOTHING:
        return table.take_back()
    for _ in range(3):
        if (
            asked
            and asked.question
            and (seen := true_answer(asked.question, visit.faces) or _go_on(asked.question))
        ):
            asked = table.services.photos.settle(
                Snapshot(asked.game, asked.version, seen, asked.id, asked.reading)
            )
    if [faces_of(step) for step in table.entered] != [visit.faces]:
        table.tap_in(visit.faces)
    return table.tap()


def _go_on(question: Question) -> Observation | None:
    """The option that says that it is a new throw, and the mover's."""
    return next(
        (seen for _, seen in question.options if not seen.chosen and seen.same_turn is not False), None
    )


def rendered_game(number: int, seed: str) -> Iterator[Filmed]:
    from .traced import TracedStage

    rng = Rng(f"approaches {seed} {number}")
    walker = Walker(rng, HandCamera(rng, SIZE, RATE))
    stage = TracedStage(rng, (1000, 1000), die_width=60, lawn=number % 2 == 0)
    return filmed(GAMES[number % len(GAMES)](Pitch(stage, walker), rng), walker)


def photo_visits(paths: Iterable[Path], walker: Walker, reader: Reader) -> Iterator[Visit]:
    """Each photo is the next throw. The reader's boxes only aim the camera; the faces are the label's."""
    before: list[int] = []
    for index, path in enumerate(paths):
        faces = sorted(map(int, path.stem.rpartition("_")[2]))
        photo = cv2.imread(str(path))
        assert photo is not None
        scale = min(1400 / max(photo.shape), 1)
        photo = cv2.resize(photo, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        dice = reader.read(photo, expect=len(faces)).dice
        if faces == before or not dice or len(faces) not in GAME_OF:
            continue
        wanted = DueThrow(len(faces))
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
    reader, renders, photos = load_reader(model_dir), Metrics(), Metrics()
    for number in range(games):
        play(rendered_game(number, seed), reader, renders, f"game {number}")
        renders.report("Renders")
    for folder in folders:
        rng = Rng(f"approaches {seed} {folder.name}")
        walker = Walker(rng, HandCamera(rng, SIZE, RATE), most_turn=0.4)
        paths = [path for path in sorted(folder.glob("*_*.jpg")) if path.stem.rpartition("_")[2].isdigit()]
        visits = photo_visits(rng.sample(paths, min(each, len(paths))), walker, reader)
        play(filmed(visits, walker), reader, photos, folder.name)
        photos.report("Photos")


if __name__ == "__main__":
    measure()
