"""Calls a reader that a program has supplied, which may know nothing of `read_async` or of a memory."""

import inspect
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from .memory import DiceMemory
from .reading import Count, Reading

if TYPE_CHECKING:
    from .load import PhotoSource


async def read_with(
    reader: Any, source: "PhotoSource", expect: Count | None, memory: DiceMemory | None = None
) -> Reading:
    """The memory is passed only to a reader that takes one."""
    awaited = _is_awaited(reader)
    read = reader.read_async if awaited else reader.read
    extras = {"memory": memory} if memory and takes_a_memory(read) else {}
    result = read(source, expect=expect, **extras)
    reading: Reading = await result if awaited else result
    return reading


def takes_a_memory(read: Callable[..., object]) -> bool:
    return "memory" in inspect.signature(read).parameters


def _is_awaited(reader: object) -> bool:
    # A program that subclasses a reader or patches it may know only of `read`, and expects it to be called.
    for namespace in (getattr(reader, "__dict__", {}), *map(vars, type(reader).__mro__)):
        if "read_async" in namespace or "read" in namespace:
            return "read_async" in namespace
    return False
