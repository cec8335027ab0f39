"""Chromium, driven over its DevTools pipe with nothing else switched on.

Playwright watches the network and every worker. That costs time at each start, and keeps a copy of each file
that was loaded in the very memory that is to be measured.
"""

import json
import os
import re
import subprocess
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path

from tests.browser.chromium import find_chromium
from tests.phone.device import OPTIMISING_FLAGS, Requests

_FLAGS = ("--headless", "--no-sandbox", "--remote-debugging-pipe", "--window-size=390,780", "--mute-audio")


class Browser(Requests):
    """It has one tab."""

    def __init__(self, profile, *flags):
        command = [find_chromium(), *_FLAGS, *OPTIMISING_FLAGS, *flags, f"--user-data-dir={profile}"]
        # Chromium reads its commands from descriptor 3, and answers on 4.
        self._process = subprocess.Popen(
            ["sh", "-c", 'exec "$@" about:blank 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh", *command],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        self._count, self._unread, self._spent = 0, b"", {}
        self._tab = self.attach(self.send("Target.createTarget", url="about:blank")["targetId"])
        self.send("Target.closeTarget", targetId=self._other_tab())
        self.evaluate("() => 0")
        self.find_processes()

    def send(self, method, session=None, **params):
        self._count += 1
        call = {"id": self._count, "method": method, "params": params}
        self._process.stdin.write(
            json.dumps(call | ({"sessionId": session} if session else {})).encode() + b"\0"
        )
        self._process.stdin.flush()
        while (message := self._next_message()).get("id") != self._count:
            pass
        assert "error" not in message, message
        return message["result"]

    def attach(self, target):
        return self.send("Target.attachToTarget", targetId=target, flatten=True)["sessionId"]

    def open(self, address):
        """Returns once the page's scripts have run."""
        self.send("Page.navigate", self._tab, url=address)
        self.evaluate(
            "() => document.readyState === 'complete' || new Promise((go) => (onload = () => go()))"
        )
        self.find_processes()
        return self

    def evaluate(self, function, argument=None, session=None):
        expression = f"({function})({json.dumps(argument)})"
        answer = self.send(
            "Runtime.evaluate",
            session or self._tab,
            expression=expression,
            awaitPromise=True,
            returnByValue=True,
        )
        assert "exceptionDetails" not in answer, answer["result"]
        return answer["result"].get("value")

    def find_processes(self):
        self._kinds = {
            each["id"]: each["type"] for each in self.send("SystemInfo.getProcessInfo")["processInfo"]
        }

    def cpu(self):
        """Seconds so far, over all of its processes."""
        for process in self._kinds:
            with suppress(OSError):
                self._spent[process] = time.clock_gettime(
                    ~process << 3 | 2
                )  # As clock_getcpuclockid makes it.
        return sum(self._spent.values())

    def cost(self, work, *arguments):
        before = self.cpu()
        result = work(*arguments)
        return self.cpu() - before, result

    def rest(self):
        """Until background compiling and storing are over."""
        while self.cost(time.sleep, 2.5)[0] > 0.1:
            pass

    def megabytes(self):
        """What the shell, the page and all workers have written to: in private, and in shared memory."""
        kilobytes = [0, 0]
        for process in (process for process, kind in self._kinds.items() if kind == "renderer"):
            with suppress(OSError):
                status = Path(f"/proc/{process}/status").read_text()
                for kind, size in re.findall(r"(RssAnon|RssShmem|VmSwap):\s*(\d+)", status):
                    kilobytes[kind == "RssShmem"] += int(size)
        return [each * 1024 / 1e6 for each in kilobytes]

    @contextmanager
    def sampling_memory(self):
        """Yields a list that gets a sample every 20 ms."""
        samples, done = [], threading.Event()

        def sample():
            while not done.wait(0.02):
                samples.append(self.megabytes())

        sampler = threading.Thread(target=sample)
        sampler.start()
        try:
            yield samples
        finally:
            done.set()
            sampler.join()

    def close(self):
        with self._process, suppress(EOFError, OSError):
            self.send("Browser.close")

    def _other_tab(self):
        targets = self.send("Target.getTargets")["targetInfos"]
        return next(each["targetId"] for each in targets if each["type"] == "page" and not each["attached"])

    def _next_message(self):
        while b"\0" not in self._unread:
            if not (more := os.read(self._process.stdout.fileno(), 1 << 20)):
                raise EOFError("Chromium has ended.")
            self._unread += more
        message, _, self._unread = self._unread.partition(b"\0")
        return json.loads(message)
