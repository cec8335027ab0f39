def enter(phone, *keys):
    for key in keys:
        phone.tap(key, exact=True)
    phone.play("Enter", exact=True)


def test_points_are_keyed_in_outlive_a_reload_and_the_lowest_may_win(site, new_phone):
    game_id = site.start("score-pad", ["Ann", "Bo"], {"rounds": 1, "lowest": "yes"})
    phone = new_phone(f"/games/{game_id}")
    phone.tap("1", exact=True)
    phone.reload()
    enter(phone, "2", "9", "Erase", "0")
    phone.check_layout()
    enter(phone, "Plus or minus", "5")
    phone.expect_totals(120, -5)
    phone.expect_text("Bo", ".standings li:first-child")
    phone.open("/player?name=Bo")
    phone.expect_text("fewer is better")


def test_the_sum_of_a_throw_is_one_tap(site, new_phone):
    phone = new_phone(f"/games/{site.start('score-pad', ['Ann', 'Bo'], {'dice': 2})}")
    phone.roll("46")
    phone.play("Take 10 points")
    phone.tap("Points")
    enter(phone, "7")
    phone.expect_totals(10, 7)
