"""What the watcher and the viewfinder ask of a reader."""

from typing import Protocol

from cv2.typing import MatLike

from pipsight.vision.reading import Reading


class DiceReader(Protocol):
    """A reader may also have a `read_async` with the same arguments, which is then awaited instead."""

    def read(self, source: MatLike, /, expect: int | None = None) -> Reading: ...


async def read_with(reader: DiceReader, frame: MatLike, expect: int | None) -> Reading:
    # A program that subclasses a reader or patches it may know only of `read`, and expects it to be called.
    for namespace in (getattr(reader, "__dict__", {}), *map(vars, type(reader).__mro__)):
        if "read_async" in namespace:
            return await reader.read_async(frame, expect=expect)  # type: ignore[attr-defined]
        if "read" in namespace:
            break
    return reader.read(frame, expect=expect)
