"""Reading a photo, and making it a throw."""

from typing import Any

from flask import Blueprint, request

from pipsight.service import limits
from pipsight.service.errors import BadRequest
from pipsight.webui.bodies import image_body, json_body, query_flag, query_number, request_id
from pipsight.webui.services import services

blueprint = Blueprint("photos", __name__, url_prefix="/api")


@blueprint.post("/read")
async def read() -> dict[str, Any]:
    expect, image = query_number("expect", most=limits.DICE_IN_A_PHOTO), image_body()
    async with services().host.reader_turn() as reader:
        return {"file": "photo", **(await reader.read_async(image, expect=expect)).to_json()}


@blueprint.post("/games/<game_id>/photos")
async def upload(game_id: str) -> dict[str, Any]:
    version = query_number("version")
    if version is None:
        raise BadRequest("Add ?version=, with the game's version from when the camera was opened.")
    photo_id, final = request_id(request.args.get("id")), bool(query_flag("final"))
    return await services().photos.upload(game_id, image_body(), version, photo_id, final)


@blueprint.post("/games/<game_id>/photos/<photo_id>")
def answer(game_id: str, photo_id: str) -> dict[str, Any]:
    return services().photos.answer(game_id, photo_id, json_body())
