"""Yatzy, the Scandinavian card: fifteen boxes, most of which score only the dice that make them."""

from dataclasses import dataclass
from functools import partial

from pipsight.scoring.language import meaning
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
from .house_rules import ADVICE_RULE
from .moves import Dice


def _sets(count: int, size: int, dice: Dice) -> int:
    """The sum of the highest sets of different faces, or 0 if there are too few."""
    faces = faces_alike(size, dice)
    return size * sum(faces[:count]) if len(faces) >= count else 0


@dataclass(frozen=True, kw_only=True)
class Yatzy(BoxGame):
    name = "yatzy"
    title = tr("Yatzy")
    summary = tr("The Scandinavian card: five dice, three throws and fifteen boxes, with pairs.")
    emblem = (5, 5, 5)
    odds_at_stake = 0.6
    layout = Layout(
        lower=(
            Box(
                "one-pair",
                tr("One pair"),
                tr("Sum of the pair"),
                partial(_sets, 1, 2),
                spellings="pair 1pair",
            ),
            Box(
                "two-pairs",
                tr("Two pairs"),
                tr("Sum of both"),
                partial(_sets, 2, 2),
                spellings="twopair 2pairs 2pair",
            ),
            usual_box("three-of-a-kind", tr("Sum of the three"), partial(_sets, 1, 3)),
            usual_box("four-of-a-kind", tr("Sum of the four"), partial(_sets, 1, 4)),
            usual_box("small-straight", tr("15 for 1 to 5"), sum, lambda dice: set(dice) == {1, 2, 3, 4, 5}),
            usual_box("large-straight", tr("20 for 2 to 6"), sum, lambda dice: set(dice) == {2, 3, 4, 5, 6}),
            usual_box("full-house", tr("Sum of all dice"), sum, is_full_house),
            CHANCE,
            Box(
                "yatzy",
                tr(meaning("box", "Yatzy")),
                points_counted(50).worded(),
                fixed(50),
                five_alike,
                FIVE_ALIKE_SPELLINGS,
            ),
        ),
        upper_bonus=50,
        five_alike_box="yatzy",
    )
    house_rules = (GAMES_RULE, ADVICE_RULE, NO_TOUCH_RULE)
    verbs = verbs_for(layout)
