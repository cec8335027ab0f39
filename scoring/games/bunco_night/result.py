"""How a round ended at one table, and the text of that in a move."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Self, TypedDict

from pipsight.scoring.errors import UnreadableMove
from pipsight.scoring.games.moves import plain

Tally = tuple[tuple[int, int], ...]
"""Pairs of a player of the night and a count, in the players' order."""

EXAMPLE = "1 buncos 3x1 minis 7x2 4x1"

_COUNTS = r"((?: [1-9]\d?x[1-9]\d{0,5})+)"
_RESULT = re.compile(rf"([12])(?: points (\d{{1,7}}) (\d{{1,7}}))?(?: buncos{_COUNTS})?(?: minis{_COUNTS})?")


class ResultJson(TypedDict):
    winner: int
    points: list[int] | None
    buncos: dict[str, int]
    minis: dict[str, int]


def tally(*counts: Mapping[int, int] | Iterable[tuple[int, int]]) -> Tally:
    total = sum((Counter(dict(each)) for each in counts), Counter[int]())
    return tuple(sorted(total.items()))


@dataclass(frozen=True)
class Result:
    winner: int
    """0 for the pair in the first and third chairs, 1 for the other."""
    buncos: Tally = ()
    minis: Tally = ()
    points: tuple[int, int] | None = None
    """None where a table kept its score on paper."""

    @classmethod
    def read(cls, text: str) -> Self:
        found = _RESULT.fullmatch(plain(text))
        if not found:
            raise UnreadableMove(
                "A result is the winning pair, 1 or 2, and any tallies: '{example}'.", example=EXAMPLE
            )
        points = (int(found[2]), int(found[3])) if found[2] else None
        return cls(int(found[1]) - 1, _read_tally(found[4]), _read_tally(found[5]), points)

    def __str__(self) -> str:
        words = [str(self.winner + 1)]
        if self.points:
            words += ["points", *map(str, self.points)]
        for name, counts in (("buncos", self.buncos), ("minis", self.minis)):
            if counts:
                words += [name, *(f"{player + 1}x{count}" for player, count in counts)]
        return " ".join(words)

    @property
    def credited(self) -> set[int]:
        return {player for player, _ in (*self.buncos, *self.minis)}

    def to_json(self) -> ResultJson:
        points = list(self.points) if self.points else None
        return {
            "winner": self.winner,
            "points": points,
            "buncos": tally_json(self.buncos),
            "minis": tally_json(self.minis),
        }


def tally_json(counts: Tally) -> dict[str, int]:
    return {str(player): count for player, count in counts}


def _read_tally(text: str | None) -> Tally:
    pairs = (word.split("x") for word in (text or "").split())
    return tally(*({int(player) - 1: int(count)} for player, count in pairs))
