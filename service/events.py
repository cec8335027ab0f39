"""Server-sent events. A topic keeps only the newest event of each name, so no reader falls behind."""

import json
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from pipsight.service import limits
from pipsight.service.errors import Busy

Producer = Callable[[], Mapping[str, Any] | None]
"""Gives an event's data when it is about to be sent, or None if there is nothing to tell."""

LOBBY = "/"
"""The topic that concerns no one game."""

PING_SECONDS = 5.0
_HANG_UP_CHECK_SECONDS = 1.0
# Streams wake one after another, so that the mover's own answer and the next move never queue
# behind a crowd of them.
_STAGGER_SECONDS = 0.003
# In a burst of moves a page gets only the latest, this often.
_LEAST_GAP_SECONDS = 0.2


class _Event:
    """Encoded once, by the first stream that sends it."""

    def __init__(self, name: str, produce: Producer) -> None:
        self._name = name
        self._produce = produce
        self._encoded: bytes | None = None
        self._lock = threading.Lock()

    def encoded(self) -> bytes:
        with self._lock:
            if self._encoded is None:
                data = self._produce()
                text = json.dumps(data, separators=(",", ":"))
                self._encoded = b"" if data is None else f"event: {self._name}\ndata: {text}\n\n".encode()
            return self._encoded


@dataclass
class _Topic:
    changed: threading.Condition
    newest: dict[str, _Event] = field(default_factory=dict)
    listeners: int = 0
    lasting: bool = False
    ended: bool = False


class Slot:
    """One place among the open streams, held until it is closed."""

    def __init__(self, release: Callable[["Slot"], None]) -> None:
        self._release = release
        self.over = False
        """Whether the stream must end: the server is stopping, or the key was renewed."""

    def close(self) -> None:
        self._release(self)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class Events:
    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._topics: dict[str, _Topic] = {}
        self._slots: set[Slot] = set()
        self.closed = False

    def publish(self, topic_name: str, name: str, data: Mapping[str, Any]) -> None:
        """Tell the topic's listeners, and those that come later."""
        with self._lock:
            self._topic(topic_name).lasting = True
            self.refresh(topic_name, name, lambda: data)

    def refresh(self, topic_name: str, name: str, produce: Producer) -> None:
        """Tell those who listen now. With nobody listening, `produce` is never called."""
        with self._lock:
            if topic := self._topics.get(topic_name):
                topic.newest[name] = _Event(name, produce)
                topic.changed.notify_all()

    def end_topic(self, topic_name: str, last_event: str) -> None:
        with self._lock:
            if topic := self._topics.pop(topic_name, None):
                topic.newest = {last_event: _Event(last_event, dict)}
                topic.ended = True
                topic.changed.notify_all()

    def slot(self) -> Slot:
        with self._lock:
            if len(self._slots) >= limits.OPEN_STREAMS:
                raise Busy(f"Too many pages are open: the limit is {limits.OPEN_STREAMS}. Close some.")
            slot = Slot(self._release)
            slot.over = self.closed
            self._slots.add(slot)
            return slot

    def stream(
        self, slot: Slot, topic_name: str, first: tuple[str, Producer], hung_up: Callable[[], bool]
    ) -> Iterator[bytes]:
        """The `first` event at once, then the topic's events as they come."""
        with self._lock:
            topic = self._topic(topic_name)
            topic.listeners += 1
            delay = _STAGGER_SECONDS * topic.listeners
            sent = {name: event for name, event in topic.newest.items() if name == first[0]}
        try:
            yield b"retry: 1000\n" + _Event(*first).encoded()
            quiet_since = time.monotonic()
            while not (slot.over or hung_up()):
                if self._wait_for_news(slot, topic, sent):
                    time.sleep(delay + max(0, quiet_since + _LEAST_GAP_SECONDS - time.monotonic()))
                    with self._lock:
                        news = [event for name, event in topic.newest.items() if sent.get(name) is not event]
                        sent, ended = dict(topic.newest), topic.ended
                    yield b"".join(event.encoded() for event in news)
                    if ended:
                        return
                    quiet_since = time.monotonic()
                elif time.monotonic() - quiet_since >= PING_SECONDS - _HANG_UP_CHECK_SECONDS / 2:
                    yield b"event: ping\ndata: {}\n\n"
                    quiet_since = time.monotonic()
        finally:
            self._leave(topic_name, topic)

    def end_streams(self) -> None:
        with self._lock:
            for slot in self._slots:
                slot.over = True
            for topic in self._topics.values():
                topic.changed.notify_all()

    def close(self) -> None:
        self.closed = True
        self.end_streams()

    def _wait_for_news(self, slot: Slot, topic: _Topic, sent: Mapping[str, _Event]) -> bool:
        with self._lock:
            woken = topic.changed.wait_for(lambda: slot.over or topic.newest != sent, _HANG_UP_CHECK_SECONDS)
            return woken and not slot.over

    def _topic(self, name: str) -> _Topic:
        if name not in self._topics:
            self._topics[name] = _Topic(threading.Condition(self._lock))
        return self._topics[name]

    def _leave(self, name: str, topic: _Topic) -> None:
        with self._lock:
            topic.listeners -= 1
            if not (topic.listeners or topic.lasting or topic.ended):
                del self._topics[name]

    def _release(self, slot: Slot) -> None:
        with self._lock:
            self._slots.discard(slot)
