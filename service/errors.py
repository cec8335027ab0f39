"""Why a request was turned down. Each message is one sentence for the person who made it."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pipsight.service.game import Game


class RequestError(Exception):
    status = 500
    title = "Something went wrong"


class BadRequest(RequestError):
    status = 400
    title = "That could not be read"


class NoKey(RequestError):
    status = 401
    title = "Join the game first"

    def __init__(self) -> None:
        super().__init__(
            "This needs the server's key: scan its QR code, or send 'Authorization: Bearer KEY'."
        )


class Forbidden(RequestError):
    status = 403
    title = "That is not allowed"


class NotFound(RequestError):
    status = 404
    title = "Not found"


class Stale(RequestError):
    status = 409
    title = "The game has moved on"

    def __init__(self, game: "Game", version: int) -> None:
        super().__init__(f"Another move came first: the game is at version {game.version}, not {version}.")
        self.game = game


class TooLarge(RequestError):
    status = 413
    title = "That is too large"


class Refused(RequestError):
    status = 422
    title = "That cannot be done"


class Busy(RequestError):
    status = 503
    title = "Pipsight is busy"


class StorageError(RequestError):
    """The data folder cannot be read or written. What it held is still there."""

    status = 507
    title = "The games cannot be stored"
