"""What a computer gives the service: threads, a disk, the native networks and event streams."""

import os
import threading
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from pathlib import Path

from pipsight.service import limits
from pipsight.service.errors import Busy
from pipsight.service.events import Subscription
from pipsight.vision import BadModel, Reader
from pipsight.vision.load import Photo, open_photo
from pipsight.webui.hosts.server.scheduler import ThreadScheduler
from pipsight.webui.hosts.server.streams import Streams


class ServerHost:
    journal_mode = "WAL"

    def __init__(self, reader: Reader | None = None, model_dir: Path | None = None) -> None:
        self.scheduler = ThreadScheduler()
        self._streams = Streams()
        self._reader = reader
        self._model_dir = model_dir
        self._loading = threading.Lock()
        self._queue = threading.Semaphore(limits.PHOTOS_AT_ONCE)
        # Photos take turns, so that a core is always left for moves.
        self._cores = threading.Semaphore(2 if (os.cpu_count() or 1) >= 4 else 1)

    async def load_reader(self) -> Reader:
        with self._loading:
            if self._reader is None:
                try:
                    self._reader = Reader(self._model_dir)
                except BadModel as error:
                    raise Busy(
                        "Photos cannot be read, so tap the dice in. {cause}", cause=str(error)
                    ) from error
            return self._reader

    @asynccontextmanager
    async def reader_turn(self) -> AsyncIterator[Reader]:
        if not self._queue.acquire(blocking=False):
            raise Busy(
                "Too many photos are waiting: the limit is {most}. Try again.", most=limits.PHOTOS_AT_ONCE
            )
        try:
            with self._cores:
                yield await self.load_reader()
        finally:
            self._queue.release()

    async def open_photo(self, data: bytes) -> Photo:
        return open_photo(data)

    def stream(self, subscription: Subscription) -> Iterable[bytes]:
        return self._streams.open(subscription)
