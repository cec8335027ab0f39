"""Options that several subcommands share."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import click

from pipsight.cli.output import BadInput

if TYPE_CHECKING:
    from pipsight.vision import Reader

MOST_DICE_EXPECTED = 100

Command = TypeVar("Command", bound=Callable[..., object])

json_option = click.option("--json", "as_json", is_flag=True, help="Print only JSON, one object a line.")

expect_option = click.option(
    "--expect",
    type=click.IntRange(0, MOST_DICE_EXPECTED),
    metavar="N",
    help="The number of dice thrown. It settles doubtful ones; it never invents or hides a die.",
)

model_option = click.option(
    "--model",
    "model_dir",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="DIR",
    help="Read dice with the fine-tuned networks in this folder.",
)


def data_option(help_text: str) -> Callable[[Command], Command]:
    folder = click.Path(file_okay=False, path_type=Path)
    return click.option("--data", "data_dir", type=folder, metavar="DIR", help=help_text)


def load_reader(model_dir: Path | None) -> "Reader":
    from pipsight.vision import BadModel, Reader

    try:
        return Reader(model_dir)
    except BadModel as error:
        raise BadInput(str(error)) from error
