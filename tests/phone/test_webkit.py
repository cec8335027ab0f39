"""The app's whole life in WebKit. The tests share one browser, which starts with a first visit."""

import base64
import json
import sys

import pytest

from tests.browser.conftest import without_a_browser
from tests.contract.released import eventually
from tests.phone.releases import publish
from tests.phone.site import StaticSite
from tests.phone.webkit import has_webkit, webkit

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="WebKitGTK is for Linux")

_CHOOSE = """([id, content]) => {
  const page = frames[0];
  const input = page.document.getElementById(id);
  if (!input || page.document.readyState !== "complete") return false;
  const chosen = new page.DataTransfer();
  const bytes = Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0));
  chosen.items.add(new page.File([bytes], "file"));
  input.files = chosen.files;
  return input.dispatchEvent(new page.Event("change", { bubbles: true }));
}"""
_ON_THE_HOME_SCREEN = """() => {
  navigator.standalone = true;
  navigator.canShare = () => true;
  navigator.share = async ({ files }) => (window.shared = await files[0].text());
}"""


@pytest.fixture(scope="module")
def site(built_app):
    site = StaticSite(built_app).start()
    yield site
    site.stop()


@pytest.fixture(scope="module")
def installed(site, tmp_path_factory):
    if not has_webkit():
        without_a_browser("needs WebKitWebDriver and xvfb-run")
    with webkit(tmp_path_factory.mktemp("webkit")) as browser:
        browser.open(site.address)
        eventually(lambda: browser.evaluate("() => window.pipsight?.offlineReady.then(() => true)"))
        browser.ok("GET", "api/games")
        browser.wait_for("Ready for the lawn")
        yield browser


@pytest.fixture
def browser(installed, site):
    """With no network."""
    site.stop()
    return installed


def choose(browser, field, content):
    eventually(lambda: browser.evaluate(_CHOOSE, [field, base64.b64encode(content).decode()]))


def game_on_screen(browser):
    game = browser.start()
    browser.move(game, "roll 5")
    browser.go(game.removeprefix("api/"))
    return game


def test_a_game_by_photo(browser, fixture_photo):
    game = browser.start("big-roller", ["Ann"])
    browser.go(game.removeprefix("api/"))
    browser.wait_for("Photo")
    choose(browser, "gallery-input", fixture_photo(values="33345").path.read_bytes())
    state = eventually(lambda: (state := browser.ok("GET", game))["advice"] and state)
    assert (state["dice"], state["advice"][0]["move"]) == ([3, 3, 3, 4, 5], "keep 333")
    browser.wait_for("Keep")
    assert browser.play_to_the_end(game)["winners"] == ["Ann"]
    browser.wait_for("Review")


def test_a_reload_keeps_the_page_and_the_way_back(browser):
    browser.go("history")
    game = game_on_screen(browser)
    browser.reload()
    browser.wait_for("Hold 5")
    assert browser.move(game, "roll 2")["version"] == 2
    browser.evaluate("() => history.back()")
    browser.wait_for("Export and import")


def test_a_backup_from_the_home_screen_brings_a_game_back(browser):
    game = game_on_screen(browser)
    browser.go("history")
    browser.evaluate(_ON_THE_HOME_SCREEN)
    browser.evaluate("""() => frames[0].document.querySelector("a[href='api/export.json']").click()""")
    backup = eventually(lambda: browser.evaluate("() => window.shared"))
    assert game.rpartition("/")[2] in [each["id"] for each in json.loads(backup)["games"]]
    browser.ok("DELETE", game)
    choose(browser, "backup", backup.encode())
    eventually(lambda: browser.request("GET", game)[0] == 200)
    browser.wait_for("Imported")
    assert browser.ok("GET", game)["last"]["move"] == "roll 5"


def test_a_broken_update_is_given_up_and_the_mended_one_comes(browser, site):
    browser.leave_no_game_on()
    game = browser.start()
    browser.move(game, "end")
    for version, broken in (("silent", "shell/start.js"), ("no-worker", "workers/game.js"), ("mended", None)):
        publish(site, version, {broken: b"const = ;"} if broken else {})
        browser.go("")
        browser.evaluate("() => dispatchEvent(new Event('online'))")
        browser.wait_for("did not start" if broken else "mended")
        assert browser.ok("GET", game)["finished"]


def test_a_second_tab_takes_the_games_over_and_gives_them_back(browser, site):
    game = game_on_screen(browser)
    with browser.another_tab(site.address):
        browser.move(game, "roll 2")
    browser.wait_for("Hold 7")
    assert browser.move(game, "roll 4")["version"] == 3
