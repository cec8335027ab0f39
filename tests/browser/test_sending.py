"""A game is sent from its menu, and received from a pasted link."""

import re

from playwright.sync_api import expect


def test_a_game_is_sent_and_received(site, new_phone):
    game = site.start("pig", ["Ann", "Bo"], moves=["roll 4", "hold"])
    phone = new_phone(f"/games/{game}")
    phone.tap("Menu")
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
