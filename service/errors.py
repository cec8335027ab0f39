"""Why a request was turned down. Each message is one sentence for the person who made it."""

from typing import TYPE_CHECKING

from pipsight.scoring.phrases import PhrasedError, Value, tr

if TYPE_CHECKING:
    from pipsight.service.game import Game


class RequestError(PhrasedError):
    status = 500
    title = tr("Something went wrong")

    def __init__(self, message: object, detail: str | None = None, **values: Value) -> None:
        """`detail` is for whoever wrote the program that asked. No player is shown it."""
        super().__init__(message, **values)
        self.detail = detail


class BadRequest(RequestError):
    status = 400
    title = tr("That could not be read")


class Malformed(BadRequest):
    """A body that is no sound JSON object. Only a program sends one, so the cause is in the `detail`."""

    def __init__(self, detail: str) -> None:
        super().__init__("Pipsight could not read what was sent, so nothing has changed.", detail)


class NoKey(RequestError):
    status = 401
    title = tr("Join the game first")

    def __init__(self) -> None:
        super().__init__(
            "This device has not joined, or the key was renewed. Scan Pipsight's QR code to join.",
            "A program sends 'Authorization: Bearer KEY'.",
        )


class Forbidden(RequestError):
    status = 403
    title = tr("That is not allowed")


class NotFound(RequestError):
    status = 404
    title = tr("Not found")


class Stale(RequestError):
    status = 409
    title = tr("The game has moved on")

    def __init__(self, game: "Game", version: int) -> None:
        super().__init__("Another move came first.", f"The game is at version {game.version}, not {version}.")
        self.game = game


class DiceTooSmall(RequestError):
    """For a sender that has a larger copy of the picture, and has said how many pixels a die should have."""

    status = 412
    title = tr("The dice are too small")

    def __init__(self) -> None:
        super().__init__("The dice are too small in this picture, so nothing was entered. Send a larger one.")


class TooLarge(RequestError):
    status = 413
    title = tr("That is too large")


class Refused(RequestError):
    status = 422
    title = tr("That cannot be done")


class Busy(RequestError):
    status = 503
    title = tr("Pipsight is busy")


class StorageError(RequestError):
    """The data folder cannot be read or written. What it held is still there."""

    status = 507
    title = tr("The games cannot be stored")


class DamagedGame(StorageError):
    """One stored game does not replay. The others are not affected."""

    title = tr("This game cannot be opened")

    def __init__(self, cause: object) -> None:
        super().__init__(
            "This game is damaged, or comes from a newer release. It was left as it is.", str(cause)
        )
