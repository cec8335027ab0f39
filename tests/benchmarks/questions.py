"""How often a family that follows the advice in Big Roller is asked a needless question.

The observations are simulated and the reading is perfect, so this measures the scoring alone.
"""

import random
from collections import Counter
from functools import partial

from pipsight.scoring.advice import Analyst
from tests.scoring.throws.lawn import Lawn, needless_questions

GAMES = 20
HABITS = [
    ("photo", False, True, 0),
    ("photo", True, True, 0),
    ("viewfinder", False, False, 0),
    ("viewfinder", False, True, 0),
    ("viewfinder", True, True, 0),
    ("webcam", False, False, 0),
    ("webcam", True, False, 0),
    ("webcam", True, False, 0.2),
]


def second_best_at_times(chance, share, ranked):
    return ranked[: 1 + (chance.random() < share)][-1]


def main():
    analyst = Analyst()

    def rank(match):
        return [choice.move for choice in analyst.advise(match).choices]

    for channel, bucket, taps_keeps, strays in HABITS:
        chance, asked, turns = random.Random(f"fresh {channel}"), Counter(), 0
        pick = partial(second_best_at_times, random.Random(0), strays)
        for _ in range(GAMES):
            lawn = Lawn("big-roller", channel, chance, bucket, spare=0)
            asked += needless_questions(lawn, rank, taps_keeps, pick)
            turns += lawn.truth.state.turns_played
        print(
            f"{channel}, {bucket=}, {taps_keeps=}, {strays=}: {asked.total()} in {turns} turns",
            dict(asked),
            flush=True,
        )


if __name__ == "__main__":
    main()
