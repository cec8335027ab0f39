"""Chances to win from the distributions of the players' final totals.

After the turn under way everyone is taken to play for points, which makes the totals independent.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.polynomial.legendre import leggauss

from pipsight.scoring.advice.boxes.hands import Floats
from pipsight.scoring.advice.boxes.spread import Spread
from pipsight.scoring.advice.boxes.tables import BoxTables

# A win shared with n others is worth 1/(n+1), the integral of x^n from 0 to 1.
# Six points of Gauss's rule give that exactly for up to eleven others.
_NODES, _WEIGHTS = leggauss(6)
_NODES, _WEIGHTS = (_NODES[:, None] + 1) / 2, _WEIGHTS / 2


@dataclass(frozen=True)
class Runner:
    card: int
    total: int
    later_games: int = 0


class Race:
    """The turn of one runner against the others."""

    def __init__(self, tables: BoxTables, mover: Runner, others: Sequence[Runner]) -> None:
        self._tables = tables
        endings = tables.model.endings_of(np.array([mover.card]))
        self._others = [self._final_total(runner) for runner in others]
        self._gains = endings.gains[:, 0]
        self._allowed = np.flatnonzero(np.isfinite(self._gains))
        cards, self._row = np.unique(endings.next_cards(self._allowed, 0), return_inverse=True)
        self._rest_of_game = tables.spread(mover.card, cards)
        self._besides = self._beyond_this_game(mover)

    def ending_chances(self) -> Floats:
        """[ending]: the mover's chance to win after each ending of this turn; -inf where not allowed."""
        gains = self._gains[self._allowed].astype(np.intp)
        rest = self._rest_of_game.chances
        least = self._besides.least + self._rest_of_game.least
        width = gains.max() + rest.shape[1] + len(self._besides.chances) - 1
        by_total = _share_of_win(least, width, self._others)
        by_points = np.correlate(by_total, self._besides.chances)
        windows = sliding_window_view(by_points, rest.shape[1])[gains]
        chances = self._gains.copy()
        chances[self._allowed] = np.einsum("ep,ep->e", windows, rest[self._row]).clip(0, 1)
        return chances

    def chances_of_others(self, ending_odds: Floats) -> Floats:
        """Each other runner's chance, when the turn ends in each way with the given odds."""
        rest = self._rest_of_game.chances
        gains = self._gains[self._allowed].astype(np.intp)
        points = (gains[:, None] + np.arange(rest.shape[1])).ravel()
        mixed = np.bincount(points, (rest[self._row] * ending_odds[self._allowed, None]).ravel()).astype(
            float
        )
        totals = [*self._others, Spread(self._rest_of_game.least, mixed).plus(self._besides)]
        return np.array(
            [
                own.chances @ _share_of_win(own.least, len(own.chances), totals[:seat] + totals[seat + 1 :])
                for seat, own in enumerate(self._others)
            ]
        ).clip(0, 1)

    def _final_total(self, runner: Runner) -> Spread:
        return self._beyond_this_game(runner).plus(self._points_to_come(runner.card))

    def _beyond_this_game(self, runner: Runner) -> Spread:
        """The total so far, and the games of the series that have not begun."""
        spread = Spread(runner.total, np.ones(1))
        for _ in range(runner.later_games):
            spread = spread.plus(self._points_to_come(self._tables.model.cards.new_card))
        return spread

    def _points_to_come(self, card: int) -> Spread:
        spread = self._tables.spread(card, np.array([card]))
        return Spread(spread.least, spread.chances[0])


def _share_of_win(least: int, width: int, rivals: Sequence[Spread]) -> Floats:
    """The chance to win with each final total from `least` on."""
    beaten = np.ones((len(_NODES), width))
    for rival in rivals:
        below = np.concatenate([[0], np.cumsum(rival.chances).clip(0, 1)[:-1], [1]])
        totals = np.arange(width + 1) + least - rival.least
        under = below.take(totals, mode="clip")
        beaten *= under[:-1] + _NODES * np.diff(under)
    return np.asarray(_WEIGHTS @ beaten)
