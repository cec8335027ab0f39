"""Blackjack 21: one round by backward induction, for any number of players and any stakes.

A round's outcome is numbered: `seat` if that seat wins it, `players + seat` if that seat starts a replay.
A bust is the total 0.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from pipsight.scoring.advice.solvers import Floats
from pipsight.scoring.games.blackjack import FIRST_DICE, LIMIT, MOST_DICE

_TOTALS = np.arange(LIMIT + 1)

# A player whose match is lost still tries for the round: it is worth a trifle, below the digits that count.
_PRIDE = 1e-12
DIGITS = 11


def _one_more_die() -> Floats:
    moves = np.zeros((LIMIT + 1, LIMIT + 1))
    moves[0, 0] = 1
    for total in range(1, LIMIT + 1):
        for face in range(1, 7):
            moves[total, total + face if total + face <= LIMIT else 0] += 1 / 6
    return moves


_ONE_MORE_DIE = _one_more_die()
_FIRST_THROW = np.pad(np.full(6, 1 / 6), (1, LIMIT - 6)) @ _ONE_MORE_DIE @ _ONE_MORE_DIE


def bust_chance(total: int) -> float:
    return float(_ONE_MORE_DIE[total, 0])


class Lead(NamedTuple):
    """The best total so far, and the outcome if the round ended now."""

    total: int
    outcome: int


def lead_after(results: Sequence[tuple[int, int]], players: int) -> Lead:
    """From the seats that have played and their totals, in order."""
    lead = Lead(0, 0)
    for seat, total in results:
        if total >= lead.total:
            lead = Lead(total, seat if total > lead.total else players + seat)
    return lead


class SolvedTurn(NamedTuple):
    """Everyone's chances under one lead: `stand[total]`, `roll[dice - 3, total]`, and before any throw."""

    stand: Floats
    roll: Floats
    start: Floats


class SolvedRound:
    """The rest of a round, in which each player does the best for their own column of `worth[outcome]`."""

    def __init__(self, worth: Floats, order: Sequence[int]) -> None:
        self._players = len(worth) // 2
        self._after: dict[int, Floats] = {}
        ahead = np.broadcast_to(worth, (LIMIT + 1, *worth.shape))
        for seat in reversed(order):
            self._after[seat] = ahead
            ahead = _play(self._standing(seat), seat).start
        self.at_start: Floats = ahead[0, 0]

    def turn(self, seat: int, lead: Lead) -> SolvedTurn:
        return _play(self._standing(seat)[:, lead.total, lead.outcome], seat)

    def _standing(self, seat: int) -> Floats:
        """[total, best so far, outcome so far, column]: the worth of ending the seat's turn on each total."""
        after = self._after[seat]
        beats = (_TOTALS[:, None] > _TOTALS)[:, :, None, None]
        worth = np.where(beats, after[:, seat][:, None, None], after)
        worth[_TOTALS, _TOTALS] = after[:, self._players + seat][:, None]
        return worth


def _play(stand: Floats, seat: int) -> SolvedTurn:
    rolls: list[Floats] = []
    best = stand
    for _ in range(MOST_DICE - FIRST_DICE):
        roll = np.tensordot(_ONE_MORE_DIE, best, axes=1)
        better = roll[..., seat] > stand[..., seat]
        better[LIMIT] = False
        best = np.where(better[..., None], roll, stand)
        rolls.insert(0, roll)
    return SolvedTurn(stand, np.array(rolls), np.tensordot(_FIRST_THROW, best, axes=1))


@cache
def round_chances(players: int) -> Floats:
    """[starter, winner] of a round, replays included, when everyone plays to win that round."""
    chances = np.full(players, 1 / players)
    for _ in range(30):
        guess, chances = (
            chances,
            SolvedRound(_outcomes(np.eye(players), _by_starter(chances)), range(players)).at_start,
        )
        if np.abs(chances - guess).max() < 1e-14:
            break
    return _by_starter(chances)


def round_for(stakes: Floats, order: Sequence[int], replays: Floats) -> SolvedRound:
    """`stakes[winner]` are everyone's chances for the match. `replays` are the `round_chances`."""
    players = len(stakes)
    proud = stakes * (1 - _PRIDE) + _PRIDE * np.eye(players)
    return SolvedRound(_outcomes(proud, replays), order)


def _outcomes(stakes: Floats, replays: Floats) -> Floats:
    return np.vstack([stakes, replays @ stakes])


def _by_starter(chances: Floats) -> Floats:
    return np.array([np.roll(chances, starter) for starter in range(len(chances))])
