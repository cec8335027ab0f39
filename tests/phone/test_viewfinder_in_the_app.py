"""A whole game through Chromium's fake camera, with no server."""

from contextlib import closing

from tests.browser.chromium import find_chromium
from tests.browser.conftest import without_a_browser
from tests.browser.test_viewfinder import FakeCamera, walk_up
from tests.phone.device import Device
from tests.playwright_driver import playwright


def test_a_whole_game_of_bunco_takes_no_tap_after_the_first(static_site, tmp_path):
    camera, thrown = FakeCamera(tmp_path / "camera.y4m"), []
    next(camera.throws("viewfinder-bunco"))
    chromium = find_chromium() or without_a_browser("needs Chromium on the PATH")
    static_site.stop()
    with closing(Device(playwright(), chromium, tmp_path / "profile", *camera.flags)) as device:
        tab = device.open(static_site.start().address)
        game = tab.start("bunco")
        tab.go(game.removeprefix("api/"))
        point = tab.screen.get_by_role("button", name="Point", exact=True)
        for faces in camera.throws("viewfinder-bunco"):
            walk_up(tab.page.frames[-1]) if thrown else point.click()
            thrown.append(f"roll {faces}")
            tab.screen.locator("#announcer > :not(.heard)").wait_for(state="attached")
            tab.screen.locator("#announcer > *").evaluate("(call) => call.classList.add('heard')")
        state = tab.ok("GET", game)
        assert ([step["move"] for step in state["moves"]], state["finished"]) == (thrown, True)
        assert device.faults == []
