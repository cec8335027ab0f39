"""The Flask app that every host runs."""

import mimetypes
from collections.abc import Callable, Coroutine
from typing import Any

from flask import Flask, Response
from flask.json.provider import DefaultJSONProvider

from pipsight.scoring.language import translated
from pipsight.service import limits
from pipsight.service.services import Services
from pipsight.vision.inference import run_now
from pipsight.webui import languages
from pipsight.webui.refusals import explain_errors
from pipsight.webui.routes import api, blueprints_in, pages
from pipsight.webui.services import EXTENSION
from pipsight.webui.translation import device_language, translate_templates


class _Json(DefaultJSONProvider):
    # Players stay in seat order.
    sort_keys = False

    def dumps(self, obj: Any, **kwargs: Any) -> str:
        return super().dumps(translated(obj, device_language()), **kwargs)


class _App(Flask):
    json_provider_class = _Json

    def send_static_file(self, filename: str) -> Response:
        """A language's script is compiled from its catalogue."""
        for code in languages.codes():
            if filename == f"languages/{code}.js":
                return Response(languages.page_script(code), mimetype="text/javascript")
        return super().send_static_file(filename)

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
    translate_templates(app)
    for blueprint in blueprints_in(api):
        app.register_blueprint(blueprint)
    for blueprint in blueprints_in(pages):
        app.register_blueprint(blueprint, name=f"pages_{blueprint.name}")
    return app
