"""A page of rules for each game. The house rules come from the registry, so they cannot go out of date."""

from flask import Blueprint, render_template

from pipsight.scoring import GAMES
from pipsight.scoring.phrases import Listed
from pipsight.service.errors import NotFound

blueprint = Blueprint("rules", __name__)


@blueprint.get("/rules")
def index() -> str:
    return render_template("rules/index.html", games=[game.describe() for game in GAMES.values()])


@blueprint.get("/rules/<name>")
def one_game(name: str) -> str:
    if name not in GAMES:
        titles = Listed([game.title for game in GAMES.values()])
        raise NotFound("There is no such game. Pipsight knows {titles}.", titles=titles)
    return render_template([f"rules/games/{name}.html", "rules/game.html"], game=GAMES[name].describe())
