"""Why an option is worth what it is, in a few plain words."""

from functools import lru_cache

import numpy as np

from pipsight.scoring.advice.boxes.endings import Model
from pipsight.scoring.advice.boxes.hands import Floats
from pipsight.scoring.advice.boxes.options import Option
from pipsight.scoring.advice.phrases import percent
from pipsight.scoring.games.box_game import BoxGame
from pipsight.scoring.games.boxes import DICE, UPPER, UPPER_BONUS_AT, Card
from pipsight.scoring.games.moves import FACES, Dice, Move
from pipsight.scoring.language import plural
from pipsight.scoring.phrases import Faces, Listed, Phrase, Sentences, phrase

_PAR = 3  # Three of each face make the 63 of the upper bonus.
_WORTH_NAMING = 0.2
_AN_AIM = 0.4
_CERTAIN = 1 - 1e-9


def why(model: Model, state: BoxGame, option: Option) -> Phrase:
    if option.move.verb == "score":
        return _why_box(state, option.move.words[0])
    points = _points_by_ending(model, state.cards[state.seat])
    by_box = np.bincount(model.ending_box, option.odds * (points > 0)).tolist()
    first, second, *_ = sorted(zip(by_box, model.layout.names, strict=True), reverse=True)
    if not first[0]:
        return phrase("No throw can score from here.")
    average = float(option.odds @ points)
    if first[0] >= _CERTAIN:
        return phrase(
            "Goes for {box}: {points:.3g} points on average.", box=state.label(first[1]), points=average
        )
    # Chance is where a turn falls back to, and a box that is one of many is no aim either.
    if first[1] == "chance" or first[0] < _AN_AIM * sum(by_box):
        return _why_keep(option.move.dice, average)
    named = [first, second] if second[0] >= _WORTH_NAMING and second[1] != "chance" else [first]
    aims = [phrase("{box} ({chance})", box=state.label(box), chance=percent(chance)) for chance, box in named]
    return phrase("Goes for {boxes}.", boxes=Listed(aims, "or"))


def _why_keep(kept: Dice, average: float) -> Phrase:
    if not kept:
        return phrase("Starts afresh, for about {points:.0f} points this turn.", points=average)
    if len(set(kept)) == 1:
        return phrase(
            "Goes for more {face}s, and about {points:.0f} points this turn.", face=kept[0], points=average
        )
    return phrase("Keeps several boxes in reach, for about {points:.0f} points this turn.", points=average)


@lru_cache(maxsize=16)
def _points_by_ending(model: Model, card: Card) -> Floats:
    """What each ending puts in its box, as a joker where it is one."""
    fives, names = (
        {face: card.options((face,) * DICE, model.joker_rule) for face in FACES},
        model.layout.names,
    )
    return np.array(
        [fives[e.five_of].get(names[e.box], 0) if e.five_of else e.points for e in model.endings], float
    )


def _why_box(state: BoxGame, box: str) -> Phrase:
    gain = _gain(state, box)
    if state.cards[state.seat].earns_extra(state.dice, state.joker_rule):
        return phrase("{gain} Another Big Roll adds {extra}.", gain=gain, extra=state.extra)
    return gain


def _gain(state: BoxGame, box: str) -> Phrase:
    card, points = state.cards[state.seat], state.options[box]
    if not points:
        return phrase("Gives up {box} for 0.", box=state.label(box))
    if points != state.layout.boxes[box].points(state.dice):
        return phrase(plural("{n} point as a joker.", "{n} points as a joker.", points))
    over_par = points - _PAR * (UPPER.index(box) + 1) if box in UPPER else 0
    template = _against_the_bonus(card, box, points, over_par)
    return phrase(template, bonus=state.layout.upper_bonus, gap=abs(over_par))


def _against_the_bonus(card: Card, box: str, points: int, over_par: int) -> str:
    need = UPPER_BONUS_AT - card.upper
    most = {name: DICE * face for face, name in enumerate(UPPER, 1) if card[name] is None}
    if box not in UPPER or not 0 < need <= sum(most.values()):
        return plural("{n} point.", "{n} points.", points)
    if points >= need:
        return plural(
            "{n} point, which earns the bonus of {bonus}.",
            "{n} points, which earns the bonus of {bonus}.",
            points,
        )
    if points + sum(most.values()) - most[box] < need:
        return plural(
            "{n} point, which puts the bonus out of reach.",
            "{n} points, which puts the bonus out of reach.",
            points,
        )
    if not over_par:
        return plural("{n} point, on par for the bonus.", "{n} points, on par for the bonus.", points)
    return (
        plural(
            "{n} point, {gap} over par for the bonus.", "{n} points, {gap} over par for the bonus.", points
        )
        if over_par > 0
        else plural(
            "{n} point, {gap} under par for the bonus.", "{n} points, {gap} under par for the bonus.", points
        )
    )


def why_not_for_points(
    state: BoxGame, reason: Phrase, for_points: Move, expected: dict[int, float]
) -> Phrase:
    """Adds why the best move to win is another than the best for points, from each seat's expected total."""
    total = state.totals[state.seat]
    rivals = [seat for seat in state.seats if seat != state.seat]
    need = round(max(expected[seat] for seat in rivals)) + 1 - total
    turns = len(state.cards[state.seat].open_boxes) + len(state.layout.names) * state.games_left
    if not state.games_left and not any(state.cards[seat].open_boxes for seat in rivals):
        template = (
            plural(
                "But you need {need} or more from {n} turn.",
                "But you need {need} or more from {n} turns.",
                turns,
            )
            if turns > 1
            else "But you need {need} or more."
        )
    elif need > 0:
        template = "But you need about {need} more, and can expect {expected:.0f}."
    else:
        template = "But you already have more than anyone else can expect."
    if for_points.verb == "score":
        instead = phrase("For points you would fill {box}.", box=state.label(for_points.words[0]))
    else:
        instead = phrase(
            "For points you would keep {dice}."
            if for_points.dice
            else "For points you would throw all five.",
            dice=Faces(for_points.dice),
        )
    because = phrase(template, need=need, expected=expected[state.seat] - total)
    return phrase("{sentences}", sentences=Sentences([reason, instead, because]))
