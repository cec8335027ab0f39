"""Counts the viewfinder's mistakes on walks: `python -m models.training.clips.measure_walks`."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import count, cycle, islice
from pathlib import Path

import click

from pipsight.cli.options import model_option
from pipsight.service.photos.flow import Snapshot
from pipsight.service.photos.viewfinder import LiveFrame
from pipsight.vision import Reader
from pipsight.vision.inference import run_now
from pipsight.vision.watch import Frame, Hint, open_source

from .metrics import Metrics
from .perspective.game import PLAYERS, Roll
from .perspective.takes import USUAL_SIDE
from .perspective.walks import walks
from .pool import Game, play_all, processes_option
from .table import Sent, Table, faces_of, laid_table, true_answer

Walk = tuple[Roll, Iterable[Sent]]

_STANDS_FOR = 6
"""Seconds for which someone stays at the last die, while the throw is not entered."""


def rendered_game(seed: str, each: int, together: bool) -> Iterator[Walk]:
    for take in islice(walks(seed, together=together), each):
        yield take.roll, (Sent.of(shot.picture(USUAL_SIDE), shot.seconds) for shot in take.shots)


def video(path: Path) -> Walk:
    """A turn's first throw, whose faces end the file's name."""
    with closing(open_source(str(path))) as source:
        frames = [Sent.of(frame.pixels, frame.seconds) for frame in source if isinstance(frame, Frame)]
    return Roll(PLAYERS[0], None, tuple(map(int, path.stem.rpartition("_")[2])), ()), frames


def play(game: Iterable[Walk], reader: Reader, metrics: Metrics, title: str, slow: bool = False) -> None:
    """People tap each keep and each box, and answer any question once the walk is over."""
    with laid_table(reader) as table:
        table.begin("big-roller", PLAYERS)
        for number, (roll, frames) in enumerate(game):
            table.tap(*filter(None, [roll.tapped]))
            faces = tuple(sorted(roll.faces))
            phone = _Phone(table, number * _STANDS_FOR, slow)
            early, delay = phone.walk(frames)
            asked = phone.asked
            got = [faces_of(step) for step in table.entered]
            if got:
                result = "doubled" if len(got) > 1 else "entered" if got == [faces] else "wrong"
                metrics.delays.append(delay)
            else:
                result = "asked" if asked else "said that a die is missing" if phone.is_short else "nothing"
            question = asked and asked.question
            told = got or (question and (question.reason.name, question.seen.doubt))
            metrics.add(result, "" if result == "entered" else f"{title}, walk {number}, {faces}, {told}")
            if result == "entered" and delay:
                metrics.add("(entered after standing)")
            if early or (asked and got):
                metrics.add(
                    "(asked about after its entry)" if asked and got else "(a question came up on the way)"
                )
            if asked and question and (seen := true_answer(question, faces)):
                table.services.photos.settle(
                    Snapshot(asked.game, asked.version, seen, asked.id, asked.reading)
                )
            if [faces_of(step) for step in table.entered] != [faces]:
                table.tap_in(tuple(sorted(roll.faces[each] for each in roll.thrown)))


class _Phone:
    """A `slow` one takes two frames to read one. Like the phone app, it sends the second as late."""

    def __init__(self, table: Table, later: float, slow: bool) -> None:
        self.asked: Snapshot | None = None
        self.is_short = False
        self._table, self._later, self._slow, self._busy = table, later, slow, False

    def walk(self, frames: Iterable[Sent]) -> tuple[bool, float]:
        """Whether a question came before the walk's end, and how long the player stood there."""
        sent, early = list[Sent](), False
        for frame in frames:
            early |= bool(self.asked)
            self._send(frame)
            sent.append(frame)
        end, step = sent[-1].seconds, sent[-1].seconds - sent[-2].seconds
        for stood, frame in zip(count(0, step), cycle(sent[-2:])):
            if self._table.entered or self.asked or stood >= _STANDS_FOR:
                break
            self._send(replace(frame, seconds=end + stood + step))
        return early, stood

    def _send(self, frame: Sent) -> None:
        table, question = self._table, self.asked and self.asked.question
        # The page goes on looking only behind a question that a better view may settle.
        if question and not (question.reason.kind == "unsure" or question.can_add):
            return
        live = LiveFrame(
            "phone", frame.jpeg, frame.seconds + self._later, asking=bool(question), late=self._busy
        )
        result = run_now(table.services.viewfinders.see(table.game.id, live))
        self._busy = self._slow and result.preview.was_read
        if result.preview.was_read:
            self.is_short = result.preview.hint in (Hint.MORE_DICE, Hint.TAP_IN)
        if photo := result.photo:
            self.asked = photo if photo.question else None


def _play_video(path: Path, slow: bool, reader: Reader, metrics: Metrics, title: str) -> None:
    play([video(path)], reader, metrics, title, slow)


def _play_render(
    seed: str, each: int, together: bool, slow: bool, reader: Reader, metrics: Metrics, title: str
) -> None:
    play(rendered_game(seed, each, together), reader, metrics, title, slow)


@click.command()
@click.argument("videos", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--games", default=20, show_default=True, help="Rendered ones, each on its own lawn.")
@click.option("--each", default=10, show_default=True, help="How many walks of each game.")
@click.option("--together", is_flag=True, help="The dice land so close together that one picture shows them.")
@click.option(
    "--slow", is_flag=True, help="A reading takes so long that the frame after it is only followed."
)
@click.option("--seed", default="last", show_default=True)
@processes_option
@model_option
def measure(
    videos: tuple[Path, ...],
    games: int,
    each: int,
    together: bool,
    slow: bool,
    seed: str,
    processes: int,
    model_dir: Path | None,
) -> None:
    """VIDEOS are walks over five dice, with names such as walk_35566.mp4."""
    filmed: list[Game] = [("videos", path.name, partial(_play_video, path, slow)) for path in videos]
    rendered: list[Game] = [
        ("renders", f"game {number}", partial(_play_render, f"{seed} {number}", each, together, slow))
        for number in range(games)
    ]
    play_all(filmed + rendered, processes, model_dir)


if __name__ == "__main__":
    measure()
