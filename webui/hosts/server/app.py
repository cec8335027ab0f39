"""The app as a server runs it: behind a key, and open to other devices."""

import logging
from os import PathLike
from pathlib import Path

from flask import Flask

from pipsight.service.errors import RequestError
from pipsight.service.services import Services
from pipsight.service.settings import Settings
from pipsight.vision import Reader
from pipsight.vision.inference import run_now
from pipsight.webui.app import build_app
from pipsight.webui.hosts.server.access.guard import Access, guard
from pipsight.webui.hosts.server.access.key import Key
from pipsight.webui.hosts.server.feed import Feed
from pipsight.webui.hosts.server.host import ServerHost
from pipsight.webui.routes import joining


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
    """The scorecard as a WSGI app, for one process with many threads. docs/python.md has the arguments."""
    folder = Path(data_dir)
    host = ServerHost(reader, model_dir)
    settings = Settings(folder, cache_dir or folder / "cache", keep_photos, computer_pace, camera)
    services = Services(settings, host)
    services.on_close(host.scheduler.close)
    try:
        access = Access(Key(folder / "key", key))
    except BaseException:
        services.close()
        raise
    app = build_app(services)
    guard(app, access)
    app.register_blueprint(joining.blueprint)
    if camera is not None:
        services.on_close(Feed(camera, services.cameras).close)
    return app


def warm_up(services: Services) -> None:
    """Get the advice and the reader ready while the names are typed."""

    def load_reader() -> None:
        try:
            run_now(services.host.load_reader())
        except RequestError as error:
            logging.getLogger(__name__).error("%s", error)

    services.analyst.warm()
    services.host.scheduler.submit(load_reader)
