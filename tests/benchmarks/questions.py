"""How often a family is asked a needless question in Big Roller, and how often a keep is wrong without one.

The observations are simulated and the reading is perfect, so this measures the scoring alone.
"""

import argparse
import random
from collections import Counter
from functools import partial

from pipsight.scoring.advice import Analyst
from pipsight.scoring.advice.computer import computer_move
from tests.scoring.throws.lawn import Lawn, needless_questions

HABITS = [
    ("photo", False, True, "advised"),
    ("photo", True, True, "advised"),
    ("viewfinder", False, False, "advised"),
    ("viewfinder", False, True, "advised"),
    ("viewfinder", True, True, "advised"),
    ("webcam", False, False, "advised"),
    ("webcam", True, False, "advised"),
    ("webcam", True, False, "second best at times"),
    ("webcam", True, False, "medium"),
]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", default="last", help="The rules were tuned on 'fresh'.")
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--only", choices=sorted({habit[0] for habit in HABITS}))
    options, analyst = parser.parse_args(), Analyst()

    def rank(match):
        return [choice.move for choice in analyst.advise(match).choices]

    def pick(player, whim, match, ranked):
        if player == "medium":
            return computer_move(match, analyst, player, whim.getrandbits(32))
        return ranked[: 1 + (player != "advised" and whim.random() < 0.2)][-1]

    for channel, bucket, taps_keeps, player in (each for each in HABITS if options.only in (None, each[0])):
        chance, asked, turns = random.Random(f"{options.seed} {channel}"), Counter(), 0
        picking = partial(pick, player, random.Random(options.seed))
        for _ in range(options.games):
            lawn = Lawn("big-roller", channel, chance, bucket, spare=0)
            asked += needless_questions(lawn, rank, taps_keeps, picking)
            turns += lawn.truth.state.turns_played
        habit = f"{channel}, {bucket=}, {taps_keeps=}, {player}"
        print(f"{habit}: {asked.total()} in {turns} turns", dict(asked), flush=True)


if __name__ == "__main__":
    main()
