"""An earlier release's app updates itself to this one. PIPSIGHT_EARLIER_APP names that build."""

import os
from contextlib import closing
from pathlib import Path

import pytest

from tests.browser.chromium import find_chromium
from tests.contract.released import eventually
from tests.phone.device import Device
from tests.phone.releases import release_of
from tests.phone.site import StaticSite
from tests.phone.webkit import webkit
from tests.playwright_driver import playwright

EARLIER = os.environ.get("PIPSIGHT_EARLIER_APP")
pytestmark = pytest.mark.skipif(
    not EARLIER, reason="needs an earlier release's build in PIPSIGHT_EARLIER_APP"
)

_PROVEN = """async () => {
  const { proven, version } = await (await caches.match("release.json")).json();
  return proven && version;
}"""


@pytest.fixture
def site():
    site = StaticSite(Path(EARLIER)).start()
    yield site
    site.stop()


def update(app, site, built_app, wait_for):
    finished, unfinished = app.start("big-roller", ["Åsa"]), app.start()
    app.play_to_the_end(finished)
    for move in ("roll 5", "hold", "roll 3"):
        app.move(unfinished, move)
    backup = app.ok("GET", "api/export.json")
    totals = [game["totals"] for game in app.ok("GET", "api/games")["games"]]

    site.stop()
    site.folder = built_app
    site.start()
    app.go("")
    # The earlier shell may give a download up on a busy machine, and goes on when it is next looked at.
    app.evaluate("() => setInterval(() => dispatchEvent(new Event('online')), 2000)")
    wait_for("Update now")
    site.stop()
    app.evaluate("() => document.getElementById('notice-button').click()")
    eventually(lambda: proven(app) == release_of(built_app)["version"])

    now = app.ok("GET", "api/export.json")
    assert [
        {key: game[key] for key in old} for game, old in zip(now["games"], backup["games"], strict=True)
    ] == backup["games"]
    assert {player["name"] for player in now["players"]} == {player["name"] for player in backup["players"]}
    assert [game["totals"] for game in app.ok("GET", "api/games")["games"]] == totals
    assert app.move(unfinished, "roll 2")["version"] == 4
    app.ok("DELETE", finished)
    return finished


def proven(app):
    try:
        return app.evaluate(_PROVEN)
    except Exception:  # The shell is reloading.
        return None


def test_in_chromium(site, built_app, tmp_path):
    with closing(Device(playwright(), find_chromium(), tmp_path)) as device:
        tab = device.open(site.address)
        binned = update(tab, site, built_app, lambda words: tab.page.get_by_text(words).wait_for())
        device.kill()
        assert device.open(site.address).ok("POST", f"{binned}/restore", {})["finished"]


def test_in_webkit(site, built_app, tmp_path):
    with webkit(tmp_path) as browser:
        browser.open(site.address)
        browser.wait_for("Ready for the lawn")
        # The first release's shell freezes as it unloads, and a player then opens the app again.
        # WebKitGTK keeps no storage between driven sessions, so the freeze is prevented instead.
        browser.evaluate("() => { navigator.locks.request = () => new Promise(() => {}); }")
        binned = update(browser, site, built_app, browser.wait_for)
        browser.reload()
        assert browser.ok("POST", f"{binned}/restore", {})["finished"]
