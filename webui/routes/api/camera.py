"""The webcam's routes, for a game's own camera and for the shared one. docs/throws.md describes them."""

from collections.abc import Callable
from typing import TypeVar

from flask import Blueprint, Response, request
from flask.typing import RouteCallable

from pipsight.scoring.throws.outcomes import BadAnswer
from pipsight.service.camera.camera import SERVER
from pipsight.service.errors import BadRequest, Refused
from pipsight.service.throws.shapes import Json, answer_from_json
from pipsight.webui.bodies import image_body, json_body, query_number, query_text
from pipsight.webui.services import services

blueprint = Blueprint("camera", __name__, url_prefix="/api")

FRAME_PIXELS = 1280

View = TypeVar("View", bound=RouteCallable)


def _route(method: str, path: str = "") -> Callable[[View], View]:
    shared = blueprint.route(f"/camera{path}", methods=[method])
    own = blueprint.route(f"/games/<game_id>/camera{path}", methods=[method])
    return lambda view: shared(own(view))


@_route("GET")
def status(game_id: str | None = None) -> Json:
    cameras = services().cameras
    cameras.publish()
    json = cameras.status(game_id and services().games.get(game_id).id)
    if game_id is None and json["question"] and json["question"]["kind"] == "stale":
        json["question"] = {**json["question"], "kind": "whose"}  # This route was released without that kind.
    return dict(json)


@_route("POST")
def adjust(game_id: str | None = None) -> Json:
    body, cameras = json_body(), services().cameras
    paused, claimant = body.optional("paused", bool), body.optional_text("game")
    area = _area(body.raw["area"]) if "area" in body.raw else cameras.of(game_id).area
    if claimant is not None:
        cameras.share_with(services().games.get(claimant))
    cameras.of(game_id).area = area
    if paused is not None:
        cameras.of(game_id).pause(paused)
    return status(game_id)


@_route("GET", "/preview.jpg")
def preview(game_id: str | None = None) -> Response:
    jpeg = services().cameras.of(game_id).preview()
    return Response(jpeg, mimetype="image/jpeg", headers={"Cache-Control": "no-store"})


@_route("POST", "/answer")
def answer(game_id: str | None = None) -> Json:
    body = json_body()
    question, given = body.text("question"), answer_from_json(body)
    try:
        services().cameras.scorer(game_id).answer(question, given)
    except BadAnswer as error:
        raise BadRequest(error) from error
    return status(game_id)


@_route("POST", "/take-back")
def take_back(game_id: str | None = None) -> Json:
    version = json_body().integer("version")
    services().cameras.scorer(game_id).take_back(version)
    return status(game_id)


@_route("POST", "/sender")
def lend(game_id: str | None = None) -> tuple[Json, int]:
    return {"sender": services().cameras.lend(services().games.get(game_id) if game_id else None)}, 201


@_route("DELETE", "/sender")
def release(game_id: str | None = None) -> Json:
    services().cameras.of(game_id).release(request.args.get("sender"))
    return status(game_id)


@_route("POST", "/frames")
async def frame(game_id: str | None = None) -> tuple[str, int]:
    sender, seconds = query_text("sender"), frame_seconds()
    pixels = (await services().host.open_photo(image_body())).pixels(FRAME_PIXELS)
    if sender == SERVER or not await services().cameras.take(sender, pixels, seconds):
        raise Refused("Another camera is watching the table now, or the server was restarted.")
    return "", 204


def frame_seconds() -> float:
    if (milliseconds := query_number("ms", most=10**10 - 1)) is None:
        raise BadRequest('"ms" is missing from the query: add the time of the frame, in milliseconds.')
    return milliseconds / 1000


def _area(edges: object) -> tuple[float, ...] | None:
    if edges is None or edges == [0, 0, 1, 1]:
        return None
    shares = edges if isinstance(edges, list) and len(edges) == 4 else []
    if not shares or not all(type(edge) in (int, float) and 0 <= edge <= 1 for edge in shares):
        raise BadRequest('"area" must be null, or [left, top, right, bottom] as shares from 0 to 1.')
    if min(shares[2] - shares[0], shares[3] - shares[1]) < 0.05:
        raise Refused("That area is too small: it must be a twentieth of the picture or more each way.")
    return tuple(shares)
