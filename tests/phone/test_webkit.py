"""The app's whole life in WebKit. The tests share one browser, whose first visit is cut by a reload."""

import base64
import io
import json
import sys

import pytest
from PIL import ExifTags, Image

from tests.browser.conftest import without_a_browser
from tests.browser.test_afar import from_afar
from tests.contract.released import eventually
from tests.phone.releases import look_for_an_update, publish
from tests.phone.site import StaticSite
from tests.phone.test_afar_in_the_app import NOTE_THE_OUTCOMES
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
_CLEAR = """async () => {
  for (const name of await caches.keys()) await caches.delete(name);
  for (const each of await navigator.serviceWorker.getRegistrations()) await each.unregister();
  localStorage.clear();
  for (const { name } of await indexedDB.databases()) indexedDB.deleteDatabase(name);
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
        eventually(lambda: len(site.asked) > 60)
        browser.reload()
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


def test_a_game_by_a_large_turned_photo(browser):
    lawn = Image.fromarray(from_afar(4032, 3024)[..., ::-1]).transpose(Image.Transpose.ROTATE_90)
    exif, photo = Image.Exif(), io.BytesIO()
    exif[ExifTags.Base.Orientation] = 6
    lawn.save(photo, "JPEG", quality=92, exif=exif)
    game = browser.start("big-roller", ["Ann"])
    browser.go(game.removeprefix("api/"))
    browser.wait_for("Photo")
    browser.evaluate(NOTE_THE_OUTCOMES)
    choose(browser, "gallery-input", photo.getvalue())
    outcome = eventually(lambda: browser.evaluate("() => outcomes[0]"))
    assert (outcome["width"], outcome["height"], outcome["entered"]) == (4032, 3024, ["roll 23344"])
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


def test_cleared_storage_is_filled_again(browser, site):
    game = game_on_screen(browser)
    browser.evaluate(_CLEAR)
    browser.wait_for("need a network once")
    browser.move(game, "roll 2")
    site.start().asked.clear()
    browser.evaluate("() => dispatchEvent(new Event('online'))")
    browser.wait_for("but keep a backup")
    browser.wait_for("Hold 7")
    assert site.asked.count("pipsight.pack") == 1


def test_a_broken_update_is_given_up_and_the_mended_one_comes(browser, site):
    browser.leave_no_game_on()
    game = browser.start()
    browser.move(game, "end")
    for version, broken in (("silent", "shell/start.js"), ("no-worker", "workers/game.js"), ("mended", None)):
        publish(site, version, {broken: b"const = ;"} if broken else {})
        look_for_an_update(browser)
        browser.wait_for("did not start" if broken else "mended")
        assert browser.ok("GET", game)["finished"]


def test_a_second_tab_takes_the_games_over_and_gives_them_back(browser, site):
    game = game_on_screen(browser)
    with browser.another_tab(site.address):
        browser.move(game, "roll 2")
    browser.wait_for("Hold 7")
    assert browser.move(game, "roll 4")["version"] == 3
