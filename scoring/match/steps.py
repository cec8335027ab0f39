"""The moves that stand in a match, after every undo and correction."""

from dataclasses import dataclass, field, replace
from enum import StrEnum

from pipsight.scoring.games.moves import Move
from pipsight.scoring.games.state import GameState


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
    _earlier: "Step | tuple[Step, ...] | None" = field(repr=False)
    """The step before, or a run that holds this one at its number. See `joined`."""
    corrected: bool
    origin: int
    """The entry at which this move, or the one that it corrects, was first made."""

    @property
    def previous(self) -> "Step | None":
        return joined(self._earlier, self.number - 1) if isinstance(self._earlier, tuple) else self._earlier

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Step) and self.after is other.after and self.number == other.number

    def __hash__(self) -> int:
        return id(self.after)

    @property
    def automatic(self) -> bool:
        """Whether a camera ended the turn with it, at a table that plays with no touch."""
        by_camera = self.source in (Source.PHOTO, Source.CAMERA) and self.move.verb not in ("roll", "keep")
        return by_camera and self.before.rules.no_touch

    @property
    def assumed(self) -> bool:
        """Whether nobody tapped it: it is automatic, or a keep that a webcam took from the dice."""
        return self.automatic or (self.source is Source.CAMERA and self.move.verb == "keep")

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


def joined(run: tuple[Step, ...], number: int) -> Step | None:
    """The step of this number in a run whose members may come from different chains.

    They are numbered and linked only when asked for, so a correction can reuse thousands at no cost.
    """
    return replace(run[number - 1], number=number, _earlier=run) if number else None


def run_to(last: Step | None) -> tuple[Step, ...]:
    """Like `steps_to`, for `joined`: quick, but with numbers and links that may be out of date."""
    later: list[Step] = []
    while last is not None and not isinstance(last._earlier, tuple):
        later.append(last)
        last = last._earlier
    run = last._earlier[: last.number] if last and isinstance(last._earlier, tuple) else ()
    return (*run, *reversed(later))


def persons_step(last: Step | None) -> Step | None:
    """The latest one that is not the computer's."""
    while last and last.source is Source.COMPUTER:
        last = last.previous
    return last


def steps_to(last: Step | None, most: int | None = None) -> tuple[Step, ...]:
    """The steps that end with `last`, oldest first."""
    steps: list[Step] = []
    while last is not None and (most is None or len(steps) < most):
        steps.append(last)
        last = last.previous
    return tuple(reversed(steps))
