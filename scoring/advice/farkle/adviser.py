"""Farkle's adviser, for the points of the turn or for the chance to win."""

from collections.abc import Mapping
from functools import partial

import numpy as np

from pipsight.scoring.advice.adviser import Advice, Adviser, Aim, Chances, order_of_play
from pipsight.scoring.advice.cache import Table
from pipsight.scoring.advice.farkle.for_points import Turn, advise_for_points
from pipsight.scoring.advice.farkle.to_win import TurnChances, advise_to_win, own_chance, reach_of, solve_turn
from pipsight.scoring.advice.solvers import Floats, farkle_race
from pipsight.scoring.advice.solvers.farkle_duel import solve_duel
from pipsight.scoring.games.farkle import Farkle
from pipsight.scoring.games.farkle_scoring import SCORINGS

_DUEL = "farkle-{}-duel-1"


class FarkleAdviser(Adviser[Farkle]):
    def aim(self, state: Farkle) -> Aim:
        return Aim.WIN if state.rules["advice"] == "win" and len(state.seats) > 1 else Aim.TURN_POINTS

    def advise(self, state: Farkle) -> Advice:
        if self.aim(state) is Aim.WIN:
            return advise_to_win(state, self.race(state))
        return advise_for_points(state)

    def chances(self, state: Farkle) -> Chances:
        if self.aim(state) is Aim.WIN:
            own = own_chance(state, self.race(state))
            others = _simulated_chances(state)[1:] + 1e-9 if len(state.seats) > 2 else np.ones(1)
            chances = np.append(own, others / others.sum() * (1 - own))
        else:
            chances = _simulated_chances(state)
        return Chances.of(order_of_play(state), chances, len(state.present), exact=False)

    def value(self, state: Farkle, seat: int) -> float:
        """For points: the seat's banked points, and the expected points of its turn if that is under way."""
        if self.aim(state) is Aim.WIN:
            return super().value(state, seat)
        if state.finished or seat != state.seat:
            return float(state.banked[seat])
        state = _after_best_keep(state)
        return state.banked[seat] + Turn.of(state).worth(state.turn_total, state.live)

    def to_ship(self, game: str) -> Mapping[str, Table]:
        return {_DUEL.format(scoring): self._duel(scoring) for scoring in SCORINGS}

    def race(self, state: Farkle) -> TurnChances:
        turn = (
            state.rules,
            state.banked,
            state.openers,
            state.fine,
            order_of_play(state),
            state.closer,
            state.last_turns,
            state.resting,
        )
        return self.tables.recent(
            (*turn, reach_of(state)), lambda: solve_turn(state, self._duel(state.scoring))
        )

    def _duel(self, scoring: str) -> Table:
        return self.tables.stored(_DUEL.format(scoring), partial(solve_duel, scoring))


def _after_best_keep(state: Farkle) -> Farkle:
    return state.play(advise_for_points(state).choices[0].move) if state.dice else state


def _simulated_chances(state: Farkle) -> Floats:
    """From the mover on, if everyone plays for points."""
    banked, opening = [state.banked[seat] for seat in order_of_play(state)], state.rules.number("opening")
    kept = _after_best_keep(state)
    this_turn = Turn.of(kept).simulate(kept.turn_total, kept.live)
    if state.closer is None:
        return farkle_race.race_chances(state.scoring, opening, state.rules.number("goal"), banked, this_turn)
    return farkle_race.last_round_chances(state.scoring, opening, banked, this_turn, len(state.last_turns))
