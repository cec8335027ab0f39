"""Reading a photo, and making it a throw. docs/http.md describes the routes."""

import hashlib
from dataclasses import replace

from flask import Blueprint, request

from pipsight.scoring.throws.observation import Observation, faces
from pipsight.scoring.wording import digits
from pipsight.service import limits
from pipsight.service.errors import BadRequest, DiceTooSmall
from pipsight.service.photos.flow import Snapshot
from pipsight.service.throws import shapes
from pipsight.service.throws.shapes import OutcomeJson
from pipsight.webui.bodies import image_body, json_body, query_flag, query_number, request_id
from pipsight.webui.services import services

blueprint = Blueprint("photos", __name__, url_prefix="/api")


@blueprint.post("/read")
async def read() -> dict[str, object]:
    count, most = (query_number(name, most=limits.DICE_IN_A_PHOTO) for name in ("expect", "most"))
    expect = dict.fromkeys(range(most + 1), 1.0) if count is None and most else count
    image = image_body()
    async with services().host.reader_turn() as reader:
        reading = await reader.read_async(image, expect)
    if reading.narrowest < (query_number("least") or 0):
        raise DiceTooSmall
    return {"file": "photo", **reading.to_json()}


@blueprint.post("/games/<game_id>/photos")
async def upload(game_id: str) -> OutcomeJson:
    if (version := query_number("version")) is None:
        raise BadRequest("Add ?version=, with the game's version from when the camera was opened.")
    said = Observation((), final=bool(query_flag("final")), retake=bool(query_flag("retake")))
    image, photo = image_body(), Snapshot(services().games.get(game_id), version, said)
    if given := request_id(request.args.get("id")):
        photo = replace(photo, id=hashlib.sha256(given.encode()).hexdigest()[:16])
    photos, least = services().photos, query_number("least") or 0
    if (first := request.args.get("add")) is not None:
        return outcome_json(await photos.add(photos.find(game_id, first), photo.id, image, least))
    return outcome_json(await photos.upload(photo, image, least))


@blueprint.get("/games/<game_id>/photos/<photo_id>")
def outcome(game_id: str, photo_id: str) -> OutcomeJson:
    return outcome_json(services().photos.find(game_id, photo_id))


@blueprint.post("/games/<game_id>/photos/<photo_id>")
def answer(game_id: str, photo_id: str) -> OutcomeJson:
    body, photo = json_body(), services().photos.find(game_id, photo_id)
    question, named = photo.question, body.text("question")
    if question is None or question.id != named:
        return outcome_json(photo)  # An answer that is sent again gets the outcome that it led to.
    if body.optional("again", bool):
        return outcome_json(services().photos.ask_again(photo))
    if (seen := shapes.answer_from_json(body, question)) is None:
        return outcome_json(replace(photo, question=None, entered=()))
    return outcome_json(services().photos.settle(replace(photo, seen=seen)))


@blueprint.delete("/learned-dice")
def forget() -> tuple[str, int]:
    services().learned.forget()
    return "", 204


def outcome_json(photo: Snapshot) -> OutcomeJson:
    question, seen = photo.question, photo.seen
    return {
        "photo": photo.id,
        "width": seen.size[0],
        "height": seen.size[1],
        "dice": shapes.asked_dice_json(question) if question else shapes.dice_json(seen.dice),
        "label": digits(faces(seen.in_view)) if photo.entered and not photo.outdated else None,
        "entered": photo.entered,
        "entered_at": photo.version if photo.entered else None,
        "question": shapes.question_json(question) if question else None,
        "hint": str(photo.hint) if photo.hint else None,
        "state": services().games.state(photo.game),
    }
