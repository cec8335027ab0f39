"""Has missing tables made, on whatever the host offers, and tells those who wait."""

import logging
import threading
from collections.abc import Callable, Hashable
from functools import partial

from pipsight.scoring.advice.tables import Pending

Submit = Callable[[Callable[[], None]], object]
"""Runs a job later: on another thread, or on the only one when it is idle."""

Builder = Callable[[bytes, Callable[[bytes | None], None]], object]
"""Has another process run `fill_order` on the bytes, and then calls back with its result, or None."""

_log = logging.getLogger(__name__)


def on_a_thread(job: Callable[[], None]) -> None:
    threading.Thread(target=job, name="pipsight-table", daemon=True).start()


class Background:
    def __init__(self, submit: Submit, builder: Builder | None) -> None:
        self._submit, self._builder = submit, builder
        self._waiting: dict[Hashable, dict[Hashable, Callable[[], None]]] = {}
        self._lock = threading.Lock()

    def build(self, pending: Pending, waiter: Hashable, then: Callable[[], None]) -> None:
        """Make what is missing, unless that has begun, and call `then`: once for each different `waiter`."""
        with self._lock:
            begun = pending.key in self._waiting
            self._waiting.setdefault(pending.key, {})[waiter] = then
        if begun:
            return
        if self._builder and pending.order:
            self._builder(pending.order.to_bytes(), partial(self._delivered, pending))
        else:
            self._submit(partial(self._run, pending.key, pending.make))

    def _delivered(self, pending: Pending, content: bytes | None) -> None:
        assert pending.order is not None
        self._run(pending.key, partial(pending.order.receive, content or b""))

    def _run(self, key: Hashable, make: Callable[[], object]) -> None:
        try:
            make()
        except Exception:
            # Nobody is called, or they would ask again at once. The next request starts another try.
            _log.exception("The table %s could not be built.", key)
            self._take_waiters(key)
            return
        for then in self._take_waiters(key):
            try:
                then()
            except Exception:
                _log.exception("A call that waited for the table %s failed.", key)

    def _take_waiters(self, key: Hashable) -> list[Callable[[], None]]:
        with self._lock:
            return list(self._waiting.pop(key).values())
