"""A page of rules for each game. The house rules come from the registry, so they cannot go out of date."""

from collections.abc import Mapping
from contextlib import suppress

from flask import Blueprint, render_template

from pipsight.scoring import GAMES, BadSetup
from pipsight.scoring.games import game_and_rules
from pipsight.scoring.games.house_rules import RuleValue
from pipsight.scoring.games.state import GameState
from pipsight.scoring.phrases import Listed
from pipsight.service.errors import NotFound
from pipsight.webui.routes.pages.offered import offered

blueprint = Blueprint("rules", __name__)


@blueprint.get("/rules")
def index() -> str:
    return render_template("rules/index.html", games=[offered(game) for game in GAMES.values()])


@blueprint.get("/rules/<name>")
def one_game(name: str) -> str:
    game = listed_game(name)[0]
    return render_template([f"rules/games/{game.name}.html", "rules/game.html"], game=offered(game))


def listed_game(name: str) -> tuple[type[GameState], Mapping[str, RuleValue]]:
    """The game that an address names, and the house rules that the name stands for."""
    with suppress(BadSetup):
        game, rules = game_and_rules(name)
        if game.name in GAMES:
            return game, rules
    titles = Listed([game.title for game in GAMES.values()])
    raise NotFound("There is no such game. Pipsight knows {titles}.", titles=titles)
