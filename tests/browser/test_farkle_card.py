from playwright.sync_api import expect


def test_a_game_prints_as_a_card_to_fill_in_and_plays_on_a_live_one(site, new_phone):
    game_id = site.start("farkle", ["Ann", "Bo"])
    phone = new_phone(f"/games/{game_id}/print")
    expect(phone.page.locator(".paper-sheet thead th")).to_have_text(["Turn", "Ann", "Bo"])
    expect(phone.page.locator(".paper-sheet")).to_be_visible()
    assert set(phone.page.locator(".paper-sheet td").all_inner_texts()) == {""}
    expect(phone.page.get_by_text("At risk")).to_be_hidden()
    phone.check_layout()
    phone.open(f"/games/{game_id}")
    expect(phone.page.locator(".farkle-tray").first).to_be_visible()
    expect(phone.page.locator(".paper-sheet:visible")).to_have_count(0)
