"""What corrections and oversized links cost an import, in CPU time: python -m tests.benchmarks.imports"""

import base64
import json
import time
import zlib
from contextlib import suppress
from functools import partial

from pipsight.scoring.match.match import MAX_CORRECTIONS, MAX_RERUN
from pipsight.service import limits
from pipsight.service.errors import TooLarge
from pipsight.service.history.import_file import read_import
from pipsight.service.history.links import export_in

ROUNDS = 3


def export(moves, corrections=0):
    """Each correction changes the first move's score for good, so every later move is run again."""
    log = ["bank 2", *["bust"] * (moves - 1), *(f"correct 1 bank {3 + n % 2}" for n in range(corrections))]
    game = {
        "id": "a",
        **dict.fromkeys(("started", "updated"), "2026-06-01T15:04:05Z"),
        "setup": {"format": 1, "game": "pig", "players": ["Ann", "Bo"], "rules": {}, "seed": 7},
        "log": [[move, None, "tap"] for move in log],
    }
    return json.dumps({"format": "pipsight-export", "version": 1, "games": [game]}).encode()


def seconds(read, data, refusal=()):
    def once():
        start = time.process_time()
        with suppress(refusal):
            read(data)
            assert not refusal, "it was taken"
        return time.process_time() - start

    return min(once() for _ in range(ROUNDS))


def main():
    baseline = seconds(read_import, export(1000))
    print(f"A game of 1,000 moves is read in {baseline:.3f} s. Over that:")
    for moves in (1000, 4000, 16_000):
        most = -(-MAX_RERUN // (moves - 1))
        plain, corrected = (seconds(read_import, export(moves, count)) / baseline for count in (0, most))
        print(f"  {moves:,} moves: {plain:.1f} times; with {most} corrections, {corrected:.1f} times")
    worst = seconds(read_import, export(1000, MAX_CORRECTIONS)) / baseline
    print(f"  a file of 1,000 moves with 200 corrections: {worst:.0f} times")
    read_link = partial(read_import, by_link=True)
    bloated = b"[" + b"{}," * (limits.UPLOAD_BYTES // 3 - 1)
    link = "receive#" + base64.urlsafe_b64encode(zlib.compress(bloated)).decode()
    for name, cost in {
        "a link of that game": seconds(read_link, export(1000, MAX_CORRECTIONS), TooLarge),
        "a file of 64 MB of empty games": seconds(read_import, bloated, TooLarge),
        "a link that unpacks to that": seconds(export_in, link, TooLarge),
    }.items():
        print(f"  refusing {name}: {cost / baseline:.2f} times")


if __name__ == "__main__":
    main()
