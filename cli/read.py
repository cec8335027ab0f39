"""`pipsight read`"""

import os
from collections.abc import Sequence
from pathlib import Path

import click

from pipsight.cli.options import expect_option, json_option, load_reader, model_option
from pipsight.cli.output import BAD_INPUT, BadInput, one_line, print_json, refuse_file
from pipsight.cli.progress import with_progress
from pipsight.cli.readings import doubts, faces
from pipsight.vision.evaluate.draw import annotated, as_jpeg
from pipsight.vision.load import BadPhoto, Photo, open_photo, photo_files
from pipsight.vision.reading import Reading

_LONGEST_STEM_BYTES = 200


@click.command()
@click.argument("photos", nargs=-1, required=True, metavar="PHOTO...")
@expect_option
@json_option
@click.option(
    "--annotate",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Save each photo there as NAME.annotated.jpg, with its dice outlined.",
)
@model_option
@click.pass_context
def read(
    ctx: click.Context,
    photos: tuple[str, ...],
    expect: int | None,
    as_json: bool,
    annotate: Path | None,
    model_dir: Path | None,
) -> None:
    """Read the dice in photos.

    A folder stands for every photo under it. A bad file is named and the rest are still read; the exit
    status is then 2.
    """
    reader = load_reader(model_dir)
    album = _Album(annotate) if annotate else None
    all_read = True
    for name in with_progress(_with_folders_opened(photos), "Reading"):
        try:
            if os.path.isdir(name):  # noqa: PTH112 (unlike Path's, it never raises)
                raise BadPhoto("There are no photos in this folder.")
            photo = open_photo(name)
            reading = reader.read(photo, expect)
            _print_reading(name, reading, expect, as_json)
            if album:
                album.add(name, photo, reading)
        except BadPhoto as error:
            refuse_file(name, str(error), as_json)
            all_read = False
    if not all_read:
        ctx.exit(BAD_INPUT)


def _with_folders_opened(names: Sequence[str]) -> list[str]:
    """A file keeps its name as it was typed, and so does a folder with no photos."""
    opened: list[str] = []
    for name in names:
        inside = photo_files(Path(name)) if name else []
        opened += map(str, inside) if inside else [name]
    return opened


def _print_reading(name: str, reading: Reading, expect: int | None, as_json: bool) -> None:
    if as_json:
        print_json({"file": name, **reading.to_json()})
        return
    print(f"{one_line(name)}: {faces(reading.values)}{'' if reading.sure else ' (not sure)'}", flush=True)
    for sentence in doubts(reading, expect):
        print(f"  {sentence}", flush=True)


class _Album:
    """The folder of annotated copies. Their names never replace an original, or each other."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._taken: set[str] = set()
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise BadInput(f"Cannot make the folder {folder}: {error.strerror}.") from error

    def add(self, name: str, photo: Photo, reading: Reading) -> None:
        path = self._folder / f"{self._free_stem(Path(name).stem)}.annotated.jpg"
        picture = annotated(photo.pixels(max(photo.width, photo.height)), reading)
        try:
            path.write_bytes(as_jpeg(picture))
        except OSError as error:
            raise BadInput(f"Cannot write {path}: {error.strerror}.") from error

    def _free_stem(self, wanted: str) -> str:
        while len(os.fsencode(wanted)) > _LONGEST_STEM_BYTES:
            wanted = wanted[:-1]
        stem, copies = wanted, 1
        while stem.casefold() in self._taken:
            copies += 1
            stem = f"{wanted}-{copies}"
        self._taken.add(stem.casefold())
        return stem
