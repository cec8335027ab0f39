"""Why an option is worth what it is, in a few plain words."""

from functools import lru_cache

import numpy as np

from pipsight.scoring.advice.big_roller.endings import ENDINGS
from pipsight.scoring.advice.big_roller.hands import Floats
from pipsight.scoring.advice.big_roller.options import Option
from pipsight.scoring.games.big_roller import DICE, BigRoller
from pipsight.scoring.games.big_roller_boxes import (
    BOXES,
    EXTRA_BIG_ROLL,
    LABELS,
    UPPER,
    UPPER_BONUS,
    UPPER_BONUS_AT,
    Card,
    box_points,
)
from pipsight.scoring.games.moves import FACES, Move
from pipsight.scoring.wording import spoken

_PAR = 3  # Three of each face make the 63 of the upper bonus.
_WORTH_NAMING = 0.05
_CERTAIN = 1 - 1e-9
_IN_BOX = np.array([[ending.box == box for ending in ENDINGS] for box in range(len(BOXES))], float)


def why(state: BigRoller, option: Option) -> str:
    if option.move.verb == "score":
        return _why_box(state, option.move.words[0])
    return _where_it_leads(option.odds, _points_by_ending(state.cards[state.seat], state.joker_rule))


@lru_cache(maxsize=16)
def _points_by_ending(card: Card, joker_rule: str) -> Floats:
    """What each ending puts in its box, as a joker where it is one."""
    fives = {face: card.options((face,) * DICE, joker_rule) for face in FACES}
    return np.array(
        [fives[e.five_of].get(BOXES[e.box], 0) if e.five_of else e.points for e in ENDINGS], float
    )


def _where_it_leads(odds: Floats, points: Floats) -> str:
    by_box = (_IN_BOX @ (odds * (points > 0))).tolist()
    first, second, *_ = sorted(zip(by_box, BOXES, strict=True), reverse=True)
    if not first[0]:
        return "No throw can score from here."
    if first[0] >= _CERTAIN:
        return f"Goes for {LABELS[first[1]]}: {odds @ points:.3g} points on average."
    named = [first, second] if second[0] >= _WORTH_NAMING else [first]
    return f"Goes for {' or '.join(f'{LABELS[box]} ({_percent(chance)})' for chance, box in named)}."


def _percent(chance: float) -> str:
    if chance < 0.005:
        return "under 1%"
    return "over 99%" if chance >= 0.995 else f"{chance:.0%}"


def _why_box(state: BigRoller, box: str) -> str:
    card, points = state.cards[state.seat], state.options[box]
    extra = (
        f", and {EXTRA_BIG_ROLL} for another Big Roll"
        if card.earns_extra(state.dice, state.joker_rule)
        else ""
    )
    if not points:
        return f"Gives up {LABELS[box]} for 0{extra}."
    said = f"{points} point{'s' * (points != 1)}"
    if points != box_points(box, state.dice):
        said += " as a joker"
    elif box in UPPER:
        said += _bonus_remark(state, box, points)
    return f"{said}{extra}."


def _bonus_remark(state: BigRoller, box: str, points: int) -> str:
    card = state.cards[state.seat]
    need = UPPER_BONUS_AT - card.upper
    most_from_others = sum(
        5 * face for face, name in enumerate(UPPER, 1) if name != box and card[name] is None
    )
    face = UPPER.index(box) + 1
    if need <= 0 or need > most_from_others + 5 * face:
        return ""
    if points >= need:
        return f", which earns the bonus of {UPPER_BONUS}"
    if points + most_from_others < need:
        return ", which puts the bonus out of reach"
    over_par = points - _PAR * face
    if not over_par:
        return ", on par for the bonus"
    return f", {abs(over_par)} {'over' if over_par > 0 else 'under'} par for the bonus"


def why_not_for_points(state: BigRoller, for_points: Move, expected: dict[int, float]) -> str:
    """Why the best move to win is another than the best for points, from each seat's expected total."""
    total = state.totals[state.seat]
    rivals = [seat for seat in state.seats if seat != state.seat]
    need = round(max(expected[seat] for seat in rivals)) + 1 - total
    turns = len(state.cards[state.seat].open_boxes) + len(BOXES) * state.games_left
    if not state.games_left and not any(state.cards[seat].open_boxes for seat in rivals):
        reason = f"you need {need} or more" + (f" from {turns} turns" if turns > 1 else "")
    elif need > 0:
        reason = f"you need about {need} more, and can expect {expected[state.seat] - total:.0f}"
    else:
        reason = "you already have more than anyone else can expect"
    if for_points.verb == "score":
        instead = f"fill {LABELS[for_points.words[0]]}"
    else:
        instead = f"keep {spoken(for_points.dice)}" if for_points.dice else "throw all five"
    return f"For points you would {instead}, but {reason}."
