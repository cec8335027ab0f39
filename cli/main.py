"""The `pipsight` command: finds the subcommand, and turns every failure into an exit status."""

import errno
import importlib
import io
import os
import sys
from collections.abc import Sequence
from difflib import get_close_matches

import click

from pipsight.cli.output import BAD_INPUT, INTERRUPTED, PIPE_CLOSED, complain

SUBCOMMANDS = ("serve", "read", "check", "watch", "play", "advise", "review", "restore", "build-app")
DEFAULT_SUBCOMMAND = "serve"
_CANNOT_WRITE = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO, errno.EROFS)
_OWN_OPTIONS = ("--help", "-h", "--version")


class _LazyGroup(click.Group):
    """Imports only the subcommand that is run, so that `play` never waits for OpenCV."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(SUBCOMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        if cmd_name not in SUBCOMMANDS:
            close = get_close_matches(cmd_name.lower(), SUBCOMMANDS, n=1)
            hint = f"Did you mean {close[0]}?" if close else f"Choose from {', '.join(SUBCOMMANDS)}."
            raise click.UsageError(f"There is no command {cmd_name!r}. {hint}")
        name = cmd_name.replace("-", "_")
        command: click.Command = getattr(importlib.import_module(f"pipsight.cli.{name}"), name)
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args or (args[0].startswith("-") and args[0] not in _OWN_OPTIONS):
            args = [DEFAULT_SUBCOMMAND, *args]
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            # Left to click this is status 1, which means a failed check.
            _drop_output()
            return PIPE_CLOSED


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="pipsight", message="pipsight %(version)s")
def pipsight() -> None:
    """Read real dice, keep the score and find the best move.

    With no command, it serves the scorecard.
    """


def run(args: Sequence[str] | None = None) -> int:
    """Run a command line and return its exit status."""
    try:
        status = pipsight.main(args, prog_name="pipsight", standalone_mode=False)
        if sys.stdout:
            sys.stdout.flush()
    except click.ClickException as error:
        complain(_explained(error))
        return BAD_INPUT
    except click.Abort:
        return INTERRUPTED
    except BrokenPipeError:
        _drop_output()
        return PIPE_CLOSED
    except OSError as error:
        if error.errno not in _CANNOT_WRITE:
            raise
        _drop_output()
        complain(f"{error.filename or 'The output'} cannot be written: {error.strerror}.")
        return BAD_INPUT
    return status if isinstance(status, int) else 0


def main() -> None:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    for stream in (sys.stdout, sys.stderr):
        # A name that the terminal's encoding lacks must not end the command.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    if sys.platform == "win32":
        from colorama import just_fix_windows_console

        # Old consoles print colour codes as text, which ruins the QR code, and click no longer mends that.
        just_fix_windows_console()
    sys.exit(run())


def _drop_output() -> None:
    """Or Python's last flush would fail again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _explained(error: click.ClickException) -> str:
    message = error.format_message()
    if isinstance(error, click.NoSuchOption | click.MissingParameter) and error.ctx:
        return f"{message} See {error.ctx.command_path} --help."
    return message
