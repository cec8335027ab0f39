"""What the watcher and the viewfinder ask of a reader."""

import inspect
from typing import Protocol

from cv2.typing import MatLike

from pipsight.vision.memory import DiceMemory
from pipsight.vision.reading import Reading
from pipsight.vision.watch.throw import Throw


class DiceReader(Protocol):
    """A reader may also have a `read_async` with the same arguments, which is then awaited instead."""

    def read(self, source: MatLike, /, expect: int | None = None) -> Reading: ...


class LearningReader:
    """A reader that comes to know a table's dice from its sure throws, if it takes a `memory`."""

    def __init__(self, reader: DiceReader) -> None:
        self._reader = reader
        self._memory = DiceMemory()

    def learn(self, throw: Throw) -> None:
        if not throw.why_unsure and "memory" in inspect.signature(self._reader.read).parameters:
            thrown = Reading(throw.width, throw.height, tuple(each.die for each in throw.thrown))
            self._memory = self._memory.learn(str(throw.seconds), thrown, throw.values)

    def read(self, source: MatLike, /, expect: int | None = None) -> Reading:
        if self._memory:
            return self._reader.read(source, expect=expect, memory=self._memory)  # type: ignore[call-arg]
        return self._reader.read(source, expect=expect)


async def read_with(reader: DiceReader, frame: MatLike, expect: int | None) -> Reading:
    # A program that subclasses a reader or patches it may know only of `read`, and expects it to be called.
    for namespace in (getattr(reader, "__dict__", {}), *map(vars, type(reader).__mro__)):
        if "read_async" in namespace:
            return await reader.read_async(frame, expect=expect)  # type: ignore[attr-defined]
        if "read" in namespace:
            break
    return reader.read(frame, expect=expect)
