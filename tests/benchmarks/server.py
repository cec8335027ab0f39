"""What a crowd and a long history cost the server, over TLS on loopback: python -m tests.benchmarks.server

The server is the real command in a process of its own. The crowd runs in others, so that it does not slow
the client that measures.
"""

import argparse
import io
import multiprocessing
import os
import re
import selectors
import socket
import ssl
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from PIL import Image

from pipsight.scoring import Match, read_record
from pipsight.service.game import Game, new_game_id
from pipsight.service.settings import DATABASE_NAME
from pipsight.service.store.database import Database
from pipsight.service.store.games import GameStore
from pipsight.service.store.players import PlayerStore
from pipsight.service.store.rows import GameRecord
from tests.webui.actions import KEY, Wire, eventually

FIXTURES = Path(__file__).resolve().parents[2] / "fixtures"
PAGES, PHOTOS = 50, 4
SPELLS = 5
SECONDS_FOR_STREAMS_TO_END = 1.5
UPLOADED_SIZE = (1600, 1200)
TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # As a phone that is past the warning.
TLS.check_hostname, TLS.verify_mode = False, ssl.CERT_NONE


def recorded(game):
    return read_record((FIXTURES / "games" / f"{game}.txt").read_bytes())


@contextmanager
def serving(stored_games=0, package=None):
    with serving_process(stored_games, package) as (_, port):
        yield port


@contextmanager
def serving_process(stored_games=0, package=None):
    with tempfile.TemporaryDirectory() as folder:
        if stored_games:
            fill(Path(folder), stored_games)
        options = ["--host=127.0.0.1", "--port=0", "--no-browser", f"--key={KEY}", f"--data={folder}"]
        with subprocess.Popen(
            [sys.executable, "-m", "pipsight.cli", "--https", *options],
            stdout=subprocess.PIPE,
            env={**os.environ, "PYTHONPATH": package} if package else None,
        ) as run:
            try:
                link = next(filter(None, (re.search(rb":(\d+)/play", line) for line in run.stdout)))
                yield run, int(link[1])
            finally:
                run.terminate()


def fill(folder, count):
    """Whole games of Big Roller, all by the players of the game that is timed."""
    now = datetime.now(UTC)
    record = GameRecord.of(Game("", recorded("big-roller"), now, now))
    with closing(Database(folder / DATABASE_NAME)) as database, database.transaction():
        store = GameStore(database, PlayerStore(database))
        for game_id in (new_game_id() for _ in range(count)):
            store.add(replace(record, id=game_id, summary={**record.summary, "id": game_id}))


class Table:
    """Plays a recorded game up to its last move, takes it all back, and so on for ever."""

    def __init__(self, port, game):
        match = recorded(game)
        self.wire = Wire(port, tls=TLS)
        usual = Match.start(game, match.names).setup.rules  # Another version may not know them all.
        rules = {name: value for name, value in match.setup.rules.items() if value != usual[name]}
        setup = {"game": game, "players": match.names, "rules": rules}
        self.path = f"/api/games/{self.wire.call('POST', '/api/games', setup)[1]['id']}"
        moves = [str(step.move) for step in match.steps[:-1]]
        self._moves = moves + ["undo"] * len(moves)
        self.version = 0
        eventually(lambda: "advice_pending" not in self.wire.call("GET", self.path)[1])
        # The first pass pays for advice that later passes find remembered.
        for _ in self._moves:
            self.move()

    def move(self):
        move = self._moves[self.version % len(self._moves)]
        body = {"move": move, "version": self.version, "id": f"move-{self.version}"}
        self.version += 1
        return self.timed("POST", f"{self.path}/moves", body)

    def home_page(self):
        return self.timed("GET", "/")

    def timed(self, *request):
        start = time.perf_counter()
        status, answer = self.wire.call(*request)
        assert status == 200, answer
        return time.perf_counter() - start


def keep_pages_open(port, path, pipe):
    """Told the last version, it answers with the number of pages that have shown it, and how soon."""
    request = f"GET {path}/events HTTP/1.0\r\nAuthorization: Bearer {KEY}\r\n\r\n".encode()
    pages, seen = selectors.DefaultSelector(), {}
    for _ in range(PAGES):
        page = TLS.wrap_socket(socket.create_connection(("127.0.0.1", port)))
        page.sendall(request)
        pages.register(page, selectors.EVENT_READ, [b""])

    def listen():
        for key, _ in pages.select(0.01):
            *whole, key.data[0] = (key.data[0] + key.fileobj.recv(1 << 20)).split(b"\n\n")
            for found in filter(None, (re.search(rb'"version":(\d+)', event) for event in whole)):
                seen[key.fd] = int(found[1])

    while len(seen) < PAGES:
        listen()
    pipe.send("open")
    while not pipe.poll():
        listen()
    last, start = pipe.recv(), time.perf_counter()
    while min(seen.values()) < last and time.perf_counter() - start < 10:
        listen()
    pipe.send((sum(version == last for version in seen.values()), time.perf_counter() - start))


