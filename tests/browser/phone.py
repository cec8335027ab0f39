"""One person's phone, driven by what that person would see and tap."""

import re
from contextlib import contextmanager

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

PATIENCE_MS = 60_000
POLL_MS = 20
expect.set_options(timeout=PATIENCE_MS / 2)

# A script that awaits a card at its top level goes on after the page has loaded.
IS_READY = """() => document.readyState === "complete" && !document.querySelector("main[aria-busy]")"""
MARK_THE_LAST_CALL = """() => {
    if (!document.querySelector("#banner h1")) return false;
    const now = performance.now.bind(performance);
    performance.now = () => now() + 1000;
    document.querySelector("#announcer > *")?.classList.add("heard");
    return true;
}"""
# The stream may announce a move before its answer is back, and until then the page takes no other.
HAS_MOVED = """() => document.querySelector("#announcer > :not(.heard)")
    && !Object.keys(localStorage).some((key) => key.startsWith("pipsight.outbox."))"""
SERIOUS_FINDINGS = """async () => {
    const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
    return violations
        .filter(({ impact }) => ["serious", "critical"].includes(impact))
        .map(({ id, nodes }) => [id, nodes.slice(0, 3).map((node) => [node.target, node.failureSummary])]);
}"""


def is_handheld(width):
    return width < 800


