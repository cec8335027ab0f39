"""Farkle's advice to win: the turn is solved for the mover's chance after each amount that it could bank."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from pipsight.scoring.advice.adviser import TOO_CLOSE, Advice, RatedChoice, ranked
from pipsight.scoring.advice.cache import Table
from pipsight.scoring.advice.farkle import reasons
from pipsight.scoring.advice.farkle.for_points import Turn, advise_for_points, chasers
from pipsight.scoring.advice.solvers import Floats, Integers
from pipsight.scoring.advice.solvers.farkle import dice_after, plan, throws
from pipsight.scoring.advice.solvers.farkle_duel import chance_to_catch, duel_chance, roll_values
from pipsight.scoring.games.farkle import DICE, SMALLEST_SCORE, Farkle
from pipsight.scoring.games.farkle_scoring import keeps
from pipsight.scoring.phrases import phrase
from pipsight.scoring.wording import digits

# A turn is solved up to a multiple of this many steps, and at least so far beyond what is at risk.
_STRETCH, _HEADROOM = 80, 220

_NEARLY_EXACT = phrase("Nearly exact: chances between the scores of a table are interpolated.")
_LATER_FINES = phrase("An approximation: it counts a fine for three Farkles only in this turn.")
_APPROXIMATE = phrase("An approximation for three or more: it combines the chances against each rival alone.")


@dataclass(frozen=True)
class TurnChances:
    """The mover's chance to win, by the steps at risk."""

    hold: Floats
    """-1 where a hold is not allowed."""
    roll: Floats
    """[steps, dice]"""

    def options(self, points: int, live: int) -> tuple[float, float]:
        steps = points // SMALLEST_SCORE
        return float(self.hold[steps]), min(float(self.roll[steps, live]), 1.0)


