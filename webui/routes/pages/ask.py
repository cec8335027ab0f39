"""Read my dice: advice with no names and no game."""

from flask import Blueprint, render_template

from pipsight.scoring import GAMES
from pipsight.scoring.advice.asking import ASKABLE
from pipsight.scoring.games.box_game import BoxGame
from pipsight.webui.routes.pages.offered import offered

blueprint = Blueprint("ask", __name__)


@blueprint.get("/ask")
def read_my_dice() -> str:
    games = [
        {**offered(game), "boxes": game.layout.boxes_json() if issubclass(game, BoxGame) else []}
        for game in map(GAMES.__getitem__, ASKABLE)
    ]
    return render_template("ask.html", games=games)
