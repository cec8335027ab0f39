"""The move `photo PATH`: a sure reading with one explanation is the throw, and nothing else is."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from pipsight.cli.options import load_reader
from pipsight.cli.output import BadInput
from pipsight.scoring import IllegalMove, Match, UnreadableMove
from pipsight.scoring.throws.sighting import Explanation, Sighting, explain

if TYPE_CHECKING:
    from pipsight.vision import Reader

_PHOTO_MOVE = re.compile(r"\ufeff?\s*photo(?:[\s:]+(.*?))?\s*", re.IGNORECASE | re.DOTALL)


@dataclass(frozen=True)
class Shot:
    values: tuple[int, ...]
    doubts: tuple[str, ...]
    """Why the reading itself is unsure."""
    sighting: Sighting
    after_earlier_dice: bool
    """Whether dice had been set aside in this turn."""

    @property
    def move(self) -> str | None:
        return None if self.doubts else self.sighting.move

    @property
    def problem(self) -> str:
        seen = " ".join(map(str, self.values)) or "no dice"
        verdict = f"The photo seems to show {seen}." if self.doubts else f"The photo shows {seen}."
        return " ".join(filter(None, (verdict, *self.doubts, self.sighting.message)))


def photo_path(line: str) -> Path | None:
    """The file that a `photo` move names, quoted or escaped as a terminal pastes it. None for other moves."""
    found = _PHOTO_MOVE.fullmatch(line)
    if found is None:
        return None
    text = found[1] or ""
    if not text or "\0" in text:
        raise UnreadableMove("'photo' needs the name of a file, as in 'photo throw.jpg'.")
    spellings = [text, text.strip("\"'“”‘’"), re.sub(r"\\(.)", r"\1", text)]
    paths = [Path.home() / name[2:] if name[:2] in ("~/", "~\\") else Path(name) for name in spellings]
    return next(filter(_exists, paths), paths[1])


def _exists(path: Path) -> bool:
    try:
        return path.exists()
    except OSError:
        return False


class PhotoInput:
    """Loads the networks at the first photo, and remembers what lay about in the earlier ones."""

    def __init__(self, model_dir: Path | None, *, can_ask: bool) -> None:
        self._model_dir = model_dir
        self._reader: Reader | None = None
        self._spare: tuple[int, ...] = ()
        self._carried_off = not can_ask  # A script's photo of just as many dice as were thrown is the throw.

    def look(self, path: Path, match: Match) -> Shot:
        from pipsight.cli.readings import doubts
        from pipsight.vision import BadPhoto
        from pipsight.vision.reading import Doubt

        wanted = None if match.finished else match.state.wanted
        if wanted is None:
            raise IllegalMove(explain(match.state, ()).message)
        try:
            self._reader = self._reader or load_reader(self._model_dir)
        except BadInput as error:
            raise IllegalMove(error.message) from error
        count_is_known = not wanted.aside and not self._spare
        try:
            reading = self._reader.read(path, expect=wanted.count if count_is_known else None)
        except BadPhoto as error:
            raise UnreadableMove(f"{path}: {error}") from error
        sighting = explain(match.state, reading.values, self._spare, carried_off=self._carried_off)
        reasons = doubts(reading)
        if reading.doubt is Doubt.WRONG_COUNT and sighting.ask:
            reasons.remove(Doubt.WRONG_COUNT.message)
        return Shot(reading.values, tuple(reasons), sighting, bool(wanted.aside))

    def remember(self, shot: Shot, chosen: Explanation) -> None:
        self._spare = tuple(shot.values[place] for place in chosen.dropped)
        if shot.after_earlier_dice:
            self._carried_off = not chosen.aside
