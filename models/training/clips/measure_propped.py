"""Counts a propped camera's mistakes in rendered games: `python -m models.training.clips.measure_propped`."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path

import click
import cv2
import numpy as np

from pipsight.cli.options import model_option
from pipsight.scoring.games.dice import without
from pipsight.scoring.games.moves import Dice
from pipsight.scoring.throws.observation import faces
from pipsight.scoring.throws.questions import Question
from pipsight.service.camera.camera import SERVER
from pipsight.vision import Reader
from pipsight.vision.inference import run_now
from pipsight.vision.load.photo import Photo, Pixels, shrunk
from pipsight.vision.watch import Area
from pipsight.vision.watch.aim import AimHint, aim_of

from . import from_above
from .metrics import Metrics
from .perspective.game import PLAYERS
from .perspective.propped import from_a_chair, from_a_laptop
from .perspective.takes import USUAL_SIDE, Shot, Sight, Take
from .pool import play_all, processes_option
from .table import Table, faces_of, laid_table, ready_analyst, true_answer

FILMS = {"chair": from_a_chair, "laptop": from_a_laptop}
_GAMES = {"chair": 50, "laptop": 50, "above": 100}
_SMALL_DIE, _USUAL_QUALITY, _SHARP_QUALITY = 44, 85, 70
"""As in static/js/camera."""
_EARLIEST, _NOTICED = -0.25, 1.0
"""Seconds: a call may come so long before the dice rest, and a question counts once it has stood so long."""
_UNSEEN = (Sight.HIDDEN, Sight.CUT_OFF, Sight.OUT_OF_VIEW)


def as_sent(shot: Shot, sharp: bool) -> Photo:
    """A frame that the watcher passes over is never drawn."""
    width = int(shot.camera.width) if sharp else USUAL_SIDE
    size, quality = (width, width * 9 // 16), _SHARP_QUALITY if width > USUAL_SIDE else _USUAL_QUALITY

    def decode(reduction: int) -> Pixels:
        pixels = cv2.resize(shot.picture(), size, interpolation=cv2.INTER_AREA)
        jpeg = cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, quality])[1]
        return shrunk(np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR)), reduction)

    return Photo(size, decode)


def aim_at(take: Take, reader: Reader) -> AimHint:
    """What the aiming page says of the set-up, with the throw's first die alone on the ground."""
    alone = replace(take.at_rest, things=tuple(each for each in take.at_rest.things if each.number == 0))
    return aim_of(reader.read(as_sent(alone, sharp=True)), Area()).hint


def play(takes: Iterable[Take], reader: Reader, metrics: Metrics, title: str) -> None:
    """People tap each box, and a keep only if the kept dice leave the picture with the others."""
    with laid_table(reader, ready_analyst()) as table:
        table.begin("big-roller", [*PLAYERS])
        for number, take in enumerate(takes):
            roll = take.roll
            if roll.tapped and not (roll.kept and set(roll.kept) <= set(take.at_rest.dice)):
                table.tap(roll.tapped)
            _Throw(table, take, metrics, f"{title}, throw {number}").watch()


