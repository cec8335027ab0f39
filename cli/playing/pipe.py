"""Playing from a pipe. With nobody to ask, the first move that is refused or in doubt is the end."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from pipsight.cli.output import BadInput
from pipsight.cli.playing.opening import read_opening_throw
from pipsight.cli.playing.photos import PhotoInput, in_words, photo_path
from pipsight.cli.playing.sitting import Sitting
from pipsight.scoring import BadMove, IllegalMove
from pipsight.scoring.games.moves import Dice
from pipsight.scoring.match.records import is_blank_or_comment
from pipsight.scoring.text import open_text

LONGEST_LINE = 8192


class Pipe:
    def __init__(self) -> None:
        self._lines = (pair for pair in enumerate(_piped_lines(), 1) if not is_blank_or_comment(pair[1]))

    def opening_throw(self, name: str) -> Dice:
        for number, line in self._lines:
            with _blaming_line(number):
                return read_opening_throw(line)
        raise BadInput(f"The input ends before {name}'s throw for who starts.")

    def play(self, sitting: Sitting, photos: PhotoInput) -> None:
        sitting.begin()
        for number, line in self._lines:
            with _blaming_line(number):
                _play_line(sitting, photos, line)


@contextmanager
def _blaming_line(number: int) -> Iterator[None]:
    try:
        yield
    except BadMove as error:
        raise BadInput(f"line {number}: {error}") from error


def _play_line(sitting: Sitting, photos: PhotoInput, line: str) -> None:
    if (path := photo_path(line)) is None:
        sitting.play(line)
    elif question := photos.settle(photos.look(path)):
        refusal = "{path} was not entered. {why} Give the dice with 'roll'."
        raise IllegalMove(refusal, path=str(path), why=in_words(question))


def _piped_lines() -> Iterator[str]:
    """Standard input a line at a time, as it arrives."""
    if sys.stdin is None:
        return
    with open(sys.stdin.fileno(), "rb", closefd=False) as stream:
        text = open_text(stream)
        while line := text.readline(LONGEST_LINE):
            yield line
            while line and not line.endswith("\n"):
                line = text.readline(LONGEST_LINE)
