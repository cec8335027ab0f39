"""What each strength of the computer player makes of seeded games, alone or against `hard`.

The solvers are exact here, so a player's average result is that of best play less the average cost of
their choices. Adding up those costs leaves out most of the luck. `hard` makes no mistakes, so its figure is
the solver's own.
"""

import math
import statistics

import click

from pipsight.cli.folders import cache_folder
from pipsight.scoring import Match
from pipsight.scoring.advice import Analyst
from pipsight.scoring.advice.computer import STRENGTHS, computer_move

# What is measured, the game with its players and rules, and how many games are played.
CONTESTS = [
    ("Big Roller, final score", "big-roller", 1, {}, 150),
    ("Yatzy, final score", "yatzy", 1, {}, 30),
    ("Farkle, points in one turn", "farkle", 1, {"opening": 0, "goal": 50}, 2000),
    ("Pig alone, turns", "pig", 1, {}, 100),
    ("Pig, % won against hard", "pig", 2, {}, 100),
    ("Blackjack 21, % won against hard", "blackjack", 2, {}, 300),
    ("Super Six, one die, % won against hard", "super-six", 2, {}, 100),
    ("Super Six, two dice, % won against hard", "super-six", 2, {"variant": "two-dice"}, 200),
]


def result(match, seat, strength, analyst):
    """The seat's expected result at the start, less what its choices cost in this game."""
    expected = analyst.adviser(match).value(match.state, seat)
    one_turn = match.state.name == "farkle"
    while not match.finished and not (one_turn and match.state.turns_played):
        measured = match.state.seat == seat
        move = computer_move(match, analyst, strength if measured else "hard")
        if measured and (choices := analyst.advise(match).choices):
            values = {choice.move: choice.value for choice in choices}
            expected += values["roll" if move.startswith("roll") else move] - choices[0].value
        match = match.play(move)
    return expected


@click.command()
@click.argument("only", default="")
@click.option("--scale", default=1.0, help="Multiplies the numbers of games.")
def main(only, scale):
    """Run the contests that have ONLY in their name."""
    analyst = Analyst(cache_folder())
    for label, game, players, rules, count in CONTESTS:
        if only not in label:
            continue
        figures = []
        for strength in STRENGTHS:
            seeds = range(2 if strength == "hard" else 2 * round(count * scale / 2))
            matches = (Match.start(game, ["A", "B"][:players], rules, seed) for seed in seeds)
            results = [result(match, seed % players, strength, analyst) for seed, match in enumerate(matches)]
            if players == 2:
                results = [50 * (first + second) for first, second in zip(*[iter(results)] * 2, strict=True)]
            margin = 1.96 * statistics.pstdev(results) / math.sqrt(len(results))
            figures.append(f"{strength} {statistics.fmean(results):.1f} ± {margin:.1f}")
        print(f"{label:40} {'   '.join(figures)}", flush=True)


if __name__ == "__main__":
    main()
