from itertools import combinations

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.proofreader import CUT_OFF


def test_teams_are_dealt_one_wanders_off_and_the_last_round_crowns_a_winner(site, new_phone):
    site.start("pig", ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"])
    phone = new_phone("/new?game=pig")
    phone.tap("Teams")
    phone.page.get_by_label("3 teams").check()
    phone.expect_text("Red team Ann and Di")
    phone.check_layout()
    phone.tap("Start the game")
    phone.expect_turn("Ann")
    phone.roll("5")
    phone.play("Hold 5")
    phone.tap("Options for Blue team")
    phone.check_layout()
    phone.play("Skip a turn")
    phone.tap("Options for Green team")
    phone.play("Away: Cy")
    phone.expect_turn("Flo")
    phone.tap("Options for Green team")
    phone.check_layout()
    phone.play("All are away")
    phone.expect_turn("Di")
    phone.roll("2")
    phone.tap("Menu")
    phone.play("Last round")
    phone.expect_text("Last round", ".progress")
    phone.check_layout()
    phone.play("Hold 2")
    phone.expect_turn("Ed")
    phone.roll("1")
    phone.expect_text("Red team wins!", "#banner h1")
    phone.open("/player?name=Di")
    phone.expect_text("1 win in 1 finished game")
    phone.open("/new?game=farkle")
    expect(phone.page.get_by_label("The teams")).to_contain_text("Blue team Bo and Ed")


def test_the_family_review_of_a_game_without_choices_has_its_totals(site, new_phone):
    game = site.start("bunco", ["Ann", "Bo"], {"rounds": 1}, ["roll 111"])
    phone = new_phone(f"/games/{game}/review")
    phone.page.get_by_role("radio", name="Family").check()
    expect(phone.page.get_by_text("no choices")).to_be_visible()
    expect(phone.page.get_by_text("Won", exact=True)).to_be_visible()


LINES = """(name) => {
    const range = new Range();
    range.selectNodeContents(name);
    return range.getClientRects().length;
}"""
CLIPPED = "(names) => names.filter((name) => name.scrollHeight > name.clientHeight + 1).length"
COLOURS = r"(all) => all.map((each) => getComputedStyle(each).backgroundColor.match(/\d+/g).map(Number))"
SIX = ["Grandma", "Grandpa", "Charlotte", "Bo", "Mohammed", "Josephine"]
PASTE = """(box, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
}"""
CRAMPED_CONTROLS = """() => [...document.querySelectorAll("button, a")]
    .filter((control) => control.checkVisibility() && !control.closest(".scroller"))
    .filter((control) => {
        const { width, right } = control.getBoundingClientRect();
        return width < 32 || right > 360 || control.scrollWidth > control.clientWidth + 2;
    })
    .map((control) => control.ariaLabel || control.textContent)"""


def test_a_pasted_guest_list_seats_one_person_a_row(new_phone):
    guests = (
        "First name\tSurname\tComing\r\nAnn\tLee\tyes\r\nBo\t\t2\r\n\t\r\nCy\tWu\tcy@example.org\r\nDi\r\n"
    )
    phone = new_phone("/new?game=pig")
    phone.page.get_by_label("Add a name").evaluate(PASTE, guests + "bo\r\n")
    expect(phone.page.locator(".lineup .name")).to_have_text(["Ann Lee", "Bo", "Cy Wu", "Di"])
    phone.expect_text("Not added: bo.", "#problem")
    phone.open("/nights/new")
    for text in (guests, "Ann\tBo\tCy\tDi", "Ann Lee, Bo, Cy; Di"):
        phone.page.get_by_label("Who is playing?").fill(text)
        phone.expect_text("4 players at one table.")


def test_points_are_taken_in_the_digits_of_any_script(site, new_phone):
    game = site.start("farkle", ["Ann", "Bo"], {"three-farkles": "५००"}, ["bank ۱٬۰۰۰"])
    phone = new_phone(f"/games/{game}")
    phone.tap("Bank")
    phone.page.get_by_label("Another number").fill("٩٬٥٥٠")
    phone.play("Enter")
    phone.expect_totals(1000, 9550)


def test_six_players_fit_the_card_and_doubled_text_spoils_no_control(site, new_phone):
    turns = {"big-roller": ["roll 66666"], "score-pad": ["points 1250"] * 7, "farkle": ["roll 115523"]}
    phone = new_phone("/rules")
    for game, moves in turns.items():
        phone.open(f"/games/{site.start(game, SIX, moves=moves)}")
        phone.page.evaluate("document.documentElement.style.fontSize = '200%'")
        assert phone.page.evaluate(CRAMPED_CONTROLS) == []
        phone.page.evaluate("document.documentElement.style.fontSize = '112.5%'")
        phone.tap("Card", exact=True)
        spills = "regions => regions.filter((region) => region.scrollWidth > region.clientWidth).length"
        assert phone.page.locator("#card .scroller").evaluate_all(spills) == 0


@pytest.mark.parametrize("game", ["big-roller", "score-pad"])
def test_no_name_over_the_card_is_broken_in_the_middle(site, new_phone, game):
    phone = new_phone(f"/games/{site.start(game, SIX)}")
    phone.tap("Card", exact=True)
    names = phone.page.locator(".column-name")
    assert [name.evaluate(LINES) for name in names.all()] == [1] * 6
    assert names.evaluate_all(CLIPPED) == 0


@pytest.mark.parametrize("dark", [False, True])
def test_no_two_at_a_table_of_eight_have_colours_that_are_close(site, new_phone, dark):
    phone = new_phone(f"/games/{site.start('score-pad', [*SIX, 'Ann', 'Lea'])}", dark=dark)
    colours = phone.page.locator(".totals .picture").evaluate_all(COLOURS)
    (in_lab,) = cv2.cvtColor(np.float32([colours]) / 255, cv2.COLOR_RGB2Lab)
    assert len(in_lab) == 8
    assert min(np.linalg.norm(one - other) for one, other in combinations(in_lab, 2)) > 25


def test_a_team_has_its_german_name_and_its_members_fit_the_history(site, new_phone):
    teams = [{"name": "Red team", "members": SIX[::2]}, {"name": "Blue team", "members": SIX[1::2]}]
    game = site.start("score-pad", teams)
    phone = new_phone(f"/games/{game}", locale="de")
    phone.page.locator(".totals button").first.click()
    expect(phone.scope.get_by_role("textbox")).to_have_value("Team Rot")
    expect(phone.scope.get_by_role("radiogroup")).to_have_count(0)
    phone.tap("Umbenennen")
    expect(phone.page.locator("dialog[open]")).to_have_count(0)
    assert site.moves(game) == []
    phone.page.evaluate("document.documentElement.style.fontSize = '200%'")
    assert phone.page.evaluate(CUT_OFF, 360) == []

    site.move(game, "points 9", "points 1", "last-round")
    for path in ("/player?name=Red team", "/history"):
        phone.open(path)
        assert "Red team" not in phone.page.locator("body").inner_text()
    assert phone.page.locator(".top-bar").bounding_box()["height"] < 60
    phone.page.evaluate("document.documentElement.style.fontSize = '200%'")
    assert phone.page.evaluate(CUT_OFF, 360) == []


def test_a_child_finds_their_picture_the_boxes_in_dice_and_their_advice(site, new_phone):
    def pictures(within):
        found = phone.page.locator(f"{within} .picture:visible")
        return found.evaluate_all("(all) => all.map((each) => each.dataset.shape)")

    site.start("pig", SIX)
    phone = new_phone("/new?game=big-roller")
    phone.page.get_by_role("radio", name="Family").check()
    phone.tap("Grandma Advice on request")
    phone.page.get_by_role("radio", name="Shown").check()
    dealt = pictures(".lineup")
    assert len(set(dealt)) == 6
    phone.tap("Start the game")
    phone.expect_turn("Grandma")
    game = phone.page.url.rpartition("/")[2]
    site.move(game, "roll 66666")
    phone.expect_text("Big Roll", ".advice")
    assert (pictures(".headline"), pictures(".totals")) == (dealt[:1], dealt)
    expect(phone.page.locator("[data-key='box full-house'] .die:visible")).to_have_count(5)
    phone.tap("Card", exact=True)
    assert pictures("thead") == dealt
    phone.tap("Play", exact=True)
    site.move(game, "score big-roll", "roll 12345")
    expect(phone.control("Hint")).to_be_visible()
    phone.check_layout()


def test_a_child_in_a_team_keeps_their_advice(site, new_phone):
    site.start("pig", ["Ann", "Bo", "Cy"])
    phone = new_phone("/new?game=pig")
    phone.page.get_by_role("radio", name="Family").check()
    phone.tap("Cy Advice on request")
    phone.page.get_by_role("radio", name="Shown").check()
    phone.tap("Teams")
    phone.page.get_by_label("2 teams").check()
    phone.tap("Start the game")
    phone.expect_turn("Ann")
    game = phone.page.url.rpartition("/")[2]
    site.move(game, "roll 4")
    expect(phone.control("Hint")).to_be_visible()
    site.move(game, "roll 1", "roll 1", "roll 4")
    phone.expect_turn("Cy")
    phone.expect_text("Throw again", ".advice")


def test_the_last_round_is_called_once_through_a_double_tap_a_cut_network_and_a_restart(site, new_phone):
    game = site.start("pig", [{"name": "Reds", "members": ["Ann", "Bo"]}, "Cy"], moves=["bank 9"])
    caller, other = new_phone(f"/games/{game}"), new_phone(f"/games/{game}")
    for phone in (caller, other):
        phone.tap("Menu")
    site.stop()
    caller.control("Last round").dblclick()
    other.tap("Last round")
    other.expect_text("Kept on this phone")
    site.start_again()
    for phone in (caller, other):
        phone.expect_text("Last round", ".progress")
    assert site.moves(game) == ["bank 9", "last-round"]
    site.move(game, "roll 1")
    caller.expect_text("Reds wins!", "h1")
    caller.play("Undo")
    other.expect_turn("Cy")
