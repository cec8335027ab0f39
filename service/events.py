"""What open pages are told. A listener is owed only the newest event of each name, so none falls behind."""

import json
import threading
from collections.abc import Callable, Iterable, Mapping

from pipsight.scoring.language import ENGLISH, Language, translated

Producer = Callable[[], Mapping[str, object] | None]
"""Gives an event's data when it is about to be sent, or None if there is nothing to tell."""

LOBBY = "/"
"""The topic that concerns no one game."""


class Event:
    def __init__(self, name: str, produce: Producer) -> None:
        self.name = name
        self._produce: Producer | None = produce
        self._data: Mapping[str, object] | None = None
        self._json: dict[Language, str] = {}
        self._lock = threading.Lock()

    def json(self, language: Language = ENGLISH) -> str | None:
        """The data, which is produced once for all listeners, and encoded once for each language."""
        with self._lock:
            if self._produce:
                self._data, self._produce = self._produce(), None
            if self._data is not None and language not in self._json:
                self._json[language] = json.dumps(translated(self._data, language), separators=(",", ":"))
            return self._json.get(language)


class Subscription:
    """One page's place among the listeners to a topic."""

    def __init__(self, first: Iterable[Event], leave: Callable[["Subscription"], None]) -> None:
        self.on_news: Callable[[], object] = lambda: None
        """Set by the host. It is called under a lock, so it should only arrange for a `take`."""
        self.language = ENGLISH
        self.ended = False
        """Nothing will follow what `take` gives next."""
        self._unsent = {event.name: event for event in first}
        self._leave = leave
        self._lock = threading.Lock()

    def take(self) -> list[Event]:
        with self._lock:
            unsent, self._unsent = self._unsent, {}
        return list(unsent.values())

    def close(self) -> None:
        self._leave(self)

    def _offer(self, event: Event) -> None:
        with self._lock:
            self._unsent[event.name] = event
        self.on_news()

    def _end(self, last_event: str | None) -> None:
        with self._lock:
            self._unsent = {last_event: Event(last_event, dict)} if last_event else {}
            self.ended = True
        self.on_news()


class Events:
    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._topics: dict[Subscription, str] = {}
        self._lasting: dict[str, dict[str, Event]] = {}
        self._closed = False

    def subscribe(self, topic: str, name: str, produce: Producer) -> Subscription:
        """Listen to a topic, beginning with the event that is given here."""
        with self._lock:
            lasting = (event for event in self._lasting.get(topic, {}).values() if event.name != name)
            subscription = Subscription([Event(name, produce), *lasting], self._leave)
            if self._closed:
                subscription._end(None)
            else:
                self._topics[subscription] = topic
            return subscription

    def publish(self, topic: str, name: str, data: Mapping[str, object]) -> None:
        """Tell the topic's listeners, and those that come later."""
        event = Event(name, lambda: data)
        with self._lock:
            self._lasting.setdefault(topic, {})[name] = event
            self._tell(topic, event)

    def refresh(self, topic: str, name: str, produce: Producer) -> None:
        """Tell those who listen now. With nobody listening, `produce` is never called."""
        with self._lock:
            self._tell(topic, Event(name, produce))

    def end_topic(self, topic: str, last_event: str) -> None:
        with self._lock:
            self._lasting.pop(topic, None)
            self._end(self._listeners(topic), last_event)

    def end_all(self, last_event: str | None = None) -> None:
        """End every subscription. Pages may subscribe again."""
        with self._lock:
            self._end(list(self._topics), last_event)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self.end_all()

    def _listeners(self, topic: str) -> list[Subscription]:
        return [subscription for subscription, its_topic in self._topics.items() if its_topic == topic]

    def _tell(self, topic: str, event: Event) -> None:
        for subscription in self._listeners(topic):
            subscription._offer(event)

    def _end(self, subscriptions: list[Subscription], last_event: str | None) -> None:
        for subscription in subscriptions:
            self._leave(subscription)
            subscription._end(last_event)

    def _leave(self, subscription: Subscription) -> None:
        with self._lock:
            self._topics.pop(subscription, None)