class _Throw:
    """A question is answered when the next player is about to pick up, unless the camera settles it."""

    def __init__(self, table: Table, take: Take, metrics: Metrics, title: str) -> None:
        self._table, self._take, self._metrics, self._title = table, take, metrics, title
        self._cameras = table.services.cameras
        self._due = tuple(sorted(take.roll.faces))

    def watch(self) -> None:
        take, table, camera = self._take, self._table, self._cameras.shared
        asked_at = entered_at = None
        for shot in take.shots:
            sharp = any(
                each["doubtful"] or (each["box"][2] - each["box"][0]) * USUAL_SIDE < _SMALL_DIE
                for each in camera.arriving
            )
            run_now(self._cameras.take(SERVER, as_sent(shot, sharp), shot.seconds))
            if (after := shot.seconds - take.at_rest.seconds) < _EARLIEST:
                self._count_strays(0)
            elif table.entered:
                entered_at = after if entered_at is None else entered_at
                self._count_strays(1)
            elif self._question and asked_at is None:
                asked_at = after
        if entered_at is not None:
            self._metrics.delays.append(entered_at)
            waited = asked_at is not None and entered_at - asked_at >= _NOTICED
            if (got := faces_of(table.entered[0])) != self._due:
                self._add("wrong without asking", self._due, got)
            elif waited:
                self._add("asked, and finished by the camera")
            else:
                self._metrics.add("entered")
        elif question := self._question:
            self._answer(question)
        else:
            self._add("missed", self._thrown())
        if [faces_of(step) for step in table.entered] != [self._due]:
            table.tap_in(self._due)
        table.tap()

    @property
    def _question(self) -> Question | None:
        return self._cameras.status(None).question

    def _thrown(self, in_sight: bool = False) -> Dice:
        dice = [self._take.shots[-1].dice[number] for number in self._take.roll.thrown]
        return tuple(sorted(die.value for die in dice if not (in_sight and die.sight in _UNSEEN)))

    def _count_strays(self, entered: int) -> None:
        """Whatever is entered or asked beyond so many throws."""
        if len(self._table.entered) > entered:
            self._add("doubled or invented", self._table.entered[-1].move)
            with self._cameras.scorer(None) as scorer:
                scorer.take_back(scorer.to_take_back or 0)
        while question := self._question:
            self._add("no throw, asked", faces(question.seen.dice), question.reason.name)
            self._reply(None)

    def _answer(self, question: Question) -> None:
        got = faces(question.seen.dice)
        is_right = got in (self._thrown(), self._thrown(in_sight=True))
        doubts = filter(None, [*(die.doubt for die in question.seen.dice), question.seen.doubt])
        facts = self._thrown(), got, question.reason.name, *doubts, *question.seen.missing
        self._add("asked, read rightly" if is_right else "asked, misread", *facts)
        for face in (without(self._thrown(), got) or ()) if question.can_add else ():
            with self._cameras.scorer(None) as scorer:
                if scorer.question:
                    scorer.answer(scorer.question.amended(None, face))
        if not self._table.entered and self._question:
            self._reply(self._question)
        self._count_strays(1)

    def _reply(self, question: Question | None) -> None:
        with self._cameras.scorer(None) as scorer:
            scorer.answer(true_answer(question, self._due) if question else None)

    def _add(self, result: str, *facts: object) -> None:
        events = [event for event in self._take.events if event != "picked up"]
        self._metrics.add(result, f"{self._title} ({', '.join(events)}) {' '.join(map(str, facts))}")


def rendered_game(view: str, number: int, seed: str, reader: Reader, metrics: Metrics, title: str) -> None:
    if view not in FILMS:
        return from_above.play(*from_above.numbered_clip(number, seed), reader, metrics, title)
    takes = [*islice(FILMS[view](f"{seed} {number}"), from_above.THROWS_A_CLIP)]
    hint = aim_at(takes[0], reader)
    play(takes, reader, metrics, title)
    return metrics.notes.append(f"Aiming {title} said {hint}: {dict(metrics.results)}")


@click.command()
@click.argument("views", nargs=-1, type=click.Choice([*_GAMES]))
@click.option("--games", type=int, help="Of ten throws, for each view. By default 50, and 100 from above.")
@click.option("--first", default=0, show_default=True, help="The number of the first game.")
@click.option("--seed", default="report", show_default=True)
@processes_option
@model_option
def measure(
    views: tuple[str, ...], games: int | None, first: int, seed: str, processes: int, model_dir: Path | None
) -> None:
    counts = {view: games or _GAMES[view] for view in views or _GAMES}
    # The views take turns, so that a run that is stopped has the same share of each.
    order = sorted((at / count, view, first + at) for view, count in counts.items() for at in range(count))
    play_all(
        [(view, f"{view} {number}", partial(rendered_game, view, number, seed)) for _, view, number in order],
        processes,
        model_dir,
    )


if __name__ == "__main__":
    measure()
