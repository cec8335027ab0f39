"""A game is sent from its menu, and received from a pasted link."""

import json
import re

from playwright.sync_api import expect


def test_a_game_is_sent_and_received(site, new_phone):
    game = site.start("pig", ["Ann", "Bo"], moves=["roll 4", "hold"])
    phone = new_phone(f"/games/{game}")
    phone.tap("Menu")
    phone.tap("More", exact=True)
    phone.tap("Send this game")
    phone.page.get_by_label("The other Pipsight's address").fill("example.org/dice")
    phone.tap("Use", exact=True)
    field = phone.page.get_by_label("Link to this game")
    expect(field).to_have_value(re.compile("^https://example.org/dice/receive#"))
    assert phone.page.get_by_alt_text("QR code of this game").evaluate("(qr) => qr.decode().then(() => true)")
    link = field.input_value()

    phone.open("/receive")
    site.api("DELETE", f"/games/{game}")
    phone.page.get_by_label("Paste its link").fill(link)
    phone.tap("Open", exact=True)
    phone.expect_turn("Bo")


def test_a_link_from_the_computers_own_browser_has_its_address_on_the_network(site, new_phone):
    phone = new_phone(f"/games/{site.start('pig', ['Ann', 'Bo'])}", host="127.0.0.1")
    invitation = {"link": "http://192.168.1.20:8766/play#key=secret"}
    phone.page.route("**/api/invite", lambda route: route.fulfill(json=invitation))
    phone.tap("Menu")
    phone.tap("More", exact=True)
    phone.tap("Send this game")
    field = phone.page.get_by_label("Link to this game")
    expect(field).to_have_value(re.compile("^http://192.168.1.20:8766/receive#"))
    expect(phone.control("Use this Pipsight's own address")).to_have_count(0)


def test_the_printed_address_makes_a_link_and_a_fork_offers_its_versions(site, new_phone, tmp_path):
    game = site.start("pig", ["Ann", "Bo"], moves=["roll 4", "hold"])
    phone = new_phone(f"/games/{game}")
    phone.page.evaluate(
        "() => localStorage.setItem('pipsight.send-to', JSON.stringify('http://den:8766/play'))"
    )
    phone.tap("Menu")
    phone.tap("More", exact=True)
    phone.tap("Send this game")
    field = phone.page.get_by_label("Link to this game")
    expect(field).to_have_value(re.compile("^http://den:8766/receive#"))
    phone.page.get_by_label("The other Pipsight's address").fill(f"{phone.origin}/play#key=secret")
    phone.tap("Use", exact=True)
    expect(field).to_have_value(re.compile(f"^{phone.origin}/receive#"))
    phone.page.goto(field.input_value())
    phone.tap("Play on here")
    phone.expect_turn("Bo")

    export = site.api("GET", f"/games/{game}/export.json")
    export["games"][0]["log"][0][0] = "roll 6"
    (tmp_path / "game.json").write_text(json.dumps(export))
    phone.open("/receive")
    phone.open_camera("Choose its file").set_files(tmp_path / "game.json")
    phone.control("Count this one").wait_for()
    phone.check_layout()
    phone.tap("Count this one")
    phone.expect_text("That version counts now.")
    assert [each["totals"] for each in site.api("GET", "/games")["games"]] == [[6, 0]]
