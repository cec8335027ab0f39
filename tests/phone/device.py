"""A phone: a Chromium whose storage outlasts it."""

import base64
import json
import os
import signal
from contextlib import suppress

from tests.browser.chromium import FLAGS

PATIENCE_MS = 180_000
# A first request also waits for the download and for Python to compile its sources.
_HUNG_MS = 600_000

# The pages' tests turn the optimising compilers off, which Python and the networks need.
OPTIMISING_FLAGS = [flag for flag in FLAGS if not flag.startswith("--js-flags")]
_REQUEST = """async ([method, path, body, picture, patience]) => {
  const blob = picture !== null && (await (await fetch(`data:;base64,${picture}`)).blob());
  const late = new Promise((_, fail) => setTimeout(fail, patience, new Error(`${path} was never answered.`)));
  const answer = window.pipsight.request(method, path, blob || (body ?? undefined));
  return JSON.stringify(await Promise.race([answer, late]));
}"""

# The page that was there before may have what a test looks for, or may yet answer to what the test does next.
# The new one is busy until its card has come, which is after it has loaded.
_GO = """async ([path, patience]) => {
  const shown = () => document.querySelector("iframe")?.contentDocument;
  const until = async (holds) => {
    for (const end = Date.now() + patience; !holds(); await new Promise((go) => setTimeout(go, 20)))
      if (Date.now() > end) throw new Error(`The page "${path}" never came.`);
  };
  await until(() => shown() && document.getElementById("cover").hidden);
  const before = shown();
  location.hash = `./${path}`;
  await until(() => shown() !== before && shown()?.readyState === "complete");
  await until(() => !shown().querySelector("main[aria-busy]"));
}"""


class Requests:
    """`window.pipsight.request`, in a browser that can `evaluate` a function."""

    def request(self, method, path, body=None):
        picture = base64.b64encode(body).decode() if isinstance(body, bytes) else None
        answer = json.loads(
            self.evaluate(_REQUEST, [method, path, body if picture is None else None, picture, _HUNG_MS])
        )
        return answer["status"], answer["body"]

    def ok(self, method, path, body=None):
        status, answer = self.request(method, path, body)
        assert status < 300, answer
        return answer

    def start(self, game="pig", players=("Ann", "Bob"), **more):
        """The new game's path in the API."""
        return (
            "api/games/"
            + self.ok("POST", "api/games", {"game": game, "players": list(players), **more})["id"]
        )

    def move(self, game, move):
        return self.ok("POST", f"{game}/moves", {"move": move, "version": self.ok("GET", game)["version"]})

    def play_to_the_end(self, game):
        """A Big Roller, by the first box that is offered."""
        state = self.ok("GET", game)
        while not state["finished"]:
            boxes = [choice["move"] for choice in state["choices"] if choice["move"].startswith("score")]
            state = self.move(game, boxes[0] if boxes else "roll 12356")
        return state

    def go(self, path):
        self.evaluate(_GO, [path, _HUNG_MS])

    def leave_no_game_on(self):
        """An update would wait for it. Once a game is deleted, another version of it may count."""
        while games := self.ok("GET", "api/games?finished=no&limit=100")["games"]:
            for game in games:
                self.ok("DELETE", f"api/games/{game['id']}")


class Tab(Requests):
    def __init__(self, page, address, script=None):
        self.page, self.evaluate = page, page.evaluate
        self.screen = page.frame_locator("iframe")
        if script:
            page.add_init_script(f"if (window === top && !window.name) {{ window.name = 'ran'; {script} }}")
        page.goto(address)

    def worker(self, name="game.js"):
        return next(worker for worker in self.page.workers if worker.url.endswith(name))


class Device:
    def __init__(self, playwright, executable, profile, *flags):
        self._launch = lambda: playwright.chromium.launch_persistent_context(
            profile,
            executable_path=executable,
            args=[*OPTIMISING_FLAGS, *flags],
            viewport={"width": 390, "height": 780},
            has_touch=True,
            is_mobile=True,
        )
        self.context = None
        self.faults = []
        self._tabs = []

    @property
    def last_tab(self):
        return next((tab for tab in reversed(self._tabs) if not tab.page.is_closed()), None)

    def open(self, address, script=None):
        """`script` runs before the shell's own, but not again after a reload."""
        if self.context is None:
            self.context = self._launch()
            self.context.set_default_timeout(PATIENCE_MS)
            self.context.on("weberror", lambda fault: self.faults.append(str(fault.error)))
            self.context.on("console", self._hear)
        self._tabs.append(Tab(self.context.new_page(), address, script))
        return self._tabs[-1]

    def processes(self):
        """Each of this browser's own processes, as {id, type, cpuTime}."""
        return self.context.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]

    def kill(self):
        """End the browser as a flat battery would, with no time to write anything."""
        for process in self.processes():
            with suppress(OSError):
                os.kill(process["id"], getattr(signal, "SIGKILL", signal.SIGTERM))
        self.close()

    def close(self):
        if self.context:
            self.context.close()
            self.context, self._tabs = None, []

    def _hear(self, message):
        if "Traceback" in message.text or "Content Security Policy" in message.text:
            self.faults.append(message.text)
