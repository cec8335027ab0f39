"""Installs a wheel or a git URL in a new environment outside the checkout, and uses it as a user would.

python .ci/try_install.py dist/pipsight-2.0.0-py3-none-any.whl
python .ci/try_install.py git+file:///path/to/the/repository
"""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import tomllib
import urllib.request
import venv
from pathlib import Path
from typing import Any

CHECKOUT = Path(__file__).resolve().parents[1]
NOT_INSTALLED = "models/training/"
KEY = "a-key-for-trying-the-install"
START_SECONDS = 60


def main(target: str) -> None:
    if Path(target).exists():
        target = str(Path(target).resolve())
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch)
        os.environ["PIPSIGHT_CACHE"] = str(home / "cache")
        venv.create(home / "venv", with_pip=True)
        programs = home / "venv" / ("Scripts" if os.name == "nt" else "bin")
        run(home, programs / "pip", "install", "--quiet", "--disable-pip-version-check", target)
        check_files(next((home / "venv").glob("**/site-packages/pipsight")))
        photo = Path(shutil.copy(min((CHECKOUT / "fixtures/photos").glob("table/*_?????.jpg")), home))
        check_reading(json.loads(run(home, programs / "pipsight", "read", "--json", photo)), photo)
        check_serving(home, programs / "pipsight", photo)
    print("The install holds every file, reads a photo and serves the page.")


def check_files(package: Path) -> None:
    settings = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))
    tracked = run(CHECKOUT, "git", "ls-files", *settings["tool"]["setuptools"]["package-dir"].values())
    wanted = {name for name in tracked.splitlines() if not name.startswith(NOT_INSTALLED)}
    files = (path for path in package.rglob("*") if path.is_file() and path.suffix != ".pyc")
    installed = {path.relative_to(package).as_posix() for path in files}
    require(not wanted - installed, f"The install lacks {sorted(wanted - installed)}.")
    require(not installed - wanted, f"The install should not hold {sorted(installed - wanted)}.")


def check_reading(reading: dict[str, Any], photo: Path) -> None:
    values = sorted(str(die["value"]) for die in reading["dice"])
    require(values == sorted(photo.stem.rpartition("_")[2]), f"{photo.name} was read as {values}.")


def check_serving(home: Path, pipsight: Path, photo: Path) -> None:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    options = ["--host", "127.0.0.1", "--port", str(port), "--data", "data", "--key", KEY, "--no-browser"]
    with subprocess.Popen([pipsight, *options], cwd=home, stdout=subprocess.DEVNULL) as server:
        try:
            wait_for(server, port)
            assets = set(re.findall(r'"/?(static/[^"]+)"', fetch(port, "/").decode()))
            require(bool(assets), "The home page names no style sheet or script.")
            for asset in assets:
                fetch(port, f"/{asset}")
            check_reading(json.loads(fetch(port, "/api/read", photo.read_bytes(), "image/jpeg")), photo)
            game = json.loads(fetch(port, "/api/games", b'{"game": "pig", "players": ["Ann", "Bo"]}'))
            require(game["turn"] == "Ann", f"A new game began as {game}.")
        finally:
            server.terminate()


def wait_for(server: subprocess.Popen[bytes], port: int) -> None:
    deadline = time.monotonic() + START_SECONDS
    while server.poll() is None and time.monotonic() < deadline:
        try:
            return socket.create_connection(("127.0.0.1", port)).close()
        except OSError:
            time.sleep(0.2)
    sys.exit("The server did not start.")


def fetch(port: int, path: str, body: bytes | None = None, content_type: str = "application/json") -> bytes:
    headers = {"Authorization": f"Bearer {KEY}", "Content-Type": content_type}
    request = urllib.request.Request(f"http://127.0.0.1:{port}{path}", body, headers)
    without_proxy = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with without_proxy.open(request, timeout=START_SECONDS) as answer:
        return bytes(answer.read())


def run(folder: Path, *command: str | Path) -> str:
    return subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def require(condition: bool, problem: str) -> None:
    if not condition:
        sys.exit(problem)


if __name__ == "__main__":
    require(len(sys.argv) == 2, str(__doc__))
    main(sys.argv[1])
