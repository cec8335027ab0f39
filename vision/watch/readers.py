"""What the watcher and the viewfinder ask of a reader."""

from typing import Protocol

from cv2.typing import MatLike

from pipsight.vision.memory import DiceMemory
from pipsight.vision.readers import takes_a_memory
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
        if not throw.why_unsure and takes_a_memory(self._reader.read):
            thrown = Reading(throw.width, throw.height, tuple(each.die for each in throw.thrown))
            self._memory = self._memory.learn(str(throw.seconds), thrown, throw.values)

    def read(self, source: MatLike, /, expect: int | None = None) -> Reading:
        if self._memory:
            return self._reader.read(source, expect=expect, memory=self._memory)  # type: ignore[call-arg]
        return self._reader.read(source, expect=expect)
