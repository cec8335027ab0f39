"""The listening socket, and the options that let a connection notice a phone that has gone silent."""

import errno
import socket
import sys
from contextlib import suppress

from pipsight.service import limits

# The option that limits how long sent data may go unacknowledged, and how many of its units make a second.
_GIVE_UP_OPTIONS = {
    "linux": (18, 1000),  # TCP_USER_TIMEOUT
    "darwin": (0x80, 1),  # TCP_RXT_CONNDROPTIME
    "win32": (5, 1),  # TCP_MAXRT
}


class CannotListen(Exception):
    pass


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=1024, dualstack_ipv6=host == "::")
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


def tune(connection: socket.socket) -> None:
    """Streams ping, so a phone that is out of range soon has data unacknowledged, and is dropped."""
    with suppress(OSError):
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if sys.platform in _GIVE_UP_OPTIONS:
            option, per_second = _GIVE_UP_OPTIONS[sys.platform]
            connection.setsockopt(socket.IPPROTO_TCP, option, limits.SILENT_SECONDS * per_second)
