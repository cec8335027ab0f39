"""`pipsight advise`: the best move for some dice, with no game."""

from typing import Any

import click

from pipsight.cli.folders import cache_folder
from pipsight.cli.options import json_option
from pipsight.cli.output import BadInput, print_json
from pipsight.scoring import ScoringError
from pipsight.scoring.advice import Analyst, DiceAdvice
from pipsight.scoring.advice import advise as ask
from pipsight.scoring.advice.adviser import Aim
from pipsight.scoring.games.house_rules import read_assignments

_SHOWN = 8
_COLUMNS = {
    Aim.POINTS: ("Points to come", ".1f"),
    Aim.TURN_POINTS: ("Points this turn", ".0f"),
    Aim.TURNS: ("Turns to go", ".2f"),
    Aim.WIN: ("Chance to win", ".1%"),
}


@click.command()
@click.argument("game")
@click.argument("dice", nargs=-1)
@click.option(
    "--filled",
    multiple=True,
    metavar="BOX,BOX",
    help="The boxes that are used. big-roll=50 says that it holds 50.",
)
@click.option("--upper", type=int, metavar="N", help="The total of the upper boxes so far.")
@click.option(
    "--throws-left", type=int, metavar="N", help="In Big Roller and Yatzy: 0, 1 or 2.  [default: 2]"
)
@click.option("--turn-total", type=int, metavar="N", help="In Pig and Farkle: at risk before these dice.")
@click.option(
    "--scores",
    default="",
    metavar="N,N",
    help="In Pig and Farkle: everyone's points, yours first. In Super Six: their sticks.",
)
@click.option("--beat", type=int, metavar="N", help="In Blackjack 21: the best total so far.")
@click.option("--players-after", type=int, metavar="N", help="In Blackjack 21: how many throw after you.")
@click.option("--lid", default="", metavar="SLOTS", help="In Super Six: the slots with a stick, as in 135.")
@click.option("--rule", "assignments", multiple=True, metavar="NAME=VALUE", help="A house rule.")
@click.option("--all", "every", is_flag=True, help=f"List every choice, not only the best {_SHOWN}.")
@json_option
def advise(
    game: str, dice: tuple[str, ...], assignments: tuple[str, ...], every: bool, as_json: bool, **facts: Any
) -> None:
    """Say what is best to do with some dice, and what each other choice costs.

    For example: pipsight advise big-roller 23344 --filled fours,chance --upper 12
    """
    try:
        answer = ask(
            game,
            " ".join(dice),
            rules=read_assignments(assignments),
            analyst=Analyst(cache_folder()),
            **facts,
        )
    except ScoringError as error:
        raise BadInput(str(error)) from error
    if as_json:
        print_json(answer.to_json())
    else:
        click.echo("\n".join(_lines(answer, every)))


def _lines(answer: DiceAdvice, every: bool) -> list[str]:
    advice, aim = answer.analysis.advice, answer.analysis.aim
    if aim is None or not advice.choices:
        return [advice.outlook or "There is nothing to choose before the first throw."]
    heading, style = _COLUMNS[aim]
    shown = answer.to_json()["advice"][: None if every else _SHOWN]
    width = max(len(choice["label"]) for choice in shown)
    lines = [f"{'':{width}}  {heading}  {'Cost':>6}"]
    for choice in shown:
        value, cost = (
            format(choice["value"], style),
            format(choice["cost"], style) if choice["cost"] else "best",
        )
        lines.append(f"{choice['label']:{width}}  {value:>{len(heading)}}  {cost:>6}  {choice['why']}")
    if hidden := len(advice.choices) - len(shown):
        lines.append(f"--all lists {hidden} more.")
    return lines + ([advice.note] if advice.note else [])
