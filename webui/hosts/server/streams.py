"""Subscriptions as server-sent events."""

import threading
import time
from collections.abc import Iterable, Iterator

from pipsight.service import limits
from pipsight.service.errors import Busy
from pipsight.service.events import Subscription

PING_SECONDS = 5.0
# Streams send one after another, so that the mover's own answer and the next move never queue
# behind a crowd of them.
_STAGGER_SECONDS = 0.003
# In a burst of moves a page gets only the latest, this often.
_LEAST_GAP_SECONDS = 0.2
# A quiet stream gives an empty piece this often, which lets the server see whether the page has gone.
_LOOK_SECONDS = 0.5
_OPENING = b"retry: 1000\n"
_PING = b"event: ping\ndata: {}\n\n"


class Streams:
    """The places for open streams."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._open: set[Subscription] = set()

    def open(self, subscription: Subscription) -> Iterable[bytes]:
        """The body of an answer, which holds its place until it is closed."""
        from werkzeug.wsgi import ClosingIterator  # Rendered games use this host with no web server.

        with self._lock:
            if len(self._open) >= limits.OPEN_STREAMS:
                raise Busy(
                    "Too many pages are open: the limit is {most}. Close some.", most=limits.OPEN_STREAMS
                )
            self._open.add(subscription)
            pieces = _pieces(subscription, _STAGGER_SECONDS * len(self._open))
        return ClosingIterator(pieces, [subscription.close, lambda: self._open.discard(subscription)])


def _pieces(subscription: Subscription, delay: float) -> Iterator[bytes]:
    news = threading.Event()
    subscription.on_news = news.set
    ended = subscription.ended
    yield _OPENING + _unsent(subscription)
    sent_at = time.monotonic()
    while not ended:
        if news.wait(_LOOK_SECONDS):
            time.sleep(delay + max(0, sent_at + _LEAST_GAP_SECONDS - time.monotonic()))
            news.clear()
            ended = subscription.ended
            piece = _unsent(subscription)
        else:
            piece = _PING if time.monotonic() >= sent_at + PING_SECONDS else b""
        yield piece
        if piece:
            sent_at = time.monotonic()


def _unsent(subscription: Subscription) -> bytes:
    texts = ((event.name, event.json(subscription.language)) for event in subscription.take())
    return "".join(f"event: {name}\ndata: {data}\n\n" for name, data in texts if data is not None).encode()
