"""One run of `pipsight play`: the match as it stands, and what follows each move."""

from pathlib import Path

from pipsight.cli.playing.saving import add_to_record, begin_record
from pipsight.cli.playing.screen import Screen
from pipsight.scoring import Match, Source
from pipsight.scoring.advice import Analyst
from pipsight.scoring.advice.analysis import Analysis
from pipsight.scoring.advice.computer import computer_move
from pipsight.scoring.games.moves import split_verb
from pipsight.scoring.games.uno_dominos import UnoDominos


class Sitting:
    def __init__(self, match: Match, analyst: Analyst, screen: Screen, save: Path | None) -> None:
        self.match = match
        self._analyst = analyst
        self._screen = screen
        self._save = save

    def analysis(self) -> Analysis:
        return self._analyst.analyse(self.match)

    def lacks_a_table(self) -> bool:
        return self._analyst.analyse(self.match, wait=False).pending

    def begin(self) -> None:
        if self._save:
            begin_record(self._save, self.match)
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
        match = self.match.play(move, source)
        if self._save:
            add_to_record(self._save, match.since(self.match.version)[0])
        self.match = match
        self.show()

    def _let_the_computer_play(self) -> None:
        while (mover := self.match.mover) and mover.computer:
            self._screen.pause()
            move = computer_move(
                self.match, self._analyst, strength=mover.computer, seed=self.match.setup.seed
            )
            self._enter(move, Source.COMPUTER)
