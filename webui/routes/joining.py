"""Letting others in: the QR code, a TV's short code, and a new key. Only a server has these routes."""

import io
import re
from dataclasses import replace
from typing import TypedDict

import segno
from flask import Blueprint, jsonify, request
from werkzeug import Response

from pipsight.service.errors import BadRequest, NotFound
from pipsight.webui.bodies import json_body
from pipsight.webui.hosts.server.access.codes import CODE_SECONDS
from pipsight.webui.hosts.server.access.guard import (
    NEEDS_TLS,
    access,
    admit,
    comes_from_another_device,
    requested_origin,
)
from pipsight.webui.hosts.server.access.origins import Origin
from pipsight.webui.hosts.server.addresses import Endpoint, invitation_link, ways_in
from pipsight.webui.services import services

blueprint = Blueprint("joining", __name__)

_PAGE = re.compile(r"[a-z0-9-]+(/[a-z0-9-]+)*")


class Invitation(TypedDict):
    link: str
    address: str
    adapter: str | None


@blueprint.get("/api/invite")
def invite() -> dict[str, object]:
    best, *others = _invitations()
    return {
        **best,
        "others": others,
        "secure": request.environ.get(NEEDS_TLS, request.is_secure),
        "keep_photos": services().settings.keep_photos,
        "key_renewable": access().key.renewable,
    }


@blueprint.get("/api/invite.svg")
def invite_as_qr_code() -> Response:
    address = request.args.get("address")
    chosen = next((each for each in _invitations() if address in (None, each["address"])), None)
    if chosen is None:
        raise NotFound("This computer no longer has that address.")
    drawing = io.BytesIO()
    code = segno.make_qr(chosen["link"], error="m")
    code.save(drawing, kind="svg", scale=8, light="white", omitsize=True, title="Scan to join")
    return Response(drawing.getvalue(), mimetype="image/svg+xml")


@blueprint.post("/api/key")
def renew_key() -> Response:
    access().renew_key()
    services().events.end_all("key")
    return admit(jsonify(invite()))


@blueprint.post("/join/codes")
def ask_for_code() -> dict[str, object]:
    asked = access().join_codes.ask(request.remote_addr or "")
    return {"code": asked.code, "token": asked.token, "seconds": CODE_SECONDS}


@blueprint.post("/join/claim")
def claim_code() -> Response:
    approved = access().join_codes.claim(json_body().text("token"))
    response = jsonify(approved=approved)
    return admit(response) if approved else response


@blueprint.post("/api/join")
def approve_code() -> tuple[str, int]:
    access().join_codes.approve(json_body().text("code"))
    return "", 204


def _invitations() -> list[Invitation]:
    page = request.args.get("page", "play")
    if len(page) > 100 or not _PAGE.fullmatch(page):
        raise BadRequest('"page" must be the path of a page, such as games/5c1f0a9e77b2.')
    return [
        {
            "link": invitation_link(
                way.origin, access().key.text, page, request.environ.get(NEEDS_TLS, False)
            ),
            "address": f"{way.origin.url}/board",
            "adapter": way.adapter,
        }
        for way in _ways_for_others()
    ]


def _ways_for_others() -> list[Endpoint]:
    """An address by which another device has come is proven, and goes before any that is looked up."""
    used = requested_origin()
    if NEEDS_TLS in request.environ:  # Pipsight's own server leads from the plain address to the right one.
        used = replace(used, port=used.port or (443 if used.secure else None), secure=False)
    listening = Origin(request.environ["SERVER_NAME"], int(request.environ["SERVER_PORT"]), used.secure)
    if not listening.is_every_interface:
        return [Endpoint(used)]
    ways = ways_in(listening)
    if used.is_loopback or used.is_every_interface or not (used.address or comes_from_another_device()):
        return sorted(ways, key=lambda way: way.origin.name != access().last_reached_by)
    same = [way for way in ways if way.origin == used]
    return [
        *(same or [Endpoint(used)]),
        *(way for way in ways if way not in same and not way.origin.is_loopback),
    ]
