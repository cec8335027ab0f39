"""Every error as one plain message: JSON for programs, a page for people."""

import logging

from flask import Flask, Response, jsonify, make_response, render_template, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from pipsight.scoring import ScoringError
from pipsight.scoring.phrases import tr
from pipsight.service.errors import (
    BadRequest,
    Busy,
    NoKey,
    NotFound,
    Refused,
    RequestError,
    Stale,
    StorageError,
    TooLarge,
)
from pipsight.vision.load.errors import BadPhoto, PhotoTooLarge
from pipsight.webui.services import services

_HTTP_MESSAGES = {
    404: tr("There is nothing at this address."),
    500: tr("Pipsight hit a fault of its own. Your games are safe. Try again."),
}

_log = logging.getLogger(__name__)


def explain_errors(app: Flask) -> None:
    app.register_error_handler(RequestError, _request_error)
    app.register_error_handler(ScoringError, lambda error: _request_error(Refused(error)))
    app.register_error_handler(PhotoTooLarge, lambda error: _request_error(TooLarge(error)))
    app.register_error_handler(BadPhoto, lambda error: _request_error(BadRequest(error)))
    app.register_error_handler(HTTPException, _http_error)


def is_for_a_program() -> bool:
    return f"{request.path}/".startswith(("/api/", "/join/"))


def error_json(error: RequestError) -> dict[str, str]:
    return {"error": str(error), **({"detail": error.detail} if error.detail else {})}


def _request_error(error: RequestError) -> Response:
    if isinstance(error, Stale) and is_for_a_program():
        return make_response({**error_json(error), **services().games.state(error.game)}, error.status)
    if is_for_a_program():
        response = make_response(error_json(error), error.status)
    elif isinstance(error, NoKey):
        response = make_response(render_template("join.html"), error.status)
    else:
        response = _answer(error.status, error.title, str(error))
    if isinstance(error, NoKey):
        response.headers["WWW-Authenticate"] = "Bearer"
    elif isinstance(error, Busy):
        response.headers["Retry-After"] = "2"
    elif isinstance(error, StorageError):
        _log.error("%s", " ".join(error_json(error).values()))
    return response


def _http_error(error: HTTPException) -> Response:
    status = error.code or 500
    if isinstance(error, MethodNotAllowed):
        allowed = ", ".join(sorted(error.valid_methods or ()))
        response = _answer(status, error.name, f"This address takes {allowed}, not {request.method}.")
        response.headers["Allow"] = allowed
        return response
    title = {404: NotFound.title, 500: RequestError.title}.get(status, error.name.capitalize())
    return _answer(status, title, _HTTP_MESSAGES.get(status, error.description or error.name))


def _answer(status: int, title: str, message: str) -> Response:
    if is_for_a_program():
        return make_response(jsonify(error=message), status)
    return make_response(render_template("message.html", title=title, message=message), status)
