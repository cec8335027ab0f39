"""The Big Roller tables' build, beside `yatzy-solver`'s, and the time of advice and of a move.

Needs the `benchmark` extra. Everything runs on one thread, and times are the processor's.
"""

import os

os.environ.update(RAYON_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1")

import random
import statistics
import tempfile
import time
import tracemalloc
from pathlib import Path

import click
import numpy as np

from pipsight.scoring import Match
from pipsight.scoring.advice import Analyst
from pipsight.scoring.advice.big_roller import BigRollerAdviser
from pipsight.scoring.advice.big_roller.cards import NEW_CARD, card_number
from pipsight.scoring.advice.big_roller.endgame import exact_ending_chances
from pipsight.scoring.advice.big_roller.expected import build_expected
from pipsight.scoring.advice.computer import computer_move
from pipsight.scoring.advice.tables import Tables
from pipsight.scoring.games.big_roller_boxes import BOXES, THROWS, Card, box_points

VARIANTS = {"free": "american", "forced": "american+forced-joker", "none": "american+no-bonus"}
GAMES = 10


def timed(work):
    start = time.process_time()
    return work(), time.process_time() - start


def largest_difference(expected, solver, count=20_000):
    rng = random.Random(1)
    scores = [sorted({box_points(box, dice) for dice in THROWS}) for box in BOXES]
    cards = [Card(tuple(rng.choice([None, rng.choice(row)]) for row in scores)) for _ in range(count)]
    theirs = solver.state_values(
        np.array([sum(1 << n for n, box in enumerate(c.boxes) if box is not None) for c in cards], np.uint32),
        np.array([min(card.upper, 63) for card in cards], np.uint16),
        np.array([card["big-roll"] == 50 and "no-bonus" not in solver.variant.id for card in cards]),
    )
    return np.abs(expected[[card_number(card.boxes) for card in cards]] - theirs).max()


def compare_builds(joker):
    try:
        import yatzy_solver
    except ImportError:
        raise click.ClickException("Install the baseline first: pip install -e '.[benchmark]'") from None
    solver, theirs = timed(lambda: yatzy_solver.Solver.build(yatzy_solver.Variant(VARIANTS[joker])))
    expected, ours = timed(lambda: build_expected(joker))
    print(f"joker={joker}: {expected[NEW_CARD]:.6f} in {ours:.2f} s; yatzy-solver {theirs:.2f} s", end="; ")
    print(f"ratio {ours / theirs:.2f}; largest difference {largest_difference(expected, solver):.0e}")
    return ours


def peak_megabytes(work):
    tracemalloc.start()
    work()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6


def time_moves(folder, aim):
    """For each throw of some games: the advice alone, and the whole answer with its chances."""
    exact_ending_chances.cache_clear()
    analyst, advice, answers = Analyst(folder), [], []
    for seed in range(GAMES):
        match = Match.start("big-roller", ["A", "B"], {"advice": aim}, seed)
        adviser = analyst.adviser(match)
        adviser.prepare(match.state)
        while not match.finished:
            move = computer_move(match, analyst, "hard")
            start = time.process_time()
            match = match.play(move)
            match.to_json() | analyst.analyse(match).to_json()
            answers.append(time.process_time() - start)
            if move.startswith("roll"):
                advice.append(timed(lambda state=match.state, advise=adviser.advise: advise(state))[1])
    return advice, answers


@click.command(help=__doc__)
@click.option("--joker", "jokers", type=click.Choice(list(VARIANTS)), multiple=True, default=list(VARIANTS))
def main(jokers):
    build = min(compare_builds(joker) for joker in jokers)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        adviser = BigRollerAdviser(Tables(folder))
        print(f"Arrays at the peak, points: {peak_megabytes(lambda: adviser.expected('free')):.0f} MB")
        print(f"Distributions: {timed(lambda: adviser.spectra('free'))[1]:.2f} s")
        fresh = BigRollerAdviser(Tables())
        print(f"Arrays at the peak, both tables: {peak_megabytes(lambda: fresh.spectra('free')):.0f} MB")
        print(
            "On disk:", ", ".join(f"{file.stat().st_size / 1e6:.1f} MB" for file in sorted(folder.iterdir()))
        )
        advice, for_points = time_moves(folder, "points")
        advice_to_win, to_win = time_moves(folder, "win")
    print(f"Advice for points: {statistics.fmean(advice) * 1e3:.2f} ms", end=", ")
    print(f"{statistics.fmean(advice) / build:.2%} of the build")
    print(f"Advice to win: {statistics.fmean(advice_to_win) / statistics.fmean(advice):.1f} times that")
    usual = statistics.fmean(for_points)
    for aim, times in (("points", for_points), ("win", to_win)):
        mean, slowest = statistics.fmean(times), max(times)
        print(f"A move with advice={aim}: {mean * 1e3:.2f} ms ({mean / usual:.2f} times)", end=", ")
        print(f"slowest {slowest * 1e3:.1f} ms ({slowest / max(for_points):.2f} times)")


if __name__ == "__main__":
    main()
