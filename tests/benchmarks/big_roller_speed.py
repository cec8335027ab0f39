"""The build of Big Roller's and Yatzy's tables, beside `yatzy-solver`'s, and the time of a move.

Needs the `benchmark` extra. Everything runs on one thread, and times are the processor's.
"""

import os

os.environ.update(RAYON_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1")

import gzip
import random
import statistics
import tempfile
import time
import tracemalloc
from pathlib import Path

import click
import numpy as np

from pipsight.cli.folders import cache_folder
from pipsight.scoring import Match
from pipsight.scoring.advice import Analyst
from pipsight.scoring.advice.boxes.endgame import exact_ending_chances
from pipsight.scoring.advice.boxes.endings import model_of
from pipsight.scoring.advice.boxes.expected import build_expected
from pipsight.scoring.advice.computer import computer_move
from pipsight.scoring.advice.shipping import ship_tables
from pipsight.scoring.games.boxes import THROWS, Card

VARIANTS = {
    ("big-roller", "free"): "american",
    ("big-roller", "forced"): "american+forced-joker",
    ("big-roller", "none"): "american+no-bonus",
    ("yatzy", "none"): "yatzy-scandinavian",
}
GAMES = 10


def timed(work):
    start = time.process_time()
    return work(), time.process_time() - start


def largest_difference(model, expected, solver, count=20_000):
    rng, layout = random.Random(1), model.layout
    scores = [sorted({box.points(dice) for dice in THROWS}) for box in layout.boxes.values()]
    cards = [Card(layout, tuple(rng.choice([None, rng.choice(row)]) for row in scores)) for _ in range(count)]
    theirs = solver.state_values(
        np.array([sum(1 << n for n, box in enumerate(c.boxes) if box is not None) for c in cards], np.uint32),
        np.array([min(card.upper, 63) for card in cards], np.uint16),
        np.array([card.earns_extra((1,) * 5, model.joker_rule) for card in cards]),
    )
    return np.abs(expected[[model.cards.number(card.boxes) for card in cards]] - theirs).max()


def compare_builds(model):
    try:
        import yatzy_solver
    except ImportError:
        raise click.ClickException("Install the baseline first: pip install -e '.[benchmark]'") from None
    variant = yatzy_solver.Variant(VARIANTS[model.game, model.joker_rule])
    solver, theirs = timed(lambda: yatzy_solver.Solver.build(variant))
    expected, ours = timed(lambda: build_expected(model)["expected"])
    print(f"{model.name}: {expected[model.cards.new_card]:.6f} in {ours:.2f} s", end="; ")
    print(f"yatzy-solver {theirs:.2f} s; ratio {ours / theirs:.2f}", end="; ")
    print(f"largest difference {largest_difference(model, expected, solver):.0e}")


def peak_megabytes(work):
    tracemalloc.start()
    work()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6


def time_moves(game, aim, analyst):
    """For each move of some games: the whole answer with its chances, and the first player's chance."""
    exact_ending_chances.cache_clear()
    answers, chances = [], []
    for seed in range(GAMES):
        match = Match.start(game, ["A", "B"], {"advice": aim}, seed)
        analyst.adviser(match).prepare(match.state)
        while not match.finished:
            move = computer_move(match, analyst, "hard")
            start = time.process_time()
            match = match.play(move)
            answer = match.to_json() | analyst.analyse(match).to_json()
            answers.append(time.process_time() - start)
            chances.append(answer["win_chance"]["A"])
    print(f"  advice={aim}: {statistics.fmean(answers) * 1e3:.1f} ms, worst {max(answers) * 1e3:.0f} ms")
    return np.array(chances)


def measure_play(game, folder, shipped):
    match = Match.start(game, ["A", "B"])
    whole, small = Analyst(folder), Analyst(shipped=shipped)
    print(f"{game}, whole tables")
    from_whole = time_moves(game, "points", whole)
    time_moves(game, "win", whole)
    print(f"{game}, small tables")
    difference = np.abs(time_moves(game, "points", small) - from_whole)
    print(f"  chances differ by {difference.mean():.2%} on average, and at most {difference.max():.1%}")
    print(f"  arrays at the peak: {peak_megabytes(lambda: play_out(match, Analyst(shipped=shipped))):.0f} MB")


def play_out(match, analyst):
    while not match.finished:
        analyst.analyse(match)
        match = match.play(computer_move(match, analyst, "hard"))


@click.command(help=__doc__)
@click.option("--game", "games", type=click.Choice(["big-roller", "yatzy"]), multiple=True)
@click.option("--builds/--no-builds", default=True, help="Compare the builds with the baseline's.")
@click.option("--play/--no-play", default=True, help="Time whole games, with whole and with small tables.")
def main(games, builds, play):
    games = games or ("big-roller", "yatzy")
    for game, joker in VARIANTS if builds else ():
        if game in games:
            compare_builds(model_of(game, joker))
    if play:
        with tempfile.TemporaryDirectory() as name:
            for file in ship_tables(Path(name), cache_folder()):
                print(f"{file.name}: {len(gzip.compress(file.read_bytes())) / 1e3:.0f} kB gzipped")
            for game in games:
                measure_play(game, cache_folder(), Path(name))


if __name__ == "__main__":
    main()
