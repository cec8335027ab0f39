"""Keeps a Bunco night and its tables in step: carries the bell and the seating out, and the results in.

It only looks at where the matches stand, so it can take up the work again after any interruption.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count, takewhile
from typing import cast

from pipsight.scoring.games.bunco_night.night import BuncoNight, TablePlace, result_move
from pipsight.scoring.games.bunco_night.seating import Chairs, is_lawful
from pipsight.scoring.games.bunco_night.table import BuncoTable, seat_move
from pipsight.scoring.games.moves import split_verb

from .corrections import CORRECTION_VERBS
from .match import Match
from .players import name_key
from .steps import Source


@dataclass(frozen=True)
class Errand:
    """Moves for a table, or with no place for the night."""

    place: TablePlace | None
    moves: Sequence[str]

    @property
    def source(self) -> Source:
        """An undo at a table passes over the computer's moves. At the night that would unseat everyone."""
        return Source.COMPUTER if self.place else Source.TAP


class Steward:
    def __init__(self, night: Match, table_at: Callable[[TablePlace], Match | None]) -> None:
        self._names = night.names
        self._night = cast(BuncoNight, night.state)
        self._table_at = table_at

    def next_errand(self, changed: Iterable[TablePlace] = ()) -> Errand | None:
        """For the tables that have changed, then the round's other tables, and then the night."""
        night = self._night
        for place in (*self._left_behind(), *changed, *night.places):
            if errand := self.errand_at(place):
                return errand
        if night.finished:
            return None
        if night.round.complete:
            return Errand(None, ["next"])
        return (
            Errand(None, ["spread"]) if not is_lawful(night.round.seating) and not self.round_begun else None
        )

    def _left_behind(self) -> Iterator[TablePlace]:
        """Tables that were opened, and are no part of the night since seats were taken back or spread."""
        number = len(self._night.rounds)
        for first in (TablePlace(number, len(self._night.places) + 1), TablePlace(number + 1, 1)):
            places = (TablePlace(first.round, table) for table in count(first.table))
            yield from takewhile(lambda place: self._table_at(place) is not None, places)

    def unopened(self) -> list[TablePlace]:
        return [place for place in self._night.places if self._table_at(place) is None]

    def new_table(self, place: TablePlace) -> Match:
        chairs = self._night.rounds[place.round - 1].seating[place.table - 1]
        rules = {"round": place.round, "table": place.table, "wipeout": self._night.rules["wipeout"]}
        return Match.start(BuncoTable.name, self._names_in(chairs), rules).play(
            seat_move(chairs), Source.COMPUTER
        )

    @property
    def round_begun(self) -> bool:
        tables = map(self._table_at, self._night.places)
        return any(self._night.round.results) or any(table and table.can_undo for table in tables)

    def errand_at(self, place: TablePlace) -> Errand | None:
        night, match = self._night, self._table_at(place)
        if match is None:
            return None
        table = cast(BuncoTable, match.state)
        if not night.has(place):
            return None if table.withdrawn else Errand(place, ["withdraw"])
        played = night.rounds[place.round - 1]
        known, rounds_ago = played.results[place.table - 1], len(night.rounds) - place.round
        last = _last_verb_of_a_person(match)

        reopened = known and not table.result and last not in CORRECTION_VERBS
        if reopened and rounds_ago == 1 and not night.finished and not self.round_begun:
            return Errand(None, [result_move(place, None), "back"])
        if table.is_head and not rounds_ago:
            rings = bool(table.rung or table.entered)
            if rings != played.rung and (rings or last == "undo"):
                return Errand(None, ["bell" if rings else "unring"])
        if moves := self._seating_moves(match, played.seating[place.table - 1]):
            return Errand(place, moves)
        if table.rung != bool(played.rung or rounds_ago) and not table.entered:
            # Who took a throw back after the bell gets to enter it again.
            return Errand(place, ["unring"] if table.rung else ["throwing"] * (last == "undo") + ["bell"])
        return Errand(None, [result_move(place, table.result)]) if table.result != known else None

    def _seating_moves(self, match: Match, chairs: Chairs) -> list[str]:
        moves, names, wanted = [], list(match.names), self._names_in(chairs)
        for chair, name in enumerate(wanted):
            for other in range(chair + 1, len(names)):
                if name_key(names[other]) == name_key(name):
                    names[other] = _unused("Seat", [*names, *wanted])
                    moves.append(f"rename #{other + 1} {names[other]}")
            if names[chair] != name:
                names[chair] = name
                moves.append(f"rename #{chair + 1} {name}")
        table = cast(BuncoTable, match.state)
        return moves + [seat_move(chairs)] * (table.withdrawn or table.chairs != chairs)

    def _names_in(self, chairs: Chairs) -> list[str]:
        names = ["" if player is None else self._names[player] for player in chairs]
        for chair, player in enumerate(chairs):
            if player is None:
                names[chair] = _unused("Ghost", names)
        return names


def _unused(name: str, taken: Sequence[str]) -> str:
    keys = set(map(name_key, taken))
    candidates = (f"{name} {number}" if number > 1 else name for number in count(1))
    return next(each for each in candidates if name_key(each) not in keys)


def _last_verb_of_a_person(match: Match) -> str:
    while match.version:
        (entry,) = match.since(match.version - 1)
        if entry.source is not Source.COMPUTER:
            return split_verb(entry.move)[0]
        match = match.at(match.version - 1)
    return ""
