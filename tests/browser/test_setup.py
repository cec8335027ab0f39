"""Choosing a game, the players and the house rules."""

from playwright.sync_api import expect


def add(phone, name):
    phone.page.get_by_label("Add a name").fill(name)
    phone.page.keyboard.press("Enter")


def start(site, phone):
    phone.tap("Start the game")
    phone.page.wait_for_url("**/games/*")
    return site.state(phone.page.url.rpartition("/")[2])


def test_players_are_remembered_with_their_advice(site, new_phone):
    site.start("pig", [{"name": "Gran", "advice": "off"}])
    site.start("pig", ["Ann", "Bo"])
    phone = new_phone("/")
    phone.check_layout()
    phone.tap("Farkle")
    phone.tap("Add Gran")
    phone.tap("Remove Ann")
    phone.tap("Move Gran up")
    phone.check_layout()
    players = start(site, phone)["players"]
    assert [(player["name"], player["advice"]) for player in players] == [("Gran", "off"), ("Bo", "shown")]


def test_empty_repeated_and_too_few_names_and_a_bad_rule_get_a_message(site, new_phone):
    phone = new_phone("/new?game=super-six")
    add(phone, "  ")
    phone.expect_text("Type a name first")
    add(phone, "Ann")
    add(phone, " ANN ")
    phone.expect_text("“ANN” is already playing")
    phone.page.get_by_label("Add a name").clear()
    phone.tap("Start the game")
    phone.expect_text("needs 2 players or more", "#problem")
    add(phone, "Bo")
    phone.page.get_by_text("House rules").click()
    phone.page.get_by_label("Sticks").fill("lots")
    phone.tap("Start the game")
    phone.expect_text("whole number from", "#problem")
    assert site.api("GET", "/games")["games"] == []


def test_a_series_with_house_rules_and_a_computer_that_plays_its_turn(site, new_phone):
    phone = new_phone("/new?game=big-roller")
    add(phone, "Ann")
    phone.tap("Add a computer")
    phone.page.get_by_label("Hard").check()
    phone.page.get_by_text("House rules").click()
    phone.page.get_by_role("radiogroup", name="Games in the series").get_by_label("5").check()
    phone.page.get_by_label("No joker").check()
    phone.page.get_by_label("The best chance to win").check()
    phone.reload()
    state = start(site, phone)
    assert state["rules"] == {"games": 5, "joker": "none", "extra": 100, "advice": "win", "no-touch": "no"}
    assert [player["computer"] for player in state["players"]] == [None, "hard"]

    phone.tap("Write a score without the dice")
    phone.tap("Fill Chance")
    phone.play("22", exact=True)
    expect(phone.page.locator("#card .written")).to_have_count(2)
    phone.expect_turn("Ann")
    phone.play("Undo")
    expect(phone.page.locator("#card .written")).to_have_count(0)


def test_the_lowest_throw_starts_and_a_tie_throws_again(site, new_phone):
    site.start("pig", ["Ann", "Bo", "Cy"])
    phone = new_phone("/new?game=bunco")
    phone.tap("Throw for who starts")
    for name, faces in [("Ann", "66"), ("Bo", "12"), ("Cy", "21"), ("Bo", "55"), ("Cy", "13")]:
        phone.expect_text(name, ".opening-thrower")
        for face in faces:
            phone.tap_face(face)
    phone.expect_text("Cy starts!", ".opening-thrower")
    phone.check_layout()
    phone.tap("Done")
    assert list(start(site, phone)["totals"]) == ["Cy", "Ann", "Bo"]


def test_yahtzee_s_rules_are_one_tap(site, new_phone):
    phone = new_phone("/")
    phone.tap("Yahtzee")
    add(phone, "Ann")
    phone.page.get_by_label("Yahtzee").check()
    assert start(site, phone)["rules"]["joker"] == "forced"


def test_the_page_chooses_the_newer_rulings(site, new_phone):
    site.start("pig", ["Ann", "Bo"])
    rules = start(site, new_phone("/new?game=uno-dominos"))["rules"]
    assert (rules["count-early"], rules["challenge"]) == ("yes", "either-half")
