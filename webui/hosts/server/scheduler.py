"""The server's scheduler: a thread for each job."""

import logging
import threading
from collections.abc import Coroutine
from typing import Any

from pipsight.service.host import Job, Timer
from pipsight.vision.inference import run_now

_log = logging.getLogger(__name__)


class ThreadScheduler:
    def __init__(self) -> None:
        self._closed = False

    def call_later(self, seconds: float, job: Job) -> Timer:
        timer = threading.Timer(seconds, self._run, [job])
        timer.daemon = True
        timer.start()
        return timer

    def submit(self, job: Job) -> None:
        # Not a pool: its threads are joined at exit, which would make Ctrl-C wait for a solver.
        threading.Thread(target=self._run, args=[job], daemon=True).start()

    def start(self, work: Coroutine[Any, Any, object]) -> None:
        self.submit(lambda: run_now(work))

    def close(self) -> None:
        """Jobs that have not begun never will."""
        self._closed = True

    def _run(self, job: Job) -> None:
        try:
            if not self._closed:
                job()
        except Exception:
            if not self._closed:
                _log.exception("A job in the background has failed.")
