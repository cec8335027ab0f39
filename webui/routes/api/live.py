"""The streams that keep every open page in step."""

from flask import Blueprint, Response, request

from pipsight.service.events import LOBBY, Producer
from pipsight.webui.services import services

blueprint = Blueprint("live", __name__, url_prefix="/api")


@blueprint.get("/events")
def lobby_events() -> Response:
    return _stream(LOBBY, ("games", services().games.lobby))


@blueprint.get("/games/<game_id>/events")
def game_events(game_id: str) -> Response:
    games = services().games
    games.get(game_id)
    return _stream(game_id, ("state", lambda: games.latest_state(game_id)))


def _stream(topic: str, first: tuple[str, Producer]) -> Response:
    events = services().events
    slot = events.slot()
    hung_up = request.environ.get("waitress.client_disconnected", lambda: False)
    response = Response(events.stream(slot, topic, first, hung_up), mimetype="text/event-stream")
    response.call_on_close(slot.close)
    return response
