"""Farkle's advice to win: the turn is solved for the mover's chance after each amount that it could bank."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from pipsight.scoring.advice.adviser import Advice, RatedChoice, ranked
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
_DECIDED = 1e-6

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
    if state.dice:
        return max(choice.value for choice in _keeps(state, chances))
    return max(chances.options(state.turn_total, state.live))


def advise_to_win(state: Farkle, chances: TurnChances) -> Advice:
    for_points = advise_for_points(state)
    if not for_points.choices:
        return for_points
    choices = _keeps(state, chances) if state.dice else _hold_and_roll(state, chances)
    values = {choice.move: choice.value for choice in choices}
    top = max(values.values())
    wins = (
        max(keeps(state.dice, state.scoring).values(), default=0) + state.turn_total >= Turn.of(state).to_win
    )
    if not wins and top - min(values.values()) > _DECIDED:
        return _labelled(state, Advice(ranked(choices)))
    # With a certain win, or in a game so far gone that chances cannot tell the moves apart, points decide.
    levelled = tuple(replace(choice, value=top) for choice in for_points.choices)
    ruled_out = tuple(replace(choice, value=values[choice.move]) for choice in for_points.ruled_out)
    return _labelled(state, Advice(levelled, ruled_out=ruled_out))


def _labelled(state: Farkle, advice: Advice) -> Advice:
    if state.closer is not None and not chasers(state):
        return advice
    for_two = _LATER_FINES if state.rules["three-farkles"] else _NEARLY_EXACT
    return replace(advice, exact=False, caveat=for_two if len(state.seats) == 2 else _APPROXIMATE)


def _keeps(state: Farkle, chances: TurnChances) -> list[RatedChoice]:
    choices, to_win = [], Turn.of(state).to_win
    for kept, gain in keeps(state.dice, state.scoring).items():
        points, live = state.turn_total + gain, dice_after(len(state.dice), len(kept))
        hold, roll = chances.options(points, live)
        reason = reasons.why_keep(points, live, holds=hold >= roll, wins=points >= to_win)
        choices.append(RatedChoice(f"keep {digits(kept)}", max(hold, roll), reason))
    return choices


def _hold_and_roll(state: Farkle, chances: TurnChances) -> list[RatedChoice]:
    turn, (hold, roll) = Turn.of(state), chances.options(state.turn_total, state.live)
    holding = RatedChoice("hold", hold, reasons.why_hold(state, wins=state.turn_total >= turn.to_win))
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
