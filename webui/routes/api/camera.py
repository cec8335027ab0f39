"""The webcam's routes. docs/webcam.md describes them."""

from contextlib import suppress
from typing import Any

from flask import Blueprint, Response, current_app, request
from flask.blueprints import BlueprintSetupState

from pipsight.service.camera.station import SERVER, Station
from pipsight.service.errors import BadRequest, Refused, RequestError
from pipsight.service.games import Games
from pipsight.vision.inference import run_now
from pipsight.vision.load import open_photo
from pipsight.vision.watch import Area, Frame
from pipsight.webui.bodies import image_body, json_body, query_number, query_text
from pipsight.webui.hosts.server.feed import Feed
from pipsight.webui.services import services

blueprint = Blueprint("camera", __name__, url_prefix="/api/camera")

_EXTENSION = "pipsight.camera"
_FRAME_PIXELS = 1280

Json = dict[str, Any]


@blueprint.record_once
def _set_up(state: BlueprintSetupState) -> None:
    parts = services(state.app)  # type: ignore[arg-type]
    name = parts.settings.camera
    station = Station(parts.games, parts.events, lambda: run_now(parts.host.load_reader()), name is not None)
    state.app.extensions[_EXTENSION] = station
    parts.games.on_change(station.notice)
    parts.on_close(station.close)
    if name is not None:
        _follow_the_current_game(station, parts.games)
        parts.on_close(Feed(name, station).close)


def _follow_the_current_game(station: Station, games: Games) -> None:
    if not station.scorer.playing and (current := games.current_id()):
        # A game that cannot be loaded says so on its own page, and must not stop the server.
        with suppress(RequestError):
            station.scorer.notice(games.get(current))


def _station() -> Station:
    station: Station = current_app.extensions[_EXTENSION]
    return station


@blueprint.get("")
def status() -> Json:
    return _station().status()


@blueprint.post("")
def adjust() -> Json:
    body, station = json_body(), _station()
    paused, game_id = body.optional("paused", bool), body.optional_text("game")
    game = None if game_id is None else services().games.get(game_id)
    if game and not game.match.state.uses_dice:
        raise Refused(f"{game.match.state.title} has no dice for a camera to read.")
    if "area" in body.raw:
        station.set_area(_area(body.raw["area"]))
    if game:
        station.scorer.follow(game)
    if paused is not None:
        station.set_paused(paused)
    return station.status()


@blueprint.get("/preview.jpg")
def preview() -> Response:
    return Response(_station().preview(), mimetype="image/jpeg", headers={"Cache-Control": "no-store"})


@blueprint.post("/answer")
def answer() -> Json:
    body, scorer = json_body(), _station().scorer
    question = body.text("question")
    option, die, value = (body.optional(name, int) for name in ("option", "die", "value"))
    if option is not None:
        scorer.choose(question, option)
    elif die is not None or value is not None:
        scorer.amend(question, die, value)
    elif body.optional("dismiss", bool):
        scorer.dismiss(question)
    else:
        raise BadRequest('An answer needs "option", "die", "value" or "dismiss": true.')
    return _station().status()


@blueprint.post("/take-back")
def take_back() -> Json:
    _station().scorer.take_back(json_body().integer("version"))
    return _station().status()


@blueprint.post("/sender")
def lend() -> tuple[Json, int]:
    _follow_the_current_game(_station(), services().games)
    return {"sender": _station().lend()}, 201


@blueprint.delete("/sender")
def release() -> Json:
    _station().release(request.args.get("sender"))
    return _station().status()


@blueprint.post("/frames")
def frame() -> tuple[str, int]:
    sender, milliseconds = query_text("sender"), query_number("ms", most=10**10 - 1)
    if milliseconds is None:
        raise BadRequest('"ms" is missing from the query: add the time of the frame, in milliseconds.')
    pixels = open_photo(image_body()).pixels(_FRAME_PIXELS)
    if sender == SERVER or not _station().take(sender, Frame(pixels, milliseconds / 1000)):
        raise Refused("Another camera is watching the table now, or the server was restarted.")
    return "", 204


def _area(edges: object) -> Area:
    if edges is None:
        return Area()
    if isinstance(edges, list) and len(edges) == 4 and all(map(_is_share, edges)):
        return Area(*edges)
    raise BadRequest('"area" must be null, or [left, top, right, bottom] as shares from 0 to 1.')


def _is_share(edge: Any) -> bool:
    return type(edge) in (int, float) and 0 <= edge <= 1
