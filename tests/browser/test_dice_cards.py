"""Five dice games played to their ends on a phone, each with a photo that the real reader reads."""

import re

from playwright.sync_api import expect

PLAYERS = ["Ann", "Bo"]


def expect_row(phone, name, *cells):
    row = phone.page.locator("#card tbody tr", has_text=name)
    expect(row.locator("td")).to_have_text(list(cells))


def expect_picture(phone, label):
    expect(phone.page.locator("#card").get_by_role("img", name=label)).to_be_visible()


def digits(values):
    return "".join(map(str, values))


def test_blackjack_with_a_replay_and_a_bust(site, new_phone, renders):
    photo = next(renders(3))
    total = sum(photo.values)
    phone = new_phone(f"/games/{site.start('blackjack', PLAYERS, {'rounds': 3})}")
    phone.photograph(photo.path)
    phone.expect_text(f"Hand {total}", "#card")
    phone.play(f"Stand on {total}")
    phone.expect_text(f"To beat {total}", "#card")
    phone.roll(digits(photo.values))
    phone.play(f"Stand on {total}")

    phone.expect_turn("Bo")
    phone.expect_text("Replay", "#card")
    phone.roll("666")
    phone.expect_text("Bust risk 50%", "#card")
    phone.roll("5")
    phone.roll("456")
    phone.roll("6")
    expect_row(phone, "Bo", str(total), "23 bust", "·not played", "0")
    phone.check_layout()

    phone.roll("556")
    phone.play("Stand on 16")
    phone.roll("566")
    phone.play("Stand on 17")
    phone.expect_text("Ann wins!", "#banner")
    expect_row(phone, "Ann", str(total), "21, won", "17, won", "2")


def test_round_the_clock_with_a_spare_die_in_the_photo(site, new_phone, renders):
    photo = next(renders(3))
    spare, *thrown = photo.values
    target = sum(thrown)
    phone = new_phone(f"/games/{site.start('round-the-clock', PLAYERS, {'keep-rolling': 'yes'})}")
    expect_picture(phone, "Ann needs 1: 31% of throws make it")
    phone.roll("15")
    phone.play("Miss")
    for number in range(1, 13):
        expect_picture(phone, f"Bo needs {number}:")
        if number == target:
            phone.photograph(photo.path)
            phone.play(f"Leave out the {spare}")
        else:
            phone.play(f"Made {number}")
    phone.expect_text("Bo wins!", "#banner")
    expect(phone.page.locator("#card .roster-value")).to_have_text(["needs 2", "Home"])
    phone.check_layout()


def test_stuck_in_the_mud(site, new_phone, renders):
    photo = next(renders(5, lambda values: not {2, 5} & set(values)))
    points = sum(photo.values)
    phone = new_phone(f"/games/{site.start('stuck-in-the-mud', PLAYERS, {'rounds': 1})}")
    phone.photograph(photo.path)
    phone.expect_text(f"This turn {points}", "#card")
    phone.roll("23566")
    phone.expect_text("3 live", "#card")
    expect(phone.page.locator(".mud-pit .die")).to_have_count(2)
    phone.check_layout()
    phone.roll("134")
    phone.roll("225")
    phone.expect_turn("Bo")
    phone.roll("22555")
    phone.expect_text("Ann wins!", "#banner")
    expect_row(phone, "Ann", f"{points + 8}, won", str(points + 8))
    expect_row(phone, "Bo", "0", "0")


def test_nobody_gets_a_star_for_a_round_of_nothing_in_the_mud(site, new_phone):
    phone = new_phone(f"/games/{site.start('stuck-in-the-mud', PLAYERS, moves=['total 0', 'total 0'])}")
    expect_row(phone, "Ann", "0", "·not played", "0")


def test_super_six_with_one_die(site, new_phone, renders):
    photo = next(renders(1, lambda values: values != (6,)))
    (slot,) = photo.values
    phone = new_phone(f"/games/{site.start('super-six', PLAYERS, {'sticks': 6})}")
    phone.photograph(photo.path)
    expect_picture(phone, f"A stick in slot {slot}. 0 down the hole.")
    phone.roll(slot)
    expect_picture(phone, "Every slot is free.")
    expect(phone.page.locator("#card .roster-value")).to_have_text(["2 sticks", "4 sticks"])
    expect(phone.page.locator(".six-stock i")).to_have_count(6)
    phone.roll("6")
    phone.play("Hold")
    phone.roll("3")
    phone.roll("6")
    expect_picture(phone, "A stick in slot 3. 2 down the hole.")
    phone.check_layout()
    phone.roll("3")
    phone.roll("2")
    phone.expect_text("Ann wins!", "#banner")


def test_super_six_with_two_dice_offers_each_way_to_place(site, new_phone):
    game = site.start("super-six", PLAYERS, {"sticks": 4, "variant": "two-dice"}, ["advice Ann off"])
    phone = new_phone(f"/games/{game}")
    phone.roll("34")
    ways = phone.page.get_by_role("group", name="Choices").get_by_role("button")
    expect(ways).to_have_count(3)
    phone.play(re.compile("^1 .*6"))
    phone.expect_text("Ann wins!", "#banner")
    expect_picture(phone, "A stick in slot 1. 1 down the hole.")


def test_farkle(site, new_phone, renders):
    photo = next(renders(6, lambda values: 1 in values))
    phone = new_phone(f"/games/{site.start('farkle', PLAYERS, {'goal': 1000})}")
    phone.photograph(photo.path)
    phone.play("Keep 1 100")
    phone.expect_text("1 kept, 5 live", "#card")
    phone.expect_text("Needs 500 in one turn to open", "#card")
    phone.roll("11134")
    phone.check_layout()
    phone.play("Keep 1 1 1 1000")
    phone.expect_text("At risk 1100", "#card")
    phone.play("Hold 1100")
    phone.expect_text("Last turns", "#card")
    phone.roll("223466")
    phone.expect_text("Ann wins!", "#banner")
    phone.expect_text("Never opened", "#card")
    phone.expect_totals(1100, 0)
