"""`pipsight play`: keep the score of one game in a terminal, or for a script."""

import secrets
import sys
from collections.abc import Sequence
from pathlib import Path

import click

from pipsight.cli.folders import cache_folder
from pipsight.cli.options import json_option, model_option
from pipsight.cli.output import BadInput
from pipsight.cli.playing.opening import in_order_of_play
from pipsight.cli.playing.photos import PhotoInput
from pipsight.cli.playing.pipe import Pipe
from pipsight.cli.playing.screen import JsonScreen, Screen, TextScreen
from pipsight.cli.playing.sitting import Sitting
from pipsight.cli.playing.terminal import ask_opening_throw, play_at_terminal, prepare_terminal
from pipsight.scoring import GAMES, BadMove, BadSetup, Match, Player
from pipsight.scoring.advice import Analyst
from pipsight.scoring.games.house_rules import read_assignments
from pipsight.scoring.match.lineup import MAX_SEED
from pipsight.scoring.match.players import STRENGTHS
from pipsight.scoring.phrases import Quoted, listed

DEFAULT_STRENGTH = "medium"


@click.command(epilog=f"Games: {', '.join(GAMES)}.")
@click.argument("game")
@click.option("--players", metavar="A,B", help="The players' names, in order of play.")
@click.option(
    "--team",
    "teams",
    multiple=True,
    metavar="NAME=A,B",
    help="A team, whose members take its turns in order. It sits after --players.",
)
@click.option(
    "--rule", "rules", multiple=True, metavar="NAME=VALUE", help="A house rule. Repeat it for more."
)
@click.option(
    "--computer",
    "computers",
    multiple=True,
    metavar="NAME[=STRENGTH]",
    help=f"The computer plays for NAME, who sits last unless in --players. It is {listed(STRENGTHS, 'or')}.",
)
@click.option(
    "--who-starts", is_flag=True, help="Begin with everyone's throw of two dice. The lowest starts."
)
@click.option("--seed", type=click.IntRange(0, MAX_SEED), metavar="N", help="Fix the computer's dice.")
@click.option(
    "--save",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Record the game in this new file, for `pipsight review`.",
)
@json_option
@model_option
def play(
    game: str,
    players: str | None,
    teams: Sequence[str],
    rules: Sequence[str],
    computers: Sequence[str],
    who_starts: bool,
    seed: int | None,
    save: Path | None,
    as_json: bool,
    model_dir: Path | None,
) -> None:
    """Keep the score of a game from moves on standard input, one a line.

    The state is printed at the start and after each move. At a terminal, `help` lists the moves and a
    refused one changes nothing. From a pipe, a refused move ends the command with exit status 2.
    """
    if players is None and not teams:
        raise click.UsageError("Say who plays, with --players or --team.")
    if seed is None:
        seed = secrets.randbelow(MAX_SEED) if computers else 0
    try:
        match = Match.start(game, _seated(players, teams, computers), read_assignments(rules), seed)
    except BadSetup as error:
        raise BadInput(str(error)) from error
    if match.setup.game not in GAMES:
        raise BadInput("A Bunco night is run from the page. Start it with `pipsight serve`.")
    at_terminal = sys.stdin is not None and sys.stdin.isatty()
    pipe = Pipe()
    if at_terminal:
        prepare_terminal()
    if who_starts:
        try:
            order = in_order_of_play(
                match.players, ask_opening_throw if at_terminal else pipe.opening_throw, seed
            )
        except EOFError:
            return
        match = Match.start(game, order, match.setup.rules, seed)
    screen: Screen = JsonScreen() if as_json else TextScreen(paced=at_terminal)
    sitting = Sitting(match, Analyst(cache_folder()), screen, save)
    photos = PhotoInput(sitting, model_dir, can_ask=at_terminal)
    try:
        if at_terminal:
            play_at_terminal(sitting, photos)
        else:
            pipe.play(sitting, photos)
    except BadMove as error:  # Computers playing each other can reach the cap on moves.
        raise BadInput(str(error)) from error


def _seated(names: str | None, teams: Sequence[str], computers: Sequence[str]) -> list[Player]:
    players = [] if names is None else [Player(name.strip()) for name in names.split(",")]
    for team in teams:
        name, equals, members = team.partition("=")
        if not equals:
            raise BadSetup("A team is written NAME=A,B, as in Reds=Ann,Bo, not {given}.", given=Quoted(team))
        players.append(Player(name, members=tuple(members.split(","))))
    for computer in computers:
        name, _, strength = (part.strip() for part in computer.partition("="))
        if not strength and name.lower() in STRENGTHS:
            name, strength = "Computer", name
        player = Player(name, strength.lower() or DEFAULT_STRENGTH)
        if Player(name) in players:
            players[players.index(Player(name))] = player
        else:
            players.append(player)
    return players
