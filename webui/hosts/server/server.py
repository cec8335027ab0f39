"""The app under waitress, set up for long streams and for uploads that never touch the disk."""

import errno
import json
import socket
import sys
import threading
import time
from contextlib import suppress
from typing import Any, Self

from flask import Flask
from waitress import wasyncore
from waitress.adjustments import Adjustments
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import TcpWSGIServer
from waitress.task import ErrorTask
from waitress.utilities import Error, RequestEntityTooLarge

from pipsight.service import limits
from pipsight.service.errors import NoKey
from pipsight.webui.bodies import too_large
from pipsight.webui.hosts.server.access.guard import access
from pipsight.webui.hosts.server.access.hosts import Host
from pipsight.webui.hosts.server.access.key import Key
from pipsight.webui.services import services

_MOST_THREADS = limits.OPEN_STREAMS + limits.PHOTOS_AT_ONCE + 16
_MOST_CONNECTIONS = 480  # select() on Windows takes 512 sockets.
_DRAIN_SECONDS = 20
# At Python's 5 ms, a move waits that long for a busy solver or reader each time it touches a socket
# or the database.
_THREAD_SWITCH_SECONDS = 0.0005


class CannotListen(Exception):
    pass


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
    except (OSError, TypeError, ValueError) as error:
        code = getattr(error, "errno", None)
        if code == errno.EADDRINUSE:
            problem = f"Port {port} is in use, perhaps by another Pipsight. Stop that, or choose another"
            raise CannotListen(f"{problem} with --port.") from error
        if code == errno.EACCES:
            raise CannotListen(f"Port {port} is reserved. Choose one above 1023 with --port.") from error
        raise CannotListen(
            f"Cannot listen on {host!r}. Give --host an address of this computer, or leave it out."
        ) from error


class Server:
    """Serves on a thread of its own for the length of a `with` block, and then closes the app."""

    def __init__(self, app: Flask, host: str, port: int, listener: socket.socket | None = None) -> None:
        self._services = services(app)
        listener = listener or listen(host, port)
        self.port: int = listener.getsockname()[1]
        self._waitress = _Waitress(app, access(app).key, listener)
        self._thread = threading.Thread(target=self._waitress.run, name="server", daemon=True)

    def __enter__(self) -> Self:
        sys.setswitchinterval(_THREAD_SWITCH_SECONDS)
        self._thread.start()
        return self

    def wait(self) -> None:
        # Ctrl-C does not interrupt a wait without a time-out on Windows.
        while self._thread.is_alive():
            self._thread.join(0.5)

    def __exit__(self, *_: object) -> None:
        self._services.events.close()
        self._waitress.stop()
        self._thread.join(5)
        self._services.close()


class _Unauthorized(Error):
    code = NoKey.status
    reason = "Unauthorized"


class _Request(HTTPRequestParser):
    """Refuses a large body by its headers, since waitress holds all of it before the app is asked."""

    def __init__(self, adjustments: Adjustments, key: Key) -> None:
        super().__init__(adjustments)
        self._key = key

    def received(self, data: bytes) -> int:
        consumed = super().received(data)
        if max(self.content_length, self.body_bytes_received) > limits.JSON_BYTES and not self._has_key():
            self.error = _Unauthorized(str(NoKey()))
        elif isinstance(self.error, RequestEntityTooLarge):
            self.error = RequestEntityTooLarge(str(too_large(limits.UPLOAD_BYTES)))
        if self.error is None:
            return consumed
        self.completed, self.expect_continue = True, False
        return len(data)

    def _has_key(self) -> bool:
        if self._key.matches_bearer(self.headers.get("AUTHORIZATION", "")):
            return True
        host = Host.parse(self.headers.get("HOST", ""))
        return self._key.matches_cookie(self.headers.get("COOKIE", ""), host)


class _JsonRefusal(ErrorTask):
    channel: "_Connection"
    request: Any

    def execute(self) -> None:
        error = self.request.error
        body = json.dumps({"error": error.body}).encode()
        self.status = f"{error.code} {error.reason}"
        self.response_headers = [("Content-Type", "application/json"), ("Connection", "close")]
        self.content_length = len(body)
        self.close_on_finish = self.channel.refused = True
        self.write(body)


class _Drain(wasyncore.dispatcher):
    """Discards the rest of a refused upload. Closing at once would reset the connection, and a client
    that reads only after it has sent everything would never see the reason."""

    def __init__(self, connection: socket.socket, sockets: dict[int, Any]) -> None:
        super().__init__(connection, sockets)
        self._deadline = time.monotonic() + _DRAIN_SECONDS

    def writable(self) -> bool:
        return time.monotonic() > self._deadline

    def handle_read(self) -> None:
        self.recv(limits.MEGABYTE)

    def handle_close(self) -> None:
        self.close()

    handle_write = handle_error = handle_close


class _Connection(HTTPChannel):
    error_task_class = _JsonRefusal
    server: "_Waitress"
    refused = False

    def parser_class(self, adjustments: Adjustments) -> _Request:  # type: ignore[override]
        return _Request(adjustments, self.server.key)

    def writable(self) -> bool:
        # While a request's thread is sending, waitress would spin on this socket and starve that thread.
        if not super().writable():
            return False
        with self.outbuf_lock:
            return bool(super().writable())

    def handle_close(self) -> None:
        if self.refused and self.socket is not None:
            self.refused = False
            with suppress(OSError):
                self.socket.shutdown(socket.SHUT_WR)
                _Drain(self.socket.dup(), self.server.sockets)
        super().handle_close()


class _Waitress(TcpWSGIServer):
    channel_class = _Connection
    task_dispatcher: Any
    trigger: Any

    def __init__(self, app: Flask, key: Key, listener: socket.socket) -> None:
        self.key = key
        self.sockets: dict[int, Any] = {}
        address = listener.getsockname()
        adjustments = Adjustments(
            sockets=[listener],
            server_name=address[0],
            ident="Pipsight",
            threads=4,
            connection_limit=_MOST_CONNECTIONS,
            channel_timeout=60,
            channel_request_lookahead=1,  # Lets a stream notice that its page has gone.
            log_socket_errors=False,
            recv_bytes=256 * 1024,
            max_request_header_size=32 * 1024,
            max_request_body_size=limits.UPLOAD_BYTES + 1,
            # Beyond these two sizes waitress spools to a temporary file, which a photo must never reach.
            inbuf_overflow=2 * limits.UPLOAD_BYTES,
            outbuf_overflow=2 * limits.UPLOAD_BYTES,
            outbuf_high_watermark=limits.MEGABYTE,
            asyncore_use_poll=True,
        )
        sockinfo = (listener.family, listener.type, listener.proto, address)
        super().__init__(
            app, self.sockets, _sock=listener, adj=adjustments, sockinfo=sockinfo, bind_socket=False
        )

    def add_task(self, task: Any) -> None:
        """Each stream holds a thread, so threads are added as they are needed."""
        pool = self.task_dispatcher
        if pool.stop_count or not pool.threads:
            return
        if len(pool.threads) - pool.active_count <= len(pool.queue) and len(pool.threads) < _MOST_THREADS:
            pool.set_thread_count(len(pool.threads) + 1)
        pool.add_task(task)

    def stop(self) -> None:
        self.task_dispatcher.shutdown(timeout=3)
        self.trigger.pull_trigger(lambda: wasyncore.close_all(self.sockets))
