"""Advice for Blackjack 21: roll or stand."""

from functools import partial

import numpy as np

from pipsight.scoring.advice.adviser import Advice, Adviser, Aim, Chances, RatedChoice, order_of_play, ranked
from pipsight.scoring.advice.cache import Table
from pipsight.scoring.advice.phrases import percent
from pipsight.scoring.advice.solvers import Floats
from pipsight.scoring.advice.solvers import blackjack as solver
from pipsight.scoring.advice.solvers.standings import stakes_of_round
from pipsight.scoring.games.blackjack import FIRST_DICE, Blackjack
from pipsight.scoring.language import plural
from pipsight.scoring.phrases import Phrase, phrase

_APPROXIMATE = phrase(
    "An approximation for three or more: it assumes that each later round is played for itself."
)
_MOST_PLAYERS_SOLVED_AT_ONCE = 4


class BlackjackAdviser(Adviser[Blackjack]):
    def aim(self, state: Blackjack) -> Aim:
        return Aim.WIN

    def advise(self, state: Blackjack) -> Advice:
        exact = _is_exact(state)
        if not state.dice:
            return Advice(exact=exact)
        mover = state.seats.index(state.seat)
        stand, roll = (float(chances[mover]) for chances in _stand_and_roll(self._turn(state), state))
        bust = solver.bust_chance(sum(state.dice))
        choices = (
            RatedChoice("stand", stand, _why_stand(state), {"bust": 0.0}),
            RatedChoice("roll", roll, _why_roll(state, bust), {"bust": bust}),
        )
        return Advice(ranked(choices), exact, None if exact else _APPROXIMATE)

    def chances(self, state: Blackjack) -> Chances:
        turn, mover = self._turn(state), state.seats.index(state.seat)
        best = max(_stand_and_roll(turn, state), key=lambda row: row[mover]) if state.dice else turn.start
        return Chances.of(state.seats, best.round(solver.DIGITS), len(state.present), exact=_is_exact(state))

    def prepare(self, state: Blackjack) -> None:
        self._turn(state)

    def _turn(self, state: Blackjack) -> solver.SolvedTurn:
        """The solver numbers the players in the game from 0, with no gap for those who left."""
        seats, players = state.seats, len(state.seats)
        hands = [hand for hand in state.hands if hand.seat in seats]
        results = [(seats.index(hand.seat), hand.total if hand.stands else 0) for hand in hands]
        order = [hand.seat for hand in hands] + [state.seat, *_still_to_play(state)]
        stakes = (
            tuple(state.totals[seat] for seat in seats),
            state.rounds_left - 1,
            seats.index(state.seat_after(state.first_starter)),
            tuple(map(seats.index, order)),
        )
        solved = self.tables.recent(
            ("blackjack", stakes), lambda: _solve_round(self._by_starter(players), *stakes)
        )
        return solved.turn(seats.index(state.seat), solver.lead_after(results, players))

    def _by_starter(self, players: int) -> Floats:
        if players <= _MOST_PLAYERS_SOLVED_AT_ONCE:
            return solver.round_chances(players)
        return self.tables.stored(f"blackjack-{players}-1", partial(_round_table, players))["chances"]


def _round_table(players: int) -> Table:
    return {"chances": solver.round_chances(players)}


def _solve_round(
    by_starter: Floats, wins: tuple[int, ...], later: int, next_starter: int, order: tuple[int, ...]
) -> solver.SolvedRound:
    players = len(wins)
    rounds = [np.tile(by_starter[(next_starter + ahead) % players], (players, 1)) for ahead in range(later)]
    return solver.round_for(stakes_of_round(wins, rounds)[0], order, by_starter)


def _is_exact(state: Blackjack) -> bool:
    return len(state.seats) == 2 or state.rules["rounds"] == 1


def _still_to_play(state: Blackjack) -> list[int]:
    done = {hand.seat for hand in state.hands} | state.resting
    return [seat for seat in order_of_play(state)[1:] if seat not in done]


def _stand_and_roll(turn: solver.SolvedTurn, state: Blackjack) -> tuple[Floats, Floats]:
    total = sum(state.dice)
    return turn.stand[total], turn.roll[len(state.dice) - FIRST_DICE, total]


def _why_stand(state: Blackjack) -> Phrase:
    total, waiting = sum(state.dice), len(_still_to_play(state))
    if total < state.best:
        return phrase("{total} loses the round to {best}.", total=total, best=state.best)
    if total == state.best:
        template = "Ties on {total}, for a replay at best." if waiting else "Ties on {total}, for a replay."
        return phrase(template, total=total)
    if not waiting:
        return phrase("{total} wins the round.", total=total)
    return phrase(
        plural(
            "Sets {total} to beat, with {n} player to come.",
            "Sets {total} to beat, with {n} players to come.",
            waiting,
        ),
        total=total,
    )


def _why_roll(state: Blackjack, bust: float) -> Phrase:
    if state.best >= sum(state.dice):
        template = (
            "{chance} chance of a bust, and {best} to beat."
            if bust
            else "No risk of a bust, and {best} to beat."
        )
    else:
        template = "{chance} chance of a bust." if bust else "No risk of a bust."
    return phrase(template, chance=percent(bust), best=state.best)
