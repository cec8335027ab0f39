"""How often the advice for three or more wins against the usual rule of thumb.

One player follows the advice, from each seat in turn, and all the others the rule of thumb. If the advice
were no better, that player would win one game in as many as there are players.

Super Six is so much a game of luck that counting wins would take millions of games. There, wherever the
advice departs from the rule of thumb, both moves are played out many times by the rule of thumb, on the same
dice. The differences add up to an unbiased estimate of what the advice gains in that game.
"""

import math
import random
import statistics
from functools import partial

import click
import numpy as np

from pipsight.scoring import Match
from pipsight.scoring.advice.adviser import order_of_play
from pipsight.scoring.advice.blackjack import BlackjackAdviser
from pipsight.scoring.advice.solvers import pig
from pipsight.scoring.advice.solvers.super_six_lid import LIDS, lid_of
from pipsight.scoring.advice.solvers.super_six_race import by_thumb, turn_by_thumb
from pipsight.scoring.advice.super_six import SuperSixAdviser
from pipsight.scoring.advice.tables import Tables
from pipsight.scoring.games.moves import FACES, Move
from pipsight.scoring.games.super_six import placings

PLAY_OUTS = 2000
QUANTILES = 1 << 14


def first_state(game, players, **rules):
    return Match.start(game, [f"Player {seat}" for seat in range(players)], rules).state


def throw(state, dice):
    return state.play(Move("roll", tuple(sorted(dice.choices(FACES, k=state.wanted.count)))))


def pig_games(players):
    solo = pig.solve_solo(100)

    def play(advised, dice):
        needs, seat = [100] * players, 0
        while True:
            options = pig.race_options(solo, needs[seat:] + needs[:seat], 0) if seat == advised else None
            total = 0
            while (face := dice.choice(FACES)) != 1:
                total += face
                if total >= needs[seat]:
                    return float(seat == advised)
                if options.hold[total, 0] >= options.roll[total, 0] if options else total >= 20:
                    needs[seat] -= total
                    break
            seat = (seat + 1) % players

    return play


def blackjack_games(players):
    adviser, start = BlackjackAdviser(Tables()), first_state("blackjack", players)

    def stands(state, advised):
        if state.seat == advised:
            return adviser.advise(state).choices[0].move == "stand"
        total, last = sum(state.dice), len(state.hands) == players - 1
        return total > state.best if last and total != state.best else total >= max(18, state.best)

    def play(advised, dice):
        state = start
        while not state.finished:
            state = state.play(Move("stand")) if state.dice and stands(state, advised) else throw(state, dice)
        return (advised in state.winners) / len(state.winners)

    return play


def super_six_games(players, variant, holds_at=3):
    adviser, start = SuperSixAdviser(Tables()), first_state("super-six", players, variant=variant)
    endings = np.array([by_quantile(turn_by_thumb(variant, lid, holds_at)) for lid in range(LIDS)])

    def thumb_move(state):
        if not state.dice:
            return "hold" if len(state.lid) >= holds_at else "roll"
        return str(Move("place", by_thumb(lid_of(state.lid), tuple(placings(state.dice)))))

    def chance_after(state, move, seed):
        after = state if move == "roll" else state.play(move)
        if after.finished:
            return 1.0
        stocks = [after.sticks[seat] for seat in order_of_play(state)]
        return play_out(endings, stocks, lid_of(after.lid), after.seat != state.seat, seed)

    def play(advised, dice):
        state, result = start, 1 / players
        while not state.finished:
            move = thumb_move(state) if state.dice or state.may_hold else "roll"
            if state.seat == advised and (choices := adviser.advise(state).choices):
                usual, move, seed = move, choices[0].move, dice.getrandbits(32)
                if move != usual and not (state.dice and state.play(move) == state.play(usual)):
                    result += chance_after(state, move, seed) - chance_after(state, usual, seed)
            state = throw(state, dice) if move == "roll" else state.play(move)
        return result

    return play


def by_quantile(endings):
    """A turn's endings from best to worst, each repeated in proportion to its chance."""
    ordered = sorted(endings, key=lambda ending: (ending.gained, -ending.lid.bit_count(), ending.lid))
    bounds = np.cumsum([endings[ending] for ending in ordered])
    return np.array(ordered, dtype=np.int8)[np.searchsorted(bounds, (np.arange(QUANTILES) + 0.5) / QUANTILES)]


def play_out(endings, stocks, lid, turn_is_over, seed):
    """How often the first player wins when all follow the rule of thumb."""
    luck, wins = np.random.default_rng(seed), 0
    stocks = np.repeat(np.array(stocks)[:, None], PLAY_OUTS, axis=1)
    games, lids = np.arange(PLAY_OUTS), np.full(PLAY_OUTS, lid)
    while len(games):
        for player, drawn in enumerate(luck.integers(QUANTILES, size=stocks.shape)):
            if turn_is_over:
                turn_is_over = False
                continue
            lids, gained, shed = endings[lids, drawn[games]].T
            held = stocks[player, games]
            stocks[player, games] = held + gained
            goes_on = shed < held
            wins += np.count_nonzero(~goes_on) if player == 0 else 0
            games, lids = games[goes_on], lids[goes_on]
    return wins / PLAY_OUTS


one_die = partial(super_six_games, variant="one-die")
two_dice = partial(super_six_games, variant="two-dice")

# The game, its rule of thumb, and how many games are played by each number of players.
CONTESTS = [
    ("Pig", "hold at 20", pig_games, {3: 3000, 6: 3000}),
    ("Blackjack 21", "stand on 18, unless beaten", blackjack_games, {3: 3000, 6: 1500}),
    ("Super Six, one die", "hold at 3 on the lid", partial(one_die, holds_at=3), {4: 120, 6: 120}),
    ("Super Six, one die", "hold at 4 on the lid", partial(one_die, holds_at=4), {4: 900, 6: 1800}),
    ("Super Six, two dice", "shed the most sticks", two_dice, {4: 300, 6: 300}),
]


@click.command()
@click.argument("only", default="")
@click.option("--scale", default=1.0, help="Multiplies the numbers of games.")
def main(only, scale):
    """Run the contests whose game or rule of thumb has ONLY in its name."""
    for game, thumb, games_of, counts in CONTESTS:
        for players, count in counts.items() if only in game + thumb else ():
            play, dice = games_of(players), random.Random(1)
            results = [play(number % players, dice) for number in range(round(count * scale))]
            margin = 1.96 * statistics.stdev(results) / math.sqrt(len(results))
            print(
                f"{game:20} {thumb:27} {players} players {len(results):5} games: "
                f"{statistics.fmean(results):.2%} ± {margin:.2%}, against {1 / players:.2%}",
                flush=True,
            )


if __name__ == "__main__":
    main()
