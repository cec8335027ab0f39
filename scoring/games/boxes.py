"""A card of boxes for five dice: what a game's card looks like, and one player's copy of it."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from itertools import combinations_with_replacement
from typing import TypedDict

from pipsight.scoring.errors import UnreadableMove
from pipsight.scoring.language import meaning
from pipsight.scoring.phrases import Listed, Quoted, tr

from .moves import FACES, Dice
from .offers import CardJson
from .tuples import changed

DICE = 5
THROWS: tuple[Dice, ...] = tuple(combinations_with_replacement(FACES, DICE))
UPPER_BONUS_AT = 63


class BoxJson(TypedDict):
    name: str
    label: str
    short: str
    how: str
    upper: bool
    face: int | None
    pattern: list[int]


class ColumnJson(TypedDict):
    """One player's boxes in one game."""

    boxes: dict[str, int | None]
    upper: int
    upper_bonus: int
    upper_total: int
    extra_big_rolls: int
    extra_bonus: int
    lower_total: int
    total: int


UpperBonus = TypedDict("UpperBonus", {"from": int, "points": int})


class ExtraBonus(TypedDict):
    label: str
    points: int


class BoxCard(CardJson):
    boxes: list[BoxJson]
    bonus: UpperBonus
    extra: ExtraBonus | None
    game: int
    games: list[list[ColumnJson]]
    dice: list[int]
    kept: list[int] | None
    throws_left: int
    options: dict[str, int]
    extra_bonus: int


def _any_dice(dice: Dice) -> bool:
    return True


@dataclass(frozen=True, eq=False)
class Box:
    name: str
    label: str
    how: str
    """What it scores, in a few words."""
    worth: Callable[[Dice], int]
    """The points of dice that fit, or of a joker."""
    fits: Callable[[Dice], bool] = _any_dice
    spellings: str = ""
    """Other names that may be typed, with nothing between their words."""
    short: str = ""
    """For a small key, if the label is too long."""

    def points(self, dice: Dice, joker: bool = False) -> int:
        return _points(self, dice, joker)


@cache
def _points(box: Box, dice: Dice, joker: bool) -> int:
    return box.worth(dice) if joker or box.fits(dice) else 0


def fixed(points: int) -> Callable[[Dice], int]:
    return lambda dice: points


def five_alike(dice: Dice) -> bool:
    return len(set(dice)) == 1


def is_full_house(dice: Dice) -> bool:
    return sorted(map(dice.count, set(dice))) == [2, 3]


def faces_alike(count: int, dice: Dice) -> list[int]:
    """The faces that at least so many dice show, highest first."""
    return [face for face in reversed(FACES) if dice.count(face) >= count]


def _sum_of(face: int, dice: Dice) -> int:
    return face * dice.count(face)


UPPER_BOXES = tuple(
    Box(name, label, how, partial(_sum_of, face), spellings=f"{face}s {others}")
    for face, name, label, how, others in (
        (1, "ones", tr("Ones"), tr("Sum of ones"), "one aces"),
        (2, "twos", tr("Twos"), tr("Sum of twos"), "two deuces"),
        (3, "threes", tr("Threes"), tr("Sum of threes"), "three"),
        (4, "fours", tr("Fours"), tr("Sum of fours"), "four"),
        (5, "fives", tr("Fives"), tr("Sum of fives"), "five"),
        (6, "sixes", tr("Sixes"), tr("Sum of sixes"), "six"),
    )
)
UPPER = tuple(box.name for box in UPPER_BOXES)

_SHARED = {
    "three-of-a-kind": (
        tr("Three of a kind"),
        tr("3 of a kind"),
        "3ofakind 3ofkind threeofkind 3kind threekind 3k 3oak threealike",
    ),
    "four-of-a-kind": (
        tr("Four of a kind"),
        tr("4 of a kind"),
        "4ofakind 4ofkind fourofkind 4kind fourkind 4k 4oak fouralike",
    ),
    "full-house": (tr("Full house"), "", "fh house"),
    "small-straight": (
        tr("Small straight"),
        tr("Sm. straight"),
        "small smstraight shortstraight lowstraight ss",
    ),
    "large-straight": (
        tr("Large straight"),
        tr("Lg. straight"),
        "large lgstraight longstraight highstraight bigstraight ls",
    ),
    "chance": (tr(meaning("box", "Chance")), "", ""),
}
_PATTERNS = {
    **{name: str(face) for face, name in enumerate(UPPER, 1)},
    **{"one-pair": "55", "two-pairs": "2255", "three-of-a-kind": "333", "four-of-a-kind": "4444"},
    **{"full-house": "33355", "small-straight": "1234 12345", "large-straight": "23456"},
    **{"big-roll": "66666", "yatzy": "66666", "chance": "52614"},
}
FIVE_ALIKE_SPELLINGS = "bigroll bigroller yahtzee yardzee kniffel yatzy fiveofakind 5ofakind fivealike"


