"""The app under cheroot, with HTTP and HTTPS on one port."""

import logging
import math
import os
import socket
import ssl
import sys
import threading
import time
from typing import Self

from cheroot import wsgi
from flask import Flask

from pipsight.webui.hosts.server.access.guard import NEEDS_TLS
from pipsight.webui.hosts.server.connection import Connection, Gateway
from pipsight.webui.hosts.server.sockets import listen
from pipsight.webui.services import services

# macOS lets a process open 256 files, and some must be left for the database and the pages.
_MOST_CONNECTIONS = 480 if sys.platform == "win32" else min(480, os.sysconf("SC_OPEN_MAX") * 3 // 4)
_STOP_SECONDS = 2
# At Python's 5 ms, a move waits that long for a busy solver, reader or replay each time it touches a
# socket or the database.
_THREAD_SWITCH_SECONDS = 0.0001


class Server(wsgi.Server):
    """Serves for the length of a `with` block, and then closes the app.

    With `tls` it speaks HTTPS too, and other devices must use that unless `needs_tls` is false.
    """

    ConnectionClass = Connection
    max_request_header_size = 32 * 1024
    expiration_interval = 0.1  # How soon it notices that it is to stop.

    def __init__(
        self,
        app: Flask,
        host: str,
        port: int,
        listener: socket.socket | None = None,
        tls: ssl.SSLContext | None = None,
        needs_tls: bool = True,
    ) -> None:
        self._listener = listener or listen(host, port)
        address, self.port = self._listener.getsockname()[:2]
        super().__init__((address, self.port), app, 1, "Pipsight", request_queue_size=1024)
        self.gateway = Gateway
        self._tls = tls
        self._environ = {"SERVER_NAME": address, NEEDS_TLS: needs_tls and tls is not None}
        self._open: dict[Connection, threading.Thread] = {}
        self._thread = threading.Thread(target=self.serve, name="server", daemon=True)

    def __enter__(self) -> Self:
        if sys.platform != "win32":  # There it would round to zero, and waiting threads would spin.
            sys.setswitchinterval(_THREAD_SWITCH_SECONDS)
        os.environ.pop("LISTEN_PID", None)  # With it, cheroot would take some other file for the listener.
        self.prepare()
        self._thread.start()
        return self

    @property
    def running(self) -> bool:
        return self._thread.is_alive()

    def __exit__(self, *_: object) -> None:
        services(self.wsgi_app).events.close()
        self.stop()
        deadline = time.monotonic() + _STOP_SECONDS
        for connection, thread in self._open.items():
            while thread.is_alive() and connection.idle_since is None and time.monotonic() < deadline:
                thread.join(0.01)
            connection.drop()
        services(self.wsgi_app).close()

    def bind(self, family: int, type: int, proto: int = 0) -> socket.socket:
        self.socket = self._listener
        return self._listener

    def process_conn(self, conn: Connection) -> None:
        """A thread for each connection, since streams and silent connections would use up any pool."""
        self._open = {each: thread for each, thread in self._open.items() if thread.is_alive()}
        conn.idle_since = time.monotonic()
        if len(self._open) >= _MOST_CONNECTIONS:
            idlest = min([*self._open, conn], key=lambda each: each.idle_since or math.inf)
            idlest.drop()
            self._open.pop(idlest, None)
        self._open[conn] = threading.Thread(target=conn.serve, args=[self._tls, self._environ], daemon=True)
        self._open[conn].start()

    def error_log(self, msg: str = "", level: int = logging.INFO, traceback: bool = False) -> None:
        if level >= logging.ERROR:  # The rest is about phones that went out of range.
            logging.getLogger(__name__).error("%s", msg, exc_info=traceback)
