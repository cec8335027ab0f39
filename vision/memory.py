"""What the reader has learnt of a user's dice: embeddings of them, and of things that were no dice."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any, TypedDict

from .reading import Box, Die, Reading

_VERSION = 1
_MOST_LESSONS, _MOST_A_LESSON = 60, 8
_PLAINLY_LIKELIER = 10
"""Of two things that show one value, the die is the one whose odds are so many times better."""


class LessonJson(TypedDict):
    key: str
    dice: list[str]
    dropped: list[str]


class MemoryJson(TypedDict):
    version: int
    lessons: list[LessonJson]


@dataclass(frozen=True)
class Lesson:
    """What one picture taught."""

    key: str
    dice: tuple[bytes, ...]
    dropped: tuple[bytes, ...]


@dataclass(frozen=True)
class DiceMemory:
    """Give it to `Reader.read`. It holds no picture, and each method returns a new memory."""

    lessons: tuple[Lesson, ...] = ()
    """Oldest first."""

    def __len__(self) -> int:
        return len(self.lessons)

    def learn(
        self, key: str, reading: Reading, values: Iterable[int], *, no_dice: Collection[Box] = ()
    ) -> "DiceMemory":
        """Learn that the dice in view, spares included, were `values`. It replaces a lesson with this key.

        `no_dice` are the boxes of any things that a person pointed out as no dice.
        """
        dice, dropped = map(_appearances, _sorted_out(reading, Counter(values), no_dice))
        lessons = self.without(key).lessons
        if dice or dropped:
            lessons += (Lesson(key, dice, dropped),)
        return DiceMemory(lessons[-_MOST_LESSONS:])

    def without(self, key: str) -> "DiceMemory":
        """Take a lesson back."""
        return DiceMemory(tuple(lesson for lesson in self.lessons if lesson.key != key))

    def to_json(self) -> MemoryJson:
        lessons: list[LessonJson] = [
            {
                "key": lesson.key,
                "dice": [each.hex() for each in lesson.dice],
                "dropped": [each.hex() for each in lesson.dropped],
            }
            for lesson in self.lessons
        ]
        return {"version": _VERSION, "lessons": lessons}

    @classmethod
    def from_json(cls, record: Any) -> "DiceMemory":
        """A damaged or unknown record gives an empty memory, which costs only a few questions."""
        try:
            if record["version"] != _VERSION:
                return cls()
            lessons = [
                Lesson(str(each["key"]), _from_hex(each["dice"]), _from_hex(each["dropped"]))
                for each in record["lessons"][-_MOST_LESSONS:]
            ]
        except (TypeError, KeyError, ValueError):
            return cls()
        return cls(tuple(lessons))


def _from_hex(texts: list[str]) -> tuple[bytes, ...]:
    return tuple(map(bytes.fromhex, texts[:_MOST_A_LESSON]))


def _appearances(dice: list[Die]) -> tuple[bytes, ...]:
    return tuple(die.appearance for die in dice if die.appearance)[:_MOST_A_LESSON]


def _sorted_out(
    reading: Reading, unclaimed: Counter[int], no_dice: Collection[Box]
) -> tuple[list[Die], list[Die]]:
    """The things that the values show to be dice, and to be none. Those they leave open are in neither."""
    dice: list[Die] = []
    dropped: list[Die] = []
    for things in (reading.dice, reading.rejected):
        # If a die that was counted is left over, a value that is left over is probably its true one.
        may_claim = not dropped
        for die in sorted(things, key=lambda die: -die.confidence):
            claims = may_claim and unclaimed[die.value] > 0 and die.box not in no_dice
            unclaimed[die.value] -= claims
            (dice if claims else dropped).append(die)
    inferred = [each for each in dropped if each.box not in no_dice]
    open_pairs = [(die, other) for die in dice for other in inferred if _interchangeable(die, other)]
    unsettled = {each for pair in open_pairs for each in pair}
    dropped = [] if unclaimed.total() else dropped
    return [die for die in dice if die not in unsettled], [die for die in dropped if die not in unsettled]


def _interchangeable(die: Die, other: Die) -> bool:
    own, its = die.confidence * (1 - other.confidence), other.confidence * (1 - die.confidence)
    return die.value == other.value and own <= _PLAINLY_LIKELIER * its
