"""Photos kept at the host's wish, labelled as `pipsight check` and fine-tuning read them."""

import logging
import threading
from collections import Counter
from dataclasses import replace
from pathlib import Path

from pipsight.scoring.match.corrections import CORRECTION_VERBS
from pipsight.scoring.match.steps import Step
from pipsight.service.errors import NotFound, StorageError
from pipsight.service.files import make_folder, write_whole
from pipsight.service.game import Game
from pipsight.service.games import Games
from pipsight.service.photos.record import PhotoRecord, PhotoRecords
from pipsight.service.photos.standing import standing_steps
from pipsight.vision.evaluate.draw import as_jpeg, fitted
from pipsight.vision.evaluate.labelled import LabelledDie, Sidecar, label_for, sidecar_path, write_sidecar
from pipsight.vision.load import open_photo

_LONG_SIDE = 2048

_log = logging.getLogger(__name__)


def picture_to_keep(image: bytes) -> bytes:
    """Only the upright pixels, encoded afresh: no location, nor any other metadata, can come along."""
    pixels = open_photo(image).pixels(_LONG_SIDE)
    return as_jpeg(fitted(pixels, _LONG_SIDE) if max(pixels.shape[:2]) > _LONG_SIDE else pixels, quality=95)


class KeptPhotos:
    """A photo whose throw no longer stands moves to a folder of its own, since its label is in doubt."""

    def __init__(self, games: Games, records: PhotoRecords, folder: Path, enabled: bool) -> None:
        self.enabled = enabled
        self._games = games
        self._records = records
        self._labelled = folder
        self._unlabelled = folder.with_name(f"{folder.name}-undone")
        self._lock = threading.Lock()
        games.on_change(self._follow)

    def keep(self, game: Game, picture: bytes) -> str | None:
        """Keep the photo that made the game's last move. Returns what went wrong, since the move stands."""
        stem = _stem(game.id, game.version)
        try:
            write_whole(self._unlabelled / f"{stem}.jpg", picture)
            self._relabel(game.id, stem)
        except (OSError, StorageError) as error:
            _log.error("A photo was not kept: %s", error)
            return f"The throw was entered, but its photo was not kept. {error}"
        return None

    def _follow(self, game: Game) -> None:
        if game.match.log and game.match.log[-1].move.split()[0] in ("undo", *CORRECTION_VERBS):
            self._relabel(game.id, f"{game.id}-")

    def _relabel(self, game_id: str, prefix: str) -> None:
        with self._lock:
            folders = self._labelled, self._unlabelled
            paths = {
                path.stem.partition("_")[0]: path for at in folders for path in at.glob(f"{prefix}*.jpg")
            }
            if not paths:
                return
            try:
                standing = standing_steps(self._games.get(game_id).match)
            except NotFound:
                return
            for version, record in self._records.latest(game_id).items():
                if path := paths.get(stem := _stem(game_id, version)):
                    self._file(path, stem, _as_it_stands(record, standing.get(version)))

    def _file(self, path: Path, stem: str, record: PhotoRecord | None) -> None:
        sidecar_path(path).unlink(missing_ok=True)
        if record is None:
            target = self._unlabelled / f"{stem}.jpg"
        else:
            target = self._labelled / f"{stem}_{label_for(die.value for die in record.in_view)}.jpg"
        make_folder(target.parent)
        path.replace(target)
        if record is not None and (sidecar := _sidecar(record)):
            write_sidecar(target, sidecar)


def _stem(game_id: str, version: int) -> str:
    return f"{game_id}-{version:05}"


def _sidecar(record: PhotoRecord) -> Sidecar | None:
    """None if some die has no box. The name alone then labels the photo."""
    scale = min(1, _LONG_SIDE / max(record.width, record.height))
    dice = []
    for die in record.in_view:
        if die.box is None:
            return None
        left, top, right, bottom = (round(edge * scale) for edge in die.box)
        dice.append(LabelledDie(die.value, (left, top, max(right, left + 1), max(bottom, top + 1))))
    return Sidecar(tuple(dice), record.confirmed)


def _as_it_stands(record: PhotoRecord, step: Step | None) -> PhotoRecord | None:
    """The record after any correction of its throw, or None if what the photo shows is no longer known."""
    if step is None or step.move.verb != "roll":
        return None
    if not step.corrected:
        return record
    entered, corrected = Counter(step.before.read(record.move).dice), Counter(step.move.dice)
    wrong, right = entered - corrected, list((corrected - entered).elements())
    suspects = Counter(die.value for die in record.dice if die.used and not die.aside and die.value in wrong)
    spares = {die.value for die in record.dice if not die.used}
    # A right value that a dropped die shows may mean that the wrong die was dropped.
    if wrong.total() != len(right) or wrong - suspects or spares.intersection(right):
        return None
    boxes_known = suspects == wrong and len(set(right)) <= 1
    dice = []
    for die in record.dice:
        if die.used and not die.aside and wrong[die.value]:
            wrong[die.value] -= 1
            die = replace(die, value=right.pop(), box=die.box if boxes_known else None)
        dice.append(die)
    return replace(record, dice=tuple(dice), confirmed=True)
