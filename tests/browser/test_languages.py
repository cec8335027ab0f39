"""Pages in the made-up language, and under a browser's own translation."""

import re

from playwright.sync_api import expect

from pipsight.vision import Doubt
from tests.browser.site import blank_photo
from tests.languages.pseudo import english_in, pseudo

# As Chrome does it: each text node gives way to a <font> with new text.
TRANSLATE = """() => {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode);
    for (const text of texts) {
        const around = text.parentElement;
        if (!text.data.trim() || !around.translate || around.closest("script, font")) continue;
        const textContent = text.data.toUpperCase();
        text.replaceWith(Object.assign(document.createElement("font"), { textContent }));
    }
}"""


def choose_language(phone, code):
    phone.page.locator("#settings").click()
    with phone.page.expect_navigation():
        phone.scope.locator("select").select_option(code)


def test_two_phones_follow_one_game_in_two_languages(site, new_phone, pseudo_language):
    game = site.start("super-six", ["Ann", "Bo"])
    english, other = new_phone(f"/games/{game}"), new_phone("/")
    choose_language(other, pseudo_language)
    other.open(f"/games/{game}")
    expect(other.page.locator("html")).to_have_attribute("lang", pseudo_language)
    left = site.move(game, "roll 6")["card"]["sticks"][0]
    card = other.page.locator("#card")
    expect(card.locator("b", has_text=str(left))).to_be_attached()
    expect(card).to_contain_text(re.sub("<.?b>", "", pseudo("<b>{n}</b> sticks", 2)).format(n=left))
    call = site.state(game)["last"]["call"]
    expect(english.page.locator("#announcer")).to_contain_text(call)
    expect(other.page.locator("#announcer")).to_contain_text("Ann")
    assert call not in other.page.locator("#announcer").text_content()

    other.open("/rules/stuck-in-the-mud")
    assert english_in(other.page.locator("article").inner_text()) == []
    other.open("/")
    choose_language(other, "")
    expect(other.page.locator("html")).to_have_attribute("lang", "en")


def test_an_open_question_follows_a_change_of_language(site, new_phone):
    game = site.start("pig", ["Ann", "Bo"])
    phone = new_phone(f"/games/{game}")
    site.reader.will_see("4", {0: Doubt.UNCLEAR})
    phone.photograph(blank_photo())
    english = phone.page.locator(".answers button").first.inner_text()
    phone.tap("Menu")
    phone.tap("Settings")
    with phone.page.expect_navigation():
        phone.scope.locator("select").select_option("de")
    expect(phone.page.locator(".answers button").first).not_to_have_text(english)
    with phone.moving():
        phone.page.locator(".answers button").first.click()
    assert site.moves(game) == ["roll 4"]


def test_a_browsers_own_translation_leaves_the_page_live_and_the_names_alone(site, new_phone):
    game = site.start("pig", ["Rose", "Will"], moves=["roll 4"])
    phone = new_phone(f"/games/{game}", locale="nl-NL")
    for move in ("roll 6", "roll 6", "hold", "roll 2", "roll 3"):
        phone.page.evaluate(TRANSLATE)
        call = site.move(game, move)["last"]["call"]
        expect(phone.page.locator("#announcer")).to_contain_text(call)
    expect(phone.control("Hold")).to_contain_text("Hold 5")
    phone.page.evaluate(TRANSLATE)
    columns = phone.page.locator(".turn-column, .card-column")
    shown = columns.all_inner_texts()
    assert "Will THROWS 3" in shown[0]
    assert not re.search("ROSE|WILL", phone.page.locator("body").text_content())
    phone.reload()
    phone.page.evaluate(TRANSLATE)
    assert columns.all_inner_texts() == shown
