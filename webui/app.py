"""The app factory."""

import mimetypes
from os import PathLike
from pathlib import Path

from flask import Flask
from flask.json.provider import DefaultJSONProvider

from pipsight.service import limits
from pipsight.service.settings import Settings
from pipsight.vision import Reader
from pipsight.webui.hosts.server.access.guard import guard
from pipsight.webui.refusals import explain_errors
from pipsight.webui.routes import pages
from pipsight.webui.routes.api import camera as webcam
from pipsight.webui.routes.api import games, history, joining, live, photos
from pipsight.webui.routes.pages import screens
from pipsight.webui.services import EXTENSION, Services


class _InSeatOrder(DefaultJSONProvider):
    sort_keys = False


def create_app(
    data_dir: str | PathLike[str],
    *,
    key: str | None = None,
    reader: Reader | None = None,
    model_dir: Path | None = None,
    cache_dir: Path | None = None,
    camera: str | None = None,
    keep_photos: bool = False,
    computer_pace: float = 1.2,
) -> Flask:
    """The scorecard as a WSGI app, for one process with many threads. docs/serving.md has the arguments."""
    folder = Path(data_dir)
    settings = Settings(folder, cache_dir or folder / "cache", model_dir, camera, keep_photos, computer_pace)
    app = Flask(__name__)
    app.json = _InSeatOrder(app)
    app.config.update(DEBUG=False, MAX_CONTENT_LENGTH=limits.UPLOAD_BYTES)
    app.extensions[EXTENSION] = Services(settings, key, reader)
    # Windows takes these types from its registry, where they are often wrong.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    mimetypes.add_type("image/svg+xml", ".svg")
    guard(app)
    explain_errors(app)
    for feature in (games, history, joining, live, photos, screens, pages, webcam):
        app.register_blueprint(feature.blueprint)
    return app
