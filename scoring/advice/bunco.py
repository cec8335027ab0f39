"""Bunco has no choices. Each round is a race whose chances are exact."""

from functools import cache, lru_cache
from itertools import product

import numpy as np

from pipsight.scoring.advice.adviser import Advice, Adviser, Chances, order_of_play
from pipsight.scoring.advice.solvers import Floats
from pipsight.scoring.advice.solvers.race import first_home, ladder
from pipsight.scoring.advice.solvers.standings import stakes_of_round
from pipsight.scoring.games.bunco import BUNCO, Bunco, throw_points
from pipsight.scoring.games.house_rules import Rules
from pipsight.scoring.games.moves import FACES


class BuncoAdviser(Adviser[Bunco]):
    def advise(self, state: Bunco) -> Advice:
        return Advice()

    def chances(self, state: Bunco) -> Chances:
        order = order_of_play(state)
        this_round = first_home(_still_running(state.rules)[[state.points[seat] for seat in order]])
        later = state.rules.number("rounds") - len(state.rounds) - 1
        stakes, exact = _stakes(state.rules, tuple(state.totals[seat] for seat in state.seats), later)
        return Chances.of(
            state.seats,
            this_round[[order.index(seat) for seat in state.seats]] @ stakes,
            len(state.present),
            exact=exact and state.rules.get("wipeout") != "yes",
        )


@cache
def _still_running(rules: Rules) -> Floats:
    """[points, t]: the chance of not having reached 21 t turns later."""
    points = np.array([throw_points(dice, 1, rules.number("triples")) for dice in product(FACES, repeat=3)])
    chances = np.bincount(points) / len(points)
    miss = chances[0] * np.eye(BUNCO)
    score = np.sum([chances[gain] * np.eye(BUNCO, k=gain) for gain in range(1, BUNCO)], axis=0)
    return ladder(score, miss) if rules["keep-rolling"] == "yes" else ladder(0 * score, score + miss)


@lru_cache(maxsize=256)
def _stakes(rules: Rules, wins: tuple[int, ...], later_rounds: int) -> tuple[Floats, bool]:
    players = len(wins)
    from_starter = first_home(_still_running(rules)[[0] * players])
    after_winner = np.array([np.roll(from_starter, winner + 1) for winner in range(players)])
    return stakes_of_round(wins, [after_winner] * later_rounds)
