"""Updates in Chromium: those that start, and those that do not."""

import pytest

from tests.contract.released import eventually
from tests.phone.conftest import visit_first
from tests.phone.releases import look_for_an_update, publish, with_more_python

SYNTAX_ERROR = b"const = ;"
NEXT_FORMAT = "MIGRATIONS += ('CREATE TABLE later (id);',)\nSCHEMA_VERSION += 1\n"
_RECORD = "import('./shell/releases.js').then(({ installed }) => installed())"
# As the first release left it, which kept no earlier one.
_ALONE = """async () => {
  const { download, published } = await import("./shell/releases.js");
  const release = await published();
  await download(release);
  const cache = await caches.open(`pipsight files ${location.pathname}`);
  await cache.put("release.json", new Response(JSON.stringify(release)));
}"""

# A phone of their own, since what other tests leave behind can hold an update back.
first_visit = pytest.fixture(scope="module", name="first_visit")(visit_first)


def finished_game(tab):
    tab.leave_no_game_on()
    game = tab.start()
    tab.move(game, "roll 5")
    return game, tab.move(game, "end")["version"]


def test_an_update_comes_whole_and_waits_for_the_end_of_the_game(tab, static_site):
    tab.leave_no_game_on()
    game = tab.start()
    publish(static_site, "newer")
    look_for_an_update(tab)
    tab.page.get_by_text("waits for the end of your game").wait_for()
    assert set(static_site.asked) - {"sw.js"} == {"release.json", "index.html"}

    static_site.stop()
    tab.go("history")
    tab.screen.get_by_role("link", name="Backup").wait_for()
    # The page moves up as the notice goes, and a click could miss.
    tab.page.get_by_text("waits for the end of your game").wait_for(state="hidden")
    tab.move(game, "end")
    tab.screen.get_by_role("link", name="Pipsight", exact=True).click()
    tab.page.locator("#newer iframe").wait_for()
    assert tab.ok("GET", game)["finished"]
    assert "earlier" not in tab.evaluate(_RECORD)


@pytest.mark.parametrize("broken", ["shell/start.js", "shell/screen.js", "workers/networks.js", "python"])
def test_a_release_that_does_not_start_is_given_up(device, tab, static_site, built_app, broken):
    """Each has a later format too, and the one with a broken networks' worker gets as far as migrating."""
    game, version = finished_game(tab)
    good = tab.evaluate(_RECORD)["version"]
    code = NEXT_FORMAT + ("def (" if broken == "python" else "")
    changes = with_more_python(built_app, "service/store/schema.py", code)
    publish(static_site, broken, changes if broken == "python" else {**changes, broken: SYNTAX_ERROR})
    look_for_an_update(tab)
    tab.page.get_by_text("did not start").wait_for()
    assert tab.ok("GET", game)["version"] == version
    assert tab.evaluate(_RECORD)["version"] == good

    static_site.asked.clear()
    look_for_an_update(tab)
    eventually(lambda: "release.json" in static_site.asked)
    tab.move(tab.start(), "roll 2")
    assert tab.evaluate(_RECORD)["refused"]["version"] == broken
    device.faults.clear()


def test_with_nothing_to_go_back_to_the_games_are_saved_and_a_mended_release_comes(device, tab, static_site):
    game, version = finished_game(tab)
    publish(static_site, "broken", {"shell/main.js": SYNTAX_ERROR})
    tab.evaluate(_ALONE)
    static_site.stop()
    tab.page.reload()
    tab.page.get_by_role("link", name="Save your games").click()
    with tab.page.expect_download() as download:
        tab.page.get_by_role("button", name="Save the file").click()
    rescued = download.value.path().read_bytes()

    publish(static_site, "mended")
    tab.page.get_by_role("link", name="Back to Pipsight").click()
    tab.page.locator("#mended iframe").wait_for()
    # With no release stored, the shell's stylesheet must not wait for the shell.
    tab.evaluate("fetch('app/static/not-stored.css').then(() => null)")
    assert "app/static/not-stored.css" in static_site.asked
    assert tab.ok("GET", game)["version"] == version
    tab.ok("DELETE", game)
    assert tab.request("POST", "api/import", rescued[:5000])[0] == 400
    assert tab.ok("POST", "api/import", rescued)["imported"] == 1
    assert tab.ok("GET", game)["version"] == version
    device.faults.clear()
