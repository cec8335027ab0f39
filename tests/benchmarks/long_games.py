"""What a very long game costs the server and its other tables: python -m tests.benchmarks.long_games

The game is a seeded Pig for twelve, with as many corrections as a match takes, or else the one in --backup.
"""

import argparse
import json
import random
import statistics
import sys
import threading
import time
from pathlib import Path

from pipsight.scoring import Match
from pipsight.scoring.match.corrections import CORRECTION_VERBS
from pipsight.scoring.match.match import MAX_CORRECTIONS, MAX_RERUN
from pipsight.service.game import new_game_id
from tests.benchmarks.server import Table, p95, serving_process
from tests.webui.actions import Wire

MOVES, ROUNDS = 5500, 3


def made_up_game():
    rng = random.Random(1)
    match = Match.start("pig", [f"Player {seat}" for seat in range(12)], {"goal": 1000})
    while match.version < MOVES:
        match = match.play(f"roll {rng.randint(2, 6)}").play("hold" if rng.random() < 0.5 else "roll 1")
    earliest = match.steps[-MAX_RERUN // MAX_CORRECTIONS :]
    mended = next(step.number for step in earliest if step.move.dice > (1,))
    for number in range(MAX_CORRECTIONS):
        match = match.play(f"correct {mended} roll {3 + number % 2}")
    times = dict.fromkeys(("started", "updated"), "2026-06-01T15:04:05Z")
    log = [[entry.move, entry.seat, entry.source.value] for entry in match.log]
    return {**times, "setup": match.setup.to_json(), "log": log}


def timed(wire, *request):
    start = time.perf_counter()
    status, answer = wire.call(*request)
    assert status == 200, answer
    return time.perf_counter() - start


def store(wire, game):
    """An import leaves no match in memory, so the next request for the game replays it."""
    game_id = new_game_id()
    backup = {"format": "pipsight-export", "version": 1, "players": [], "games": [{**game, "id": game_id}]}
    timed(wire, "POST", "/api/import", backup)
    return f"/api/games/{game_id}"


def opening_time(wire, game):
    path = store(wire, game)
    seconds = timed(wire, "GET", f"{path}/moves/1")
    wire.call("DELETE", path)
    return seconds


def peak_megabytes(process):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024


def moves_meanwhile(table, wire, game):
    """The times of another game's moves while the long one is opened."""
    path = store(wire, game)
    opening, times = threading.Thread(target=timed, args=(wire, "GET", f"{path}/moves/1")), []
    opening.start()
    while opening.is_alive():
        times.append(table.move())
    wire.call("DELETE", path)
    return times


def moves_and_retries(wire, game):
    path = store(wire, game)
    verbs = ["undo"] * 20
    bodies = [{"move": verb, "version": len(game["log"]) + at, "id": at} for at, verb in enumerate(verbs)]
    return [
        statistics.median(timed(wire, "POST", f"{path}/moves", body) for body in bodies)
        for _ in ("moves", "retries")
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--backup", type=Path, help="a JSON export, whose first game is used")
    backup = parser.parse_args().backup
    game = json.loads(backup.read_bytes())["games"][0] if backup else made_up_game()
    plain = {**game, "log": [entry for entry in game["log"] if not entry[0].startswith(CORRECTION_VERBS)]}
    with serving_process() as (process, port):
        wire = Wire(port)
        openings = [(opening_time(wire, game), opening_time(wire, plain)) for _ in range(ROUNDS)]
        corrected, uncorrected = map(statistics.median, zip(*openings, strict=True))
        print(f"{len(game['log']):,} moves open in {corrected:.3f} s, and in {uncorrected:.3f} s without the")
        print(f"  {len(game['log']) - len(plain['log'])} corrections: {corrected / uncorrected:.1f} times")
        if sys.platform == "linux":
            print(f"The server's memory peaked at {peak_megabytes(process):.0f} MB")
        table, idle, meanwhile = Table(port, "pig"), [], []
        for _ in range(ROUNDS):
            idle += [table.move() for _ in range(50)]
            meanwhile += moves_meanwhile(table, wire, game)
        median = statistics.median(idle)
        print(f"Another game's move takes {median * 1000:.1f} ms when idle (95th percentile: ", end="")
        print(f"{p95(idle) / median:.1f} times that). While the long game opens ({len(meanwhile)} moves):")
        print(f"  median {statistics.median(meanwhile) / median:.1f} times, ", end="")
        print(f"95th percentile {p95(meanwhile) / median:.1f} times")
        move, retry = moves_and_retries(wire, game)
        print(
            f"In the long game a move takes {move * 1000:.1f} ms, and a retry {retry / move:.2f} times that"
        )


if __name__ == "__main__":
    main()
