"""Whole games from set-up to the winner, with the rendered photos and the real reader."""

import re

from playwright.sync_api import expect

from pipsight.scoring import Match


def set_up(phone, title, *names):
    phone.tap(title)
    for name in names:
        phone.page.get_by_label("Add a name").fill(name)
        phone.tap("Add", exact=True)


def card_cell(phone, box, column=0):
    row = phone.page.locator("#card tr", has=phone.page.get_by_role("rowheader", name=box))
    return row.get_by_role("cell").nth(column)


def roll_of(photo):
    return "roll " + "".join(map(str, photo.values))


def test_from_a_real_photo_to_the_best_move(new_phone, shared_photos):
    phone = new_phone("/")
    set_up(phone, "Big Roller", "Ann")
    phone.tap("Start the game")
    phone.photograph(next(shared_photos.glob("check/full-size/*_23344.jpg")), "Gallery")

    expect(phone.page.locator(".photo .outline")).to_have_count(5)
    expect(phone.control("Best:")).to_have_accessible_name(re.compile(r"Best: Keep 4 4"))
    expect(phone.page.locator('.photo .outline.keep[data-face="4"]')).to_have_count(2)
    expect(phone.page.locator(".photo .outline.keep")).to_have_count(2)

    phone.play("Score 8 in Fours")
    phone.tap("Card", exact=True)
    expect(card_cell(phone, "Fours")).to_have_text("8")
    phone.expect_totals(8)


def test_big_roller_takes_one_tap_from_each_photo_to_its_box(site, new_phone, renders):
    photos = renders(5)
    phone = new_phone("/")
    set_up(phone, "Big Roller", "Ann")
    phone.page.get_by_label("Last throw only").check()
    phone.reload()
    expect(phone.page.get_by_label("Last throw only")).to_be_checked()
    phone.tap("Start the game")
    phone.expect_turn("Ann")
    game = phone.page.url.rpartition("/")[2]

    thrown = []
    for _ in range(13):
        thrown.append(next(photos))
        phone.throw_again(thrown[-1].path)
        best = phone.page.locator(".box-key.best")
        expect(best).to_be_in_viewport(ratio=1)
        with phone.moving():
            best.click()

    moves = site.moves(game)
    assert moves[::2] == [f"{roll_of(photo)} final" for photo in thrown]
    total = site.state(game)["totals"]["Ann"]
    phone.expect_text("Ann wins!", "#banner h1")
    expect(phone.page.locator("#card tfoot td")).to_have_text(str(total))
    expect(phone.page.locator("#card .written")).to_have_count(13)
    phone.check_layout()


def test_a_phone_that_joins_shows_last_throws_too_and_may_ask_what_to_keep(site, new_phone):
    game = site.start("big-roller", ["Ann", "Bo"], moves=["roll 33345 final", "score threes"])
    phone = new_phone(f"/games/{game}")
    phone.tap("What to keep")
    phone.roll("12666")
    phone.play("Best: Keep")
    phone.roll("56")
    assert site.moves(game)[2:] == ["roll 12666", "keep 666", "roll 56 final"]


def test_pig_on_two_phones(site, new_phone, renders):
    photos = renders(1)
    ann = new_phone("/")
    set_up(ann, "Pig", "Ann", "Bo")
    ann.page.locator("summary", has_text="House rules").click()
    ann.page.get_by_label("Points to win").fill("15")
    ann.tap("Start the game")
    ann.expect_turn("Ann")
    phones = {"Ann": ann, "Bo": new_phone("/play")}

    match = Match.start("pig", ["Ann", "Bo"], {"goal": 15})
    while not match.finished:
        phone = phones[match.mover.name]
        phone.expect_turn(match.mover.name)
        if match.state.turn_total >= 6:
            phone.play("Hold")
            match = match.play("hold")
        else:
            photo = next(photos)
            phone.throw_again(photo.path)
            match = match.play(roll_of(photo))

    for phone in phones.values():
        phone.expect_text(f"{match.winners[0]} wins!", "#banner h1")
        phone.expect_totals(*match.state.totals)


def test_bunco_by_photo_by_tapping_and_by_short_moves(site, new_phone, renders):
    photos = renders(3)
    phone = new_phone("/")
    set_up(phone, "Bunco", "Ann", "Bo")
    phone.page.get_by_text("House rules").click()
    phone.page.get_by_role("radiogroup", name="Rounds").get_by_label("3").check()
    phone.tap("Start the game")

    match = Match.start("bunco", ["Ann", "Bo"], {"rounds": 3})
    while not match.finished:
        photo, target = next(photos), match.state.target
        phone.throw_again(photo.path)
        match = match.play(roll_of(photo))
        if match.finished or match.state.target != target:
            continue
        phone.play("Miss")
        phone.roll(str(target) * 3)
        match = match.play("miss").play("points 21")

    phone.expect_text(f"{match.winners[0]} wins!", "#banner h1")
    phone.expect_totals(*match.state.totals)
    expect(phone.page.locator("#card .round-won")).to_have_count(3)
