"""The move `photo PATH`: a sure reading with one explanation is the throw, and nothing else is."""

import re
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from pipsight.cli.options import load_reader
from pipsight.cli.output import BadInput
from pipsight.scoring import IllegalMove, Match, UnreadableMove
from pipsight.scoring.throws import Memory, Moves, Observation, Question, interpret
from pipsight.scoring.throws.memory import likely_counts
from pipsight.scoring.throws.wording import question_words
from pipsight.service.throws.seen import seen_in_photo, why
from pipsight.vision import BadPhoto

if TYPE_CHECKING:
    from pipsight.vision import Reader

_PHOTO_MOVE = re.compile(r"\ufeff?\s*photo(?:[\s:]+(.*?))?\s*", re.IGNORECASE | re.DOTALL)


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
        self._can_ask = can_ask
        # A script's photo of just as many dice as were thrown is the throw, and is always a new one.
        self._memory = Memory(carried_off=not can_ask)

    def look(self, path: Path, match: Match) -> Observation:
        try:
            self._reader = self._reader or load_reader(self._model_dir)
            reading = self._reader.read(path, likely_counts(match, self._memory))
        except BadInput as error:
            raise IllegalMove(error.message) from error
        except BadPhoto as error:
            raise UnreadableMove(f"{path}: {error}") from error
        return replace(seen_in_photo(reading), new=not self._can_ask)

    def settle(self, seen: Observation, match: Match) -> Moves | Question:
        """Any moves that it returns are taken to be made."""
        verdict = interpret(match, seen, self._memory)
        if isinstance(verdict, Moves) and self._can_ask:
            self._memory = self._memory.after(match, seen, verdict)
        return verdict


def in_words(question: Question, match: Match) -> str:
    """With no picture to mark, a doubtful die has a question mark."""
    shown = " ".join(f"{die.value}{'?' if die.doubt else ''}" for die in question.seen.counted)
    return f"{f'The photo shows {shown}. ' if shown else ''}{question_words(question, match, why)}"
