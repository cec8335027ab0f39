"""Letting others in: the QR code, a TV's short code, and a new key."""

import io
from typing import Any

import segno
from flask import Blueprint, jsonify, request
from werkzeug import Response

from pipsight.webui.bodies import json_body
from pipsight.webui.hosts.server.access.codes import CODE_SECONDS
from pipsight.webui.hosts.server.access.guard import access, admit, requested_host
from pipsight.webui.hosts.server.access.hosts import Host
from pipsight.webui.hosts.server.addresses import invitation_link, reachable_hosts
from pipsight.webui.services import services

blueprint = Blueprint("joining", __name__)


@blueprint.get("/api/invite")
def invite() -> dict[str, Any]:
    host, key = _host_for_others(), access().key
    return {
        "link": invitation_link(host, key.text),
        "address": f"{host.url}/board",
        "keep_photos": services().settings.keep_photos,
        "key_renewable": key.renewable,
    }


@blueprint.get("/api/invite.svg")
def invite_as_qr_code() -> Response:
    drawing = io.BytesIO()
    code = segno.make_qr(invitation_link(_host_for_others(), access().key.text), error="m")
    code.save(drawing, kind="svg", scale=8, light="white", omitsize=True, title="Scan to join")
    return Response(drawing.getvalue(), mimetype="image/svg+xml")


@blueprint.post("/api/key")
def renew_key() -> Response:
    access().key.renew()
    access().join_codes.forget_all()
    services().events.end_all("key")
    return admit(jsonify(invite()))


@blueprint.post("/join/codes")
def ask_for_code() -> dict[str, Any]:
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


def _host_for_others() -> Host:
    """An address that reached the server from another device is proven; any other is looked up."""
    used = requested_host()
    listening = Host(request.environ["SERVER_NAME"], int(request.environ["SERVER_PORT"]))
    if (used.address and not used.is_loopback) or not listening.is_every_interface:
        return used
    return reachable_hosts(listening)[0]
