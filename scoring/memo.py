"""A cache that forgets what was used longest ago, and that threads can share."""

import contextlib
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

Result = TypeVar("Result")


class Memo(Generic[Result]):
    def __init__(self, size: int) -> None:
        self._size = size
        self._results: OrderedDict[Hashable, Result] = OrderedDict()
        self._makers: dict[Hashable, threading.Lock] = {}
        self._lock = threading.Lock()

    def find(self, key: Hashable) -> Result:
        """Raises KeyError if the result is not there."""
        with self._lock:
            self._results.move_to_end(key)
            return self._results[key]

    def get(self, key: Hashable) -> Result | None:
        with contextlib.suppress(KeyError):
            return self.find(key)
        return None

    def drop(self, key: Hashable) -> None:
        with self._lock:
            self._results.pop(key, None)

    def keep(self, key: Hashable, result: Result) -> Result:
        with self._lock:
            self._results[key] = result
            self._results.move_to_end(key)
            if len(self._results) > self._size:
                self._results.popitem(last=False)
        return result

    def recall(self, key: Hashable, make: Callable[[], Result]) -> Result:
        """Never waits for another thread, so two may make the same result."""
        with contextlib.suppress(KeyError):
            return self.find(key)
        return self.keep(key, make())

    def make_once(self, key: Hashable, make: Callable[[], Result]) -> Result:
        """Threads that want the same missing result wait for the first of them to make it."""
        with self._lock:
            maker = self._makers.setdefault(key, threading.Lock())
        try:
            with maker:
                return self.recall(key, make)
        finally:
            with self._lock:
                self._makers.pop(key, None)
