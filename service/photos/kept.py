"""Photos kept at the host's wish, labelled as `pipsight check` and fine-tuning read them."""

import logging
import threading
from pathlib import Path
from typing import TYPE_CHECKING

from pipsight.scoring.phrases import Phrase, phrase
from pipsight.scoring.throws.memory import standing_steps
from pipsight.scoring.throws.observation import Observation, faces
from pipsight.scoring.wording import digits
from pipsight.service.errors import StorageError
from pipsight.service.files import make_folder, write_whole
from pipsight.service.game import Game
from pipsight.service.games import Games
from pipsight.service.photos.record import PhotoRecords, as_it_stands, took_a_move_back
from pipsight.vision.reading import Box

if TYPE_CHECKING:
    from pipsight.vision.load import Photo

_LONG_SIDE = 2048

_log = logging.getLogger(__name__)


def picture_to_keep(photo: "Photo") -> bytes:
    """Only the upright pixels, encoded afresh: no location, nor any other metadata, can come along."""
    from pipsight.vision.evaluate.draw import as_jpeg, fitted

    pixels = photo.pixels(_LONG_SIDE)
    return as_jpeg(fitted(pixels, _LONG_SIDE) if max(pixels.shape[:2]) > _LONG_SIDE else pixels, quality=95)


class KeptPhotos:
    """A photo whose throw no longer stands moves to a folder of its own, since its label is in doubt."""

    def __init__(self, games: Games, records: PhotoRecords, folder: Path, enabled: bool) -> None:
        self._games, self._records, self.enabled = games, records, enabled
        self._labelled, self._unlabelled = folder, folder.with_name(f"{folder.name}-undone")
        self._lock = threading.Lock()
        games.on_change(self._follow)

    def keep(self, game: Game, picture: bytes) -> Phrase | None:
        """Keep the photo that made the game's last move. Returns what went wrong, since the move stands."""
        stem = _stem(game.id, game.version)
        try:
            write_whole(self._unlabelled / f"{stem}.jpg", picture)
            self._relabel(game.id, stem)
        except (OSError, StorageError) as error:
            _log.error("A photo was not kept: %s", error)
            return phrase("The throw was entered, but its photo was not kept. {cause}", cause=str(error))
        return None

    def _follow(self, game: Game) -> None:
        if took_a_move_back(game):
            self._relabel(game.id, f"{game.id}-")

    def _relabel(self, game_id: str, prefix: str) -> None:
        with self._lock:
            found = (path for at in (self._labelled, self._unlabelled) for path in at.glob(f"{prefix}*.jpg"))
            paths = {path.stem.partition("_")[0]: path for path in found}
            if not paths or (game := self._games.find(game_id)) is None:
                return
            standing = standing_steps(game.match)
            for throw in self._records.memory(game_id, game.version):
                if path := paths.get(stem := _stem(game_id, throw.version)):
                    self._file(path, stem, as_it_stands(throw, standing))

    def _file(self, path: Path, stem: str, seen: Observation | None) -> None:
        """If some die has no box, the name alone labels the photo."""
        from pipsight.vision.evaluate.labelled import LabelledDie, Sidecar, sidecar_path, write_sidecar

        sidecar_path(path).unlink(missing_ok=True)
        target = self._unlabelled / f"{stem}.jpg"
        if seen:
            target = self._labelled / f"{stem}_{digits(faces(seen.in_view))}.jpg"
        make_folder(target.parent)
        path.replace(target)
        if seen and all(die.box for die in seen.in_view):
            dice = (LabelledDie(die.value, _scaled(die.box, seen.size)) for die in seen.in_view if die.box)
            write_sidecar(target, Sidecar(tuple(dice), seen.confirmed))


def _stem(game_id: str, version: int) -> str:
    return f"{game_id}-{version:05}"


def _scaled(box: Box, size: tuple[int, int]) -> Box:
    left, top, right, bottom = (round(edge * min(1, _LONG_SIDE / max(size))) for edge in box)
    return left, top, max(right, left + 1), max(bottom, top + 1)
