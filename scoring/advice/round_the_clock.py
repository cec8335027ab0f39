"""Round the Clock has no choices, and exact chances."""

from functools import cache

import numpy as np

from pipsight.scoring.advice.adviser import Advice, Adviser, Chances, order_of_play
from pipsight.scoring.advice.phrases import percent
from pipsight.scoring.advice.solvers import Floats
from pipsight.scoring.advice.solvers.race import first_home, ladder
from pipsight.scoring.games.round_the_clock import LAST_NUMBER, RoundTheClock, chance_to_make
from pipsight.scoring.phrases import phrase


class RoundTheClockAdviser(Adviser[RoundTheClock]):
    def advise(self, state: RoundTheClock) -> Advice:
        chance = chance_to_make(state.target)
        ahead = phrase("{chance} of throws make {target}.", chance=percent(chance), target=state.target)
        return Advice(ahead=ahead, extra={"next_chance": chance})

    def chances(self, state: RoundTheClock) -> Chances:
        order = order_of_play(state)
        running = still_running(state.rules["keep-rolling"] == "yes")[[state.made[seat] for seat in order]]
        return Chances.of(order, first_home(running), len(state.present), exact=True)


@cache
def still_running(keep_rolling: bool) -> Floats:
    """[numbers made, t]: the chance of not having finished t turns later."""
    makes = np.array([chance_to_make(number) for number in range(1, LAST_NUMBER + 1)])
    hit, miss = np.diag(makes[:-1], k=1), np.diag(1 - makes)
    return ladder(hit, miss) if keep_rolling else ladder(np.zeros_like(hit), hit + miss)
