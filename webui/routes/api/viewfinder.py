"""The viewfinder's one route. docs/http.md describes it."""

import re

from flask import Blueprint, request

from pipsight.service.errors import BadRequest
from pipsight.service.photos.viewfinder import LiveFrame
from pipsight.service.throws.shapes import SightJson, Slot, outline
from pipsight.webui.bodies import image_body, query_flag, query_number, query_text, request_id
from pipsight.webui.routes.api.camera import frame_seconds
from pipsight.webui.routes.api.photos import outcome_json
from pipsight.webui.services import services

blueprint = Blueprint("viewfinder", __name__, url_prefix="/api")

_SLOT = re.compile("(-?[0-9]{1,9}):([0-6])")
_MOST_SLOTS = 100
_FLAGS = "final", "shutter", "dismissed", "asking", "mending", "late"


@blueprint.post("/games/<game_id>/viewfinder")
async def frame(game_id: str) -> SightJson:
    device, seconds = str(request_id(query_text("device"))), frame_seconds()
    flags, version = {name: bool(query_flag(name)) for name in _FLAGS}, query_number("version")
    live = LiveFrame(device, image_body(), seconds, slots=_said_of_slots(), version=version, **flags)
    result = await services().viewfinders.see(game_id, live)
    preview = result.preview
    return {
        "status": preview.status,
        "hint": preview.hint,
        "missing": preview.missing,
        "pause": preview.pause,
        "dice": [
            {
                **outline(each, preview.width, preview.height),
                "number": each.number,
                "spare": each.number in result.spares,
            }
            for each in preview.dice
        ],
        "slots": [
            Slot(number=each.number, value=each.die.value, doubtful=bool(each.die.doubt))
            if each
            else Slot(number=0, value=0, doubtful=False)
            for each in preview.slots
        ],
        "lost": preview.lost,
        "outcome": outcome_json(result.photo) if result.photo else None,
    }


def _said_of_slots() -> dict[int, int]:
    pairs = [_SLOT.fullmatch(each) for each in request.args.get("slots", "").split(",") if each]
    if not all(pairs) or len(pairs) > _MOST_SLOTS:
        raise BadRequest(f'"slots" must be up to {_MOST_SLOTS} numbers of dice with faces, such as 7:4,-1:6.')
    return {int(pair[1]): int(pair[2]) for pair in pairs if pair}
