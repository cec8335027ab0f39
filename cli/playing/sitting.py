"""One run of `pipsight play`: the match as it stands, and what follows each move."""

from pathlib import Path

from pipsight.cli.output import BadInput
from pipsight.cli.playing.photos import PhotoInput
from pipsight.cli.playing.screen import Analysis, Screen
from pipsight.scoring import Match, Source, write_record
from pipsight.scoring.advice import Analyst
from pipsight.scoring.advice.computer import computer_move
from pipsight.scoring.games.moves import split_verb
from pipsight.scoring.games.uno_dominos import UnoDominos


class Sitting:
    def __init__(
        self, match: Match, analyst: Analyst, screen: Screen, photos: PhotoInput, save: Path | None
    ) -> None:
        self.match = match
        self.photos = photos
        self._analyst = analyst
        self._screen = screen
        self._save = save

    def analysis(self) -> Analysis:
        return self._analyst.analyse(self.match).to_json()

    def lacks_a_table(self) -> bool:
        return self._analyst.analyse(self.match, wait=False).pending

    def begin(self) -> None:
        self._write("x", write_record(self.match))
        self.show()
        self._let_the_computer_play()

    def show(self) -> None:
        self._screen.show(self.match, self.analysis())

    def play(self, move: str, source: Source = Source.TAP) -> None:
        verb, tile = split_verb(move)
        if verb == "where" and isinstance(self.match.state, UnoDominos):
            self._screen.show_where(self.match, self.analysis(), self.match.state.where(tile))
            return
        self._enter(move, source)
        self._let_the_computer_play()

    def _enter(self, move: str, source: Source) -> None:
        self.match = self.match.play(move, source)
        self._write("a", f"{self.match.log[-1]}\n")
        self.show()

    def _let_the_computer_play(self) -> None:
        while (mover := self.match.mover) and mover.computer:
            self._screen.pause()
            move = computer_move(
                self.match, self._analyst, strength=mover.computer, seed=self.match.setup.seed
            )
            self._enter(move, Source.COMPUTER)

    def _write(self, mode: str, text: str) -> None:
        if self._save is None:
            return
        try:
            with self._save.open(mode, encoding="utf-8") as record:
                record.write(text)
        except FileExistsError:
            raise BadInput(f"{self._save} exists already. Give --save a new file.") from None
        except OSError as error:
            raise BadInput(f"The game cannot be saved in {self._save}: {error.strerror}.") from error
