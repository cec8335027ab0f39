"""The way from plain HTTP to HTTPS, as another device takes it."""

import sys

import pytest

from pipsight.webui.hosts.server.access import guard
from pipsight.webui.hosts.server.certificate import tls_context
from tests.browser.conftest import without_a_browser
from tests.browser.phone import Phone
from tests.browser.site import HOST, KEY
from tests.phone.webkit import has_webkit, webkit
from tests.webui.actions import eventually

TAP = """(words) => [...document.querySelectorAll("#dock button")]
    .find((button) => button.innerText.includes(words)).click()"""


@pytest.fixture
def phone(site, chromium):
    """A new one, which has passed no warning."""
    phone = Phone(chromium, site.url)
    yield phone
    phone.context.close()
    assert phone.faults == []


@pytest.fixture
def turn_tls_on(site, tmp_path, monkeypatch):
    def restart():
        site.stop()
        monkeypatch.setattr(guard, "comes_from_another_device", lambda: True)
        site.start_again(tls_context(tmp_path, [HOST]))

    return restart


def pass_the_warning(phone):
    phone.page.wait_for_load_state("networkidle")  # The page has found that the warning is still to come.
    devtools = phone.context.new_cdp_session(phone.page)
    devtools.send("Security.setIgnoreCertificateErrors", {"ignore": True})
    phone.tap("Go on to Pipsight")


def test_a_scanned_code_explains_the_warning_once_and_sends_no_key_in_clear(site, phone, turn_tls_on):
    game = site.start("pig", ["Ann", "Bo"])
    turn_tls_on()
    requests = []
    phone.page.on("request", lambda request: requests.append(request))
    phone.open(f"/games/{game}#key={KEY}")
    phone.expect_text("warn you once")
    phone.check_layout()
    pass_the_warning(phone)
    phone.expect_turn("Ann")
    assert phone.page.url == f"https://{HOST}:{site.port}/games/{game}"

    phone.page.goto(f"{site.url}/play#key={KEY}", wait_until="commit")
    phone.expect_turn("Ann")
    in_clear = [request.url for request in requests if request.url.startswith("http:")]
    assert in_clear and KEY not in str(in_clear)
    assert [cookie["name"] for cookie in phone.context.cookies(site.url)] == ["pipsight-proof"]


def test_an_open_page_is_led_there_with_the_move_that_waits(site, phone, turn_tls_on):
    game = site.start("pig", ["Ann", "Bo"])
    phone.open(f"/games/{game}?key={KEY}")
    site.stop()
    phone.tap_face(4)
    phone.expect_text("Kept on this phone", "#connection")
    turn_tls_on()
    phone.page.locator("#waiting").wait_for()
    pass_the_warning(phone)
    phone.expect_text("Join the game")
    phone.page.goto(f"{site.url}/play#key={KEY}", wait_until="commit")
    phone.page.wait_for_url(f"https://*/games/{game}")
    phone.page.wait_for_function(
        "() => !localStorage.getItem(`pipsight.outbox.${location.pathname.slice(7)}`)"
    )
    assert site.moves(game) == ["roll 4"]


@pytest.mark.skipif(sys.platform != "linux", reason="WebKitGTK is for Linux")
def test_webkit_carries_the_move_that_waits_too(site, turn_tls_on, tmp_path):
    if not has_webkit():
        without_a_browser("needs WebKitWebDriver and xvfb-run")
    game, url = site.start("pig", ["Ann", "Bo"], moves=["roll 4"]), f"http://127.0.0.1:{site.port}"
    with webkit(tmp_path, acceptInsecureCerts=True) as browser:
        browser.open(f"{url}/games/{game}?key={KEY}")
        browser.wait_for("Hold")
        site.stop()
        browser.evaluate(TAP, "Hold")
        browser.wait_for("Kept on this phone")
        turn_tls_on()
        browser.wait_for("Join the game")
        browser.open(f"{url}/play#key={KEY}")
        eventually(lambda: site.moves(game) == ["roll 4", "hold"])


def test_a_link_from_elsewhere_stores_nothing_and_leads_nowhere_else(site, phone):
    phone.page.goto(
        f'{site.url}/static/arrive.html#stored=[["send-to","x"]]&proof=a&to=//localhost:{site.port}'
    )
    phone.expect_text("Join the game")
    assert (phone.page.url, phone.page.evaluate("localStorage.length")) == (f"{site.url}/", 0)


def test_the_same_code_lets_in_a_browser_that_needs_no_tls(site, phone):
    site.start("pig", ["Ann", "Bo"])
    phone.page.goto(f"{site.url}/play#key={KEY}", wait_until="commit")
    phone.expect_turn("Ann")
