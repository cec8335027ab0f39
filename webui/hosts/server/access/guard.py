"""The one check in front of every route, and the headers behind every answer."""

from dataclasses import dataclass, field
from urllib.parse import quote, urlencode

from flask import Flask, current_app, redirect, request
from werkzeug import Response

from pipsight.service.errors import Forbidden, NoKey
from pipsight.webui.hosts.server.access.codes import JoinCodes
from pipsight.webui.hosts.server.access.hosts import Host
from pipsight.webui.hosts.server.access.key import Key
from pipsight.webui.refusals import is_for_a_program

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


@dataclass(frozen=True)
class Access:
    key: Key
    join_codes: JoinCodes = field(default_factory=JoinCodes)
    trusted_names: set[str] = field(default_factory=set)
    """The host names under which someone has shown the key."""


def access(app: Flask | None = None) -> Access:
    found: Access = (app or current_app).extensions[_EXTENSION]
    return found


def guard(app: Flask, by: Access) -> None:
    app.extensions[_EXTENSION] = by
    app.before_request_funcs.setdefault(None, []).insert(0, _check_access)
    app.after_request(_add_headers)


def requested_host() -> Host:
    return Host.parse(request.headers.get("Host", ""))


def admit(response: Response) -> Response:
    """Give the browser the cookie."""
    host = requested_host()
    name, value = access().key.cookie(host)
    # Strict would withhold the cookie when the link is opened from a QR scanner or a chat.
    response.set_cookie(name, value, max_age=_COOKIE_SECONDS, httponly=True, samesite="Lax")
    access().trusted_names.add(host.name)
    return response


def _check_access() -> Response | None:
    key = access().key
    if request.endpoint == "static" or key.matches_bearer(request.headers.get("Authorization", "")):
        return None
    opens_a_page = request.method in ("GET", "HEAD") and not is_for_a_program()
    offers_key = opens_a_page and "key" in request.args
    if offers_key and key.matches(request.args["key"]):
        return admit(_redirect_without_key())
    if request.endpoint in _NEED_NO_KEY:
        _refuse_strange_names()
    elif not key.matches_cookie(request.headers.get("Cookie", ""), requested_host()):
        raise NoKey
    if not opens_a_page and _comes_from_another_site():
        raise Forbidden("This request came from another website. Use Pipsight's own page.")
    return _redirect_without_key() if offers_key else None


def _refuse_strange_names() -> None:
    host = requested_host()
    if not host.is_local and host.name not in access().trusted_names:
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
    query = urlencode([(name, value) for name, value in request.args.items(multi=True) if name != "key"])
    path = "/" + quote(request.path.lstrip("/"))
    return redirect(f"{path}?{query}" if query else path, 303)


def _add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    if request.endpoint != "static":
        response.headers["Cache-Control"] = "no-store"
    return response