def reach_of(state: Farkle) -> int:
    return _STRETCH * ((state.turn_total // SMALLEST_SCORE + _HEADROOM) // _STRETCH + 1)


def solve_turn(state: Farkle, duel: Table) -> TurnChances:
    gains = np.arange(reach_of(state))
    after = _after_banking(state, duel, gains)
    bust = _after_banking(state, duel, np.array([-state.fine // SMALLEST_SCORE]))
    hold = np.where(gains * SMALLEST_SCORE >= state.least_bank, after, -1)
    return TurnChances(hold, roll_values(throws(state.scoring), hold[:, None], bust)[:, :, 0])


def own_chance(state: Farkle, chances: TurnChances) -> float:
    return max(max(chances.options(*after)) for after in _after_keeps(state).values())


def advise_to_win(state: Farkle, chances: TurnChances) -> Advice:
    for_points = advise_for_points(state)
    if not for_points.choices:
        return for_points
    turn, after = Turn.of(state), _after_keeps(state)
    choices = _keeps(state, chances) if state.dice else _hold_and_roll(state, chances)
    top = max(choice.value for choice in choices)
    ruled_out = {choice.move: choice for choice in for_points.ruled_out}
    can_win = any(points >= turn.to_win for points, _ in after.values())
    # What throws away the game, or a certain win, is never ranked with the best.
    barred = [c for c in choices if c.move in ruled_out and (can_win or c.value > top - TOO_CLOSE)]
    by_points = [choice.move for choice in for_points.choices]

    def preference(choice: RatedChoice) -> tuple[bool, int]:
        points = after[choice.move][0] if state.dice else state.turn_total * (choice.move == "hold")
        return not _banks_the_goal(state, turn, points), [*by_points, choice.move].index(choice.move)

    offered = sorted((choice for choice in choices if choice not in barred), key=preference)
    levelled = (replace(c, value=top) if c.value > top - TOO_CLOSE else c for c in offered)
    refused = tuple(replace(ruled_out[choice.move], value=choice.value) for choice in barred)
    return _labelled(state, Advice(ranked(levelled), ruled_out=refused))


def _banks_the_goal(state: Farkle, turn: Turn, points: int) -> bool:
    return points >= max(turn.plan.floor, state.rules.number("goal") - state.banked[state.seat])


def _labelled(state: Farkle, advice: Advice) -> Advice:
    if state.closer is not None and not chasers(state):
        return advice
    for_two = _LATER_FINES if state.rules["three-farkles"] else _NEARLY_EXACT
    return replace(advice, exact=False, caveat=for_two if len(state.seats) == 2 else _APPROXIMATE)


def _after_keeps(state: Farkle) -> dict[str, tuple[int, int]]:
    """The points at risk and the dice to throw after each keep, or as they are if no keep is due."""
    return {
        f"keep {digits(kept)}": (state.turn_total + gain, dice_after(len(state.dice), len(kept)))
        for kept, gain in keeps(state.dice, state.scoring).items()
    } or {"": (state.turn_total, state.live)}


def _keeps(state: Farkle, chances: TurnChances) -> list[RatedChoice]:
    choices, turn = [], Turn.of(state)
    for move, (points, live) in _after_keeps(state).items():
        hold, roll = chances.options(points, live)
        by_points = _banks_the_goal(state, turn, points) or turn.holds(points, live)
        holds = by_points if abs(hold - roll) < TOO_CLOSE else hold > roll
        reason = reasons.why_keep(points, live, holds, turn.result(points))
        choices.append(RatedChoice(move, max(hold, roll), reason))
    return choices


def _hold_and_roll(state: Farkle, chances: TurnChances) -> list[RatedChoice]:
    turn, (hold, roll) = Turn.of(state), chances.options(state.turn_total, state.live)
    holding = RatedChoice("hold", hold, reasons.why_hold(state, turn.result(state.turn_total)))
    rolling = RatedChoice("roll", roll, reasons.why_roll(state, turn.to_stay_in))
    return [holding, rolling] if state.may_hold else [rolling]


def _after_banking(state: Farkle, duel: Table, gains: Integers) -> Floats:
    """The mover's chance once the turn has ended with each gain, in steps."""
    banked = np.array(state.banked) // SMALLEST_SCORE
    rivals = [seat for seat in state.seats if seat != state.seat]
    totals = banked[state.seat] + gains
    at_the_end = _outlasts(state, totals, banked, rivals)
    if state.closer is not None:
        return at_the_end
    goal = -(-state.rules.number("goal") // SMALLEST_SCORE)
    opened = np.array(state.opened)
    theirs = _needs(state, goal - banked[rivals, None], opened[rivals, None])
    mine = _needs(state, goal - totals, opened[state.seat] | (gains > 0))
    beaten = duel_chance(duel, theirs, mine).clip(0, 1 - 1e-12)
    # The odds against the mover add up over the rivals, as in the Bradley-Terry model.
    return np.where(totals >= goal, at_the_end, 1 / (1 + (beaten / (1 - beaten)).sum(axis=0)))


def _outlasts(state: Farkle, totals: Integers, banked: Integers, rivals: list[int]) -> Floats:
    """The chance that each final total of the mover's wins."""
    chasing = chasers(state)
    leads = totals - banked[[seat for seat in rivals if seat not in chasing], None]
    share = (leads >= 0).all(axis=0) / (1 + (leads == 0).sum(axis=0))
    gaps = totals - banked[chasing, None]
    caught = chance_to_catch(state.scoring, gaps)
    return share * (1 - caught).prod(axis=0)


def _needs(state: Farkle, to_go: Integers, opened: NDArray[np.bool_]) -> Floats:
    handicap = _cost_of_opening(state.scoring, state.rules.number("opening"))
    return np.maximum(to_go, 1) + np.where(opened, 0, handicap)


@lru_cache(maxsize=16)
def _cost_of_opening(scoring: str, opening: int) -> float:
    """The steps that a player can expect to fall behind, while trying for the first bank."""
    least = -(-opening // SMALLEST_SCORE)
    opens = (np.arange(least + 2) >= least).astype(float)[:, None]
    turns = 1 / roll_values(throws(scoring), opens, np.zeros(1))[0, DICE, 0]
    loss = plan(scoring, 0).roll(0, DICE) - plan(scoring, opening).roll(0, DICE)
    return float(turns * loss / SMALLEST_SCORE)
