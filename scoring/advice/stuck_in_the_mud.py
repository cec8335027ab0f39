"""Stuck in the Mud has no choices. Its chances come from the distributions of the points to come."""

from functools import lru_cache

import numpy as np

from pipsight.scoring.advice.adviser import Advice, Adviser, Chances
from pipsight.scoring.advice.solvers import Floats, Integers
from pipsight.scoring.advice.solvers.mud import expected_points, points_to_come
from pipsight.scoring.advice.solvers.standings import SAMPLES, highest_total, seeded, shares
from pipsight.scoring.games.stuck_in_the_mud import DICE, StuckInTheMud
from pipsight.scoring.language import plural
from pipsight.scoring.phrases import phrase


class StuckInTheMudAdviser(Adviser[StuckInTheMud]):
    def advise(self, state: StuckInTheMud) -> Advice:
        template = plural(
            "{n} die to throw: {points:.1f} more points on average.",
            "{n} dice to throw: {points:.1f} more points on average.",
            state.live,
        )
        return Advice(ahead=phrase(template, points=expected_points(state.live)))

    def chances(self, state: StuckInTheMud) -> Chances:
        later = 0 if state.in_last_round else state.rules.number("rounds") - len(state.rounds) - 1
        if state.rules["winner"] == "total":
            points = state.points
            totals = _aligned(
                [(points[seat], points_to_come(_live(state, seat), later)) for seat in state.seats]
            )
            return Chances.of(state.seats, highest_total(totals), len(state.present), exact=True)
        if len(state.present) == 2:
            return Chances.of((0, 1), _most_rounds_of_two(state, later), len(state.present), exact=True)
        return Chances.of(state.seats, _most_rounds_sampled(state, later), len(state.present), exact=False)


def _live(state: StuckInTheMud, seat: int) -> int:
    """The dice that a seat has yet to throw in this round."""
    if seat == state.seat:
        return state.live
    return DICE if seat in state.later_seats and seat not in state.resting else 0


def _aligned(totals: list[tuple[int, Floats]]) -> Floats:
    """Distributions on one scale, from each one's points so far and the distribution of those to come."""
    lowest, highest = min(points for points, _ in totals), max(points for points, _ in totals)
    return np.array([np.pad(to_come, (points - lowest, highest - points)) for points, to_come in totals])


def _this_round(state: StuckInTheMud) -> list[tuple[int, Floats]]:
    """By seat. A turn that is not played counts -1, since it loses even to 0."""
    turns = []
    for seat, score in enumerate(state.scores):
        live = _live(state, seat)
        turns.append((score if score is not None else 0 if live else -1, points_to_come(live)))
    return turns


def _most_rounds_of_two(state: StuckInTheMud, later: int) -> tuple[float, float]:
    def lose_tie_win(first: Floats, second: Floats) -> Floats:
        return np.array(
            [second[1:] @ np.cumsum(first)[:-1], first @ second, first[1:] @ np.cumsum(second)[:-1]]
        )

    swings = lose_tie_win(*_aligned(_this_round(state)))
    level_round = lose_tie_win(points_to_come(DICE), points_to_come(DICE))
    for _ in range(later):
        swings = np.convolve(swings, level_round)
    margins = state.rounds_won[0] - state.rounds_won[1] + np.arange(-later - 1, later + 2)
    chance = float(swings @ (np.sign(margins) + 1) / 2)
    return chance, 1 - chance


def _most_rounds_sampled(state: StuckInTheMud, later: int) -> Floats:
    luck = seeded("this round")
    scores = np.stack(
        [points + _draw(to_come, luck, SAMPLES) for points, to_come in _this_round(state)], axis=1
    )
    wins = (state.rounds_won + (shares(scores) > 0))[:, state.seats] + _later_wins(len(state.seats), later)
    chances: Floats = shares(wins).mean(axis=0)
    return chances


@lru_cache(maxsize=16)
def _later_wins(players: int, rounds: int) -> Integers:
    scores = _draw(points_to_come(DICE), seeded("later rounds"), (rounds, SAMPLES, players))
    wins: Integers = (shares(scores) > 0).sum(axis=0)
    return wins


def _draw(chances: Floats, luck: np.random.Generator, shape: int | tuple[int, ...]) -> Integers:
    return np.searchsorted(np.cumsum(chances), luck.random(shape))
