"""The large scoreboard for a TV or tablet."""

from flask import Blueprint, render_template

from pipsight.webui.services import services

blueprint = Blueprint("board", __name__)


def _board(game_id: str | None, follows: bool) -> str:
    games = services().games
    state = games.state(games.get(game_id)) if game_id else None
    return render_template("games/board.html", state=state, follows=follows)


@blueprint.get("/board")
def current_game() -> str:
    """Goes wherever the play goes, so that a TV is set up once."""
    return _board(services().games.current_id(), follows=True)


@blueprint.get("/games/<game_id>/board")
def one_game(game_id: str) -> str:
    return _board(game_id, follows=False)
