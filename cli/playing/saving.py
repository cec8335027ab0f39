"""The file of `play --save`. It only ever holds whole moves: half of `bank 25` would replay as `bank 2`."""

import os
from contextlib import suppress
from pathlib import Path

from pipsight.cli.output import BadInput
from pipsight.scoring import Entry, Match, write_record


def begin_record(path: Path, match: Match) -> None:
    try:
        path.touch(exist_ok=False)
    except FileExistsError:
        raise BadInput(f"{path} exists already. Give --save a new file.") from None
    except OSError as error:
        raise BadInput(f"The game cannot be saved in {path}: {error.strerror}.") from error
    try:
        _append(path, write_record(match))
    except OSError as error:
        with suppress(OSError):
            path.unlink()
        raise BadInput(f"The game cannot be saved in {path}: {error.strerror}.") from error


def add_to_record(path: Path, entry: Entry) -> None:
    try:
        _append(path, f"{entry}\n")
    except OSError as error:
        raise BadInput(
            f"The game cannot be saved in {path}: {error.strerror}. It has every move before '{entry.move}'."
        ) from error


def _append(path: Path, text: str) -> None:
    size = path.stat().st_size
    try:
        with path.open("a", encoding="utf-8") as record:
            record.write(text)
    except BaseException:
        os.truncate(path, size)
        raise
