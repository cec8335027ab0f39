"""How often a family that follows the advice in Big Roller is asked a needless question.

The observations are simulated and the reading is perfect, so this measures the scoring alone.
"""

import random
from collections import Counter

from pipsight.scoring.advice import Analyst
from tests.scoring.throws.lawn import Lawn, needless_questions

GAMES = 20
HABITS = [
    ("photo", False, True),
    ("photo", True, True),
    ("viewfinder", False, False),
    ("viewfinder", False, True),
    ("viewfinder", True, True),
    ("webcam", False, False),
    ("webcam", True, False),
]


def main():
    analyst = Analyst()
    for channel, bucket, taps_keeps in HABITS:
        chance, asked, turns = random.Random(f"fresh {channel}"), Counter(), 0
        for _ in range(GAMES):
            lawn = Lawn("big-roller", channel, chance, bucket, spare=0)
            asked += needless_questions(lawn, lambda match: analyst.advise(match).choices[0].move, taps_keeps)
            turns += lawn.truth.state.turns_played
        print(
            f"{channel}, {bucket=}, {taps_keeps=}: {asked.total()} in {turns} turns", dict(asked), flush=True
        )


if __name__ == "__main__":
    main()
