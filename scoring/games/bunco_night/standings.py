"""Each player's wins, losses, Buncos and minis, and the prizes that they earn."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypedDict, get_args

from .result import Result
from .seating import Seating, people

PrizeName = Literal["wins", "buncos", "minis", "losses", "last_bunco"]
PRIZES: tuple[PrizeName, ...] = get_args(PrizeName)


@dataclass(frozen=True)
class NightRound:
    seating: Seating
    results: tuple[Result | None, ...]
    rung: bool = False
    seated_by: tuple[int, ...] = ()
    """The winners of the round before, as they were known when people moved."""
    held: bool = False
    """The round belongs to those in `seating`, whoever comes or goes."""
    reopened: frozenset[int] = frozenset()
    """The tables, from 0, that play on after their round. Their results stand until they have others."""

    @property
    def is_ending(self) -> bool:
        """Among tables that score on paper, a first result tells as much as the bell."""
        return self.rung or any(self.results)

    @property
    def open_tables(self) -> list[int]:
        """Those, from 0, that owe a result. A table that everyone has left needs none."""
        return [
            table for table, result in enumerate(self.results) if not result and people(self.seating[table])
        ]

    @property
    def complete(self) -> bool:
        return not self.open_tables

    @property
    def winners(self) -> tuple[int, ...]:
        return tuple(result.winner if result else 0 for result in self.results)


class Standing(TypedDict):
    wins: int
    losses: int
    buncos: int
    minis: int
    last_bunco: int
    """Its round, or 0."""


class Prize(TypedDict):
    name: PrizeName
    figure: int
    winners: tuple[int, ...]


def standings(rounds: Sequence[NightRound], players: int) -> dict[int | None, Standing]:
    """By player, and under None all the ghosts together."""
    found = {
        player: Standing(wins=0, losses=0, buncos=0, minis=0, last_bunco=0)
        for player in (*range(players), None)
    }
    for number, played in enumerate(rounds, 1):
        for chairs, result in zip(played.seating, played.results, strict=True):
            if result is None:
                continue
            for chair, sitter in enumerate(chairs):
                found[sitter]["wins" if chair % 2 == result.winner else "losses"] += 1
            for player, count in result.buncos:
                found[player]["buncos"] += count
                found[player]["last_bunco"] = number
            for player, count in result.minis:
                found[player]["minis"] += count
    return found


def prizes(found: dict[int | None, Standing]) -> list[Prize]:
    awarded = []
    for name in PRIZES:
        figures = {player: each[name] for player, each in found.items() if player is not None}
        best = max(figures.values())
        winners = tuple(player for player in figures if figures[player] == best > 0)
        awarded.append(Prize(name=name, figure=best, winners=winners))
    return awarded
