"""`pipsight watch`"""

import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import click

from pipsight.cli.options import expect_option, json_option, load_reader, model_option
from pipsight.cli.output import BadInput, complain, print_json
from pipsight.cli.readings import faces
from pipsight.service.camera.handfuls import whole_throws
from pipsight.vision.sources import BadSource, Frame, Outage, Source, open_source, without_secrets
from pipsight.vision.sources.frame_rate import TOO_SLOW, FrameRate
from pipsight.vision.watch import Throw


@click.command()
@click.argument("source")
@expect_option
@json_option
@click.option(
    "--wait",
    type=click.FloatRange(0),
    default=15,
    show_default=True,
    metavar="SECONDS",
    help="How long to wait for a camera or stream that has stopped to come back.",
)
@model_option
def watch(source: str, expect: int | None, as_json: bool, wait: float, model_dir: Path | None) -> None:
    """Report each throw that a camera or a video shows.

    SOURCE is a camera number such as 0, a video file, or a stream address. With --expect, dice that arrive
    in handfuls are joined into one throw.
    """
    reader = load_reader(model_dir)
    try:
        opened = open_source(source)
    except BadSource as error:
        raise BadInput(str(error)) from error
    with closing(opened):
        for event in whole_throws(_warning_if_slow(_until_lost(opened, wait)), reader, expect):
            if isinstance(event, Outage):
                complain(f"{event.message} Trying again..." if opened.live else event.message)
            elif as_json:
                print_json({"file": without_secrets(source), **event.to_json()})
            else:
                print(_described(event), flush=True)


def _until_lost(source: Source, wait: float) -> Iterator[Frame | Outage]:
    """The source's frames, with each outage told once, until one has lasted too long."""
    lost_at = None
    for event in source:
        if isinstance(event, Frame):
            if lost_at is not None:
                complain("The picture is back.")
            lost_at = None
            yield event
        elif source.live and time.monotonic() - (lost_at or time.monotonic()) >= wait:
            raise BadInput(event.message)
        elif lost_at is None:
            lost_at = time.monotonic()
            yield event


def _warning_if_slow(events: Iterator[Frame | Outage]) -> Iterator[Frame | Outage]:
    rate = FrameRate()
    for event in events:
        yield event
        if isinstance(event, Frame):
            rate.add(event.seconds)
        if rate.too_slow:
            complain(TOO_SLOW)
            break
    yield from events


def _described(throw: Throw) -> str:
    line = f"{throw.seconds:7.2f} s  {faces(throw.values)}"
    if still := sorted(each.die.value for each in throw.dice if not each.thrown):
        line += f"  (lying still: {faces(still)})"
    return f"{line}  Not sure. {throw.why_unsure}" if throw.why_unsure else line
