"""`pipsight review`: the coach's verdict on a recorded or a stored game."""

import re
import sys
from functools import partial
from pathlib import Path

import click
from rich import box
from rich.console import Console
from rich.table import Column, Table

from pipsight.cli.folders import cache_folder, data_folder
from pipsight.cli.options import data_option, json_option
from pipsight.cli.output import BadInput, one_line, print_json
from pipsight.cli.progress import with_progress
from pipsight.scoring import BadRecord, Match, read_record
from pipsight.scoring.advice import Analyst
from pipsight.scoring.coach import review_match
from pipsight.scoring.coach.shapes import DecisionJson, ReviewJson
from pipsight.scoring.match.players import name_key
from pipsight.scoring.phrases import listed
from pipsight.scoring.wording import quoted
from pipsight.service.errors import NotFound, StorageError
from pipsight.service.settings import DATABASE_NAME
from pipsight.service.store.games import stored_match

_LARGEST_RECORD = 8_000_000
_STORED_GAME = re.compile(r"(?:\S*/games/)?([A-Za-z0-9_-]+)(?:/[a-z]*)?(?:[?#]\S*)?")
_WHAT_TO_GIVE = "Give a file saved by `pipsight play --save`, or the id or the address of a game on the page."


@click.command()
@click.argument("game", required=False)
@click.option("--player", metavar="NAME", help="Review only this player.")
@click.option("--brief", is_flag=True, help="Leave out the list of every choice.")
@data_option("The server's data folder, if it is not the usual one.")
@json_option
def review(game: str | None, player: str | None, brief: bool, data_dir: Path | None, as_json: bool) -> None:
    """Show what each choice in a game cost, and split the result into luck and skill.

    GAME is a recorded game's file (- for standard input), or the id or the address of a game played on
    the page. Without it, the game last played on the page is reviewed.
    """
    match = _find_match(game, data_dir or data_folder())
    names = match.names if player is None else [_find_player(player, match)]
    report = review_match(
        match, Analyst(cache_folder()), graph=as_json, track=partial(with_progress, label="Judging")
    ).to_json()
    report["players"] = [part for part in report["players"] if part["name"] in names]
    if as_json:
        print_json(report)
    else:
        _print_review(match, report, brief)


def _find_match(game: str | None, data_dir: Path) -> Match:
    if game == "-":
        return _replay("Standard input", sys.stdin.buffer.read(_LARGEST_RECORD + 1))
    if game is None:
        return _stored_match(None, data_dir)
    try:
        with Path(game).open("rb") as file:
            return _replay(game, file.read(_LARGEST_RECORD + 1))
    except (OSError, ValueError) as error:
        if stored := _STORED_GAME.fullmatch(game.strip()):
            return _stored_match(stored[1], data_dir)
        reason = getattr(error, "strerror", None) or "not a file's name"
        raise BadInput(f"{game}: {reason}. {_WHAT_TO_GIVE}") from error


def _replay(name: str, content: bytes) -> Match:
    if len(content) > _LARGEST_RECORD:
        raise BadInput(f"{name} is too large to be a recorded game. {_WHAT_TO_GIVE}")
    try:
        return read_record(content)
    except BadRecord as error:
        raise BadInput(f"{name}: {error}") from error


def _stored_match(game_id: str | None, data_dir: Path) -> Match:
    lacking = "No game is stored" if game_id is None else f"{quoted(game_id)} is neither a file nor a game"
    missing = BadInput(f"{lacking} in {data_dir}. {_WHAT_TO_GIVE}")
    if not (data_dir / DATABASE_NAME).is_file():
        raise missing
    try:
        return stored_match(data_dir / DATABASE_NAME, game_id)
    except NotFound:
        raise missing from None
    except StorageError as error:
        raise BadInput(str(error)) from error


def _find_player(typed: str, match: Match) -> str:
    for name in match.names:
        if name_key(name) == name_key(typed):
            return name
    raise BadInput(f"{quoted(typed)} is not in this game. The players: {listed(match.names)}.")


def _print_review(match: Match, report: ReviewJson, brief: bool) -> None:
    console = Console(markup=False, highlight=False, emoji=False)
    totals = ", ".join(f"{name} {total}" for name, total in match.totals.items())
    console.print(one_line(f"{match.state.title}{'' if match.finished else ', unfinished'}: {totals}"))
    console.print(report["note"])
    for player in report["players"]:
        console.print()
        console.print(one_line(player["verdict"]), style="bold", soft_wrap=True)
        account = Table.grid(padding=(0, 0, 0, 2), pad_edge=True)
        account.add_column()
        account.add_column(justify="right")
        for row in player["account"]:
            account.add_row(row["label"], row["text"].replace("−", "-"))  # Not every code page has a minus.
        console.print(account)
        if player["costliest"]:
            console.print()
        for place, mistake in enumerate(player["costliest"], 1):
            console.print(f"{place}. {mistake['text']}", soft_wrap=True)
        if player["choices"] and not brief:
            console.print(_choices_table(player["choices"]))


def _choices_table(choices: list[DecisionJson]) -> Table:
    headings = "Turn", Column("Position", no_wrap=True), "Made", "Best", "Cost"
    table = Table(*headings, box=box.SIMPLE_HEAD, collapse_padding=True, pad_edge=False)
    for choice in choices:
        if not choice["recorded"]:
            judgement = ["not recorded"]
        elif choice["mattered"] and not choice["cost"]:
            judgement = [_spelled(choice["made"]), "the same"]
        else:
            judgement = [_spelled(choice["made"]), _spelled(choice["best"]), choice["cost_text"]]
        table.add_row(str(choice["turn"]), choice["situation"], *judgement)
    return table


def _spelled(move: str | None) -> str:
    return "keep none" if move == "keep" else move or ""
