"""Faults that users of other score keepers reported, each as it would show on the page."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.site import blank_photo

SPY_ON_SPEECH = """
    window.spoken = [];
    speechSynthesis.speak = ({ text }) => text && spoken.push(text);
"""


def test_boxes_show_and_score_what_the_rules_say(site, new_phone):
    game = site.start("big-roller", ["Ann", "Bo", "Cy", "Di"])
    phone = new_phone(f"/games/{game}")
    for dice, box in [
        ("33345", "18 in Three of a kind"),
        ("12334", "30 in Small straight"),
        ("12346", "30 in Small straight"),
        ("34466", "0 in Small straight"),
    ]:
        phone.roll(dice)
        phone.play(f"Score {box}")
    phone.expect_totals(18, 30, 30, 0)


def test_a_box_filled_with_zero_looks_different_from_an_open_one(site, new_phone):
    game = site.start("big-roller", ["Ann", "Bo", "Cy"], moves=["score big-roll 0", "score chance 9"])
    phone = new_phone(f"/games/{game}")
    zero, still_open = (
        phone.page.locator("#card tr", has_text="Big Roll").first.locator("td").nth(n) for n in (0, 1)
    )
    expect(zero).to_have_text("0")
    expect(still_open).to_have_text("open")
    expect(zero).to_have_css("background-image", re.compile("gradient"))
    expect(still_open).to_have_css("background-image", "none")
    expect(still_open.locator(".visually-hidden")).to_have_text("open")


def test_undo_after_the_winning_move_lets_the_game_go_on(site, new_phone):
    game = site.start("pig", ["Ann", "Bo"], {"goal": 10}, ["roll 6"])
    phone = new_phone(f"/games/{game}")
    phone.roll(5)
    phone.expect_text("Ann wins!", "#banner h1")
    phone.play("Undo")
    phone.expect_turn("Ann")
    phone.play("Hold 6")
    phone.expect_turn("Bo")


def test_an_earlier_pig_throw_corrected_to_1_loses_that_turn_alone(site, new_phone):
    moves = ["roll 4", "roll 5", "roll 6", "hold", "roll 3", "roll 2", "hold"]
    game = site.start("pig", ["Ann", "Bo"], moves=moves)
    phone = new_phone(f"/games/{game}")
    phone.tap("Menu")
    phone.tap("Moves and corrections")
    phone.tap("Ann throws 5")
    phone.tap_face(1)

    expect(phone.scope.locator("tbody td")).to_have_text(["15", "0", "5", "5"])
    expect(phone.scope.locator(".dropped li")).to_contain_text(["Ann throws 6", "Ann banks 15"])
    assert site.moves(game) == moves
    phone.check_layout()

    phone.play("Make the correction")
    phone.expect_totals(0, 5)
    assert site.moves(game) == ["roll 4", "roll 1", "roll 3", "roll 2", "hold"]


def test_equal_totals_make_two_winners(site, new_phone):
    game = site.start("bunco", ["Ann", "Bo"], {"rounds": 2}, ["points 21"])
    phone = new_phone(f"/games/{game}")
    phone.play("Bunco!")
    phone.expect_text("Ann and Bo share the win!", "#banner")
    expect(phone.page.locator(".standings .won")).to_have_count(2)


@pytest.mark.parametrize(("game", "moves", "button"), [("bunco", [], "Miss"), ("pig", ["roll 4"], "Hold 4")])
def test_a_double_tap_counts_once(site, new_phone, game, moves, button):
    game = site.start(game, ["Ann", "Bo", "Cy"], moves=moves)
    phone = new_phone(f"/games/{game}")
    box = phone.place_of(button)
    # The page's clock stands still, so the second tap is a bounce however slow this machine is.
    phone.page.evaluate("() => { const now = performance.now(); performance.now = () => now; }")
    for _ in range(2):
        phone.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        phone.expect_turn("Bo")
    phone.roll("345"[: site.state(game)["waits_for"]["count"]])
    assert len(site.moves(game)) == len(moves) + 2


def test_a_move_whose_answer_is_lost_counts_once_and_is_called_once(site, new_phone):
    game = site.start("bunco", ["Ann", "Bo"])
    phone = new_phone(f"/games/{game}")
    phone.page.evaluate(f"() => {{ {SPY_ON_SPEECH} }}")
    phone.tap("Menu")
    phone.tap("Settings")
    phone.page.get_by_label("Spoken calls").check()
    phone.tap("Close")

    def lose_the_answer(route):
        site.api("POST", f"/games/{game}/moves", route.request.post_data_json)
        route.abort()

    phone.page.route("**/moves", lose_the_answer, times=1)
    with phone.page.expect_response("**/moves") as retry:
        phone.tap("2 points")
    assert retry.value.ok
    expect(phone.page.locator("#connection")).to_be_empty()
    assert site.moves(game) == ["points 2"]
    assert phone.page.evaluate("spoken") == ["Calls are on.", "Ann: 2 points, making 2. Bo to play."]


def test_turning_locking_and_reloading_mid_turn_lose_nothing(site, new_phone):
    game = site.start("big-roller", ["Ann"])
    phone = new_phone(f"/games/{game}")
    site.reader.will_see("23344")
    phone.photograph(blank_photo())
    phone.tap("Keep the 2")
    phone.tap("Tap in")
    phone.tap_face(5)
    phone.tap_face(6)

    phone.page.set_viewport_size({"width": 740, "height": 360})
    phone.check_layout()
    phone.lock()
    phone.unlock()
    phone.reload()

    expect(phone.page.locator(".photo .outline")).to_have_count(5)
    phone.roll("11")
    phone.expect_text("Ann has 1, 1, 2, 5, 6", "#announcer")
    assert site.moves(game) == ["roll 23344", "keep 2", "roll 1156"]
    assert len(site.api("GET", "/games")["games"]) == 1


def test_a_start_whose_answer_is_lost_makes_no_second_game(site, new_phone):
    phone = new_phone("/new?game=pig")
    phone.page.get_by_label("Add a name").fill("Ann")

    def lose_the_answer(route):
        site.api("POST", "/games", route.request.post_data_json)
        route.abort()

    phone.page.route("**/api/games", lose_the_answer, times=1)
    phone.tap("Start the game")
    phone.expect_text("cannot be reached", "#problem")
    phone.reload()
    phone.tap("Start the game")
    phone.expect_turn("Ann")
    assert len(site.api("GET", "/games")["games"]) == 1


def test_one_tap_adds_the_fifth_die(site, new_phone):
    game = site.start("big-roller", ["Ann"])
    phone = new_phone(f"/games/{game}")
    site.reader.will_see("2334")
    phone.photograph(blank_photo())
    phone.expect_text("1 more die", "#dock")
    assert site.moves(game) == []
    phone.roll(6)
    assert site.moves(game) == ["roll 23346"]


def test_a_photo_of_a_cleared_table_counts_nothing(site, new_phone):
    game = site.start("bunco", ["Ann", "Bo"])
    phone = new_phone(f"/games/{game}")
    site.reader.will_see("")
    phone.photograph(blank_photo())
    phone.expect_text("No dice found", "#dock")
    phone.tap("Discard")
    expect(phone.control("Miss")).to_be_visible()
    phone.expect_turn("Ann")
    assert site.moves(game) == []
