"""Labelled photos: the name lists every die in view, and a JSON file beside it may give the boxes."""

import json
import math
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pipsight.vision.load import photo_files
from pipsight.vision.reading import Box

SIDECAR_VERSION = 1

_LABEL = re.compile(r"_(?:none|([1-6]+))$", re.IGNORECASE)
_CAMERA_NAME = re.compile(r"_?(?:IMG|DSC[FN]?|DCP|DJI|GOPR|MVIMG|PXL|SAM|WP|\d{8})(?:_\d+)*_\d{4,}", re.I)
_MOST_SIDECAR_BYTES = 1_000_000
_SIDECAR_EXAMPLE = '{"version": 1, "dice": [{"value": 3, "box": [left, top, right, bottom]}]}'


class BadLabel(ValueError):
    """The JSON file beside a photo cannot be used."""


@dataclass(frozen=True)
class LabelledDie:
    value: int
    box: Box


@dataclass(frozen=True)
class Sidecar:
    dice: tuple[LabelledDie, ...]
    confirmed: bool = True
    """False where the dice are only a reader's own opinion."""


@dataclass(frozen=True)
class LabelledPhoto:
    path: Path
    values: tuple[int, ...]
    """In ascending order."""

    @property
    def named_by_a_camera(self) -> bool:
        """Whether the label may be only a counter or a time, as in IMG_2341.jpg."""
        return bool(_CAMERA_NAME.fullmatch(self.path.stem)) and not sidecar_path(self.path).exists()

    def sidecar(self) -> Sidecar | None:
        """The boxes, if a file gives them. Raises `BadLabel`."""
        path = sidecar_path(self.path)
        try:
            with path.open("rb") as file:
                sidecar = _parse_sidecar(json.loads(file.read(_MOST_SIDECAR_BYTES)))
        except FileNotFoundError:
            return None
        except BadLabel as error:
            raise BadLabel(f"{path.name} {error}") from error
        except OSError as error:
            raise BadLabel(f"{path.name} cannot be read: {error.strerror}.") from error
        except (ValueError, TypeError, AttributeError, KeyError, OverflowError, RecursionError) as error:
            raise BadLabel(f"{path.name} is not of the form {_SIDECAR_EXAMPLE}.") from error
        listed = label_for(die.value for die in sidecar.dice)
        if listed != label_for(self.values):
            raise BadLabel(f"{path.name} lists {listed}, but the name says {label_for(self.values)}.")
        return sidecar


def label_for(values: Iterable[int]) -> str:
    """The end of a labelled photo's name: "33345", or "none"."""
    return "".join(map(str, sorted(values))) or "none"


def labelled_photo(path: Path) -> LabelledPhoto | None:
    """None if the name does not end in a label."""
    label = _LABEL.search(path.stem)
    return LabelledPhoto(path, tuple(sorted(map(int, label[1] or "")))) if label else None


def labelled_photos(folder: Path) -> list[LabelledPhoto]:
    """Every labelled photo at any depth, in order of path."""
    return [photo for path in photo_files(folder) if (photo := labelled_photo(path))]


def sidecar_path(photo_path: Path) -> Path:
    return photo_path.with_suffix(".json")


def write_sidecar(photo_path: Path, sidecar: Sidecar) -> None:
    """Replace the JSON file in one step, so that a crash never leaves half of it."""
    record = {
        "version": SIDECAR_VERSION,
        "confirmed": sidecar.confirmed,
        "dice": [{"value": int(die.value), "box": [int(edge) for edge in die.box]} for die in sidecar.dice],
    }
    unfinished = photo_path.with_suffix(".json.part")
    unfinished.write_text(json.dumps(record) + "\n", encoding="utf-8")
    unfinished.replace(sidecar_path(photo_path))


def _parse_sidecar(record: Any) -> Sidecar:
    version = record.get("version", SIDECAR_VERSION)
    if version != SIDECAR_VERSION:
        raise BadLabel(f"has version {version!r:.20}, and this release reads version {SIDECAR_VERSION}.")
    dice, confirmed = record["dice"], record.get("confirmed", True)
    if not isinstance(dice, list) or not isinstance(confirmed, bool):
        raise TypeError
    return Sidecar(tuple(map(_parse_die, dice)), confirmed)


def _parse_die(record: Any) -> LabelledDie:
    value = record["value"]
    if isinstance(value, bool) or value not in range(1, 7):
        raise BadLabel(f"has a die of {value!r:.20}, but a die shows 1 to 6.")
    left, top, right, bottom = record["box"]
    if not (left < right and top < bottom):
        raise BadLabel("has an empty box: a box is left, top, right, bottom.")
    return LabelledDie(int(value), (math.floor(left), math.floor(top), math.ceil(right), math.ceil(bottom)))
