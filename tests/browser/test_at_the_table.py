"""Advice, short moves, corrections, and people who come and go."""

from playwright.sync_api import expect


def open_from_menu(phone, *names):
    phone.tap("Menu")
    for name in names:
        phone.tap(name)


def test_a_hold_that_is_best_has_one_button(site, new_phone):
    phone = new_phone(f"/games/{site.start('super-six', ['Ann', 'Bo'], moves=[f'roll {n}' for n in '1234'])}")
    phone.expect_text("Best: Hold", ".advice")
    expect(phone.page.get_by_role("button", name="Hold")).to_have_accessible_name("Best: Hold")


def test_advice_is_shown_asked_for_or_off_for_each_player(site, new_phone):
    players = [{"name": "Ann", "advice": "request"}, {"name": "Bo", "advice": "off"}]
    game = site.start("big-roller", players, moves=["roll 11666"])
    phone = new_phone(f"/games/{game}")
    any_advice = phone.page.locator("main :is(.advice, .best, .advised)")
    expect(phone.control("Hint")).to_be_visible()
    expect(any_advice).to_have_count(0)
    phone.tap("Hint")
    phone.tap("All choices")
    expect(phone.scope.get_by_role("listitem")).to_have_count(len(site.state(game)["advice"]))
    expect(phone.scope.get_by_role("listitem").first).to_contain_text("Best")
    second = site.state(game)["advice"][1]
    expect(phone.scope.get_by_role("listitem").nth(1)).to_contain_text(f"\N{MINUS SIGN}{second['cost']:.1f}")
    phone.check_layout()
    phone.play("Full house")

    phone.roll("11666")
    expect(any_advice.or_(phone.control("Hint"))).to_have_count(0)
    open_from_menu(phone, "Players and advice", "Bo")
    phone.page.get_by_label("Shown").check()
    expect(phone.page.locator(".advice")).to_have_count(1)


def test_a_short_move_takes_its_number_by_a_tap_or_typed(site, new_phone):
    game = site.start("farkle", ["Ann", "Bo"])
    phone = new_phone(f"/games/{game}")
    phone.tap("Bank")
    phone.play("650", exact=True)
    phone.tap("Bank")
    for typed in ("3010", "3,050"):
        phone.page.get_by_label("Another number").fill(typed)
        phone.tap("Enter")
        if typed == "3010":
            phone.expect_text("in steps of 50", "dialog[open]")
    phone.expect_totals(650, 3050)


def test_a_mistapped_die_is_erased(site, new_phone):
    game = site.start("bunco", ["Ann", "Bo"])
    phone = new_phone(f"/games/{game}")
    phone.tap_face(1)
    phone.tap_face(2)
    phone.tap("Erase")
    phone.roll("15")
    assert site.moves(game) == ["roll 115"]


def test_undo_never_takes_the_place_of_the_camera(site, new_phone):
    game = site.start("big-roller", ["Ann"], moves=["score sixes 18", "roll 23344", "roll 23344"])
    phone = new_phone(f"/games/{game}")
    before = phone.place_of("Undo")
    site.move(game, "roll 23344")
    phone.expect_text("Fill a box")
    expect(phone.control("Photo")).to_be_visible()
    assert phone.place_of("Undo") == before
    phone.tap("Card", exact=True)
    expect(phone.page.get_by_role("row", name="Bonus")).to_contain_text("45 to go")


def test_a_turn_that_now_ends_later_is_asked_about(site, new_phone):
    game = site.start("pig", ["Ann", "Bo"], moves=["roll 4", "roll 1", "roll 3", "hold"])
    phone = new_phone(f"/games/{game}")
    open_from_menu(phone, "Moves and corrections", "Ann throws 1")
    phone.tap_face(6)
    phone.expect_text("Ann's turn now goes on")
    phone.tap("Hold 10")
    phone.play("Make the correction")
    assert site.moves(game) == ["roll 4", "roll 6", "hold", "roll 3", "hold"]


def test_one_die_of_an_earlier_throw_is_corrected(site, new_phone):
    game = site.start("big-roller", ["Ann", "Bo"], moves=["roll 33345 final", "score threes", "roll 12345"])
    phone = new_phone(f"/games/{game}")
    open_from_menu(phone, "Moves and corrections", "Ann has")
    phone.tap("Die 4")
    phone.tap_face(3)
    phone.check_layout()
    phone.tap("Use these dice")
    phone.play("Make the correction")
    assert site.moves(game) == ["roll 33335 final", "score threes", "roll 12345"]
    phone.expect_totals(12, 0)


def test_people_are_renamed_join_sit_out_and_leave_and_the_game_ends_early(site, new_phone):
    game = site.start("pig", ["Ann", "Bo"])
    phone = new_phone(f"/games/{game}")
    open_from_menu(phone, "Players and advice")
    phone.page.get_by_label("Someone joins late").fill("bo")
    phone.tap("Add")
    phone.expect_text("used twice", "dialog[open]")
    phone.page.get_by_label("Someone joins late").fill("Cy")
    phone.play("Add")
    phone.check_layout()

    phone.tap("Bo")
    phone.page.get_by_label("Name", exact=True).fill("Bob")
    phone.play("Rename")
    phone.tap("Ann")
    phone.play("Skip a turn")
    phone.expect_turn("Bob")
    phone.tap("Bob")
    phone.play("Away", exact=True)
    phone.tap("Close")
    phone.expect_turn("Cy")

    open_from_menu(phone, "More", "End the game early")
    phone.play("End the game")
    phone.expect_text("Ended early", "#banner")
    assert site.state(game)["ended_early"]


def test_a_series_shows_each_game_and_the_grand_total(site, new_phone):
    boxes = [box["name"] for box in site.state(site.start("big-roller", ["Ann"]))["card"]["boxes"]]
    first_game = [f"score {box} {21 if box == 'chance' else 0}" for box in boxes]
    game = site.start("big-roller", ["Ann"], {"games": 3}, [*first_game, "score sixes 18"])
    phone = new_phone(f"/games/{game}")
    phone.expect_text("Game 2, turn 2 of 13", "#banner")
    phone.tap("Card", exact=True)
    expect(phone.page.locator(".series td")).to_have_text(["21", "18", "", "39"])
    phone.tap("Ann", exact=True)
    expect(phone.scope.locator("tfoot td")).to_have_text(["21", "18", "", "39"])
    phone.check_layout()
