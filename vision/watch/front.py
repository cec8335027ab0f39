"""What the watcher and the viewfinder ask of a reader."""

from collections.abc import Coroutine
from typing import Any, Protocol, TypeVar

from pipsight.vision.inference import run_now
from pipsight.vision.memory import DiceMemory
from pipsight.vision.reading import Count, Reading
from pipsight.vision.track.frames import Picture

Result = TypeVar("Result")


class DiceReader(Protocol):
    """The methods whose names end in `_async` call its `read_async` instead."""

    def read(self, source: Any, /, expect: Count | None = None) -> Reading: ...


class Front:
    def __init__(self, reader: DiceReader) -> None:
        self.memory = DiceMemory()
        """The reader gets it unless it is empty. Only the caller knows which throws stood, so it teaches."""
        self._reader: Any = reader
        self._awaited = True

    def _at_once(self, work: Coroutine[Any, Any, Result]) -> Result:
        self._awaited = False
        try:
            return run_now(work)
        finally:
            self._awaited = True

    async def _read(self, frame: Picture, expect: Count | None, **hints: object) -> Reading:
        hints |= {"memory": self.memory} if self.memory else {}
        reader = self._reader
        reading: Reading = (
            await reader.read_async(frame, expect=expect, **hints)
            if self._awaited
            else reader.read(frame, expect=expect, **hints)
        )
        return reading
