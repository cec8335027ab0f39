"""Runs Pipsight from this checkout, setting up .venv first if need be.

  python run.py [ARGUMENTS]       pipsight with these arguments; with none it serves the scorecard
  python run.py test [ARGUMENTS]  the tests, with these arguments for pytest
  python run.py lint [--fix]      the linters and the type checkers
  python run.py install EXTRA...  add heic, training or another extra to .venv

Only the first run, and one after pyproject.toml changes, needs the internet.
"""

from __future__ import annotations

import hashlib
import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from typing import Any, NoReturn

CHECKOUT = Path(__file__).resolve().parent
PYPROJECT = CHECKOUT / "pyproject.toml"
VENV = CHECKOUT / ".venv"
PYTHON = str(VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
RECORD = VENV / "pipsight-set-up.json"
OLDEST_PYTHON = (3, 11)
# On an older Mac the newest OpenCV and cryptography have no wheel, and pip would try to compile them.
PIP_INSTALL = ("-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--prefer-binary", "-e")
SIDE_BY_SIDE = ("--numprocesses=logical", "--maxprocesses=4", "--dist=loadfile")


def main(arguments: list[str]) -> NoReturn:
    if sys.version_info < OLDEST_PYTHON:
        fail(f"Pipsight needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    task, rest = arguments[:1], arguments[1:]
    if task == ["test"]:
        set_up({"test"})
        os.chdir(CHECKOUT)
        hand_over("-m", "pytest", *SIDE_BY_SIDE, *rest)
    if task == ["lint"]:
        set_up({"lint"})
        hand_over(str(CHECKOUT / ".ci" / "lint.py"), *rest)
    if task == ["install"]:
        offered = project_settings()["project"]["optional-dependencies"]
        if not rest or not set(rest) <= set(offered):
            fail(f"Name the extras to install, from: {', '.join(offered)}.")
        set_up(set(rest))
        sys.exit(0)
    set_up(set())
    hand_over("-P", "-m", "pipsight.cli", *arguments)


def set_up(extras: set[str]) -> None:
    """Install the checkout with these extras, unless the record says that this is done."""
    fingerprint = hashlib.sha256(PYPROJECT.read_bytes() + os.fsencode(CHECKOUT)).hexdigest()
    recorded_fingerprint, installed = read_record()
    if recorded_fingerprint == fingerprint and extras <= installed and Path(PYTHON).exists():
        return
    print(f"Setting up {VENV}. This takes a minute or two, once.", file=sys.stderr, flush=True)
    if never_finished():
        shutil.rmtree(VENV, ignore_errors=True)
    if not succeeds(PYTHON, "-c", "import pip", quietly=True):
        make_venv()
    extras = extras | installed
    target = f".[{','.join(sorted(extras))}]" if extras else "."
    if not succeeds(PYTHON, *PIP_INSTALL, target):
        fail(
            "\nThe install failed, as pip says above. It needs the internet and a 64-bit Python 3.11 to 3.14 "
            "(3.13 at most on macOS 13 and on Intel Macs)."
        )
    RECORD.write_text(json.dumps({"fingerprint": fingerprint, "extras": sorted(extras)}), encoding="utf-8")


def never_finished() -> bool:
    """Such an environment may belong to a Python on which the install cannot succeed."""
    in_use = Path(sys.prefix).resolve() == VENV.resolve()
    return not (in_use or RECORD.exists() or any(VENV.glob("**/site-packages/pipsight-*.dist-info")))


def read_record() -> tuple[str, set[str]]:
    try:
        record = json.loads(RECORD.read_text(encoding="utf-8"))
        return record["fingerprint"], set(record["extras"])
    except (OSError, ValueError, KeyError, TypeError):
        return "", set()


def make_venv() -> None:
    # Links to a Python that has since been removed would stop venv from making new ones.
    for link in Path(PYTHON).parent.glob("python*"):
        if link.is_symlink() and not link.exists():
            link.unlink()
    if not succeeds(sys.executable, "-m", "venv", str(VENV)):
        fail(f"Cannot make {VENV}. On Debian, Ubuntu and Raspberry Pi OS, install python3-venv first.")


def project_settings() -> dict[str, Any]:
    import tomllib  # Here, so that an older Python gets as far as being told that it is too old.

    return tomllib.loads(PYPROJECT.read_text(encoding="utf-8"))


def succeeds(*command: str, quietly: bool = False) -> bool:
    """Standard input and output are left alone: they may be a pipe that is meant for pipsight."""
    output = subprocess.DEVNULL if quietly else sys.stderr
    try:
        status = subprocess.call(
            command, cwd=CHECKOUT, stdin=subprocess.DEVNULL, stdout=output, stderr=output
        )
    except OSError:
        return False
    return status == 0


def hand_over(*arguments: str) -> NoReturn:
    """Become .venv's Python, so that signals and the exit status are its own."""
    if os.name != "nt":
        os.execv(PYTHON, [PYTHON, *arguments])
    # Windows cannot replace a process. Ctrl-C reaches the child too, which decides when to end.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call([PYTHON, *arguments]))


def fail(message: str) -> NoReturn:
    print(message, file=sys.stderr)
    sys.exit(2)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
