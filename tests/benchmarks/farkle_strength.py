"""How often Farkle's `advice=win` beats `advice=points`, and how far its table is from the exact one.

One player follows the advice to win, from each seat in turn, and the others the advice for points. Ties are
shared. From each result the luck of every throw is taken off: the chance to win after the throw, less its
average over all that could have been thrown. That averages zero, so it removes noise and adds no bias.
"""

import random
import statistics

import click
import numpy as np

from pipsight.cli.folders import cache_folder
from pipsight.cli.progress import with_progress
from pipsight.scoring import Match
from pipsight.scoring.advice.farkle import FarkleAdviser
from pipsight.scoring.advice.farkle.for_points import advise_for_points
from pipsight.scoring.advice.farkle.to_win import own_chance
from pipsight.scoring.advice.solvers.farkle_duel import LARGEST_NEED, duel_chance, solve_duel
from pipsight.scoring.advice.tables import Tables
from pipsight.scoring.games.moves import Move


def play_game(adviser, state, seat, dice):
    """The result and the luck of the player in `seat`. A mover's luck is shared evenly by the others."""
    luck = 0.0
    while not state.finished:
        choices = (adviser.advise(state) if state.seat == seat else advise_for_points(state)).choices
        if choices and choices[0].move != "roll":
            state = state.play(choices[0].move)
            continue
        race = adviser.race(state)
        after = state.play(Move("roll", tuple(sorted(dice.choices(range(1, 7), k=state.live)))))
        chance = own_chance(after, race) if after.dice else race.bust
        surprise = chance - race.options(state.turn_total, state.live)[1]
        luck += surprise if state.seat == seat else -surprise / (len(state.seats) - 1)
        state = after
    return (seat in state.winners) / len(state.winners), luck


def interval(values):
    return f"{statistics.fmean(values):.2%} ± {1.96 * statistics.stdev(values) / len(values) ** 0.5:.2%}"


def compare_with_exact():
    exact = solve_duel("standard", stride=1, horizon=260)["chance"]
    mine, theirs = np.meshgrid(*[np.arange(1.0, LARGEST_NEED + 1)] * 2, indexing="ij")
    error = np.abs(duel_chance(solve_duel("standard"), mine, theirs) - exact)
    print(f"Against every score solved: off by {error.mean():.3%} on average, and at most {error.max():.3%}")


@click.command(help=__doc__)
@click.option("--games", default=1000, show_default=True)
@click.option("--players", default=2, show_default=True)
@click.option("--seed", default=1, show_default=True)
@click.option("--exact", is_flag=True, help="Compare the table with the exact one instead.")
def main(games, players, seed, exact):
    if exact:
        compare_with_exact()
        return
    adviser, dice = FarkleAdviser(Tables(cache_folder())), random.Random(seed)
    start = Match.start("farkle", list("ABCDEFGHIJKL"[:players]), {"advice": "win"}).state
    played = [
        play_game(adviser, start, game % players, dice) for game in with_progress(range(games), "Playing")
    ]
    print(f"{games} games of {players}, with 95% intervals. An even share is {1 / players:.2%}.")
    print(f"Wins, luck taken off: {interval([result - luck for result, luck in played])}")
    print(f"Wins, simply counted: {interval([result for result, _ in played])}")


if __name__ == "__main__":
    main()
