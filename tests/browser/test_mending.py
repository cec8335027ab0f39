"""Mistakes are put right where they are seen, and no refusal is silent."""

import pytest
from playwright.sync_api import expect

from tests.contract.released import eventually

PLAYERS = ["Ann", "Bo"]


def test_a_wrong_die_takes_a_tap_on_it_and_a_tap_on_its_face(site, new_phone):
    game = site.start("big-roller", PLAYERS, moves=["roll 33345 final"])
    phone = new_phone(f"/games/{game}")
    phone.tap("Change the 4")
    phone.roll(3)
    assert site.moves(game) == ["roll 33335 final"]


def test_in_the_row_to_keep_it_takes_the_pencil_and_its_face(site, new_phone):
    game = site.start("big-roller", PLAYERS, moves=["roll 12346"])
    phone = new_phone(f"/games/{game}", height=640)
    phone.tap("A die is wrong")
    five = phone.page.get_by_role("group", name="The 6 is really").get_by_role("button", name="5")
    expect(five).to_be_in_viewport(ratio=1)
    phone.check_layout()
    with phone.moving():
        five.click()
    assert site.moves(game) == ["roll 12345"]


@pytest.mark.parametrize(
    ("moves", "mended"),
    [
        (["roll 33345", "keep 333"], ["roll 23345", "keep 233"]),
        (["roll 33345", "keep 33", "roll 456"], ["roll 23345", "keep 23", "roll 456"]),
    ],
)
def test_a_wrong_die_that_was_kept_takes_two_taps_and_its_keep_follows(site, new_phone, moves, mended):
    game = site.start("big-roller", PLAYERS, moves=moves)
    phone = new_phone(f"/games/{game}")
    phone.tap("A die is wrong")
    phone.page.get_by_role("group", name="The 3 is really").get_by_role("button", name="2").click()
    eventually(lambda: site.moves(game) == mended)


def test_a_tap_on_a_filled_box_corrects_it_and_shows_what_will_be_written(site, new_phone):
    game = site.start("big-roller", PLAYERS, moves=["roll 33345", "score threes", "score threes 6"])
    phone = new_phone(f"/games/{game}")
    phone.tap("Card", exact=True)
    phone.tap("9: correct Threes for Ann")
    phone.tap("Three of a kind")
    phone.expect_text("Ann scores 18 in Three of a kind.", ".to-write")
    phone.check_layout()
    phone.play("Make the correction")

    phone.tap("18: correct")
    phone.tap("The dice were different")
    phone.tap("Die 4")
    phone.tap_face(6)
    phone.tap("Use these dice")
    phone.expect_text("Ann scores 20 in Three of a kind.", ".to-write")
    phone.play("Make the correction")
    assert site.moves(game) == ["roll 33356", "score three-of-a-kind", "score threes 6"]


@pytest.mark.parametrize("overtaken", [False, True])
def test_a_correction_is_previewed_again_if_someone_moved_meanwhile(site, new_phone, overtaken):
    game = site.start("pig", PLAYERS, moves=["roll 4", "hold"])
    phone = new_phone(f"/games/{game}")
    for name in ("Menu", "Moves and corrections", "Ann throws 4"):
        phone.tap(name)
    phone.tap_face(6)
    expect(phone.control("Make the correction")).to_be_visible()
    site.move(game, *(["undo", "undo", "roll 2"] if overtaken else ["roll 3", "hold"]))
    phone.tap("Make the correction")
    if overtaken:
        expect(phone.scope).to_contain_text("That move has been changed on another phone.")
        assert site.moves(game) == ["roll 2"]
    else:
        expect(phone.scope).to_contain_text("Someone moved meanwhile.")
        phone.play("Make the correction")
        phone.expect_totals(6, 3)


def test_a_refusal_to_sit_out_is_shown(site, new_phone):
    phone = new_phone(f"/games/{site.start('pig', ['Ann'])}")
    for name in ("Menu", "Players and advice", "Ann", "Skip a turn"):
        phone.tap(name)
    expect(phone.scope.locator(".toast")).to_contain_text("The only player cannot sit out.")


def test_someone_comes_back_and_the_seats_change(site, new_phone):
    game = site.start("pig", ["Ann", "Bo", "Cy"], moves=["bank 7", "leave Ann"])
    phone = new_phone(f"/games/{game}")
    phone.tap("Menu")
    phone.tap("Players and advice")
    phone.play("Come back: Ann")
    phone.play("Move Cy up")
    phone.check_layout()
    phone.tap("Close")
    expect(phone.page.locator("#banner .totals bdi")).to_have_text(["Ann", "Cy", "Bo"])
    phone.play("Threw a 1")
    phone.expect_turn("Ann")
    phone.expect_totals(7, 0, 0)
