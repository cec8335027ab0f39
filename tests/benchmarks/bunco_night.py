"""What twelve tables at once cost a move, on loopback: python -m tests.benchmarks.bunco_night

Each table's phone holds the two streams that its page does, and a TV and the host follow the whole room.
"""

import argparse
import multiprocessing
import random
import selectors
import socket
import statistics
import time
from contextlib import closing

from tests.benchmarks.server import p95, serving
from tests.webui.actions import KEY, Wire

TABLES = 12
SPELLS = 5
SECONDS_A_SPELL = 4
SECONDS_FOR_STREAMS_TO_END = 1.5


def throw(wire, table, move):
    """Returns the seconds that it took."""
    start = time.perf_counter()
    body = {"move": move, "version": table["version"], "id": f"move-{table['version']}"}
    status, state = wire.call("POST", f"/api/games/{table['id']}/moves", body)
    took = time.perf_counter() - start
    assert status == 200, state
    table["version"] = state["version"]
    return took


def keep_the_room_busy(port, night_id, pace, pipe):
    """Every table but the last throws once in `pace` seconds, at random moments."""
    wire, pages, chance = Wire(port), selectors.DefaultSelector(), random.Random(0)
    tables = wire.call("GET", f"/api/nights/{night_id}")[1]["tables"]
    paths = [f"games/{each}" for table in tables for each in (table["id"], night_id)]
    for path in (*paths, *[f"nights/{night_id}"] * 2):
        page = socket.create_connection(("127.0.0.1", port))
        page.sendall(f"GET /api/{path}/events HTTP/1.0\r\nAuthorization: Bearer {KEY}\r\n\r\n".encode())
        page.recv(1 << 20)
        pages.register(page, selectors.EVENT_READ)
    pipe.send("open")
    while not pipe.poll():
        due = time.perf_counter() + chance.expovariate((TABLES - 1) / pace)
        while (left := due - time.perf_counter()) > 0:
            for key, _ in pages.select(left):
                key.fileobj.recv(1 << 20)
        throw(wire, chance.choice(tables[:-1]), "miss")


def spell(wire, table):
    times, end = [], time.perf_counter() + SECONDS_A_SPELL
    while time.perf_counter() < end:
        times.append(throw(wire, table, "miss"))
        time.sleep(0.05)
    return times


def bell(port, wire, night_id):
    """Seconds from the head table's 21 until the last table's page has heard, and then ends the round."""
    night = wire.call("GET", f"/api/nights/{night_id}")[1]
    pages = [Wire(port).listen(f"/api/games/{table['id']}/events") for table in night["tables"]]
    for page in pages:
        page.wait_for("state")
    start = time.perf_counter()
    throw(wire, night["tables"][0], "points 21")
    for page in pages:
        with closing(page):
            page.wait_for("state", lambda state: state["card"]["rung"])
    took = time.perf_counter() - start
    for table in range(2, TABLES + 1):
        result = {"round": night["card"]["round"], "table": table, "winner": 0}
        assert wire.call("POST", f"/api/nights/{night_id}/results", result)[0] == 200
    return took


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pace", type=float, default=1.0, help="seconds between a table's throws")
    pace = parser.parse_args().pace
    with serving() as port, closing(Wire(port)) as wire:
        players = [f"Player {number}" for number in range(4 * TABLES)]
        night = wire.call("POST", "/api/nights", {"players": players})[1]
        table, idle, busy = night["tables"][-1], [], []
        spell(wire, table)
        for _ in range(SPELLS):
            idle += spell(wire, table)
            ours, theirs = multiprocessing.Pipe()
            room = multiprocessing.Process(target=keep_the_room_busy, args=(port, night["id"], pace, theirs))
            room.start()
            ours.recv()
            busy += spell(wire, table)
            ours.send("stop")
            room.join()
            time.sleep(SECONDS_FOR_STREAMS_TO_END)
        bells = [bell(port, wire, night["id"]) for _ in range(SPELLS)]
    usual = statistics.median(idle)
    print(f"A move, idle: median {usual * 1000:.1f} ms, 95th percentile {p95(idle) / usual:.1f} times that")
    print(
        f"With {TABLES} tables: median {statistics.median(busy) / usual:.1f} times the idle median, ", end=""
    )
    print(f"95th percentile {p95(busy) / usual:.1f} times ({len(busy)} moves)")
    print(f"The bell on all {TABLES} tables' streams: at most {max(bells):.2f} s, in {len(bells)} rounds")


if __name__ == "__main__":
    main()