class Phone:
    def __init__(self, browser, origin, width=360, height=740, dark=False, **context_options):
        self.handheld = handheld = is_handheld(width)
        self.origin = origin
        self.context = browser.new_context(
            **{
                "viewport": {"width": width, "height": height},
                "color_scheme": "dark" if dark else "light",
                "has_touch": handheld,
                "is_mobile": handheld,
                "reduced_motion": "reduce",
                **context_options,
            }
        )
        self.context.set_default_timeout(PATIENCE_MS)
        self.page = self.context.new_page()
        self.faults = []
        self.page.on("pageerror", lambda error: self.faults.append(error.stack or str(error)))
        self.page.on("console", self._note_violation)

    def _note_violation(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def wipe(self):
        """Forgets everything but the cached scripts and styles. The server must be running."""
        self.page.unroute_all(behavior="ignoreErrors")
        self.context.set_offline(False)
        self.page.goto(f"{self.origin}/static/icon.svg")
        self.page.evaluate("() => [localStorage, sessionStorage].forEach((storage) => storage.clear())")
        self.context.clear_cookies()

    def hand_on(self, origin, width=360, height=740, dark=False):
        self.origin, self.faults = origin, []
        self.page.set_viewport_size({"width": width, "height": height})
        self.page.emulate_media(
            media="null", color_scheme="dark" if dark else "light", reduced_motion="reduce"
        )

    def open(self, path):
        self.page.goto(self.origin + path)
        self.wait_until_ready()

    def reload(self):
        self.page.reload()
        self.wait_until_ready()

    def wait_until_ready(self):
        """A page is there to be seen before its styles and scripts are, and its buttons then do nothing."""
        self.page.wait_for_function(IS_READY, polling=POLL_MS)

    @property
    def scope(self):
        """The topmost sheet if one is open, else the page."""
        return self.page.locator("body, dialog[open]").last

    def control(self, name, exact=False):
        scope = self.scope
        button, link = (scope.get_by_role(role, name=name, exact=exact) for role in ("button", "link"))
        return button.or_(link).first

    def place_of(self, name):
        """The box of a control. One that is just being redrawn has none, and is asked again."""
        while (box := self.control(name).bounding_box()) is None:
            pass
        return box

    def tap(self, name, exact=False):
        control = self.control(name, exact)
        control.wait_for()  # It may be on a page that the last tap is still opening.
        self.wait_until_ready()
        control.click()

    def tap_face(self, face):
        """Unfolds the pad first, where it is folded away."""
        key = self.scope.locator(f'.die-pad .die[data-face="{face}"]').first
        key.or_(self.control("Tap in", exact=True)).first.wait_for()
        if not key.count():
            self.tap("Tap in", exact=True)
        key.click()

    def roll(self, dice):
        """Taps a throw in, and waits until it is on the page."""
        with self.moving():
            for face in str(dice):
                self.tap_face(face)

    def play(self, name, exact=False):
        """Taps something that makes a move, and waits until it is on the page."""
        with self.moving():
            self.tap(name, exact)

    @contextmanager
    def moving(self):
        """Waits afterwards until a new move is announced. What happens inside is no part of a double tap."""
        self.page.wait_for_function(MARK_THE_LAST_CALL, polling=POLL_MS)
        yield
        self.page.wait_for_function(HAS_MOVED, polling=POLL_MS)

    @contextmanager
    def reaching_for(self, name):
        """What happens inside comes just before a tap on that control, which must send and open nothing."""
        self.control(name).click(trial=True)
        self.page.evaluate("() => { window.setTimeout = () => 0; }")
        yield
        expect(self.control(name)).to_be_enabled()
        box = self.place_of(name)  # It may have moved, and a tap that misses it would prove nothing.
        with self.posting_nothing():
            self.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        assert not self.page.locator("dialog[open]").count()

    @contextmanager
    def posting_nothing(self):
        """The page may still be fetching the outcome of an earlier tap. It gets no answers from now on."""
        self.page.evaluate("""() => { window.fetch = (path, { method }) => {
            window.posted ||= method === "POST";
            return new Promise(() => {});
        }; }""")
        yield
        assert self.page.evaluate("!window.posted")

    def open_camera(self, button="Photo"):
        """Returns the camera, whose `set_files(photo)` is the shutter."""
        if button == "Gallery" and not self.control(button, exact=True).is_visible():
            self.tap("Menu")
        with self.page.expect_file_chooser() as camera:
            self.tap(button, exact=True)
        return camera.value

    def photograph(self, photo, button="Photo"):
        """Takes a photo, and waits until it is entered or asked about."""
        camera = self.open_camera(button)
        with self.page.expect_response(lambda response: "/photos" in response.url):
            camera.set_files(photo)
        expect(self.page.locator(".reading")).to_have_count(0)

    def throw_again(self, photo):
        """Photos are too few for a whole game, so one that was seen before is said to be a new throw."""
        camera = self.open_camera()
        with self.moving():
            with self.page.expect_response(lambda response: "/photos" in response.url) as sent:
                camera.set_files(photo)
            if sent.value.json()["question"]:
                self.tap("It is a new throw")

    def lock(self):
        self._set_hidden(True)

    def unlock(self):
        self._set_hidden(False)

    def _set_hidden(self, hidden):
        script = """(value) => {
            Object.defineProperty(document, "hidden", { value, configurable: true });
            document.dispatchEvent(new Event("visibilitychange"));
        }"""
        self.page.evaluate(script, hidden)

    def expect_turn(self, name):
        expect(self.page.locator("#banner h1")).to_have_text(f"{name} to play")

    def expect_text(self, text, within="body"):
        expect(self.page.locator(within)).to_contain_text(text)

    def expect_totals(self, *totals):
        shown = self.page.locator("#banner .totals b")
        expect(shown).to_have_text([re.compile(rf"^{total} ") for total in totals])

    def check_layout(self):
        """No serious finding by axe-core, and no sideways scrolling of the page or of a sheet."""
        self.wait_until_ready()
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(Axe().axe_script)
        serious = self.page.evaluate(SERIOUS_FINDINGS)
        assert serious == [], serious
        width = self.page.viewport_size["width"]
        widest = self.page.evaluate("""() => Math.max(
            ...[...document.querySelectorAll("html, dialog[open]")].map((element) => element.scrollWidth)
        )""")
        assert widest <= width, f"{widest} px of content on a screen of {width}"
