"""A host with one thread, as on a phone. Its jobs run only when a test lets them."""

import time
from contextlib import asynccontextmanager
from dataclasses import dataclass

from pipsight.service.host import Job
from pipsight.vision import Reader
from pipsight.vision.inference import run_now
from pipsight.vision.load import open_photo

_open_hosts = []


def run_due_jobs():
    """Returns whether there were any."""
    return any([host.scheduler.run_due() for host in _open_hosts])  # noqa: C419 (every host gets its turn)


@dataclass(eq=False)
class _Waiting:
    due: float
    job: Job | None

    def cancel(self):
        self.job = None


class QueueScheduler:
    def __init__(self):
        self._waiting = []

    def call_later(self, seconds, job):
        self._waiting.append(_Waiting(time.monotonic() + seconds, job))
        return self._waiting[-1]

    def submit(self, job):
        self.call_later(0, job)

    def start(self, work):
        self.submit(lambda: run_now(work))

    def run_due(self, ahead=0.0):
        """Run what is due now, or within `ahead` seconds."""
        now = time.monotonic() + ahead
        due = sorted((each for each in self._waiting if each.due <= now), key=lambda each: each.due)
        self._waiting = [each for each in self._waiting if each.due > now]
        for each in due:
            if each.job:
                each.job()
        return bool(due)


class OneThreadHost:
    journal_mode = "MEMORY"

    def __init__(self, reader=None):
        self.scheduler = QueueScheduler()
        self._reader = reader
        _open_hosts.append(self)

    async def load_reader(self):
        self._reader = self._reader or Reader()
        return self._reader

    @asynccontextmanager
    async def reader_turn(self):
        yield await self.load_reader()

    async def open_photo(self, data):
        return open_photo(data)

    def stream(self, subscription):
        subscription.close()
        return ()

    def close(self):
        _open_hosts.remove(self)
