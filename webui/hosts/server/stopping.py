"""Every way in which the system asks a server to stop, so that it can close its database first."""

import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK", "SIGUSR1", "SIGUSR2", "SIGXCPU", "SIGPWR")
_CONSOLE_CLOSING = (2, 5, 6)  # Windows: the window is closed, the user logs off, the system shuts down.


class StopRequest:
    """Only a flag, so that a second Ctrl-C cannot interrupt the closing."""

    def __init__(self) -> None:
        self.made = False

    def make(self, *_: object) -> None:
        self.made = True

    def wait(self, running: Callable[[], bool]) -> None:
        while running() and not self.made:
            time.sleep(0.1)


@contextmanager
def stop_requests() -> Iterator[StopRequest]:
    request = StopRequest()
    numbers = [getattr(signal, name) for name in _SIGNALS if hasattr(signal, name)]
    # One that is ignored, as under nohup, stays so.
    heeded = [number for number in numbers if signal.getsignal(number) != signal.SIG_IGN]
    earlier = {number: signal.signal(number, request.make) for number in heeded}
    try:
        with _closing_console(request):
            yield request
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)


@contextmanager
def _closing_console(request: StopRequest) -> Iterator[None]:
    """Windows sends no signal. It calls a handler on a thread, and ends the process when that returns."""
    if sys.platform == "win32":
        import ctypes

        closed = threading.Event()

        def handle(event: int) -> bool:
            if event in _CONSOLE_CLOSING:
                request.make()
                closed.wait()
            return event in _CONSOLE_CLOSING

        handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(handle)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
        try:
            yield
        finally:
            closed.set()
            ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, False)
    else:
        yield
