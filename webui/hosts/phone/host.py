"""The service's host in a browser: one thread, and an event loop."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Coroutine, Iterable
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING, Any

from flask import request

from pipsight.service.events import Subscription
from pipsight.service.host import Job, Timer

from .bridge import Bridge

if TYPE_CHECKING:
    from pipsight.vision import Reader
    from pipsight.vision.load import Photo

    from .vision import BrowserRuntime

STREAM = "pipsight.stream"
"""In a request's environ, the number by which the shell knows the stream that it asks for."""

# A job that is put off this long lets waiting requests, and their writes, go first.
_AFTER_REQUESTS_SECONDS = 0.03

_log = logging.getLogger(__name__)


class LoopScheduler:
    def __init__(self, after_each_job: Callable[[], None]) -> None:
        self._after_each_job = after_each_job
        self._tasks: set[asyncio.Future[object]] = set()

    def call_later(self, seconds: float, job: Job) -> Timer:
        return asyncio.get_event_loop().call_later(seconds, self.run, job)

    def submit(self, job: Job) -> None:
        self.call_later(_AFTER_REQUESTS_SECONDS, job)

    def start(self, work: Coroutine[Any, Any, object]) -> None:
        task = asyncio.ensure_future(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def run(self, job: Job) -> None:
        try:
            job()
        except Exception:
            _log.exception("A background job failed.")
        self._after_each_job()


class PhoneHost:
    journal_mode = "MEMORY"

    def __init__(self, bridge: Bridge) -> None:
        self.scheduler = LoopScheduler(bridge.changed)
        self._bridge = bridge
        self._runtime: BrowserRuntime | None = None
        self._reader: Reader | None = None
        self._turn = asyncio.Lock()
        self._streams: dict[int, Subscription] = {}

    @property
    def has_reader(self) -> bool:
        return self._reader is not None

    async def load_reader(self) -> "Reader":
        runtime = await self._load_runtime()
        if self._reader is None:
            from pipsight.vision import Reader

            self._reader = Reader(runtime=runtime)
        return self._reader

    @asynccontextmanager
    async def reader_turn(self) -> AsyncIterator["Reader"]:
        async with self._turn:
            yield await self.load_reader()

    async def open_photo(self, data: bytes) -> "Photo":
        return await (await self._load_runtime()).open(data)

    def stream(self, subscription: Subscription) -> Iterable[bytes]:
        if number := request.environ[STREAM]:
            self._streams[number] = subscription
            subscription.on_news = lambda: self.scheduler.call_later(0, lambda: self._send(number))
            subscription.on_news()
        else:
            subscription.close()
        return ()

    def hang_up(self, stream: int) -> None:
        if subscription := self._streams.pop(stream, None):
            subscription.close()

    def build_table(self, order: bytes, deliver: Callable[[bytes | None], None]) -> None:
        """Have another worker build a table of advice."""

        async def build() -> None:
            table = None
            try:
                table = (await self._bridge.buildTable(order)).to_bytes()
            except Exception:  # Whatever JavaScript threw.
                _log.exception("A table could not be built.")
            self.scheduler.run(lambda: deliver(table))

        self.scheduler.start(build())

    def _send(self, stream: int) -> None:
        if subscription := self._streams.get(stream):
            for event in subscription.take():
                if (data := event.json(subscription.language)) is not None:
                    self._bridge.emit(stream, event.name, data)
            if subscription.ended:
                self._bridge.emit(stream, "error", "null")
                self.hang_up(stream)

    async def _load_runtime(self) -> "BrowserRuntime":
        """NumPy and OpenCV take as long to load as all the rest, so a game does not wait for them."""
        if self._runtime is None:
            from .vision import BrowserRuntime

            runtime = BrowserRuntime(self._bridge)
            await runtime.load()
            self._runtime = runtime
        return self._runtime
