"""The viewfinder's one route. docs/http.md describes it."""

from flask import Blueprint

from pipsight.service.photos.viewfinder import LiveFrame
from pipsight.service.throws.shapes import SightJson, outline
from pipsight.webui.bodies import image_body, query_flag, query_text, request_id
from pipsight.webui.routes.api.camera import frame_seconds
from pipsight.webui.routes.api.photos import outcome_json
from pipsight.webui.services import services

blueprint = Blueprint("viewfinder", __name__, url_prefix="/api")


@blueprint.post("/games/<game_id>/viewfinder")
async def frame(game_id: str) -> SightJson:
    device, seconds = str(request_id(query_text("device"))), frame_seconds()
    flags = {name: bool(query_flag(name)) for name in ("final", "shutter", "dismissed", "asking")}
    result = await services().viewfinders.see(game_id, LiveFrame(device, image_body(), seconds, **flags))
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
        "outcome": outcome_json(result.photo) if result.photo else None,
    }
