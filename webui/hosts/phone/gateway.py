"""Takes the shell's requests to the Flask app, as a WSGI server would, but awaits its `async` views."""

import asyncio
import gc
import inspect
import io
import random
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, NoReturn, cast
from urllib.parse import quote, unquote_to_bytes

from flask import Blueprint, Flask
from jinja2 import FileSystemBytecodeCache
from werkzeug import Response

from pipsight.scoring.advice import Analyst
from pipsight.service.errors import NotFound, StorageError
from pipsight.service.host import Timer
from pipsight.service.services import Services
from pipsight.service.settings import Settings
from pipsight.webui.app import build_app
from pipsight.webui.services import EXTENSION

from .bridge import Bridge, JsBytes
from .host import STREAM, PhoneHost

# web/workers/game.js fills these folders, and keeps the first two.
_SETTINGS = Settings(data_dir=Path("/data"), cache_dir=Path("/cache"))
_SHIPPED_TABLES = Path("/tables")
_COMPILED_TEMPLATES = "/bytecode"

_FIRST_TEMPLATES = ("home.html", "base.html", "parts/macros.html", "parts/sprite.html")
_IDLE_SECONDS = 1.5
_SLICE_SECONDS = 0.02
_SQLITE_MARK = b"SQLite format 3\0"
_PAGE_POLICY = (
    "default-src 'self'; img-src 'self' blob: data:; media-src 'self' blob:; "
    "object-src 'none'; base-uri 'self'; form-action 'self'; frame-ancestors 'self'"
)
_KEPT_IN_A_QUERY = "%&=+/?:,;@"

Reply = tuple[int, list[tuple[str, str]], bytes]


def prepare() -> None:
    """Do all that is the same at every start. Later starts begin from a snapshot that is made after this."""
    app = _phone_app()
    app.url_map.update()
    for name in _FIRST_TEMPLATES:
        app.jinja_env.get_template(name)
    gc.collect()
    gc.freeze()


class Gateway:
    def __init__(self, bridge: Bridge, root: str) -> None:
        """`root` is the path under which the pages are, as the browser writes it."""
        # Every start from one snapshot of Python would otherwise draw the same numbers.
        random.seed()
        self._root = root
        self._host = host = PhoneHost(bridge)
        self._analyst = Analyst(
            _SETTINGS.cache_dir,
            submit=host.scheduler.submit,
            builder=host.build_table,
            shipped=_SHIPPED_TABLES,
        )
        self.hang_up = host.hang_up
        self.open()
        self._warm_up: Timer | None = None

    def open(self) -> None:
        """Start on the data folder as it now is."""
        self._services = Services(_SETTINGS, self._host, self._analyst)
        self._app = _phone_app()
        self._app.extensions[EXTENSION] = self._services

    def close(self) -> None:
        self._services.close()
        # A request that is under way keeps this app, and so cannot write to the next one's store.
        _phone_app.cache_clear()

    async def answer(
        self, method: str, address: str, content_type: str, body: JsBytes, stream: int, language: str
    ) -> Reply:
        content = body.to_bytes()
        if address.endswith("api/import") and content.startswith(_SQLITE_MARK):
            content = self._export_of(content)
        app, environ = self._app, self._environ(method, address, content_type, content)
        environ |= {STREAM: stream, "HTTP_ACCEPT_LANGUAGE": language}
        with app.request_context(environ):
            try:
                response = await _dispatch(app)
            except Exception as error:
                response = app.handle_exception(error)
            response.headers["Content-Security-Policy"] = _PAGE_POLICY
            self._load_reader_when_idle()
            with response:
                return (
                    response.status_code,
                    list(response.headers),
                    await _joined(response.get_app_iter(environ)),
                )

    def _export_of(self, database: bytes) -> bytes:
        """The games in a file from web/rescue. Of a damaged one there is nothing, which an import refuses."""
        with tempfile.TemporaryDirectory() as folder:
            settings = replace(_SETTINGS, data_dir=Path(folder))
            settings.database_path.write_bytes(database)
            try:
                with closing(Services(settings, self._host, self._analyst)) as services:
                    return "".join(services.archive.export()).encode()
            except StorageError:
                return b""

    def _load_reader_when_idle(self) -> None:
        """While the names are typed or the dice are thrown, so that the first photo need not wait for it."""
        if self._warm_up:
            self._warm_up.cancel()
        if not self._host.has_reader:
            scheduler = self._host.scheduler
            self._warm_up = scheduler.call_later(
                _IDLE_SECONDS, lambda: scheduler.start(self._host.load_reader())
            )

    def _environ(self, method: str, address: str, content_type: str, body: bytes) -> dict[str, Any]:
        path, _, query = address.partition("#")[0].removeprefix("./").lstrip("/").partition("?")
        return {
            "REQUEST_METHOD": method.upper(),
            "SCRIPT_NAME": unquote_to_bytes(self._root).decode("latin-1"),
            "PATH_INFO": unquote_to_bytes(f"/{path}").decode("latin-1"),
            "QUERY_STRING": quote(query, safe=_KEPT_IN_A_QUERY),
            "CONTENT_TYPE": content_type,
            "CONTENT_LENGTH": str(len(body)),
            "SERVER_NAME": "localhost",
            "SERVER_PORT": "443",
            "SERVER_PROTOCOL": "HTTP/1.1",
            "wsgi.url_scheme": "https",
            "wsgi.input": io.BytesIO(body),
            "wsgi.errors": sys.stderr,
        }


@cache
def _phone_app() -> Flask:
    """It has no services until it is opened."""
    app = build_app(cast(Services, None))
    app.config["PIPSIGHT_HOST"] = "phone"
    app.register_blueprint(Blueprint("phone", __name__, template_folder="templates"))
    app.jinja_env.bytecode_cache = FileSystemBytecodeCache(_COMPILED_TEMPLATES)
    app.async_to_sync = _left_async  # type: ignore[method-assign]
    app.view_functions["camera.preview"] = _no_preview
    return app


def _no_preview(game_id: str | None = None) -> NoReturn:
    """OpenCV.js cannot write a JPEG."""
    raise NotFound("On the phone, only the page that has the camera shows its picture.")


def _left_async(func: Callable[..., Any]) -> Callable[..., Any]:
    return func


async def _joined(pieces: Iterable[bytes]) -> bytes:
    """Other requests have their turn while a long answer, such as an export, is made."""
    body, resumed = bytearray(), time.monotonic()
    for piece in pieces:
        body += piece
        if time.monotonic() - resumed > _SLICE_SECONDS:
            await asyncio.sleep(_SLICE_SECONDS / 4)
            resumed = time.monotonic()
    return bytes(body)


async def _dispatch(app: Flask) -> Response:
    result: Any
    try:
        result = app.preprocess_request()
        if result is None:
            result = app.dispatch_request()
        if inspect.isawaitable(result):
            result = await result
    except Exception as error:
        result = app.handle_user_exception(error)
    return app.finalize_request(result)
