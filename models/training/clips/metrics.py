"""Compares what a watcher reported with a clip's answers."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from pipsight.vision.watch import Throw

from .player import Answer

_EARLIEST, _LATEST = -0.25, 1.6
"""A report belongs to a throw if it comes this many seconds after the dice rest."""


@dataclass
class Metrics:
    throws: int = 0
    right: int = 0
    """The thrown dice are exact."""
    asked: int = 0
    """Marked unsure, whether right or wrong."""
    wrong_without_asking: int = 0
    missed: int = 0
    doubled: int = 0
    invented: int = 0
    still_dice_wrong: int = 0
    delays: list[float] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)

    def add(self, answers: Sequence[Answer], reports: Sequence[Throw], clip: str = "clip") -> "Metrics":
        unused = list(reports)
        for answer in answers:
            self.throws += 1
            near = [throw for throw in unused if _EARLIEST <= throw.seconds - answer.seconds <= _LATEST]
            if not near:
                self.missed += 1
                self.faults.append(f"{clip} at {answer.seconds:.1f} s: missed {answer.thrown}")
                continue
            unused.remove(near[0])
            self._mark(answer, near[0], clip)
        for throw in unused:
            latest = [answer.thrown for answer in answers if answer.seconds < throw.seconds][-1:]
            doubled = [throw.values] == latest
            self.doubled += doubled
            self.invented += not doubled
            self.faults.append(
                f"{clip} at {throw.seconds:.1f} s: {'doubled' if doubled else 'invented'} {_told(throw)}"
            )
        return self

    def _mark(self, answer: Answer, throw: Throw, clip: str) -> None:
        right, sure = throw.values == answer.thrown, throw.why_unsure is None
        self.right += right
        self.asked += not sure
        self.wrong_without_asking += sure and not right
        still = tuple(sorted(each.die.value for each in throw.dice if not each.thrown))
        if right and still != answer.still:
            self.still_dice_wrong += 1
            self.faults.append(f"{clip} at {answer.seconds:.1f} s: the still {answer.still} read as {still}")
        self.delays.append(throw.seconds - answer.seconds)
        if not right:
            self.faults.append(f"{clip} at {answer.seconds:.1f} s: {answer.thrown} read as {_told(throw)}")


def _told(throw: Throw) -> str:
    return f"{throw.values}{', asking' if throw.why_unsure else ''}"
