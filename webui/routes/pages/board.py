"""The large scoreboard for a TV or tablet."""

from flask import Blueprint, render_template

from pipsight.service.game import Game
from pipsight.webui.services import services

blueprint = Blueprint("board", __name__)


def _board(game: Game | None, follows: bool) -> str:
    state = services().games.state(game) if game else None
    return render_template("games/board.html", state=state, follows=follows)


@blueprint.get("/board")
def current_game() -> str:
    """Goes wherever the play goes, so that a TV is set up once."""
    return _board(services().nights.under_way() or services().games.current(), follows=True)


@blueprint.get("/games/<game_id>/board")
def one_game(game_id: str) -> str:
    return _board(services().games.get(game_id), follows=False)
