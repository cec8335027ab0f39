"""`pipsight check`"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from pipsight.cli.check_report import Checked, print_photo, print_summary, write_sheet
from pipsight.cli.folders import cache_folder
from pipsight.cli.options import json_option, load_reader, model_option
from pipsight.cli.output import BAD_INPUT, CHECK_FAILED, BadInput, complain, counted, one_line, refuse_file
from pipsight.cli.progress import with_progress
from pipsight.vision.evaluate.draw import as_jpeg, fitted
from pipsight.vision.evaluate.grading import grade
from pipsight.vision.evaluate.labelled import BadLabel, LabelledPhoto, labelled_photo
from pipsight.vision.load import BadPhoto, open_photo, photo_files
from pipsight.vision.reading import Box, Reading

if TYPE_CHECKING:
    from pipsight.vision import Reader

UPLOAD_LONG_SIDE = 1600
UPLOAD_QUALITY = 90

_COUNT_OFFSETS = {"right": 0, "fewer": -1, "more": 1}
_NAMING = "a name ends in its dice, as in lawn_33345.jpg or lawn_none.jpg"


def _percent(text: str) -> float:
    try:
        percent = float(text.strip().removesuffix("%").replace(",", "."))
    except ValueError:
        percent = -1
    if not 0 <= percent <= 100:
        raise click.BadParameter(f"{text!r} is not a percentage from 0 to 100.")
    return percent


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option(
    "--at-least", type=_percent, metavar="PERCENT", help="Exit with status 1 if fewer are read exactly."
)
@click.option(
    "--expect",
    type=click.Choice(list(_COUNT_OFFSETS), case_sensitive=False),
    help="Tell the reader a count: the right one, one fewer or one more. By default it is not told.",
)
@click.option(
    "--as-uploaded",
    is_flag=True,
    help=f"Shrink each photo as the page does: {UPLOAD_LONG_SIDE} pixels, JPEG quality {UPLOAD_QUALITY}.",
)
@click.option(
    "--sheet",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Save the contact sheet of the misses here, instead of in the cache folder.",
)
@click.option("--summary", is_flag=True, help="Give only the figures: name no miss and make no sheet.")
@json_option
@model_option
@click.pass_context
def check(
    ctx: click.Context,
    folder: Path,
    at_least: float | None,
    expect: str | None,
    as_uploaded: bool,
    sheet: Path | None,
    summary: bool,
    as_json: bool,
    model_dir: Path | None,
) -> None:
    """Measure the reader on labelled photos.

    It reads every photo under FOLDER that is named like anything_33345.jpg or anything_none.jpg, and
    reports what it got wrong, by subfolder.
    """
    if summary and sheet:
        raise BadInput("--summary makes no contact sheet: leave out either it or --sheet.")
    photos = _labelled_photos(folder)
    reader = load_reader(model_dir)
    results: list[Checked] = []
    unreadable: dict[str, int] = defaultdict(int)
    for photo in with_progress(photos, "Checking"):
        subfolder = photo.path.parent.relative_to(folder).as_posix()
        try:
            results.append(_check_photo(reader, photo, subfolder, expect, as_uploaded))
        except (BadPhoto, BadLabel) as error:
            refuse_file(str(photo.path), str(error), as_json)
            unreadable[subfolder] += 1
        else:
            if not summary:
                print_photo(results[-1], as_json)

    total = print_summary(results, unreadable, as_json)
    if not summary:
        _save_sheet(results, sheet, as_json)
    if unreadable:
        ctx.exit(BAD_INPUT)
    if at_least is not None and 100 * total.exact / total.photos < at_least:
        complain(f"Only {total.exact} of {total.photos} were read exactly, which is under {at_least:g}%.")
        ctx.exit(CHECK_FAILED)


def _labelled_photos(folder: Path) -> list[LabelledPhoto]:
    labels = {path: labelled_photo(path) for path in photo_files(folder)}
    photos = [photo for photo in labels.values() if photo]
    if not photos:
        raise BadInput(f"There are no labelled photos in {folder}: {_NAMING}.")
    if unlabelled := [path for path, photo in labels.items() if not photo]:
        complain(f"Left out {counted(len(unlabelled), 'photo')}, such as {unlabelled[0]}: {_NAMING}.")
    return photos


def _check_photo(
    reader: "Reader", photo: LabelledPhoto, subfolder: str, told: str | None, as_uploaded: bool
) -> Checked:
    sidecar = photo.sidecar()
    # No count is below zero, so with no dice both wrong counts are 1.
    expect = None if told is None else abs(len(photo.values) + _COUNT_OFFSETS[told])
    reading = (
        _read_as_uploaded(reader, photo.path, expect) if as_uploaded else reader.read(photo.path, expect)
    )
    graded = grade(reading, photo.values, sidecar.dice if sidecar else None)
    return Checked(photo.path, subfolder, graded, confirmed=sidecar is None or sidecar.confirmed)


def _read_as_uploaded(reader: "Reader", path: Path, expect: int | None) -> Reading:
    """The reading of the shrunken copy, with its boxes in the original's pixels."""
    photo = open_photo(path)
    long_side = min(UPLOAD_LONG_SIDE, max(photo.width, photo.height))
    reading = reader.read(as_jpeg(fitted(photo.pixels(long_side), long_side), UPLOAD_QUALITY), expect)
    scale = max(photo.width, photo.height) / long_side
    dice = tuple(replace(die, box=_scaled(die.box, scale)) for die in reading.dice)
    return replace(reading, width=photo.width, height=photo.height, dice=dice)


def _scaled(box: Box, scale: float) -> Box:
    left, top, right, bottom = (round(edge * scale) for edge in box)
    return left, top, right, bottom


def _save_sheet(results: Sequence[Checked], chosen: Path | None, as_json: bool) -> None:
    misses = [result for result in results if not result.grade.exact]
    if not misses:
        return
    path = chosen or cache_folder() / "misses.jpg"
    try:
        shown = write_sheet(misses, path)
    except OSError as error:
        problem = f"Cannot write the contact sheet {path}: {error.strerror}. Choose a place with --sheet."
        if chosen:
            raise BadInput(problem) from error
        complain(problem)
        return
    if not as_json:
        print(
            f"\nContact sheet of {shown} of {counted(len(misses), 'miss', 'misses')}: {one_line(str(path))}"
        )
