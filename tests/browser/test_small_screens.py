"""What a family needs next is whole and in view on the smallest phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.site import blank_photo, photo_that_chromium_cannot_show

LINES = """(element) => {
    const range = document.createRange();
    range.selectNodeContents(element.lastChild);
    return new Set([...range.getClientRects()].map(({ top }) => Math.round(top))).size;
}"""
CLIPPED = """(names) => names
    .filter((name) => name.scrollWidth > name.clientWidth || name.scrollHeight > name.clientHeight + 2)
    .map((name) => name.textContent)"""


def test_a_long_name_is_not_broken_in_the_banner_or_in_the_bunco_rounds(site, new_phone):
    game = site.start("bunco", ["Bo", "Christopher"], moves=["roll 111"])
    phone = new_phone(f"/games/{game}")
    phone.expect_turn("Christopher")
    phone.expect_text("Round 2 of 6", ".progress")
    for name in ("#banner h1 .name", ".bunco-rounds .mover .name"):
        assert phone.page.locator(name).first.evaluate(LINES) == 1
    phone.check_layout()


def test_six_dice_and_their_pencil_share_a_row_and_a_die_can_still_be_added(site, new_phone):
    phone = new_phone(f"/games/{site.start('big-roller', ['Ann', 'Bo'])}")
    site.reader.will_see("233446")
    phone.photograph(blank_photo())
    first, pencil = phone.place_of("Leave out the 2"), phone.place_of("Change a die")
    assert pencil["y"] < first["y"] + first["height"]
    phone.tap("Change a die")
    expect(phone.control("Add a die")).to_be_visible()


def test_the_answer_to_a_picture_comes_into_view(site, new_phone):
    phone = new_phone("/ask", height=600)
    site.reader.will_see("14446")
    phone.page.set_input_files("input[type=file]", blank_photo())
    expect(phone.page.locator(".ask-choice.best")).to_be_in_viewport(ratio=1)


def test_a_forced_joker_strikes_through_only_the_filled_boxes(site, new_phone):
    moves = ["roll 44444", "score big-roll", "roll 44444"]
    phone = new_phone(f"/games/{site.start('big-roller', ['Ann'], {'joker': 'forced'}, moves)}")
    phone.expect_text("It earns 100 more")
    expect(phone.control("Chance: not allowed now")).to_have_css("text-decoration-line", "none")
    expect(phone.control("Big Roll: filled")).to_have_css("text-decoration-line", "line-through")


def test_the_words_about_a_photo_that_cannot_be_shown_cover_no_die(site, new_phone):
    phone = new_phone(f"/games/{site.start('big-roller', ['Ann', 'Bo'])}")
    site.reader.will_see("14446")
    phone.photograph(photo_that_chromium_cannot_show(), "Gallery")
    words = phone.page.get_by_text("cannot show the photo")
    expect(words).to_be_visible()
    picture = phone.page.locator(".photo.unseen").bounding_box()
    assert words.bounding_box()["y"] >= picture["y"] + picture["height"]


@pytest.mark.parametrize(("width", "height"), [(360, 640), (390, 720)])
def test_a_photo_gives_way_to_the_last_row_of_boxes(site, new_phone, width, height):
    game = site.start("big-roller", ["Grandma Rose", "Bo"])
    phone = new_phone(f"/games/{game}", width=width, height=height)
    site.reader.will_see("14446")
    phone.photograph(blank_photo())
    phone.control("Best: Keep").wait_for()
    boxes = phone.page.locator(".box-picker").bounding_box()
    assert boxes["y"] + boxes["height"] <= phone.page.locator(".dock").bounding_box()["y"]
    assert phone.place_of("Retake")["y"] >= phone.page.locator(".photo").bounding_box()["y"]


@pytest.mark.parametrize(
    "others",
    [["Bo"], ["Grandpa Christopher"], ["Bo", "Mia", "Theo"], ["Grandpa Joe", "Wilhelmina", "Aunt Jo"]],
)
def test_the_totals_and_the_chances_show_the_names_whole(site, new_phone, others):
    phone = new_phone(f"/games/{site.start('super-six', ['Grandma Rose', *others])}")
    names = phone.page.locator(":is(.totals, .chances) .name")
    expect(names).to_have_count(2 * (1 + len(others)))
    assert names.evaluate_all(CLIPPED) == []
    expect(phone.page.locator(".totals b").last).to_be_in_viewport(ratio=0.99)
    if len(others) == 1:
        expect(phone.page.locator(".totals .unit")).to_be_in_viewport(ratio=0.95)
    phone.check_layout()


def test_the_start_page_names_whose_turn_it_is_in_full(site, new_phone):
    site.start("pig", ["Grandma Rose", "Bo"])
    names = new_phone("/").page.locator(".resume .name")
    expect(names).to_have_text("Grandma Rose")
    assert names.evaluate_all(CLIPPED) == []


def test_every_answer_to_whose_throw_it_is_is_in_view(site, new_phone):
    game = site.start("big-roller", ["Grandma Rose", "Christopher"], moves=["roll 22266"])
    phone = new_phone(f"/games/{game}", height=640)
    site.reader.will_see("13345")
    phone.photograph(blank_photo())
    phone.expect_text("Whose throw", ".question")
    for name in ("Grandma Rose", "Christopher", "Discard"):
        expect(phone.page.locator("#dock").get_by_role("button", name=name)).to_be_in_viewport(ratio=0.99)
    phone.page.get_by_role("group", name="Answers").get_by_role("button", name="Christopher").click()
    expect(phone.control("Full house")).to_be_in_viewport(ratio=0.99)
