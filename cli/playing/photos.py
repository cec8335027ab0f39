"""The move `photo PATH`: a sure reading with one explanation is the throw, and nothing else is."""

import os
import re
from pathlib import Path
from typing import TYPE_CHECKING

from pipsight.cli.options import load_reader
from pipsight.cli.output import BadInput
from pipsight.cli.playing.sitting import Sitting
from pipsight.scoring import IllegalMove, Source, UnreadableMove
from pipsight.scoring.throws.holder import Holder
from pipsight.scoring.throws.joining import with_picture
from pipsight.scoring.throws.memory import likely_counts
from pipsight.scoring.throws.observation import Observation
from pipsight.scoring.throws.questions import Question
from pipsight.scoring.throws.wording import question_words
from pipsight.service.throws.seen import seen_in_photo, why
from pipsight.vision import BadPhoto

if TYPE_CHECKING:
    from pipsight.vision import Reader


def photo_path(line: str, verb: str = "photo") -> Path | None:
    """The file that a `photo` move names, quoted or escaped as a terminal pastes it. None for other moves."""
    found = re.fullmatch(rf"\ufeff?\s*{verb}(?:[\s:]+(.*?))?\s*", line, re.IGNORECASE | re.DOTALL)
    if found is None:
        return None
    text = found[1] or ""
    if not text or "\0" in text:
        raise UnreadableMove("'{verb}' needs the name of a file, as in '{verb} throw.jpg'.", verb=verb)
    spellings = [text, text.strip("\"'“”‘’"), re.sub(r"\\(.)", r"\1", text)]
    paths = [Path.home() / name[2:] if name[:2] in ("~/", "~\\") else Path(name) for name in spellings]
    return next(filter(os.path.exists, paths), paths[1])


class PhotoInput(Holder):
    """Loads the networks at the first photo. A new photo takes the place of one that was left unanswered."""

    def __init__(self, sitting: Sitting, model_dir: Path | None, *, can_ask: bool) -> None:
        super().__init__(sitting.match)
        self._sitting, self._model_dir = sitting, model_dir
        self._vouched = not can_ask
        self._reader: Reader | None = None

    def look(self, path: Path, first: Observation | None = None) -> Observation:
        """With `first`, the photo shows more dice of that throw."""
        self.follow(self._sitting.match)
        try:
            self._reader = self._reader or load_reader(self._model_dir)
            counts = None if first else likely_counts(self.match, self.memory, self._vouched)
            reading = self._reader.read(path, counts)
        except BadInput as error:
            raise IllegalMove(error.message) from error
        except BadPhoto as error:
            raise UnreadableMove("{path}: {cause}", path=str(path), cause=str(error)) from error
        seen = seen_in_photo(reading, self._vouched)
        return with_picture(first, seen) if first else seen

    def settle(self, seen: Observation) -> Question | None:
        """Enter a photo or an answer, or ask about it."""
        self.answer(seen)
        if throw := self.interpret_first([choice.move for choice in self._sitting.analysis().advice.choices]):
            for move in throw.moves:
                self._sitting.play(move, Source.PHOTO)
            self.follow(self._sitting.match, throw)
        return self.question


def in_words(question: Question) -> str:
    """With no picture to mark, a doubtful die has a question mark."""
    shown = " ".join(f"{die.value}{'?' if die.doubt else ''}" for die in question.seen.counted)
    words = question_words(question, why).worded(question.match.names)
    return f"The photo shows {shown}. {words}" if shown else words
