"""The throw for who starts: two dice each, the lowest total starts, and tied players throw again."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypedDict

from pipsight.scoring.errors import BadSetup
from pipsight.scoring.phrases import Quoted


class OpeningJson(TypedDict):
    thrower: int | None
    contenders: list[int]
    order: list[int] | None


@dataclass(frozen=True)
class Opening:
    thrower: int | None
    """The seat that throws next, or None once it is settled."""
    contenders: tuple[int, ...]
    """The seats that may still start."""
    order: tuple[int, ...] | None
    """Once it is settled: the seats in order of play, going round the table from the starter."""

    def to_json(self) -> OpeningJson:
        order = None if self.order is None else list(self.order)
        return {"thrower": self.thrower, "contenders": list(self.contenders), "order": order}


def who_starts(seats: int, totals: Sequence[int]) -> Opening:
    """Where things stand after the two-dice `totals` thrown so far, in the order thrown."""
    if seats < 1:
        raise BadSetup("The throw for who starts needs at least one player.")
    for total in totals:
        if type(total) is not int or not 2 <= total <= 12:
            raise BadSetup("Two dice total 2 to 12, not {given}.", given=Quoted(total))
    contenders, left = tuple(range(seats)), list(totals)
    while len(contenders) > 1:
        if len(left) < len(contenders):
            return Opening(contenders[len(left)], contenders, None)
        thrown, left = left[: len(contenders)], left[len(contenders) :]
        contenders = tuple(
            seat for seat, total in zip(contenders, thrown, strict=True) if total == min(thrown)
        )
    if left:
        raise BadSetup("Who starts was settled before the last of these throws. Leave it out.")
    return Opening(None, contenders, tuple((contenders[0] + step) % seats for step in range(seats)))
