"""UNO Dominos on a phone: the referee, and the plain score pad."""

import pytest
from playwright.sync_api import expect

COLOURS = ("red", "green", "yellow", "blue")
OPENED = ["open #1 red-7 blue-7"]


@pytest.fixture
def table(site, new_phone):
    """`table(*moves, **rules)` is a phone at a game of Ann and Bo, and the game's id."""

    def sit_down(*moves, **rules):
        game = site.start("uno-dominos", ["Ann", "Bo"], rules, moves)
        return new_phone(f"/games/{game}"), game

    return sit_down


def tap_halves(phone, *halves):
    for half in halves:
        if half.startswith(COLOURS):
            phone.tap(half.split()[0], exact=True)
        phone.tap(half, exact=True)


def lay(phone, touching, outer, end):
    tap_halves(phone, touching, outer)
    phone.play(f"End {end} {touching} against")


def count(phone, *faces):
    for face in faces:
        phone.tap(face, exact=True)


def expect_hands(phone, *hands):
    expect(phone.page.locator("#card .roster-value")).to_have_text(list(hands))


def test_a_refereed_game_from_the_opening_to_the_count(table):
    phone, _ = table(goal=50, wild=40)
    tap_halves(phone, "red 7")
    phone.tap("blue 7", exact=True)
    phone.play("Ann", exact=True)
    phone.play("Draw a tile")
    phone.play("Pass")
    lay(phone, "red 3", "green Skip", end=1)
    phone.expect_text("Skip waits", "#card")

    lay(phone, "Wild Draw 4", "yellow 2", end=2)
    expect_hands(phone, "8 tiles", "6 tiles")
    phone.tap("Challenge the Wild Draw 4")
    phone.check_layout()
    phone.play("another tile could be laid")
    expect_hands(phone, "4 tiles", "11 tiles")

    lay(phone, "green 4", "Dead End", end=1)
    phone.expect_turn("Ann")
    phone.expect_text("closed", "#card")
    lay(phone, "blue Reverse", "green 1", end=2)
    phone.expect_text("Reversed order", "#card")
    lay(phone, "yellow 1", "red 9", end=2)
    lay(phone, "red Skip", "blue 5", end=2)
    phone.play("Ann calls UNO")
    expect_hands(phone, "UNO! 1 tile", "10 tiles")
    lay(phone, "blue 2", "green 8", end=2)

    count(phone, "Wild", "Skip", *"1" * 17)
    expect(phone.control("Count 77")).to_be_disabled()
    count(phone, "9")
    phone.check_layout()
    phone.play("Count 86")
    phone.expect_text("Ann wins!", "#banner")
    phone.expect_totals(86, 0)


def test_a_tile_is_offered_its_ends_and_told_why_not_the_others(site, table):
    phone, game = table(*OPENED, "lay red-3 dead-end on 1", "lay blue-4 green-skip on 2")
    tap_halves(phone, "yellow 1", "yellow 2")
    phone.expect_text("This tile fits nowhere.")
    reasons = phone.page.get_by_role("list", name="Where it cannot go").get_by_role("listitem")
    expect(reasons).to_contain_text(["Dead End", "neither half matches green Skip", "red or blue 7"])
    expect(phone.page.locator(".uno-way")).to_have_count(0)

    phone.tap("Another tile")
    tap_halves(phone, "red 5", "green 5")
    expect(phone.page.locator(".uno-way")).to_contain_text(["green 5 against green Skip"])
    phone.expect_text("a doublet is never laid against another doublet")
    phone.check_layout()
    assert site.state(game)["version"] == 3


def test_a_half_tapped_tile_outlasts_a_reload_and_a_catch_but_not_the_turn(site, table):
    skips = ["lay red-skip red-2 on 1"] * 3
    phone, game = table(*OPENED, "draw", "pass", *skips, "lay red-1 red-2 on 1")
    tap_halves(phone, "red 4")
    phone.reload()
    phone.play("Ann forgot UNO")
    expect_hands(phone, "3 tiles", "7 tiles")
    tapped = phone.page.locator(".uno-draft").get_by_role("img")
    expect(tapped).to_have_accessible_name("red 4")
    site.move(game, "draw", "pass")
    expect(tapped).to_have_count(0)


def test_a_tile_can_be_laid_by_keyboard_alone(site, table):
    phone, game = table(*OPENED)
    phone.control("red", exact=True).focus()
    for key in ("Enter", "Tab", "Enter", "Tab", "Enter", "Enter"):
        phone.page.keyboard.press(key)
    expect(phone.control("End 1")).to_be_focused()
    with phone.moving():
        phone.page.keyboard.press("Enter")
    assert site.moves(game)[-1] == "lay red-2 green-1 on 1"