def usual_box(
    name: str, how: str, worth: Callable[[Dice], int], fits: Callable[[Dice], bool] = _any_dice
) -> Box:
    """A lower box that every card has under the same name, though each scores it in its own way."""
    label, short, spellings = _SHARED[name]
    return Box(name, label, how, worth, fits, spellings, short)


def _pattern(box: Box) -> list[int]:
    """Dice that show what the box is for: the first of its patterns that scores on this card."""
    patterns = (tuple(map(int, digits)) for digits in _PATTERNS.get(box.name, "").split())
    return next((list(dice) for dice in patterns if box.points(dice)), [])


CHANCE = usual_box("chance", tr("Sum of all dice"), sum)


@dataclass(frozen=True, eq=False, repr=False)
class Layout:
    """The description of a game's card, from which its rules, its solver and its view all work."""

    lower: tuple[Box, ...]
    upper_bonus: int
    five_alike_box: str
    extra: int = 0
    """What each later five alike earns once that box holds its points. With none, there is no joker."""

    @cached_property
    def boxes(self) -> Mapping[str, Box]:
        return {box.name: box for box in UPPER_BOXES + self.lower}

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(self.boxes)

    @cached_property
    def new_card(self) -> "Card":
        return Card(self, (None,) * len(self.names))

    @cached_property
    def _by_spelling(self) -> Mapping[str, str]:
        return {
            spelling: name
            for name, box in self.boxes.items()
            for spelling in (name.replace("-", ""), *box.spellings.split())
        }

    def find(self, text: str) -> str | None:
        """The name of the box that someone means."""
        return self._by_spelling.get(re.sub(r"[\s_.,'’-]", "", text))

    def no_such_box(self, text: str) -> UnreadableMove:
        template = (
            "There is no box {given}. The boxes: {boxes}."
            if text
            else "'score' needs a box. The boxes: {boxes}."
        )
        return UnreadableMove(template, given=Quoted(text), boxes=Listed(self.names))

    def boxes_json(self) -> list[BoxJson]:
        return [
            {
                "name": name,
                "label": box.label,
                "short": box.short or box.label,
                "how": box.how,
                "upper": name in UPPER,
                "face": UPPER.index(name) + 1 if name in UPPER else None,
                "pattern": _pattern(box),
            }
            for name, box in self.boxes.items()
        ]


@cache
def with_extra(layout: Layout, extra: int) -> Layout:
    return layout if extra == layout.extra else replace(layout, extra=extra)


@dataclass(frozen=True)
class Card:
    layout: Layout
    boxes: tuple[int | None, ...]
    """In the order of the layout's names. None is open."""
    extra_big_rolls: int = 0

    def __getitem__(self, box: str) -> int | None:
        return self.boxes[self.layout.names.index(box)]

    @cached_property
    def open_boxes(self) -> tuple[str, ...]:
        return tuple(box for box, points in zip(self.layout.names, self.boxes, strict=True) if points is None)

    @property
    def upper(self) -> int:
        return sum(points or 0 for points in self.boxes[: len(UPPER)])

    @property
    def upper_bonus(self) -> int:
        return self.layout.upper_bonus if self.upper >= UPPER_BONUS_AT else 0

    @property
    def lower(self) -> int:
        return sum(points or 0 for points in self.boxes[len(UPPER) :])

    @property
    def extra_bonus(self) -> int:
        return self.layout.extra * self.extra_big_rolls

    @cached_property
    def total(self) -> int:
        return self.upper + self.upper_bonus + self.lower + self.extra_bonus

    def options(self, dice: Dice, joker_rule: str) -> dict[str, int]:
        """The boxes that may take these dice, with the points that each would hold."""
        allowed, joker = self.open_boxes, False
        if joker_rule != "none" and five_alike(dice) and self[self.layout.five_alike_box] is not None:
            own_box = UPPER[dice[0] - 1]
            joker = self[own_box] is not None
            if joker_rule == "forced":
                lower = tuple(box for box in allowed if box not in UPPER)
                allowed = (lower or allowed) if joker else (own_box,)
        return {box: self.layout.boxes[box].points(dice, joker) for box in allowed}

    def earns_extra(self, dice: Dice, joker_rule: str) -> bool:
        return joker_rule != "none" and five_alike(dice) and bool(self[self.layout.five_alike_box])

    def filled(self, box: str, points: int, extra: bool = False) -> "Card":
        boxes = changed(self.boxes, self.layout.names.index(box), points)
        return Card(self.layout, boxes, self.extra_big_rolls + extra)

    def to_json(self) -> ColumnJson:
        return {
            "boxes": dict(zip(self.layout.names, self.boxes, strict=True)),
            "upper": self.upper,
            "upper_bonus": self.upper_bonus,
            "upper_total": self.upper + self.upper_bonus,
            "extra_big_rolls": self.extra_big_rolls,
            "extra_bonus": self.extra_bonus,
            "lower_total": self.lower + self.extra_bonus,
            "total": self.total,
        }
