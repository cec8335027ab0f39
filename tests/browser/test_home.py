"""The home page while other phones start games."""

from playwright.sync_api import expect


def test_whoever_waits_is_taken_into_the_first_game(site, new_phone):
    phone = new_phone("/")
    game = site.start("pig", ["Ann", "Bo"])
    phone.page.wait_for_url(f"**/games/{game}")


def test_a_later_game_appears_without_a_reload(site, new_phone):
    site.start("pig", ["Ann", "Bo"])
    phone = new_phone("/")
    phone.page.evaluate("window.sameDocument = true")
    site.start("pig", ["Cy", "Di"])
    expect(phone.page.locator(".resume.current")).to_contain_text("Cy")
    assert phone.page.evaluate("window.sameDocument")
