"""The app under uvicorn, with or without TLS.

Connections are accepted here and then handed to uvicorn, which by itself neither drops one that never
finishes a request nor answers plain HTTP on a port that speaks TLS.
"""

import asyncio
import logging
import socket
import ssl
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Self

import uvicorn
from flask import Flask
from uvicorn.protocols.http.h11_impl import H11Protocol

from pipsight.service import limits
from pipsight.webui.hosts.server.access.guard import NEEDS_TLS
from pipsight.webui.hosts.server.bridge import Exchange, Message, Receive, Send
from pipsight.webui.hosts.server.sockets import listen, tune
from pipsight.webui.hosts.server.streams import Relay
from pipsight.webui.services import services

_MOST_THREADS = limits.PHOTOS_AT_ONCE + 96
_MOST_CONNECTIONS = 480  # select() on Windows takes 512 sockets.
_TLS_HANDSHAKE = b"\x16"
_STOP_SECONDS = 2
# At Python's 5 ms, a move waits that long for a busy solver, reader or replay each time it touches a
# socket or the database.
_THREAD_SWITCH_SECONDS = 0.0001


class Server:
    """Serves on a thread of its own for the length of a `with` block, and then closes the app."""

    def __init__(
        self,
        app: Flask,
        host: str,
        port: int,
        listener: socket.socket | None = None,
        tls: ssl.SSLContext | None = None,
    ) -> None:
        self._app = app
        self._tls = tls
        self._listener = listener or listen(host, port)
        address, self.port = self._listener.getsockname()[:2]
        self._environ = {"SERVER_NAME": address, "SERVER_PORT": str(self.port), NEEDS_TLS: tls is not None}
        self._threads = ThreadPoolExecutor(_MOST_THREADS, "request")
        self._relay = Relay(self._threads)
        self._connections: set[_Connection] = set()
        self._config = uvicorn.Config(
            self._answer,
            interface="asgi3",
            http="h11",
            ws="none",
            lifespan="off",
            log_config=None,
            log_level=logging.CRITICAL,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_keep_alive=limits.IDLE_SECONDS,
            timeout_graceful_shutdown=_STOP_SECONDS,
            h11_max_incomplete_event_size=32 * 1024,
        )
        self._uvicorn = uvicorn.Server(self._config)
        self._thread = threading.Thread(target=self._run, name="server", daemon=True)

    def __enter__(self) -> Self:
        sys.setswitchinterval(_THREAD_SWITCH_SECONDS)
        self._thread.start()
        return self

    @property
    def running(self) -> bool:
        return self._thread.is_alive()

    def __exit__(self, *_: object) -> None:
        services(self._app).events.close()
        self._uvicorn.should_exit = True
        self._thread.join(2 * _STOP_SECONDS)
        self._threads.shutdown(wait=False, cancel_futures=True)
        services(self._app).close()

    def _run(self) -> None:
        # Windows' own kind of loop cannot wait for a socket without reading from it.
        with self._listener, asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        self._config.load()
        accepting = asyncio.create_task(self._accept())
        await self._uvicorn.serve(sockets=[])
        accepting.cancel()
        for connection in self._connections:
            connection.drop()
        await asyncio.sleep(0)

    async def _accept(self) -> None:
        self._listener.setblocking(False)
        while not self._uvicorn.should_exit:
            try:
                accepted, _ = await asyncio.get_running_loop().sock_accept(self._listener)
            except OSError:
                self._drop_the_idlest()  # The process may have run out of file handles.
                await asyncio.sleep(0.05)
                continue
            self._connections = {connection for connection in self._connections if connection.is_open}
            if self._uvicorn.should_exit or (
                len(self._connections) >= _MOST_CONNECTIONS and not self._drop_the_idlest()
            ):
                accepted.close()
            else:
                self._connections.add(_Connection(accepted, self._tls, self._uvicorn))
            await asyncio.sleep(0)

    def _drop_the_idlest(self) -> bool:
        idle = [connection for connection in self._connections if connection.idle_since is not None]
        if idle:
            idlest = min(idle, key=lambda connection: connection.idle_since or 0)
            idlest.drop()
            self._connections.discard(idlest)
        return bool(idle)

    async def _answer(self, scope: Message, receive: Receive, send: Send) -> None:
        connection: _Connection = scope["state"]["connection"]
        connection.begin_request()
        try:
            await Exchange(scope, receive, send, self._environ).answer(self._app, self._threads, self._relay)
        except Exception:
            logging.getLogger(__name__).exception("A request was cut off by a fault.")
            raise
        finally:
            connection.await_request()


class _Connection:
    """An accepted socket, which is dropped if it goes too long without a request."""

    def __init__(self, accepted: socket.socket, tls: ssl.SSLContext | None, server: uvicorn.Server) -> None:
        self._loop = asyncio.get_running_loop()
        self._socket = accepted
        self._transport: asyncio.Transport | None = None
        self._handing_over = asyncio.create_task(self._hand_over(tls, server))
        self.await_request()

    @property
    def is_open(self) -> bool:
        return self._socket.fileno() != -1

    def await_request(self) -> None:
        self.idle_since: float | None = self._loop.time()
        self._timer = self._loop.call_later(limits.IDLE_SECONDS, self.drop)

    def begin_request(self) -> None:
        self.idle_since = None
        self._timer.cancel()

    def drop(self) -> None:
        self._handing_over.cancel()
        if self._transport:
            self._transport.abort()

    async def _hand_over(self, tls: ssl.SSLContext | None, server: uvicorn.Server) -> None:
        def protocol() -> H11Protocol:
            return H11Protocol(server.config, server.server_state, {"connection": self})

        try:
            with suppress(OSError):
                tune(self._socket)
                secure = tls is not None and await self._first_byte() == _TLS_HANDSHAKE
                self._transport, _ = await self._loop.connect_accepted_socket(
                    protocol, self._socket, ssl=tls if secure else None
                )
        finally:
            if self._transport is None:
                # After the transport's own closing, if one was begun.
                self._loop.call_soon(self._socket.close)

    async def _first_byte(self) -> bytes:
        readable, handle = asyncio.Event(), self._socket.fileno()
        self._loop.add_reader(handle, readable.set)
        try:
            await readable.wait()
        finally:
            self._loop.remove_reader(handle)
        return self._socket.recv(1, socket.MSG_PEEK)
