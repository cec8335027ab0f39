"""WebKitGTK, which has the engine of iPhones, driven through its WebDriver on a virtual screen."""

import http.client
import json
import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import closing, contextmanager, suppress

from tests.contract.released import eventually
from tests.phone.device import PATIENCE_MS, Requests

_SHOWN = "() => document.body.id + document.body.innerText + (frames[0]?.document.body?.innerText ?? '')"


def has_webkit():
    return bool(shutil.which("WebKitWebDriver") and shutil.which("xvfb-run"))


class WebKit(Requests):
    def __init__(self, port, **capabilities):
        self._port = port
        capabilities["timeouts"] = {"script": PATIENCE_MS, "pageLoad": PATIENCE_MS}
        session = self._command("/session", {"capabilities": {"alwaysMatch": capabilities}})
        self._session = f"/session/{session['sessionId']}"

    def open(self, address):
        self._command(f"{self._session}/url", {"url": address})

    def evaluate(self, function, argument=None):
        script = f"return ({function})(arguments[0])"
        return self._command(f"{self._session}/execute/sync", {"script": script, "args": [argument]})

    def reload(self):
        self._command(f"{self._session}/refresh", {})

    def wait_for(self, words):
        """In the shell or its page, through any reloads."""
        deadline, shown = time.monotonic() + PATIENCE_MS / 1000, ""
        while words not in shown:
            assert time.monotonic() < deadline, f"{words!r} never came. There is: {shown}"
            time.sleep(0.1)
            with suppress(AssertionError):
                shown = self.evaluate(_SHOWN) or ""

    @contextmanager
    def another_tab(self, address):
        window = f"{self._session}/window"
        first = self._command(window, None, "GET")
        self._command(window, {"handle": self._command(f"{window}/new", {"type": "tab"})["handle"]})
        try:
            self.open(address)
            yield
        finally:
            self._command(window, None, "DELETE")
            self._command(window, {"handle": first})

    def _command(self, path, body, method="POST"):
        with closing(
            http.client.HTTPConnection("127.0.0.1", self._port, timeout=2 * PATIENCE_MS / 1000)
        ) as connection:
            connection.request(method, path, None if body is None else json.dumps(body))
            response = connection.getresponse()
            value = json.load(response)["value"]
        assert response.status == 200, value
        return value


@contextmanager
def webkit(home, **capabilities):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    folders = {f"XDG_{kind}_HOME": str(home / kind) for kind in ("CACHE", "CONFIG", "DATA")}
    environment = {**os.environ, **folders, "WEBKIT_DISABLE_COMPOSITING_MODE": "1", "NO_AT_BRIDGE": "1"}
    command = ["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"]
    with subprocess.Popen(command, env=environment, process_group=0) as driver:
        try:
            eventually(lambda: _listens(port))
            yield WebKit(port, **capabilities)
        finally:
            os.killpg(driver.pid, signal.SIGTERM)


def _listens(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False
