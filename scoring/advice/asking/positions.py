"""The position of each game that some dice and facts describe. Whoever asks has the first seat."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import TypeVar

from pipsight.scoring.advice.asking.cards import card_with
from pipsight.scoring.advice.asking.facts import Facts, within
from pipsight.scoring.errors import BadSetup
from pipsight.scoring.games import blackjack, boxes, farkle
from pipsight.scoring.games.big_roller import BigRoller
from pipsight.scoring.games.blackjack import Blackjack, Hand
from pipsight.scoring.games.box_game import THROWS_A_TURN, BoxGame
from pipsight.scoring.games.farkle import Farkle
from pipsight.scoring.games.house_rules import read_rules
from pipsight.scoring.games.moves import Dice, Move
from pipsight.scoring.games.pig import Pig
from pipsight.scoring.games.state import GameState
from pipsight.scoring.games.super_six import HOLE, SuperSix
from pipsight.scoring.games.yatzy import Yatzy
from pipsight.scoring.language import plural
from pipsight.scoring.phrases import tr

State = TypeVar("State", bound=GameState)
GivenRules = Mapping[str, object]

_MOST_POINTS = 200_000
_MOST_STICKS = 120


def _start(game: type[State], players: int, rules: GivenRules) -> State:
    game.check_seats(players)
    return game.start(players, read_rules(game.title, game.house_rules, rules))


def _check_count(game: type[GameState], dice: Dice, least: int, most: int) -> None:
    if not least <= len(dice) <= most:
        template = (
            plural("{game} needs {n} die, not {given}.", "{game} needs {n} dice, not {given}.", most)
            if least == most
            else "{game} needs {least} to {most} dice, not {given}."
        )
        raise BadSetup(template, game=game.title, least=least, most=most, given=len(dice))


def _with_boxes(game: type[BoxGame], dice: Dice, facts: Facts, rules: GivenRules) -> GameState:
    facts.only(game.title, "filled", "upper", "throws_left")
    _check_count(game, dice, boxes.DICE, boxes.DICE)
    most = THROWS_A_TURN - 1
    throws_left = within(facts.throws_left, most, 0, most, tr("The throws left"))
    upper = None if facts.upper is None else within(facts.upper, 0, 0, 105, tr("The upper total"))
    # Alone, nobody can be beaten.
    state = _start(game, 1, {**_start(game, 1, rules).rules, "advice": "points"})
    card = card_with(state.cards[0].layout, facts.filled or (), upper)
    return replace(state, cards=(card,), dice=tuple(sorted(dice)), throws=THROWS_A_TURN - throws_left)


def _pig(dice: Dice, facts: Facts, rules: GivenRules) -> GameState:
    scores = facts.only(Pig.title, "turn_total", "scores").scores or (0, 0)
    state = _start(Pig, len(scores), rules)
    within(max(scores), 0, 0, state.goal - 1, tr("A score"))
    earlier = within(facts.turn_total, 0, 0, state.goal - scores[0] - 1, tr("The turn's total"))
    state = replace(state, banked=scores, thrown=(earlier,) if earlier else ())
    for face in dice:
        state = state if state.turns_played else state.play(Move("roll", (face,)))
    return state


def _farkle(dice: Dice, facts: Facts, rules: GivenRules) -> GameState:
    scores = facts.only(Farkle.title, "turn_total", "scores").scores or (0,)
    _check_count(Farkle, dice, 1, farkle.DICE)
    state = _start(Farkle, len(scores), rules)
    goal, step = state.rules.number("goal"), farkle.SMALLEST_SCORE
    within(scores[0], 0, 0, goal - 1, tr("Your score"))
    within(max(scores), 0, 0, _MOST_POINTS, tr("A score"))
    earlier = within(facts.turn_total, 0, 0, farkle.LARGEST_TYPED_BANK, tr("The turn's total"))
    if odd := [points for points in (earlier, *scores) if points % step]:
        raise BadSetup(
            "Farkle's points are multiples of {step}, and {given} is not.", step=step, given=odd[0]
        )
    if len(dice) < farkle.DICE and not earlier:
        raise BadSetup("With fewer than 6 dice, give the turn's total: what the dice set aside have scored.")
    closer = next((seat for seat, points in enumerate(scores) if points >= goal), None)
    aside = (1,) * (farkle.DICE - len(dice))  # Only their number matters.
    openers = frozenset(seat for seat, points in enumerate(scores) if points)
    state = replace(state, banked=scores, openers=openers, turn_total=earlier, kept=aside, closer=closer)
    return state.play(Move("roll", tuple(sorted(dice))))


def _blackjack(dice: Dice, facts: Facts, rules: GivenRules) -> GameState:
    facts.only(Blackjack.title, "beat", "players_after")
    _check_count(Blackjack, dice, blackjack.FIRST_DICE, blackjack.MOST_DICE)
    beat = within(facts.beat, 0, 0, blackjack.LIMIT, tr("The total to beat"))
    after = within(
        facts.players_after, 0 if beat else 1, 0, Blackjack.max_players - 2, tr("The players still to throw")
    )
    # With nobody before and nobody after, the other player has gone bust.
    earlier = (Hand(after + 1, beat or blackjack.LIMIT + 1),) if beat or not after else ()
    state = _start(Blackjack, 1 + after + len(earlier), {"rounds": 1, **rules})
    state = replace(state, dice=dice, hands=earlier, first_starter=earlier[0].seat if earlier else 0)
    is_over = sum(dice) >= blackjack.LIMIT or len(dice) == blackjack.MOST_DICE
    return replace(state, turns_played=int(is_over))


def _super_six(dice: Dice, facts: Facts, rules: GivenRules) -> GameState:
    sticks = facts.only(SuperSix.title, "scores", "lid").scores or (18, 18)
    lid = frozenset(facts.lid or ())
    if HOLE in lid:
        raise BadSetup("The lid has the slots 1 to 5. A 6 is the hole.")
    within(min(sticks), 0, 1, _MOST_STICKS, tr("A player's sticks"))
    in_play = within(sum(sticks) + len(lid), 0, 1, _MOST_STICKS, tr("The sticks in all"))
    variant = "two-dice" if len(dice) == 2 else "one-die"
    state = _start(SuperSix, len(sticks), {"variant": variant, **rules})
    state = _start(
        SuperSix, len(sticks), {**state.rules, "sticks": max(in_play, state.rules.number("sticks"))}
    )
    state = replace(state, sticks=sticks, lid=lid, first_round=False)
    if not dice and state.variant == "one-die":
        return replace(state, may_hold=True)
    count = 1 if state.variant == "one-die" else 2
    _check_count(SuperSix, dice, count, count)
    return state.play(Move("roll", tuple(sorted(dice))))


ASKABLE: Mapping[str, Callable[[Dice, Facts, GivenRules], GameState]] = {
    BigRoller.name: partial(_with_boxes, BigRoller),
    Yatzy.name: partial(_with_boxes, Yatzy),
    Farkle.name: _farkle,
    Pig.name: _pig,
    Blackjack.name: _blackjack,
    SuperSix.name: _super_six,
}
"""The games that have choices. Where the dice have ended the turn, `turns_played` is not 0."""
