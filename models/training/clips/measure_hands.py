"""Shows the viewfinder dice on a still hand: `python -m models.training.clips.measure_hands`."""

from collections.abc import Iterable
from functools import partial
from itertools import islice
from pathlib import Path

import click

from pipsight.cli.options import model_option
from pipsight.service.photos.viewfinder import LiveFrame
from pipsight.vision import Reader
from pipsight.vision.inference import run_now

from .metrics import Metrics
from .perspective.hands import WAYS, Showing, showings
from .perspective.takes import USUAL_SIDE
from .pool import Game, play_all, processes_option
from .table import Sent, faces_of, laid_table


def play(
    game: Iterable[tuple[Showing, Iterable[Sent]]], reader: Reader, metrics: Metrics, title: str
) -> None:
    """People dismiss a question about held dice, and tap in a throw that is not entered."""
    with laid_table(reader) as table:
        for number, (showing, frames) in enumerate(game):
            table.make_due(len(showing.faces))
            result, faces, asked = "nothing", tuple(sorted(showing.faces)), None
            for frame in frames:
                live = LiveFrame("phone", frame.jpeg, frame.seconds, dismissed=bool(asked))
                seen = run_now(table.services.viewfinders.see(table.game.id, live))
                if seen.photo and seen.photo.entered:
                    result = result if asked else "entered"
                    break
                if seen.photo and seen.preview.throw and (asked := seen.photo.question):
                    result = (
                        "taken for held" if seen.preview.throw.on_a_hand else f"asked ({asked.reason.name})"
                    )
            got = [faces_of(step) for step in table.entered]
            result = "wrong" if got and (showing.held or got != [faces]) else result
            as_it_should = result != "wrong" if showing.held else result == "entered"
            case = f"held, {showing.way}" if showing.held else "thrown"
            metrics.add(f"{case}, {result}", "" if as_it_should else f"{title}, showing {number}, {faces}")
            if showing.held:
                table.take_back()
            elif got != [faces]:
                table.tap_in(faces)


def _play_render(seed: str, lawn: bool, reader: Reader, metrics: Metrics, title: str) -> None:
    game = islice(showings(seed, lawn), 2 * len(WAYS))
    sent = ((each, (Sent.of(shot.picture(USUAL_SIDE), shot.seconds) for shot in each.shots)) for each in game)
    play(sent, reader, metrics, title)


@click.command()
@click.option("--games", default=20, show_default=True, help="They are on a lawn and on a table in turn.")
@click.option("--seed", default="last", show_default=True)
@processes_option
@model_option
def measure(games: int, seed: str, processes: int, model_dir: Path | None) -> None:
    rendered: list[Game] = [
        ("renders", f"game {number}", partial(_play_render, f"{seed} {number}", number % 2 == 0))
        for number in range(games)
    ]
    play_all(rendered, processes, model_dir)


if __name__ == "__main__":
    measure()
