"""How a host runs the networks and decodes pictures.

A browser does both only asynchronously, so the reader awaits them. Natively nothing ever suspends, and
`run_now` drives the same code with no event loop.
"""

from __future__ import annotations

from collections.abc import Coroutine
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from pipsight.vision.load import Photo, PhotoSource

T = TypeVar("T")


class BadModel(ValueError):
    """A model folder lacks a file, or holds one that cannot be run."""


class Network(Protocol):
    async def __call__(self, pixels: NDArray[Any], **more: NDArray[Any]) -> NDArray[Any]:
        """The first output, for inputs by their names in the ONNX file."""
        ...


class Runtime(Protocol):
    def network(self, path: Path, outputs: int, **sample: NDArray[Any]) -> Network:
        """Raises `BadModel`. The fewest `outputs`, and a `sample` of the inputs, allow a trial run."""
        ...

    async def open(self, source: PhotoSource) -> Photo:
        """Raises `BadPhoto`."""
        ...


class NativeRuntime:
    """ONNX Runtime and Pillow, imported on first use because the phone has neither."""

    def network(self, path: Path, outputs: int, **sample: NDArray[Any]) -> Network:
        from pipsight.vision.inference.onnx import OnnxNetwork

        return OnnxNetwork(path, outputs, **sample)

    async def open(self, source: PhotoSource) -> Photo:
        from pipsight.vision.load import open_photo

        return open_photo(source)


NATIVE = NativeRuntime()


def run_now(work: Coroutine[Any, Any, T]) -> T:
    """The result of a coroutine that never suspends."""
    try:
        work.send(None)
    except StopIteration as done:
        result: T = done.value
        return result
    work.close()
    raise RuntimeError("This runtime is asynchronous, so its work must be awaited.")
