"""Runs the Flask app under an ASGI server: each request on a thread, and no body ever on the disk."""

import asyncio
import io
import sys
from collections.abc import Awaitable, Callable, Coroutine, Mapping
from concurrent.futures import Executor
from contextlib import closing, suppress
from typing import Any
from urllib.parse import unquote_to_bytes
from wsgiref.types import WSGIApplication, WSGIEnvironment

from werkzeug.exceptions import ClientDisconnected
from werkzeug.wsgi import ClosingIterator

from pipsight.service import limits
from pipsight.webui.hosts.server.streams import Relay, Stream

Message = Mapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

_DRAIN_SECONDS = 20


class Exchange:
    """One request and its answer."""

    def __init__(self, scope: Message, receive: Receive, send: Send, environ: WSGIEnvironment) -> None:
        self._loop = asyncio.get_running_loop()
        self._receive = receive
        self._send = send
        self._environ = {**_environ_of(scope), **environ}
        self._start: Message = {}
        self._more_body = True

    async def answer(self, app: WSGIApplication, threads: Executor, relay: Relay) -> None:
        small = int(self._environ.get("CONTENT_LENGTH") or 0) <= limits.JSON_BYTES
        if small and "HTTP_TRANSFER_ENCODING" not in self._environ:
            try:
                self._environ["wsgi.input"] = io.BytesIO(await self._whole_body())
            except ClientDisconnected:
                return
        else:
            self._environ["wsgi.input"] = _BodyOnDemand(self._next_piece, self._loop)
        body = await self._loop.run_in_executor(threads, self._run, app)
        if isinstance(body, Stream):
            with closing(body):
                await self._until_hang_up(relay.carry(body, self._write))
            body = b""
        unread = self._more_body
        await self._write(body, more=unread)
        if unread:
            await self._discard_the_rest()
            await self._write(b"", more=False)

    async def _discard_the_rest(self) -> None:
        """A client that reads only once it has sent everything would else see a reset, not the refusal."""
        with suppress(ClientDisconnected, TimeoutError):
            async with asyncio.timeout(_DRAIN_SECONDS):
                while await self._next_piece():
                    pass

    def _run(self, app: WSGIApplication) -> bytes | Stream:
        """On a thread. A body of known length is returned whole, and any other is sent as it comes."""
        body = app(self._environ, self._start_response)
        if isinstance(body, Stream):
            return body
        with closing(ClosingIterator(body)) as pieces:
            if any(name == b"content-length" for name, _ in self._start["headers"]):
                return b"".join(pieces)
            for piece in pieces:
                asyncio.run_coroutine_threadsafe(self._write(piece), self._loop).result()
        return b""

    def _start_response(self, status: str, headers: list[tuple[str, str]], _: object = None) -> Any:
        encoded = [(name.lower().encode("latin-1"), value.encode("latin-1")) for name, value in headers]
        self._start = {"type": "http.response.start", "status": int(status[:3]), "headers": encoded}

    async def _write(self, piece: bytes, more: bool = True) -> None:
        if self._start:
            start, self._start = self._start, {}
            await self._send(start)
        await self._send({"type": "http.response.body", "body": piece, "more_body": more})

    async def _until_hang_up(self, work: Coroutine[object, object, None]) -> None:
        async def hang_up() -> None:
            while (await self._receive())["type"] != "http.disconnect":
                pass

        self._more_body = False
        tasks = asyncio.create_task(work), asyncio.create_task(hang_up())
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
        done.pop().result()

    async def _whole_body(self) -> bytes:
        body = b""
        while piece := await self._next_piece():
            body += piece
        return body

    async def _next_piece(self) -> bytes:
        """Empty at the end of the body."""
        while self._more_body:
            try:
                async with asyncio.timeout(limits.IDLE_SECONDS):
                    message = await self._receive()
            except TimeoutError:
                message = {"type": "http.disconnect"}
            self._more_body = message.get("more_body", False)
            if message["type"] == "http.disconnect":
                raise ClientDisconnected
            if message["body"]:
                return bytes(message["body"])
        return b""


class _BodyOnDemand(io.RawIOBase):
    """A large body is taken in only as the app reads it, so a stranger's upload is refused by its headers."""

    def __init__(self, next_piece: Callable[[], Any], loop: asyncio.AbstractEventLoop) -> None:
        self._next_piece = next_piece
        self._loop = loop
        self._unread = memoryview(b"")

    def readinto(self, buffer: Any) -> int:
        if not self._unread:
            self._unread = memoryview(
                asyncio.run_coroutine_threadsafe(self._next_piece(), self._loop).result()
            )
        count = min(len(buffer), len(self._unread))
        buffer[:count], self._unread = self._unread[:count], self._unread[count:]
        return count


def _environ_of(scope: Message) -> WSGIEnvironment:
    environ: WSGIEnvironment = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote_to_bytes(scope["raw_path"]).decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": scope["client"][0] if scope["client"] else "",
        "wsgi.version": (1, 0),
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.errors": sys.stderr,
        "wsgi.input_terminated": True,
        "wsgi.multithread": True,
        "wsgi.multiprocess": False,
        "wsgi.run_once": False,
    }
    for name, value in scope["headers"]:
        if b"_" not in name:  # It could pass for the header that has a hyphen there.
            key, text = name.decode("latin-1").upper().replace("-", "_"), value.decode("latin-1")
            key = key if key in ("CONTENT_TYPE", "CONTENT_LENGTH") else f"HTTP_{key}"
            separator = "; " if key == "HTTP_COOKIE" else ", "
            environ[key] = environ[key] + separator + text if key in environ else text
    return environ
