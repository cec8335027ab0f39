"""`pipsight check`"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING

import click

from pipsight.cli.check_regressions import Baseline, PhotoScore, load_baseline, write_junit
from pipsight.cli.check_report import Checked, print_photo, print_summary, write_sheet
from pipsight.cli.folders import cache_folder
from pipsight.cli.options import json_option, load_reader, model_option
from pipsight.cli.output import BAD_INPUT, CHECK_FAILED, BadInput, complain, counted, one_line, refuse_file
from pipsight.cli.progress import with_progress
from pipsight.cli.readings import faces
from pipsight.vision.evaluate.draw import as_jpeg, fitted
from pipsight.vision.evaluate.grading import grade
from pipsight.vision.evaluate.labelled import BadLabel, LabelledPhoto, labelled_photo
from pipsight.vision.load import BadPhoto, open_photo, photo_files
from pipsight.vision.memory import DiceMemory
from pipsight.vision.reading import Reading

if TYPE_CHECKING:
    from pipsight.vision import Reader

UPLOADS = ((1600, 90), (3200, 80))
"""The long sides and JPEG qualities of static/js/photo/shrink.js."""
LEAST_DIE = 56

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
    help="Shrink each photo as the page does: to 1600 pixels, or 3200 if its dice are small.",
)
@click.option(
    "--sheet",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Save the contact sheet of the misses here, instead of in the cache folder.",
)
@click.option("--summary", is_flag=True, help="Give only the figures: name no miss and make no sheet.")
@click.option(
    "--learn",
    is_flag=True,
    help="Take each subfolder for one set of dice, and tell the reader the answer whenever it is not sure.",
)
@click.option(
    "--baseline",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="The output of an earlier --json. Exit with status 1 if a photo is no longer exact, or sure.",
)
@click.option(
    "--junit",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Also write a JUnit report, with a case for each photo.",
)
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
    learn: bool,
    baseline: Path | None,
    junit: Path | None,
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
    names = {photo: photo.path.relative_to(folder).as_posix() for photo in photos}
    earlier = load_baseline(baseline, list(names.values())) if baseline else None
    checker = _Checker(load_reader(model_dir), expect, as_uploaded, learn)
    results: list[Checked] = []
    unreadable: dict[str, str] = {}
    for photo in with_progress(photos, "Checking"):
        try:
            results.append(checker.check(photo, _subfolder(names[photo])))
        except (BadPhoto, BadLabel) as error:
            refuse_file(str(photo.path), str(error), as_json)
            unreadable[names[photo]] = str(error)
        else:
            if not summary:
                print_photo(results[-1], as_json)

    total = print_summary(results, Counter(map(_subfolder, unreadable)), as_json)
    regressions = _regressions(earlier, results) if earlier else {}
    for name, reason in regressions.items():
        complain(f"{folder / name}: {reason}.")
    if junit:
        write_junit(junit, results, unreadable, regressions)
    if not summary:
        _save_sheet(results, sheet, as_json)
    if unreadable:
        ctx.exit(BAD_INPUT)
    if at_least is not None and 100 * total.exact / total.photos < at_least:
        complain(f"Only {total.exact} of {total.photos} were read exactly, which is under {at_least:g}%.")
        ctx.exit(CHECK_FAILED)
    if regressions:
        ctx.exit(CHECK_FAILED)


def _subfolder(name: str) -> str:
    return str(PurePosixPath(name).parent)


def _regressions(earlier: Baseline, results: Sequence[Checked]) -> dict[str, str]:
    now = {each.name: PhotoScore(each.grade.exact, each.grade.reading.sure) for each in results}
    lost = {name: earlier.lost(name, outcome) for name, outcome in now.items()}
    return {name: f"no longer {' or '.join(qualities)}" for name, qualities in lost.items() if qualities}


def _labelled_photos(folder: Path) -> list[LabelledPhoto]:
    labels = {path: labelled_photo(path) for path in photo_files(folder)}
    photos = [photo for photo in labels.values() if photo]
    if not photos:
        raise BadInput(f"There are no labelled photos in {folder}: {_NAMING}.")
    if unlabelled := [path for path, photo in labels.items() if not photo]:
        complain(f"Left out {counted(len(unlabelled), 'photo')}, such as {unlabelled[0]}: {_NAMING}.")
    for photo in photos:
        if photo.named_by_a_camera:
            complain(
                f"{photo.path} is counted as the dice {faces(photo.values)}, but looks named by a camera. "
                "If so, add its dice to the name."
            )
    return photos


@dataclass
class _Checker:
    reader: "Reader"
    told: str | None
    as_uploaded: bool
    learn: bool
    memories: dict[str, DiceMemory] = field(default_factory=dict)
    """Of each subfolder's dice."""

    def check(self, photo: LabelledPhoto, subfolder: str) -> Checked:
        sidecar, memory = photo.sidecar(), self.memories.get(subfolder, DiceMemory())
        # No count is below zero, so with no dice both wrong counts are 1.
        expect = None if self.told is None else abs(len(photo.values) + _COUNT_OFFSETS[self.told])
        read = partial(self.reader.read, expect=expect, memory=memory)
        reading = _read_as_uploaded(read, photo.path) if self.as_uploaded else read(photo.path)
        if self.learn:
            # As in a game, a sure reading is taken at its word, even if it is wrong.
            values = reading.values if reading.sure else photo.values
            self.memories[subfolder] = memory.learn(photo.path.name, reading, values)
        graded = grade(reading, photo.values, sidecar.dice if sidecar else None)
        return Checked(photo.path, subfolder, graded, confirmed=sidecar is None or sidecar.confirmed)


def _read_as_uploaded(read: Callable[[bytes], Reading], path: Path) -> Reading:
    """The reading of the shrunken copy, with its boxes in the original's pixels."""
    photo = open_photo(path)
    for most, quality in UPLOADS:
        long_side = min(most, max(photo.width, photo.height))
        reading = read(as_jpeg(fitted(photo.pixels(long_side), long_side), quality))
        if reading.narrowest >= LEAST_DIE or max(photo.width, photo.height) <= most:
            break
    return reading.scaled_to(photo.width, photo.height)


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
