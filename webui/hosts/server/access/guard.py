"""The one check in front of every route, and the headers behind every answer."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from urllib.parse import quote, urlencode

from flask import Flask, current_app, jsonify, make_response, redirect, render_template, request
from werkzeug import Response

from pipsight.scoring.phrases import tr
from pipsight.service.errors import Forbidden, NoKey
from pipsight.webui.hosts.server.access.codes import JoinCodes
from pipsight.webui.hosts.server.access.key import Key
from pipsight.webui.hosts.server.access.origins import Origin
from pipsight.webui.refusals import is_for_a_program

NEEDS_TLS = "pipsight.needs_tls"
"""In a request's environment: whether other devices must use HTTPS. Other WSGI servers leave it out."""

_EXTENSION = "pipsight.access"
_NEED_NO_KEY = frozenset({"joining.ask_for_code", "joining.claim_code"})
_COOKIE_SECONDS = 400 * 24 * 60 * 60  # The longest that browsers allow.
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' blob: data:; media-src 'self' blob:; "
        "object-src 'none'; base-uri 'self'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}


@dataclass
class Access:
    key: Key
    join_codes: JoinCodes = field(default_factory=JoinCodes)
    trusted_names: set[str] = field(default_factory=set)
    """The host names under which someone has shown the key."""
    last_reached_by: str | None = None
    """The address by which another device last joined."""
    on_new_key: Callable[[], object] = lambda: None

    def renew_key(self) -> None:
        self.key.renew()
        self.join_codes.forget_all()
        self.on_new_key()


def access(app: Flask | None = None) -> Access:
    found: Access = (app or current_app).extensions[_EXTENSION]
    return found


def guard(app: Flask, by: Access) -> None:
    app.extensions[_EXTENSION] = by
    app.before_request_funcs.setdefault(None, []).insert(0, _check_access)
    app.after_request(_add_headers)


def requested_origin() -> Origin:
    return Origin.parse(request.headers.get("Host", ""), request.is_secure)


def comes_from_another_device() -> bool:
    """This computer's own requests come from loopback, or from the very address that they call."""
    sender = Origin((request.remote_addr or "").removeprefix("::ffff:"))
    called = request.environ.get("SERVER_ADDR", requested_origin().name).removeprefix("::ffff:")
    return bool(sender.address) and not sender.is_loopback and sender.name != called


def admit(response: Response) -> Response:
    """Give the browser the cookie."""
    origin = requested_origin()
    name, value = access().key.cookie(origin)
    # Strict would withhold the cookie when the link is opened from a QR scanner or a chat.
    response.set_cookie(
        name, value, max_age=_COOKIE_SECONDS, httponly=True, samesite="Lax", secure=origin.secure
    )
    if comes_from_another_device():
        access().last_reached_by = origin.name
    access().trusted_names.add(origin.name)
    return response


def _needs_tls() -> bool:
    return bool(request.environ.get(NEEDS_TLS)) and comes_from_another_device()


def _check_access() -> Response | None:
    if request.endpoint == "static":
        return None
    if _needs_tls() and not request.is_secure:
        return _lead_to_tls()
    key = access().key
    if key.matches_bearer(request.headers.get("Authorization", "")):
        return None
    opens_a_page = request.method in ("GET", "HEAD") and not is_for_a_program()
    offers_key = opens_a_page and "key" in request.args
    if offers_key and key.matches(request.args["key"]):
        return admit(_redirect_without_key())
    if request.endpoint in _NEED_NO_KEY:
        _refuse_strange_names()
    elif not key.matches_cookie(request.headers.get("Cookie", ""), requested_origin()):
        raise NoKey
    if not opens_a_page and _comes_from_another_site():
        raise Forbidden("This request came from another website. Use Pipsight's own page.")
    return _redirect_without_key() if offers_key else None


def _lead_to_tls() -> Response:
    """People learn of the browser's warning before it comes. Nothing secret is in these answers."""
    secure = _secure_url()
    if not is_for_a_program():
        return make_response(render_template("secure.html", secure=secure, page=_path_without_key()))
    if "Authorization" in request.headers:
        raise Forbidden("Pipsight now has a secure address: use {address}.", address=secure)
    # At a 401, a page that is open keeps its unsent moves and reloads, which shows it the page above.
    return make_response(
        jsonify(error=tr("Pipsight now has a secure address. Reload this page to go there.")), 401
    )


def _secure_url() -> str:
    origin = requested_origin()
    return replace(origin, port=origin.port or 80, secure=True).url


def _refuse_strange_names() -> None:
    origin = requested_origin()
    if not origin.is_local and origin.name not in access().trusted_names:
        raise Forbidden("To join by a code, open Pipsight by the address that it printed, not by this name.")


def _comes_from_another_site() -> bool:
    # Browsers send Sec-Fetch-Site only to localhost and HTTPS, but Origin with every write.
    if request.headers.get("Sec-Fetch-Site", "none") not in ("same-origin", "none"):
        return True
    source = request.headers.get("Origin") or request.headers.get("Referer")
    if source is None:
        return False
    source_host = source.partition("://")[2].partition("/")[0]
    return not source_host or source_host.lower() != request.headers.get("Host", "").lower()


def _redirect_without_key() -> Response:
    return redirect(_path_without_key(), 303)


def _path_without_key() -> str:
    query = urlencode([(name, value) for name, value in request.args.items(multi=True) if name != "key"])
    path = "/" + quote(request.path.lstrip("/"))
    return f"{path}?{query}" if query else path


def _add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    # The plain page loads the icon over HTTPS, to see whether this browser is past the warning.
    if _needs_tls() and not request.is_secure:
        policy = _HEADERS["Content-Security-Policy"]
        response.headers["Content-Security-Policy"] = f"{policy}; connect-src {_secure_url()}"
    elif _needs_tls() and request.endpoint == "static" and request.path.endswith("/icon.svg"):
        response.headers["Cross-Origin-Resource-Policy"] = "cross-origin"
    if request.endpoint != "static":
        response.headers["Cache-Control"] = "no-store"
    return response