def keep_photos_in_flight(port, _path, pipe):
    photo = io.BytesIO()
    with Image.open(min(FIXTURES.glob("photos/lawn/*_?????.jpg"))) as image:
        image.resize(UPLOADED_SIZE).save(photo, "JPEG", quality=88)

    def read(wire):
        assert wire.call("POST", "/api/read", photo.getvalue())[0] == 200

    def upload(wire):
        count = 0
        while not pipe.poll():
            read(wire)
            count += 1
        return count

    read(Wire(port, tls=TLS))
    with ThreadPoolExecutor(PHOTOS) as pool:
        counts = pool.map(upload, [Wire(port, tls=TLS) for _ in range(PHOTOS)])
        pipe.send("sending")
        pipe.send(sum(counts))


def p95(times):
    return statistics.quantiles(times, n=20)[-1]


def gather(crowd, port, path):
    ours, theirs = multiprocessing.Pipe()
    multiprocessing.Process(target=crowd, args=(port, path, theirs), daemon=True).start()
    theirs.close()
    ours.recv()
    return ours


class Crowd:
    """Idle and crowded spells take turns, so that whatever else the computer does weighs on both."""

    def __init__(self, port, game):
        self.port, self.table = port, Table(port, game)
        self.idle, self.crowded, self.showings, self.photos = [], [], [], 0

    def spell(self, moves):
        table = self.table
        self.idle += [table.move() for _ in range(moves)]
        pages = gather(keep_pages_open, self.port, table.path)
        uploads = gather(keep_photos_in_flight, self.port, table.path)
        self.crowded += [table.move() for _ in range(moves)]
        for pipe in (pages, uploads):
            pipe.send(table.version)
        self.showings.append(pages.recv())
        self.photos += uploads.recv()
        time.sleep(SECONDS_FOR_STREAMS_TO_END)

    def figures(self):
        return {
            "idle median": statistics.median(self.idle),
            "crowded median": statistics.median(self.crowded),
            "crowded 95th percentile": p95(self.crowded),
            "last move on every page": max(lag for _, lag in self.showings),
        }


def in_a_crowd(game, moves, against):
    with ExitStack() as servers:
        packages = [None, against] if against else [None]
        crowds = [Crowd(servers.enter_context(serving(package=package)), game) for package in packages]
        for _ in range(SPELLS):
            for crowd in crowds:
                crowd.spell(moves // SPELLS)
        ours, table = crowds[0], crowds[0].table
        lost = table.version - table.wire.call("GET", table.path)[1]["version"]
    print(f"{game}, with {PAGES} pages open and {PHOTOS} photos in flight ({ours.photos} read):")
    for name, seconds in ours.figures().items():
        ratio = f", {seconds / crowds[-1].figures()[name]:.2f} times the other version's" if against else ""
        print(f"  {name}: {seconds * 1000:.1f} ms{ratio}")
    slowdown = p95(ours.crowded) / statistics.median(ours.idle)
    print(f"  crowded 95th percentile over idle median: {slowdown:.1f} times")
    print(f"  {lost} moves lost; {min(ours.showings)[0]} pages showed the last one")


def with_a_history(games, moves):
    with ExitStack() as servers:
        tables = [Table(servers.enter_context(serving(count)), "big-roller") for count in (games, 10)]
        print(f"With {games:,} stored games, and with 10:")
        for name, action in (("a move", Table.move), ("the home page", Table.home_page)):
            in_turn = [[action(table) for table in tables] for _ in range(moves)]
            many, few = map(statistics.median, zip(*in_turn, strict=True))
            print(f"  {name}: {many * 1000:.1f} ms and {few * 1000:.1f} ms: {many / few:.2f} times")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--moves", type=int, default=1000, help="timed in each setting")
    parser.add_argument("--games", type=int, default=10_000, help="in the long history")
    parser.add_argument("--only", choices=["crowd", "history"])
    parser.add_argument("--against", metavar="FOLDER", help="holds another version's pipsight, for the crowd")
    options = parser.parse_args()
    if options.only != "history":
        for game in ("big-roller", "pig"):
            in_a_crowd(game, options.moves, options.against)
    if options.only != "crowd":
        with_a_history(options.games, options.moves)


if __name__ == "__main__":
    main()
