"""The webcam's routes, for a game's camera and for the server's. docs/http.md describes them."""

from flask import Blueprint, Response, request

from pipsight.service.camera.camera import SERVER, CameraStatusJson
from pipsight.service.errors import BadRequest, Refused
from pipsight.service.throws.shapes import answer_from_json
from pipsight.webui.bodies import (
    image_body,
    json_body,
    optional_json_body,
    query_flag,
    query_number,
    query_text,
)
from pipsight.webui.services import services

blueprint, routes = Blueprint("camera", __name__, url_prefix="/api"), Blueprint("own", __name__)
blueprint.register_blueprint(routes, url_prefix="/games/<game_id>/camera")
blueprint.register_blueprint(routes, url_prefix="/camera", name="shared", url_defaults={"game_id": None})


@routes.get("")
def status(game_id: str | None) -> CameraStatusJson:
    cameras = services().cameras
    if game_id:
        cameras.recall(services().games.get(game_id))
    return cameras.status(game_id).to_json()


@routes.post("")
def adjust(game_id: str | None) -> CameraStatusJson:
    body, cameras = json_body(), services().cameras
    paused, claimant = body.optional("paused", bool), body.optional_text("game")
    aiming = body.optional("aiming", bool)
    area = _area(body.raw["area"]) if "area" in body.raw else None
    if claimant is not None and cameras.shared.sender:
        cameras.assign(services().games.get(claimant))
    cameras.adjust(game_id, paused, area, aiming)
    cameras.publish()
    return status(game_id)


@routes.get("/preview.jpg")
def preview(game_id: str | None) -> Response:
    jpeg = services().cameras.of(game_id).preview()
    return Response(jpeg, mimetype="image/jpeg", headers={"Cache-Control": "no-store"})


@routes.post("/answer")
def answer(game_id: str | None) -> CameraStatusJson:
    body = json_body()
    named = body.text("question")
    with services().cameras.scorer(game_id) as scorer:
        if scorer.question is None or scorer.question.id != named:
            raise Refused("That question has been answered already.")
        scorer.answer(answer_from_json(body, scorer.question))
    return status(game_id)


@routes.post("/take-back")
def take_back(game_id: str | None) -> CameraStatusJson:
    version = json_body().integer("version")
    with services().cameras.scorer(game_id) as scorer:
        scorer.take_back(version)
    return status(game_id)


@blueprint.post("/games/<game_id>/camera/sender")
def lend(game_id: str) -> tuple[dict[str, str], int]:
    resumes = optional_json_body().optional_text("resumes")
    return {"sender": services().cameras.lend(services().games.get(game_id), resumes)}, 201


@blueprint.delete("/games/<game_id>/camera/sender")
def release(game_id: str) -> CameraStatusJson:
    services().cameras.release(game_id, request.args.get("sender"))
    return status(game_id)


@blueprint.post("/games/<game_id>/camera/frames")
async def frame(game_id: str) -> dict[str, object] | tuple[str, int]:
    sender, seconds, late = query_text("sender"), frame_seconds(), bool(query_flag("late"))
    if sender == SERVER or not await services().cameras.take(sender, image_body(), seconds, late):
        raise Refused("Another camera is watching the table now, or the server was restarted.")
    return {"arriving": services().cameras.of(game_id).arriving} if query_flag("arriving") else ("", 204)


def frame_seconds() -> float:
    if (milliseconds := query_number("ms", most=10**10 - 1)) is None:
        raise BadRequest('"ms" is missing from the query: add the time of the frame, in milliseconds.')
    return milliseconds / 1000


def _area(edges: object) -> tuple[float, ...]:
    if edges is None or edges == [0, 0, 1, 1]:
        return ()
    shares = edges if isinstance(edges, list) and len(edges) == 4 else []
    if not shares or not all(type(edge) in (int, float) and 0 <= edge <= 1 for edge in shares):
        raise BadRequest('"area" must be null, or [left, top, right, bottom] as shares from 0 to 1.')
    if min(shares[2] - shares[0], shares[3] - shares[1]) < 0.05:
        raise Refused("That area is too small: it must be a twentieth of the picture or more each way.")
    return tuple(shares)
