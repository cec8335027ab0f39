"""Keeps a Bunco night and its tables in step: carries the bell and the seating out, and the results in.

It only looks at where the matches stand, so it can take up the work again after any interruption.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count, takewhile
from typing import cast

from pipsight.scoring.errors import IllegalMove
from pipsight.scoring.games.bunco_night.night import BuncoNight, TablePlace, result_move
from pipsight.scoring.games.bunco_night.result import Result
from pipsight.scoring.games.bunco_night.seating import Chairs, is_lawful
from pipsight.scoring.games.bunco_night.table import BuncoTable, seat_move
from pipsight.scoring.games.moves import split_verb

from .corrections import CORRECTION_VERBS
from .match import Match
from .players import name_key
from .steps import Source

_MENDING = ("result", *CORRECTION_VERBS)
_REOPENING = ("undo", "throwing")


@dataclass(frozen=True)
class DueMoves:
    """Moves for a table, or with no place for the night."""

    place: TablePlace | None
    moves: Sequence[str]

    @property
    def source(self) -> Source:
        """An undo at a table passes over the computer's moves. At the night that would unseat everyone."""
        return Source.COMPUTER if self.place else Source.TAP


class Coordinator:
    def __init__(self, night: Match, table_at: Callable[[TablePlace], Match | None]) -> None:
        self._names = night.names
        self._night = cast(BuncoNight, night.state)
        self._table_at = table_at

    def next_due(self, changed: Iterable[TablePlace] = ()) -> DueMoves | None:
        """For the tables that have changed, then the round's other tables, and then the night."""
        night = self._night
        if night.round.is_ending and not night.round.held and not night.finished:
            # A move of its own, since stored nights in which seats changed after the bell must replay so.
            return DueMoves(None, ["hold"])
        for place in (*self._left_behind(), *changed, *night.places):
            if due := self.due_at(place):
                return due
        if night.finished:
            return None
        if night.round.complete:
            return DueMoves(None, ["next"])
        return (
            DueMoves(None, ["spread"])
            if not is_lawful(night.round.seating) and not self.round_begun
            else None
        )

    def _left_behind(self) -> Iterator[TablePlace]:
        """Tables that were opened, and are no part of the night since seats were taken back or spread."""
        number = len(self._night.rounds)
        for first in (TablePlace(number, len(self._night.places) + 1), TablePlace(number + 1, 1)):
            places = (TablePlace(first.round, table) for table in count(first.table))
            yield from takewhile(lambda place: self._table_at(place) is not None, places)

    def unopened(self) -> list[TablePlace]:
        """A table that was deleted begins again only if it has no result, which an empty one would wipe."""
        tables = zip(self._night.places, self._night.round.results, strict=True)
        return [place for place, result in tables if not result and self._table_at(place) is None]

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

    def check(self, place: TablePlace, before: Match, after: Match, late: bool = False) -> None:
        """Refuse a table's move that would change a result unawares. If `late`, people have moved."""
        entries = [entry for entry in after.since(before.version) if entry.source is not Source.COMPUTER]
        verbs = {split_verb(entry.move)[0] for entry in entries} - {*_MENDING, "rename", "advice"}
        if verbs and self._night.ended_early:
            raise IllegalMove("The night has been ended, so this does not count. The host can carry it on.")
        too_late = late and self._is_past(place) and not verbs.issubset(_REOPENING)
        if verbs and before.finished and (too_late or self._played_since(place)):
            raise IllegalMove(
                "Round {round} is over, and this table's result stands. If it is wrong, mend the result.",
                round=place.round,
            )

    def _is_past(self, place: TablePlace) -> bool:
        return place.round < len(self._night.rounds) or self._night.finished

    def _played_since(self, place: TablePlace) -> bool:
        rounds_ago = len(self._night.rounds) - place.round
        return rounds_ago > 1 or (rounds_ago == 1 and self.round_begun)

    def due_at(self, place: TablePlace) -> DueMoves | None:
        night, match = self._night, self._table_at(place)
        if match is None:
            return None
        table = cast(BuncoTable, match.state)
        if not (sitting := night.sitting(place)):
            return None if table.withdrawn else DueMoves(place, ["withdraw"])
        chairs, standing = sitting
        last, is_current = _last_verb_of_a_person(match), place.round == len(night.rounds)
        if night.ended_early:
            return self._carry_result(place, table.result, standing) if last in _MENDING else None

        reopened = place in night.reopened
        if standing and self._is_past(place) and not self._played_since(place):
            taken_back = not table.result and not reopened and last in _REOPENING
            turned = table.result and table.result.winner != standing.winner and last not in _MENDING
            if taken_back or turned:
                return DueMoves(None, [result_move(place, table.result)] + ["back"] * (not is_current))
        if table.is_head and is_current:
            rings = bool(table.rung or table.entered)
            if rings != night.round.rung and (rings or last == "undo"):
                return DueMoves(None, ["bell" if rings else "unring"])
        if moves := self._seating_moves(match, chairs):
            return DueMoves(place, moves)
        if table.rung != (night.round.rung or not is_current) and not table.entered:
            # Who took a throw back after the bell gets to enter it again.
            return DueMoves(place, ["unring"] if table.rung else ["throwing"] * (last == "undo") + ["bell"])
        return self._carry_result(place, table.result, standing)

    def _carry_result(
        self, place: TablePlace, result: Result | None, standing: Result | None
    ) -> DueMoves | None:
        """Once the night has gone on from a round, a result gives way only to another result."""
        reopened = place in self._night.reopened
        if standing and not result and self._is_past(place):
            return None if reopened else DueMoves(None, [f"reopen {place.round} {place.table}"])
        return DueMoves(None, [result_move(place, result)]) if result != standing or reopened else None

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


def never_played(table: Match) -> bool:
    """Whether the night took a table's seats back, and nothing stands that a person did there."""
    return isinstance(table.state, BuncoTable) and table.state.withdrawn and not table.can_undo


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
