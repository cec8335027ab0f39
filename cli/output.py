"""What every subcommand promises about its output and its exit status."""

import json
import re
import sys
from collections.abc import Mapping
from contextlib import suppress

import click

CHECK_FAILED = 1
BAD_INPUT = 2
INTERRUPTED = 130
PIPE_CLOSED = 141

_CONTROL_CHARACTERS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")


class BadInput(click.ClickException):
    """Ends the command with its message as one line on standard error."""

    exit_code = BAD_INPUT


def print_json(record: Mapping[str, object]) -> None:
    """Print one object as one flushed line of ASCII, which survives any pipe's encoding."""
    print(json.dumps(record, allow_nan=False), flush=True)


def complain(message: str) -> None:
    """Print one line on standard error, and carry on."""
    with suppress(OSError):
        print(f"pipsight: {one_line(message)}", file=sys.stderr, flush=True)


def refuse_file(name: str, reason: str, as_json: bool) -> None:
    """Report one bad file among many."""
    if as_json:
        print_json({"file": name, "error": reason})
    complain(f"{name}: {reason}")


def one_line(text: str) -> str:
    """Make a user's text safe to print: it can neither break the line nor steer the terminal."""
    joined = re.sub(r"\s*\n\s*", " ", text.strip())
    escaped = _CONTROL_CHARACTERS.sub(lambda found: ascii(found[0])[1:-1], joined)
    return escaped.encode("utf-8", "backslashreplace").decode()


def counted(count: int, singular: str, plural: str | None = None) -> str:
    return f"{count:,} {singular if count == 1 else plural or singular + 's'}"