def test_a_tile_laid_out_of_range_is_sent_on_return(site, table):
    phone, game = table(*OPENED)
    tap_halves(phone, "red 4")
    phone.context.set_offline(True)
    tap_halves(phone, "green 9")
    phone.tap("Lay it, and check it later")
    phone.context.set_offline(False)
    phone.expect_turn("Ann")
    assert site.moves(game)[-1].startswith("lay red-4 green-9")


def test_a_blocked_round_goes_to_the_lowest_hand(table):
    phone, _ = table(*OPENED, *["draw", "pass"] * 69, "pass")
    phone.play("Pass")
    phone.expect_text("Blocked", "#card")
    for points in (300, 200):
        phone.tap("Type the points")
        phone.page.get_by_label("Another number").fill(str(points))
        phone.play("Enter", exact=True)
    phone.expect_totals(0, 300)
    phone.expect_text("blocked", "#card thead")


def test_the_score_pad_needs_only_who_went_out_and_what_is_left(table):
    phone, _ = table(mode="score", goal=60, numbers=5)
    phone.check_layout()
    phone.play("Bo went out")
    count(phone, "9", "Reverse", "3")
    phone.tap("Erase")
    phone.play("Count 25")
    phone.expect_totals(0, 25)

    phone.tap("Nobody: the round was blocked")
    phone.page.get_by_role("radio", name="Bo").check()
    count(phone, "1", "2")
    phone.play("Count 10")
    count(phone, "Wild Draw 4", "7")
    phone.play("Count 55")
    phone.expect_text("Bo wins!", "#banner")
    phone.expect_totals(0, 80)


def test_two_phones_count_different_hands_at_once(site, new_phone):
    game = site.start("uno-dominos", ["Ann", "Bo", "Cy"], {"mode": "score"}, ["out #1"])
    bo, cy = new_phone(f"/games/{game}"), new_phone(f"/games/{game}")
    cy.page.get_by_role("radio", name="Cy").check()
    count(cy, "9")
    count(bo, "1", "2")
    bo.play("Count 3")
    cy.expect_text("3 points left", "#card")
    count(cy, "8")
    cy.play("Count 17")
    assert site.state(game)["card"]["rounds"][0]["hands"] == [None, 3, 17]


def test_taps_for_a_hand_that_another_phone_counted_go_to_nobody_else(site, new_phone):
    game = site.start("uno-dominos", ["Ann", "Bo", "Cy"], {"mode": "score"}, ["out #1"])
    slow, quick = new_phone(f"/games/{game}"), new_phone(f"/games/{game}")
    count(slow, "9")
    count(quick, "1", "2")
    quick.play("Count 3")
    slow.expect_text("Bo's hand has been counted: 3.")
    slow.expect_text("Cy: 0 halves")


def test_the_pad_is_empty_after_a_draw(table):
    phone, _ = table(*OPENED)
    tap_halves(phone, "green 1", "green 2")
    phone.expect_text("fits nowhere")
    phone.play("Draw a tile")
    phone.expect_text("Tap in one half of your tile.")


def test_a_refereed_round_ends_by_counting_early(table, site):
    phone, game = table(*OPENED, **{"count-early": "yes"})
    phone.tap("Just count the hands")
    phone.play("Bo went out")
    count(phone, "Wild", "2")
    phone.play("Count 52")
    assert site.state(game)["totals"] == {"Ann": 0, "Bo": 52}


def test_four_dead_ends_offer_the_count(table):
    phone, _ = table(*OPENED, *(f"lay r1 dead-end on {end}" for end in range(1, 5)))
    phone.play("Count the hands")
    phone.expect_text("0 of 6 halves")


def test_a_laid_tile_is_corrected_on_the_pad(site, table):
    phone, game = table(*OPENED, "lay red-1 green-2 on 1", "lay blue-3 yellow-4 on 2")
    phone.tap("Menu")
    phone.tap("Moves and corrections")
    phone.tap("Bo lays")
    tap_halves(phone, "red 1", "green 9")
    phone.tap("End 1")
    phone.play("Make the correction")
    assert site.moves(game)[1:] == ["lay red-1 green-9 on 1", "lay blue-3 yellow-4 on 2"]


def test_the_pad_stays_under_the_finger_while_other_hands_come_and_go(site, new_phone):
    game = site.start("uno-dominos", ["Ann", "Bo", "Cy"], {"mode": "score"}, ["out Ann"])
    phone = new_phone(f"/games/{game}")
    count(phone, "7")
    place = phone.place_of("Skip")
    for move in ("left Cy 12", "undo", "rename Bo to Bo with a name that is long enough for a second line"):
        with phone.moving():
            site.move(game, move)
        assert phone.place_of("Skip") == pytest.approx(place, abs=1)
