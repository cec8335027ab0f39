"""One game goes to another Pipsight as a link or a QR code."""

from typing import TypedDict

from flask import Blueprint

from pipsight.service import limits
from pipsight.service.history.imports import Imported
from pipsight.service.history.links import export_in, link_to, root_of
from pipsight.webui.bodies import json_body, query_text
from pipsight.webui.services import services

blueprint = Blueprint("travel", __name__, url_prefix="/api")


class Link(TypedDict):
    link: str
    to: str
    """The address as it was understood."""
    qr: str | None
    """The picture as a data: address, or None for a game that is too long for a QR code."""


@blueprint.get("/games/<game_id>/link")
def link(game_id: str) -> Link:
    root = root_of(query_text("to"))
    address = link_to(root, "".join(services().archive.export_game(game_id)))
    return {"link": address, "to": root, "qr": _qr_code(address)}


@blueprint.post("/receive")
def receive() -> Imported:
    return services().imports.take(export_in(json_body(limits.LINK_BYTES).text("link")), by_link=True)


def _qr_code(text: str) -> str | None:
    import segno  # Slow to import on a phone, and seldom needed.

    try:
        # The data is as good as random, so trying every mask would only cost time.
        code = segno.make_qr(text, error="l", mask=2)
    except segno.DataOverflowError:
        return None
    return code.svg_data_uri(light="white", omitsize=True)
