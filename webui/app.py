"""The Flask app that every host runs."""

import mimetypes
from collections.abc import Callable, Coroutine
from typing import Any

from flask import Flask
from flask.json.provider import DefaultJSONProvider

from pipsight.service import limits
from pipsight.service.services import Services
from pipsight.vision.inference import run_now
from pipsight.webui.refusals import explain_errors
from pipsight.webui.routes import api, blueprints_in, pages
from pipsight.webui.services import EXTENSION


class _InSeatOrder(DefaultJSONProvider):
    sort_keys = False


class _App(Flask):
    json_provider_class = _InSeatOrder

    def async_to_sync(self, func: Callable[..., Coroutine[Any, Any, Any]]) -> Callable[..., Any]:
        """Natively nothing suspends, so an `async def` view needs no event loop. The phone awaits it."""
        return lambda *args, **kwargs: run_now(func(*args, **kwargs))


def build_app(services: Services) -> Flask:
    app = _App(__name__)
    app.config.update(DEBUG=False, MAX_CONTENT_LENGTH=limits.UPLOAD_BYTES)
    app.extensions[EXTENSION] = services
    # Windows takes these types from its registry, where they are often wrong.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    mimetypes.add_type("image/svg+xml", ".svg")
    explain_errors(app)
    for blueprint in blueprints_in(api):
        app.register_blueprint(blueprint)
    for blueprint in blueprints_in(pages):
        app.register_blueprint(blueprint, name=f"pages_{blueprint.name}")
    return app
