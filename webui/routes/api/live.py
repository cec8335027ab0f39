"""The streams that keep every open page in step."""

from flask import Blueprint, Response

from pipsight.service.events import LOBBY
from pipsight.webui.services import services
from pipsight.webui.streams import event_stream

blueprint = Blueprint("live", __name__, url_prefix="/api")


@blueprint.get("/events")
def lobby_events() -> Response:
    return event_stream(LOBBY, "games", services().games.lobby)


@blueprint.get("/games/<game_id>/events")
def game_events(game_id: str) -> Response:
    games = services().games
    games.get(game_id)
    return event_stream(game_id, "state", lambda: games.latest_state(game_id))
