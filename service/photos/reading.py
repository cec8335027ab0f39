"""The reader, loaded on first use and shared in turn, so that photos never starve the moves."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pipsight.service import limits
from pipsight.service.errors import Busy
from pipsight.vision import BadModel, Reader


class SharedReader:
    def __init__(self, reader: Reader | None, model_dir: Path | None) -> None:
        self._reader = reader
        self._model_dir = model_dir
        self._loading = threading.Lock()
        self._queue = threading.Semaphore(limits.PHOTOS_AT_ONCE)
        self._cores = threading.Semaphore(2 if (os.cpu_count() or 1) >= 4 else 1)

    def load(self) -> Reader:
        with self._loading:
            if self._reader is None:
                try:
                    self._reader = Reader(self._model_dir)
                except BadModel as error:
                    raise Busy(f"Photos cannot be read, so tap the dice in. {error}") from error
            return self._reader

    @contextmanager
    def turn(self) -> Iterator[Reader]:
        if not self._queue.acquire(blocking=False):
            raise Busy(f"Too many photos are waiting: the limit is {limits.PHOTOS_AT_ONCE}. Try again.")
        try:
            with self._cores:
                yield self.load()
        finally:
            self._queue.release()
