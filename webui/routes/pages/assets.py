"""Lets a phone keep the scripts and styles, which are some sixty files for the game page.

Their addresses begin with a stamp that changes with any of them. A module's imports are relative, so they
carry it too, and a page that is opened again costs one request.
"""

import hashlib
from functools import cache
from pathlib import Path
from typing import Any

from flask import Blueprint, current_app, request
from werkzeug import Response

from pipsight.webui import languages

_FOLDER = Path(__file__).parents[2] / "static"
_FOR_GOOD = "public, max-age=31536000, immutable"

blueprint = Blueprint("assets", __name__)


@cache
def _stamp() -> str:
    digest = hashlib.sha256()
    for path in sorted([*_FOLDER.rglob("*.*"), *languages.FOLDER.glob("*.po")]):
        digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()[:10]


@blueprint.app_url_defaults
def _add_stamp(endpoint: str, values: dict[str, Any]) -> None:
    # The phone app stores its files by itself, and has them under their own names.
    if endpoint == "static" and current_app.config.get("PIPSIGHT_HOST") != "phone":
        values["filename"] = f"{_stamp()}/{values['filename']}"


@blueprint.app_url_value_preprocessor
def _remove_stamp(endpoint: str | None, values: dict[str, Any] | None) -> None:
    if endpoint == "static" and values:
        values["filename"] = values["filename"].removeprefix(f"{_stamp()}/")


@blueprint.after_app_request
def _let_it_be_kept(response: Response) -> Response:
    if request.endpoint == "static" and response.status_code < 400 and f"/{_stamp()}/" in request.path:
        response.headers["Cache-Control"] = _FOR_GOOD
    return response
