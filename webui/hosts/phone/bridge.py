"""What Python asks of the browser. web/workers/bridge.js is the other side.

Large data crosses as an address and a size in Python's own memory, which JavaScript uses in place.
"""

from collections.abc import Awaitable, Sequence
from typing import TYPE_CHECKING, Any, Protocol

if TYPE_CHECKING:
    from numpy.typing import NDArray


class JsBytes(Protocol):
    def to_bytes(self) -> bytes: ...

    def assign_to(self, buffer: object) -> None: ...


class JsTensor(Protocol):
    type: str
    dims: Sequence[int]
    data: JsBytes


class JsOpenCv(Protocol):
    def load(self) -> Awaitable[None]: ...

    def call(self, name: str, arguments: str) -> str: ...

    def collect(self, address: int) -> None: ...


class JsPictures(Protocol):
    """Decoded pictures, by number."""

    def decode(self, address: int, size: int) -> Awaitable[int]: ...

    def take(self, number: int) -> int:
        """A new number for a request's picture, under which it outlasts the request; 0 if there is none."""

    def width(self, number: int) -> int: ...

    def height(self, number: int) -> int: ...

    def read(self, number: int, reduction: int, address: int) -> None: ...

    def close(self, number: int) -> None: ...


class Bridge(Protocol):
    opencv: JsOpenCv
    pictures: JsPictures

    def changed(self) -> None:
        """The data folder may have changed outside any request."""

    def emit(self, stream: int, name: str, json: str) -> None:
        """Send an event to a page, once the data folder is stored."""

    def loadNetwork(self, model: str) -> None: ...

    def runNetwork(self, model: str, inputs: str) -> Awaitable[JsTensor]: ...

    def discard(self, array: JsBytes) -> None:
        """Free its memory now, without waiting for JavaScript's collector."""

    def buildTable(self, order: bytes) -> Awaitable[JsBytes]: ...


def address_of(array: "NDArray[Any]") -> int:
    address: int = array.__array_interface__["data"][0]
    return address
