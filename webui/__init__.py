"""The scorecard: one Flask app, and the hosts that run it on a server and on a phone."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pipsight.webui.hosts.server.app import create_app

__all__ = ["create_app"]


def __getattr__(name: str) -> object:
    # The phone imports this package too, and has none of what the server's host needs.
    if name == "create_app":
        from pipsight.webui.hosts.server.app import create_app

        return create_app
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
