"""Subscriptions as server-sent events. Each open stream has a thread."""

import threading
import time
from collections.abc import Callable, Iterator

from pipsight.service import limits
from pipsight.service.errors import Busy
from pipsight.service.events import Subscription

PING_SECONDS = 5.0
_HANG_UP_CHECK_SECONDS = 1.0
# Streams wake one after another, so that the mover's own answer and the next move never queue
# behind a crowd of them.
_STAGGER_SECONDS = 0.003
# In a burst of moves a page gets only the latest, this often.
_LEAST_GAP_SECONDS = 0.2


class Streams:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._open: set[Stream] = set()

    def open(self, subscription: Subscription, hung_up: Callable[[], bool]) -> "Stream":
        with self._lock:
            if len(self._open) >= limits.OPEN_STREAMS:
                raise Busy(f"Too many pages are open: the limit is {limits.OPEN_STREAMS}. Close some.")
            stream = Stream(subscription, hung_up, _STAGGER_SECONDS * (len(self._open) + 1), self._release)
            self._open.add(stream)
            return stream

    def _release(self, stream: "Stream") -> None:
        with self._lock:
            self._open.discard(stream)


class Stream:
    """The body of an answer. It holds its place until the WSGI server closes it."""

    def __init__(
        self,
        subscription: Subscription,
        hung_up: Callable[[], bool],
        delay: float,
        release: Callable[["Stream"], None],
    ) -> None:
        self._subscription = subscription
        self._hung_up = hung_up
        self._delay = delay
        self._release = release
        self._news = threading.Event()
        subscription.on_news = self._news.set

    def __iter__(self) -> Iterator[bytes]:
        ended = self._subscription.ended
        yield b"retry: 1000\n" + self._unsent()
        quiet_since = time.monotonic()
        while not (ended or self._hung_up()):
            if self._news.wait(_HANG_UP_CHECK_SECONDS):
                time.sleep(self._delay + max(0, quiet_since + _LEAST_GAP_SECONDS - time.monotonic()))
                self._news.clear()
                ended = self._subscription.ended
                yield self._unsent()
                quiet_since = time.monotonic()
            elif time.monotonic() - quiet_since >= PING_SECONDS - _HANG_UP_CHECK_SECONDS / 2:
                yield _encoded("ping", "{}")
                quiet_since = time.monotonic()

    def close(self) -> None:
        self._subscription.close()
        self._release(self)

    def _unsent(self) -> bytes:
        return b"".join(_encoded(event.name, event.json()) for event in self._subscription.take())


def _encoded(name: str, data: str | None) -> bytes:
    return b"" if data is None else f"event: {name}\ndata: {data}\n\n".encode()
