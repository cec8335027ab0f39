"""One game by photo in WebKit."""

import base64
import sys

import pytest

from tests.browser.conftest import without_a_browser
from tests.contract.released import eventually
from tests.phone.site import StaticSite
from tests.phone.webkit import has_webkit, webkit

_TEXT = "() => document.querySelector('iframe')?.contentDocument.body?.innerText ?? document.body.innerText"
_CHOOSE = """(picture) => {
  const page = document.querySelector("iframe").contentWindow;
  const input = page.document.getElementById("gallery-input");
  if (!input || !page.document.querySelector("#dock button")) return false;
  const chosen = new page.DataTransfer();
  const bytes = Uint8Array.from(atob(picture), (letter) => letter.charCodeAt(0));
  chosen.items.add(new page.File([bytes], "dice.jpg"));
  input.files = chosen.files;
  return input.dispatchEvent(new page.Event("change", { bubbles: true }));
}"""


@pytest.mark.skipif(sys.platform != "linux", reason="WebKitGTK is for Linux")
def test_a_game_by_photo_with_no_network(built_app, fixture_photo, tmp_path):
    if not has_webkit():
        without_a_browser("needs WebKitWebDriver and xvfb-run")
    site = StaticSite(built_app).start()
    with webkit(tmp_path) as browser:
        try:
            browser.open(site.address)
            eventually(lambda: browser.evaluate("() => window.pipsight?.offlineReady.then(() => true)"))
        finally:
            site.stop()
        game = browser.start("big-roller", ["Ann"])
        browser.go(game.removeprefix("api/"))
        photo = base64.b64encode(fixture_photo(values="33345").path.read_bytes()).decode()
        eventually(lambda: browser.evaluate(_CHOOSE, photo))
        state = eventually(lambda: (state := browser.ok("GET", game))["advice"] and state)
        assert (state["dice"], state["advice"][0]["move"]) == ([3, 3, 3, 4, 5], "keep 333")
        eventually(lambda: "Keep" in browser.evaluate(_TEXT))
        assert browser.play_to_the_end(game)["winners"] == ["Ann"]
        eventually(lambda: "Review" in browser.evaluate(_TEXT))
