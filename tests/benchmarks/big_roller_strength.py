"""How often `advice=win` beats perfect play for points. Ties count half, and seats alternate.

Both players follow the product's own advice. From each result the luck of every throw is taken off:
the chance to win after the throw, less its average over all that could have been thrown. Luck
averages zero however rough the chances are, so the mean stays true and most of the noise goes.
"""

import random
import statistics
from dataclasses import replace
from pathlib import Path

import click

from pipsight.cli.folders import cache_folder
from pipsight.cli.progress import with_progress
from pipsight.scoring import Match
from pipsight.scoring.advice.boxes import BoxAdviser
from pipsight.scoring.advice.boxes.hands import ROW, average_over_throws, best_over_keeps
from pipsight.scoring.advice.tables import Tables
from pipsight.scoring.games.moves import Move


def chances_in_turn(model, ending_chances):
    """The mover's chance before and after a throw, by the throws left before it and the hand's row."""
    before, after = {}, {1: model.best_over_boxes(ending_chances[:, None])}
    for throws_left in (1, 2, 3):
        before[throws_left] = average_over_throws(after[throws_left])
        after[throws_left + 1] = best_over_keeps(before[throws_left].copy())
    return before, after


def play_turn(adviser, state, dice):
    """The state after the turn, and the mover's luck in it."""
    before, after = chances_in_turn(adviser.tables_for(state).model, adviser.contest(state).ending_chances)
    turn, luck = state.turns_played, 0.0
    while state.turns_played == turn:
        kept, left = state.kept or (), state.throws_left
        state = state.play(Move("roll", tuple(dice.randint(1, 6) for _ in range(5 - len(kept)))))
        luck += after[left][ROW[state.dice], 0] - before[left][ROW[kept], 0]
        state = state.play(adviser.advise(state).choices[0].move)
    return state, luck


def play_game(adviser, starts, seat, dice):
    """The result and the luck of the player in `seat`, who plays to win."""
    state, luck = starts["win"], 0.0
    while not state.finished:
        own_turn = state.seat == seat
        state = replace(state, rules=starts["win" if own_turn else "points"].rules)
        state, movers_luck = play_turn(adviser, state, dice)
        luck += movers_luck if own_turn else -movers_luck
    return (seat in state.winners) / len(state.winners), luck


def interval(values):
    return f"{statistics.fmean(values):.2%} ± {1.96 * statistics.stdev(values) / len(values) ** 0.5:.2%}"


@click.command(help=__doc__)
@click.option("--games", default=1200, show_default=True)
@click.option("--seed", default=1, show_default=True)
@click.option("--game", "name", type=click.Choice(["big-roller", "yatzy"]), default="big-roller")
@click.option("--shipped", type=click.Path(path_type=Path), help="Use the small tables in this folder.")
def main(games, seed, name, shipped):
    adviser, dice = BoxAdviser(Tables(cache_folder(), shipped)), random.Random(seed)
    starts = {aim: Match.start(name, ["A", "B"], {"advice": aim}).state for aim in ("points", "win")}
    played = [play_game(adviser, starts, game % 2, dice) for game in with_progress(range(games), "Playing")]
    without_luck = [result - luck for result, luck in played]
    print(f"{games} games, with 95% intervals")
    print(f"Wins, luck taken off:  {interval(without_luck)}")
    print(f"  in the first seat:   {interval(without_luck[0::2])}")
    print(f"  in the second seat:  {interval(without_luck[1::2])}")
    print(f"Wins, simply counted:  {interval([result for result, _ in played])}")


if __name__ == "__main__":
    main()
