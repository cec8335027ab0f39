"""Big Roller: thirteen boxes, a joker, and a bonus for each later five alike."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import ClassVar

from pipsight.scoring.phrases import points_counted, tr

from .box_game import GAMES_RULE, NO_TOUCH_RULE, BoxGame
from .box_moves import verbs_for
from .boxes import (
    CHANCE,
    FIVE_ALIKE_SPELLINGS,
    Box,
    Layout,
    faces_alike,
    five_alike,
    fixed,
    is_full_house,
    usual_box,
)
from .house_rules import ADVICE_RULE, OptionRule, RuleValue
from .moves import FACES, Dice


def _has_alike(count: int, dice: Dice) -> bool:
    return bool(faces_alike(count, dice))


def _has_run(length: int, dice: Dice) -> bool:
    return any(set(range(low, low + length)) <= set(dice) for low in FACES)


@dataclass(frozen=True, kw_only=True)
class BigRoller(BoxGame):
    name = "big-roller"
    title = tr("Big Roller")
    summary = tr("Five dice, three throws, thirteen boxes. The highest total wins.")
    other_names: ClassVar[Mapping[str, Mapping[str, RuleValue]]] = {
        "Yardzee": {"joker": "free", "extra": 100},
        "Yahtzee": {"joker": "forced", "extra": 100},
        "Kniffel": {"joker": "free", "extra": 50},
    }
    emblem = (6, 6, 6)
    odds_at_stake = 0.5
    layout = Layout(
        lower=(
            usual_box("three-of-a-kind", tr("Sum of all dice"), sum, partial(_has_alike, 3)),
            usual_box("four-of-a-kind", tr("Sum of all dice"), sum, partial(_has_alike, 4)),
            usual_box("full-house", points_counted(25).worded(), fixed(25), is_full_house),
            usual_box("small-straight", points_counted(30).worded(), fixed(30), partial(_has_run, 4)),
            usual_box("large-straight", points_counted(40).worded(), fixed(40), partial(_has_run, 5)),
            Box(
                "big-roll",
                tr("Big Roll"),
                points_counted(50).worded(),
                fixed(50),
                five_alike,
                FIVE_ALIKE_SPELLINGS,
            ),
            CHANCE,
        ),
        upper_bonus=35,
        five_alike_box="big-roll",
        extra=100,
    )
    house_rules = (
        GAMES_RULE,
        OptionRule(
            "joker",
            tr("A second Big Roll"),
            {
                "free": tr("Joker, any box"),
                "forced": tr("Joker, its own upper box first"),
                "none": tr("No joker or bonus"),
            },
        ),
        OptionRule("extra", tr("The bonus for each later Big Roll"), {100: "100", 50: "50"}),
        ADVICE_RULE,
        NO_TOUCH_RULE,
    )
    verbs = verbs_for(layout)
