"""Farkle's advice for the most points in this turn, short of throwing away the game or a certain win."""

import math
from dataclasses import dataclass

import numpy as np

from pipsight.scoring.advice.adviser import Advice, Aim, RatedChoice, order_of_play, ranked
from pipsight.scoring.advice.farkle import reasons
from pipsight.scoring.advice.solvers import Integers
from pipsight.scoring.advice.solvers import farkle as solver
from pipsight.scoring.advice.solvers.standings import SAMPLES, seeded
from pipsight.scoring.games.farkle import DICE, SMALLEST_SCORE, Farkle
from pipsight.scoring.games.farkle_scoring import keeps
from pipsight.scoring.phrases import Who, phrase
from pipsight.scoring.wording import digits


def chasers(state: Farkle) -> list[int]:
    """Who would still throw after a hold that reaches the goal, or after any turn of the last round."""
    later = order_of_play(state)[1:] if state.closer is None else state.last_turns
    return [seat for seat in later if seat not in state.resting]


@dataclass(frozen=True)
class Turn:
    """The mover's turn, with what the score asks of it."""

    plan: solver.Plan
    to_stay_in: int
    """A hold of less loses the game for certain."""
    to_win: float
    """A hold of this much wins it for certain."""

    @classmethod
    def of(cls, state: Farkle) -> "Turn":
        own = state.banked[state.seat]
        behind = max((state.banked[seat] for seat in state.seats if seat != state.seat), default=0) - own
        to_stay_in, to_close = (0, state.rules.number("goal") - own) if state.closer is None else (behind, 0)
        to_win = math.inf if chasers(state) else max(behind + SMALLEST_SCORE, to_close, state.least_bank)
        plan = solver.plan(state.scoring, max(state.least_bank, to_stay_in), state.fine)
        return cls(plan, to_stay_in, to_win)

    def holds(self, points: int, live: int) -> bool:
        return points >= self.to_win or points >= max(self.plan.floor, self.plan.roll(points, live))

    def result(self, points: int) -> reasons.Result:
        """What a hold of so much does for the game."""
        if points >= self.to_win:
            return "wins"
        if points != self.to_stay_in:
            return None
        return "draws level" if self.to_win == math.inf else "shares"

    def worth(self, points: int, live: int) -> float:
        return float(points) if self.holds(points, live) else self.plan.roll(points, live)

    def simulate(self, points: int, live: int) -> Integers:
        if self.holds(points, live):
            return np.full(SAMPLES, points)
        return self.plan.simulate(points, live, SAMPLES, seeded("turn"), self.to_win)


def advise_for_points(state: Farkle) -> Advice:
    turn = Turn.of(state)
    if state.dice:
        return _advise_keep(state, turn)
    if state.turn_total:
        return _advise_hold(state, turn)
    if turn.to_stay_in > 0:
        return Advice(
            ahead=phrase("{who} needs {gap} to draw level.", who=Who(state.seat), gap=turn.to_stay_in)
        )
    return Advice(
        ahead=phrase("Played well, this turn averages {points:.0f} points.", points=turn.worth(0, DICE))
    )


def _advise_keep(state: Farkle, turn: Turn) -> Advice:
    options = keeps(state.dice, state.scoring)
    can_win = state.turn_total + max(options.values()) >= turn.to_win
    choices, ruled_out = [], []
    for kept, gain in options.items():
        move, points = f"keep {digits(kept)}", state.turn_total + gain
        live = solver.dice_after(len(state.dice), len(kept))
        if can_win and points < turn.to_win:
            ruled_out.append(_gamble(move, turn, points, live))
        else:
            reason = reasons.why_keep(points, live, turn.holds(points, live), turn.result(points))
            choices.append(RatedChoice(move, turn.worth(points, live), reason))
    return Advice(ranked(choices, Aim.TURN_POINTS), ruled_out=tuple(ruled_out))


def _advise_hold(state: Farkle, turn: Turn) -> Advice:
    points, live = state.turn_total, state.live
    if points >= turn.to_win:
        hold = RatedChoice("hold", float(points), reasons.why_hold(state, "wins"))
        return Advice((hold,), ruled_out=(_gamble("roll", turn, points, live),))
    roll = RatedChoice("roll", turn.plan.roll(points, live), reasons.why_roll(state, turn.to_stay_in))
    if points >= turn.plan.floor:
        hold = RatedChoice("hold", float(points), reasons.why_hold(state, turn.result(points)))
        return Advice(ranked((hold, roll), Aim.TURN_POINTS))
    losing_hold = RatedChoice("hold", float(-state.fine), phrase("Loses the game for certain."))
    return Advice((roll,), ruled_out=(losing_hold,) if state.may_hold else ())


def _gamble(move: str, turn: Turn, points: int, live: int) -> RatedChoice:
    """Throwing on with the game won. More points are no use, so it is worth what survives the throw."""
    survives = 1 - turn.plan.throws.farkle_chance(live)
    return RatedChoice(move, points * survives, phrase("Risks a game that is already won."))
