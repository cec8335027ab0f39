"""What Pipsight adds to cheroot's connections and requests."""

import io
import select
import socket
import ssl
import time
from collections.abc import Mapping
from contextlib import closing, suppress
from types import SimpleNamespace

from cheroot import server, wsgi
from werkzeug.serving import DechunkedInput
from werkzeug.wsgi import ClosingIterator

from pipsight.service import limits
from pipsight.webui.hosts.server.sockets import tune

_TLS_HANDSHAKE = b"\x16"
_DRAIN_SECONDS = 20


class Connection(server.HTTPConnection):
    idle_since: float | None = None
    """None while a request is being answered."""
    has_unread_body = False

    def serve(self, tls: ssl.SSLContext | None, environ: Mapping[str, object]) -> None:
        """The first byte tells TLS from plain HTTP. A handshake that stalls holds up only this thread."""
        with suppress(OSError), closing(self):
            tune(self.socket)
            self.socket.settimeout(limits.IDLE_SECONDS)
            scheme = "http"
            if tls and self.socket.recv(1, socket.MSG_PEEK) == _TLS_HANDSHAKE:
                self.socket = tls.wrap_socket(self.socket, server_side=True, do_handshake_on_connect=False)
                scheme = "https"
            self.ssl_env = {**environ, "SERVER_ADDR": self.socket.getsockname()[0], "wsgi.url_scheme": scheme}
            self.rfile, self.wfile = self.socket.makefile("rb"), SimpleNamespace(write=self.socket.sendall)
            while self.rfile.peek(1) and self.communicate():  # type: ignore[no-untyped-call]
                self.idle_since = time.monotonic()
            # A client that reads only once it has sent everything would else see a reset, not the refusal.
            self.idle_since = time.monotonic()
            while self.has_unread_body and time.monotonic() < self.idle_since + _DRAIN_SECONDS:
                self.has_unread_body = bool(self.rfile.read1(1 << 16))

    def drop(self) -> None:
        """From any thread. A TLS socket's own `shutdown` would let a write under way go out in clear."""
        with suppress(OSError):
            socket.socket.shutdown(self.socket, socket.SHUT_RDWR)


class Gateway(wsgi.Gateway_10):
    def respond(self) -> None:
        request, connection = self.req, self.req.conn
        connection.idle_since = None
        if request.chunked_read:  # cheroot's own reader takes in a whole chunk, however large.
            self.env["wsgi.input"] = io.BufferedReader(DechunkedInput(connection.rfile))  # type: ignore[type-var]
        with closing(ClosingIterator(request.server.wsgi_app(self.env, self.start_response))) as pieces:
            # To keep the connection, cheroot would take in the whole of an upload that was refused.
            if request.chunked_read or request.rfile.remaining > limits.JSON_BYTES:
                request.close_connection = connection.has_unread_body = True
            for piece in pieces:
                if piece:
                    self.write(piece)
                elif request.sent_headers and select.select([connection.socket], [], [], 0)[0]:
                    request.close_connection = True  # A page sends nothing on a stream but its hanging up.
                    return
