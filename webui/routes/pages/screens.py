"""The pages that a game is played on: home, set-up and the game itself."""

from pathlib import Path

from flask import Blueprint, current_app, redirect, render_template, request, url_for
from markupsafe import Markup
from werkzeug.wrappers import Response

from pipsight.scoring import GAMES
from pipsight.scoring.games import EVERY_GAME
from pipsight.scoring.games.box_game import BoxGame
from pipsight.scoring.match.players import MAX_NAME_LENGTH, MAX_PLAYERS, STRENGTHS, PlayerJson
from pipsight.webui.routes.pages.offered import offered
from pipsight.webui.routes.pages.rules import listed_game
from pipsight.webui.services import services

blueprint = Blueprint("screens", __name__)

_GAMES_TO_CARRY_ON = 3
_PLAYERS_OFFERED = 40


@blueprint.app_template_global()
def card_styles(game: str) -> Markup:
    """The link to the stylesheet of a game's card, if it has one."""
    name = f"css/cards/{game}.css"
    if not Path(current_app.static_folder or "", name).is_file():
        return Markup()
    return Markup('<link rel="stylesheet" href="{}">').format(url_for("static", filename=name))


@blueprint.app_template_global()
def is_party(game: str) -> bool:
    return game in EVERY_GAME and EVERY_GAME[game].is_party


@blueprint.get("/")
def home() -> str:
    unfinished = services().history.games(finished=False, limit=_GAMES_TO_CARRY_ON)
    latest = services().history.games(limit=1)["games"]
    over = (
        game for game in latest if game["finished"] and not (game.get("damaged") or is_party(game["game"]))
    )
    last = next(over, None)
    return render_template(
        "home.html",
        last=last,
        news=services().rivalry.news(last["id"], last["game"]) if last else [],
        games=[offered(game) for game in GAMES.values()],
        unfinished=[game for game in unfinished["games"] if not game.get("damaged")],
        more_unfinished=unfinished["more"],
        current=services().games.current_id(),
    )


@blueprint.get("/play")
def game_being_played() -> Response:
    """Where the QR code leads."""
    latest = services().history.games(limit=1)["games"]
    if latest and not latest[0]["finished"] and not latest[0].get("damaged"):
        return redirect(url_for(".game", game_id=latest[0]["id"]))
    return redirect(url_for(".home"))


@blueprint.get("/new")
def set_up() -> str | Response:
    name = request.args.get("game")
    if name is None:
        return redirect(url_for(".home"))
    kind, named_rules = listed_game(name)
    return render_template(
        "setup.html",
        game=offered(kind),
        named_rules=named_rules,
        remembered=services().history.players(_PLAYERS_OFFERED),
        last_players=_last_players(),
        may_be_final=issubclass(kind, BoxGame),
        strengths=STRENGTHS,
        longest_name=MAX_NAME_LENGTH,
    )


@blueprint.get("/games/<game_id>")
def game(game_id: str) -> str:
    games = services().games
    found = games.get(game_id)
    state = found.match.state
    kind = {**state.describe(), "uses_dice": state.uses_dice, "lowest_wins": state.lowest_wins}
    return render_template(
        "game.html", state=games.state(found), game=kind, last_only=games.last_throw_only(found.id)
    )


def _last_players() -> list[PlayerJson]:
    """Those who were at the table at the end of the last game: they are likely to play the next."""
    game = services().games.current()
    if game is None or len(game.match.state.seats) > MAX_PLAYERS:
        return []
    return [game.match.players[seat].to_json() for seat in game.match.state.seats]
