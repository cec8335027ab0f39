"""Subscriptions as server-sent events."""

import asyncio
import threading
import time
from collections.abc import Awaitable, Callable, Iterable, Iterator
from concurrent.futures import Executor
from contextlib import suppress

from pipsight.service import limits
from pipsight.service.errors import Busy
from pipsight.service.events import Event, Subscription

PING_SECONDS = 5.0
# Streams wake one after another, so that the mover's own answer and the next move never queue
# behind a crowd of them.
_STAGGER_SECONDS = 0.003
# In a burst of moves a page gets only the latest, this often.
_LEAST_GAP_SECONDS = 0.2
_OPENING = b"retry: 1000\n"
_PING = b"event: ping\ndata: {}\n\n"


class Streams:
    """The places for open streams."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._open: set[Stream] = set()

    def open(self, subscription: Subscription) -> "Stream":
        with self._lock:
            if len(self._open) >= limits.OPEN_STREAMS:
                raise Busy(f"Too many pages are open: the limit is {limits.OPEN_STREAMS}. Close some.")
            stream = Stream(subscription, self._release)
            self._open.add(stream)
            return stream

    def _release(self, stream: "Stream") -> None:
        with self._lock:
            self._open.discard(stream)


class Stream:
    """The body of an answer, which holds its place until it is closed.

    Any WSGI server can read it, on a thread. Pipsight's own gives it to a `Relay`, which needs none.
    """

    def __init__(self, subscription: Subscription, release: Callable[["Stream"], None]) -> None:
        self.subscription = subscription
        self._release = release

    def __iter__(self) -> Iterator[bytes]:
        news = threading.Event()
        self.subscription.on_news = news.set
        ended = self.subscription.ended
        yield _OPENING + _encoded(self.subscription.take())
        while not ended:
            if news.wait(PING_SECONDS):
                news.clear()
                ended = self.subscription.ended
                yield _encoded(self.subscription.take())
                time.sleep(_LEAST_GAP_SECONDS)
            else:
                yield _PING

    def close(self) -> None:
        self.subscription.close()
        self._release(self)


class Relay:
    """Sends every stream from one event loop, which a move wakes once however many pages follow it."""

    def __init__(self, threads: Executor) -> None:
        self._threads = threads
        self._lock = threading.Lock()
        self._to_wake: set[asyncio.Event] = set()
        self._carried = 0

    async def carry(self, stream: Stream, write: Callable[[bytes], Awaitable[None]]) -> None:
        """Until the stream ends or this is cancelled."""
        loop, news, subscription = asyncio.get_running_loop(), asyncio.Event(), stream.subscription
        subscription.on_news = lambda: self._wake_soon(news, loop)
        self._carried += 1
        delay = _STAGGER_SECONDS * self._carried
        try:
            ended = subscription.ended
            await write(_OPENING + await self._encoded(subscription.take()))
            while not ended:
                quiet_since = loop.time()
                with suppress(TimeoutError):
                    async with asyncio.timeout(PING_SECONDS):
                        await news.wait()
                if news.is_set():
                    await asyncio.sleep(delay + max(0, quiet_since + _LEAST_GAP_SECONDS - loop.time()))
                    news.clear()
                    ended = subscription.ended
                    await write(await self._encoded(subscription.take()))
                else:
                    await write(_PING)
        finally:
            self._carried -= 1

    async def _encoded(self, events: list[Event]) -> bytes:
        if all(event.ready for event in events):
            return _encoded(events)
        # A state may have to wait for the database.
        return await asyncio.get_running_loop().run_in_executor(self._threads, _encoded, events)

    def _wake_soon(self, news: asyncio.Event, loop: asyncio.AbstractEventLoop) -> None:
        with self._lock:
            arranged = bool(self._to_wake)
            self._to_wake.add(news)
        if not arranged:
            loop.call_soon_threadsafe(self._wake)

    def _wake(self) -> None:
        with self._lock:
            to_wake, self._to_wake = self._to_wake, set()
        for news in to_wake:
            news.set()


def _encoded(events: Iterable[Event]) -> bytes:
    texts = ((event.name, event.json()) for event in events)
    return "".join(f"event: {name}\ndata: {data}\n\n" for name, data in texts if data is not None).encode()
