"""What advice costs in every dice game but Big Roller: the first answer with no cache, and each later one.

The first answer includes building the solver's table, and is to take under 10 s and 500 MB. Later ones are
also given as a ratio to the move itself with its state's JSON. Needs Linux or macOS.
"""

import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from pipsight.scoring import Match
from pipsight.scoring.advice import Analyst
from pipsight.scoring.advice.computer import computer_move

MOVES = 100
SET_UPS = [
    ("pig", 1, {}),
    ("pig", 2, {}),
    ("pig", 2, {"goal": 1000}),
    ("pig", 12, {"goal": 1000}),
    ("blackjack", 2, {}),
    ("blackjack", 12, {"rounds": 21}),
    ("super-six", 2, {}),
    ("super-six", 2, {"variant": "two-dice"}),
    ("super-six", 2, {"variant": "sevens"}),
    ("super-six", 2, {"variant": "two-dice", "sticks": 120}),
    ("super-six", 3, {}),
    ("super-six", 3, {"variant": "two-dice"}),
    ("super-six", 3, {"variant": "sevens"}),
    ("super-six", 6, {"sticks": 120}),
    ("farkle", 2, {"advice": "points"}),
    ("farkle", 2, {"advice": "points", "scoring": "simple"}),
    ("farkle", 2, {"advice": "win"}),
    ("farkle", 4, {"advice": "win"}),
    ("farkle", 12, {"goal": 100_000, "opening": 5000, "advice": "points"}),
    ("bunco", 12, {}),
    ("round-the-clock", 12, {}),
    ("stuck-in-the-mud", 12, {"rounds": 21}),
]


def cpu_seconds(action):
    start = time.process_time()
    action()
    return time.process_time() - start


def measure(game, players, rules):
    with tempfile.TemporaryDirectory() as folder:
        return measure_in(Path(folder), game, players, rules)


def measure_in(folder, game, players, rules):
    analyst = Analyst(folder)
    match = Match.start(game, [f"Player {seat}" for seat in range(players)], rules)
    first = cpu_seconds(lambda: analyst.analyse(match))
    start, moves = match, []
    while len(moves) < MOVES and not match.finished:
        moves.append(computer_move(match, analyst, "hard"))
        match = match.play(moves[-1])

    def replay(look):
        match = start
        for move in moves:
            match = match.play(move)
            look(match)

    # Another analyst has the tables, but none of the turns that were solved in play.
    adviser = Analyst(folder).adviser(start)
    adviser.prepare(start.state)

    def analyse_afresh(match):
        if not match.finished:
            adviser.advise(match.state)
            if players > 1:
                adviser.chances(match.state)

    plain = cpu_seconds(lambda: replay(Match.to_json))
    later = cpu_seconds(lambda: replay(analyse_afresh))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return first, peak, later / len(moves), later / plain


def main():
    # A new process for each set-up, since a peak is never forgotten.
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as fresh:
        for game, players, rules in SET_UPS:
            first, peak, later, ratio = fresh.submit(measure, game, players, rules).result()
            set_up = " ".join([game, *(f"{name}={value}" for name, value in rules.items())])
            print(
                f"{set_up:42} {players:2} players: first {first:5.2f} s, {peak / 1e6:3.0f} MB; "
                f"later {later * 1000:5.2f} ms, {ratio:4.1f} times the move",
                flush=True,
            )


if __name__ == "__main__":
    main()
