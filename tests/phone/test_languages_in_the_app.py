"""The installed app changes its language with no network."""

from playwright.sync_api import expect

from tests.languages.pseudo import CODE, pseudo


def choose_language(tab, code):
    tab.go("")
    tab.screen.locator("#settings").click()
    with tab.page.expect_event("load"):
        tab.screen.locator("dialog[open] select").select_option(code)


def test_the_shell_the_pages_and_the_events_follow_the_choice(tab):
    game = tab.start("stuck-in-the-mud")
    choose_language(tab, CODE)
    try:
        expect(tab.page.locator("html")).to_have_attribute("lang", CODE)
        expect(tab.page.locator("#rescue")).to_have_text(pseudo("Save your games to a file"))
        expect(tab.page.locator("#cover-text")).to_have_text(pseudo("Starting…"))
        expect(tab.screen.locator("html")).to_have_attribute("lang", CODE)
        tab.go(game.removeprefix("api/"))
        assert tab.move(game, "roll 12346")["prompt"] == "Throw 4 dice."
        expect(tab.screen.locator("body")).to_contain_text(pseudo("Throw {n} dice.", 1).format(n=4))
    finally:
        choose_language(tab, "")
        tab.ok("DELETE", game)
    expect(tab.screen.locator("html")).to_have_attribute("lang", "en")
