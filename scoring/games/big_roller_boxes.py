"""One player's Big Roller card: its boxes, what dice score in them, the joker and the bonuses."""

import re
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import combinations_with_replacement
from typing import Any

from ..errors import UnreadableMove
from ..wording import listed, quoted
from .moves import FACES, Dice
from .state import changed

UPPER = ("ones", "twos", "threes", "fours", "fives", "sixes")
LOWER = (
    "three-of-a-kind",
    "four-of-a-kind",
    "full-house",
    "small-straight",
    "large-straight",
    "big-roll",
    "chance",
)
BOXES = UPPER + LOWER
LABELS = {box: box.replace("-", " ").capitalize() for box in BOXES} | {"big-roll": "Big Roll"}
THROWS: tuple[Dice, ...] = tuple(combinations_with_replacement(FACES, 5))

UPPER_BONUS_AT = 63
UPPER_BONUS = 35
EXTRA_BIG_ROLL = 100
FIXED_POINTS = {"full-house": 25, "small-straight": 30, "large-straight": 40, "big-roll": 50}
HOW = {
    **dict.fromkeys(LOWER, "Sum of all dice"),
    **{box: f"Sum of {box}" for box in UPPER},
    **{box: f"{points} points" for box, points in FIXED_POINTS.items()},
}

_OTHER_NAMES = {
    "ones": "1s one aces",
    "twos": "2s two deuces",
    "threes": "3s three",
    "fours": "4s four",
    "fives": "5s five",
    "sixes": "6s six",
    "three-of-a-kind": "3ofakind 3ofkind threeofkind 3kind threekind 3k 3oak threealike",
    "four-of-a-kind": "4ofakind 4ofkind fourofkind 4kind fourkind 4k 4oak fouralike",
    "full-house": "fh house",
    "small-straight": "small smstraight shortstraight lowstraight ss",
    "large-straight": "large lgstraight longstraight highstraight bigstraight ls",
    "big-roll": "bigroller yahtzee yatzy fiveofakind 5ofakind fivealike",
    "chance": "",
}
_BY_SPELLING = {
    spelling: box
    for box, others in _OTHER_NAMES.items()
    for spelling in (box.replace("-", ""), *others.split())
}


def find_box(text: str) -> str | None:
    return _BY_SPELLING.get(re.sub(r"[\s_.,'’-]", "", text))


def no_such_box(text: str) -> UnreadableMove:
    problem = f"There is no box {quoted(text)}" if text else "'score' needs a box"
    return UnreadableMove(f"{problem}. The boxes: {listed(BOXES)}.")


@cache
def box_points(box: str, dice: Dice, joker: bool = False) -> int:
    if box in UPPER:
        face = UPPER.index(box) + 1
        return face * dice.count(face)
    alike = sorted(dice.count(face) for face in set(dice))
    fits = {
        "three-of-a-kind": alike[-1] >= 3,
        "four-of-a-kind": alike[-1] >= 4,
        "full-house": alike == [2, 3],
        "small-straight": _has_run(dice, 4),
        "large-straight": _has_run(dice, 5),
        "big-roll": alike == [5],
        "chance": True,
    }
    return FIXED_POINTS.get(box, sum(dice)) if fits[box] or joker else 0


def _has_run(dice: Dice, length: int) -> bool:
    return any(set(range(low, low + length)) <= set(dice) for low in FACES)


def five_alike(dice: Dice) -> bool:
    return len(set(dice)) == 1


@dataclass(frozen=True)
class Card:
    boxes: tuple[int | None, ...] = (None,) * len(BOXES)
    """In the order of `BOXES`. None is open."""
    extra_big_rolls: int = 0

    def __getitem__(self, box: str) -> int | None:
        return self.boxes[BOXES.index(box)]

    @cached_property
    def open_boxes(self) -> tuple[str, ...]:
        return tuple(box for box, points in zip(BOXES, self.boxes, strict=True) if points is None)

    @property
    def upper(self) -> int:
        return sum(points or 0 for points in self.boxes[: len(UPPER)])

    @property
    def upper_bonus(self) -> int:
        return UPPER_BONUS if self.upper >= UPPER_BONUS_AT else 0

    @property
    def lower(self) -> int:
        return sum(points or 0 for points in self.boxes[len(UPPER) :])

    @cached_property
    def total(self) -> int:
        return self.upper + self.upper_bonus + self.lower + EXTRA_BIG_ROLL * self.extra_big_rolls

    def options(self, dice: Dice, joker_rule: str) -> dict[str, int]:
        """The boxes that may take these dice, with the points that each would hold."""
        allowed, joker = self.open_boxes, False
        if joker_rule != "none" and five_alike(dice) and self["big-roll"] is not None:
            own_box = UPPER[dice[0] - 1]
            joker = self[own_box] is not None
            if joker_rule == "forced":
                lower = tuple(box for box in allowed if box in LOWER)
                allowed = (lower or allowed) if joker else (own_box,)
        return {box: box_points(box, dice, joker and box in LOWER) for box in allowed}

    def earns_extra(self, dice: Dice, joker_rule: str) -> bool:
        return joker_rule != "none" and five_alike(dice) and bool(self["big-roll"])

    def filled(self, box: str, points: int, extra: bool = False) -> "Card":
        return Card(changed(self.boxes, BOXES.index(box), points), self.extra_big_rolls + extra)

    def to_json(self) -> dict[str, Any]:
        return {
            "boxes": dict(zip(BOXES, self.boxes, strict=True)),
            "upper": self.upper,
            "upper_bonus": self.upper_bonus,
            "upper_total": self.upper + self.upper_bonus,
            "extra_big_rolls": self.extra_big_rolls,
            "extra_bonus": EXTRA_BIG_ROLL * self.extra_big_rolls,
            "lower_total": self.lower + EXTRA_BIG_ROLL * self.extra_big_rolls,
            "total": self.total,
        }
