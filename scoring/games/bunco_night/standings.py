"""Each player's wins, losses, Buncos and minis, and the prizes that they earn."""

from collections.abc import Sequence
from dataclasses import dataclass

from .result import Result
from .seating import Seating, people

PRIZES = ("wins", "buncos", "minis", "losses", "last_bunco")


@dataclass(frozen=True)
class Round:
    seating: Seating
    results: tuple[Result | None, ...]
    rung: bool = False
    seated_by: tuple[int, ...] = ()
    """The winners of the round before, as they were known when people moved."""

    @property
    def complete(self) -> bool:
        """A table that everyone has left needs no result."""
        return all(
            result or not people(chairs) for chairs, result in zip(self.seating, self.results, strict=True)
        )

    @property
    def winners(self) -> tuple[int, ...]:
        return tuple(result.winner if result else 0 for result in self.results)


@dataclass
class Standing:
    wins: int = 0
    losses: int = 0
    buncos: int = 0
    minis: int = 0
    last_bunco: int = 0
    """The round of it, or 0."""


@dataclass(frozen=True)
class Prize:
    name: str
    """One of `PRIZES`."""
    figure: int
    winners: tuple[int, ...]
    """Nobody wins a prize with none."""


def standings(rounds: Sequence[Round], players: int) -> dict[int | None, Standing]:
    """By player, and under None all the ghosts together."""
    found = {player: Standing() for player in (*range(players), None)}
    for number, played in enumerate(rounds, 1):
        for chairs, result in zip(played.seating, played.results, strict=True):
            if result is None:
                continue
            for chair, sitter in enumerate(chairs):
                found[sitter].wins += chair % 2 == result.winner
                found[sitter].losses += chair % 2 != result.winner
            for player, count in result.buncos:
                found[player].buncos += count
                found[player].last_bunco = number
            for player, count in result.minis:
                found[player].minis += count
    return found


def prizes(found: dict[int | None, Standing]) -> list[Prize]:
    awarded = []
    for name in PRIZES:
        figures = {player: getattr(each, name) for player, each in found.items() if player is not None}
        best = max(figures.values())
        awarded.append(Prize(name, best, tuple(player for player in figures if figures[player] == best > 0)))
    return awarded
