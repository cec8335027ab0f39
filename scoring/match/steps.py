"""The moves that stand in a match, after every undo and correction."""

from dataclasses import dataclass, field
from enum import StrEnum

from pipsight.scoring.games.moves import Move
from pipsight.scoring.games.state import GameState

TABLE_VERBS = ("join", "sit-out", "leave", "return", "order", "end")


class Source(StrEnum):
    """How a move came in."""

    TAP = "tap"
    PHOTO = "photo"
    CAMERA = "camera"
    COMPUTER = "computer"


@dataclass(frozen=True, eq=False)
class Step:
    """One move that stands. Steps link backwards, so a new one shares all those before it."""

    number: int
    """Its place among the moves that stand, from 1. Corrections name a move by it."""
    move: Move
    source: Source
    entry: int
    """Which log entry made this move, counted from 1. A correction's new moves share its entry."""
    before: GameState = field(repr=False)
    after: GameState = field(repr=False)
    previous: "Step | None" = field(repr=False)
    corrected: bool
    origin: int
    """The entry at which this move, or the one that it corrects, was first made."""

    @property
    def seat(self) -> int:
        """Whom the move was made for."""
        if self.move.verb == "join":
            return len(self.before.present)
        return self.before.seat if self.move.seat is None else self.move.seat


def take_step(
    previous: Step | None,
    before: GameState,
    move: Move,
    source: Source,
    entry: int,
    corrected: bool = False,
    origin: int | None = None,
) -> Step:
    number = previous.number + 1 if previous else 1
    return Step(number, move, source, entry, before, before.play(move), previous, corrected, origin or entry)


def steps_to(last: Step | None, most: int | None = None) -> tuple[Step, ...]:
    """The steps that end with `last`, oldest first."""
    steps: list[Step] = []
    while last is not None and (most is None or len(steps) < most):
        steps.append(last)
        last = last.previous
    return tuple(reversed(steps))
