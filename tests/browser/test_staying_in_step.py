"""Several phones at one table, on a network that comes and goes."""

import re

import pytest
from playwright.sync_api import expect


def test_the_qr_code_lands_in_the_game_and_any_phone_enters_the_next_move(site, new_phone):
    site.start("pig", ["Old", "Game"])
    site.start("bunco", ["Ann", "Bo"])
    ann, bo = new_phone("/play"), new_phone("/play")
    assert ann.page.evaluate("isSecureContext") is False
    assert "key" not in ann.page.url
    ann.play("1 point")
    bo.expect_turn("Bo")
    bo.play("Miss")
    ann.expect_turn("Ann")


def test_a_phone_that_joined_early_is_taken_into_the_game(site, new_phone):
    phone = new_phone("/play")
    site.start("pig", ["Ann", "Bo"])
    phone.expect_turn("Ann")


def test_a_move_tapped_again_for_want_of_an_answer_counts_once(site, new_phone):
    game = site.start("bunco", ["Ann", "Bo", "Cy"])
    phone = new_phone(f"/games/{game}")
    held_up = []
    phone.page.evaluate(
        "() => { AbortController.prototype.abort = () => {}; }"
    )  # However slow this machine is.
    phone.page.route("**/moves", lambda route: held_up.append(route), times=1)
    phone.tap("Miss")
    phone.expect_text("Sending: Miss", "#connection")
    with phone.moving():
        phone.tap("Miss")
        phone.expect_text("that tap was not counted", "#toasts")
        held_up[0].continue_()
    phone.play("1 point")
    assert site.moves(game) == ["miss", "points 1"]


def test_a_redraw_does_not_take_a_button_from_under_a_press(site, new_phone):
    phone = new_phone(f"/games/{site.start('bunco', ['Ann', 'Bo'])}")
    phone.expect_turn("Ann")
    still_there = phone.page.evaluate("""() => {
        const miss = document.querySelector("[data-key=miss]");
        document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "4", bubbles: true }));
        return miss.isConnected;
    }""")
    assert still_there
    expect(phone.page.locator('.tap-in [data-face="4"]')).to_be_visible()


@pytest.mark.parametrize(
    ("next_page", "meanwhile", "news", "moves"),
    [
        ("/games/{game}", [], "Bo to play", ["points 2"]),
        ("/history", [], "is now in Bunco", ["points 2"]),
        ("/games/{other}", ["miss"], "Not entered in Bunco: 2 points", ["miss"]),
    ],
)
def test_an_unsent_move_outlives_the_server_and_its_page_and_any_page_sends_it(
    site, new_phone, next_page, meanwhile, news, moves
):
    game, other = site.start("bunco", ["Ann", "Bo"]), site.start("pig", ["Cy"])
    phone = new_phone(f"/games/{game}")
    site.stop()
    phone.tap("2 points")
    phone.expect_text("Kept on this phone: 2 points", "#connection")
    phone.page.goto("about:blank")
    site.start_again()
    site.move(game, *meanwhile)
    phone.open(next_page.format(game=game, other=other))
    phone.expect_text(news)
    assert site.moves(game) == moves
    if meanwhile:
        phone.open(f"/games/{game}")
        phone.expect_text("Not entered for Ann: 2 points", "#connection")


def test_a_phone_catches_up_after_sleep_and_after_a_restart_of_the_server(site, new_phone):
    game = site.start("bunco", ["Ann", "Bo", "Cy"])
    phone = new_phone(f"/games/{game}")
    phone.expect_turn("Ann")
    phone.lock()
    site.move(game, "miss")
    phone.unlock()
    phone.expect_turn("Bo")

    site.stop()
    phone.expect_text("Out of range", "#connection")
    site.start_again()
    site.move(game, "miss")
    phone.expect_turn("Cy")
    expect(phone.page.locator("#connection")).to_be_empty()


def test_a_rematch_takes_every_phone_along(site, new_phone):
    game = site.start("pig", ["Ann", "Bo"], {"goal": 10}, ["bank 10"])
    first, second = new_phone(f"/games/{game}"), new_phone(f"/games/{game}")
    second.expect_text("Ann wins!", "#banner")
    first.tap("Play again")
    for phone in (first, second):
        phone.expect_totals(0, 0)
    assert first.page.url == second.page.url
    assert len(site.api("GET", "/games")["games"]) == 2


def test_a_deleted_game_says_so_until_it_is_brought_back(site, new_phone):
    game = site.start("pig", ["Ann"])
    phone = new_phone(f"/games/{game}")
    phone.expect_turn("Ann")
    site.api("DELETE", f"/games/{game}")
    phone.expect_text("This game has been deleted")
    expect(phone.control("Photo")).to_have_count(0)
    site.api("POST", f"/games/{game}/restore")
    phone.roll(4)
    assert site.moves(game) == ["roll 4"]


def test_a_tv_joins_by_a_code_that_a_phone_approves(site, new_phone):
    site.start("pig", ["Ann", "Bo"])
    phone, tv = new_phone("/play"), new_phone("/board", joined=False, width=1280, height=720)
    code = tv.page.locator("#code")
    expect(code).not_to_be_empty()
    tv.check_layout()

    phone.tap("Invite")
    expect(phone.page.get_by_role("img", name="QR code")).not_to_have_js_property("naturalWidth", 0)
    phone.check_layout()
    phone.page.get_by_label("Code on the TV").fill(code.inner_text())
    phone.tap("Approve")
    tv.expect_text("Ann")


def test_taps_for_a_throw_that_another_phone_entered_do_not_begin_the_next(site, new_phone):
    game = site.start("big-roller", ["Ann", "Bo"])
    slower = new_phone(f"/games/{game}")
    slower.tap_face(3)
    slower.tap_face(3)
    # The pad opens again by itself after a while, which on a slow machine might be too soon.
    slower.page.evaluate("() => { window.setTimeout = () => 0; }")
    site.move(game, "roll 33345")
    slower.expect_text("That throw is already in.", "#dock")
    for face in (3, 4, 5):
        slower.tap_face(face)
    slower.tap("OK")
    slower.roll("12266")
    assert site.moves(game) == ["roll 33345", "roll 12266"]


def test_invite_offers_the_other_addresses_of_the_computer(site, new_phone):
    phone = new_phone(f"/games/{site.start('pig', ['Ann'])}")
    ways = [{"link": f"http://{host}/?key=k", "address": host, "adapter": "eth"} for host in ("a:1", "b:1")]
    phone.page.route("**/api/invite?*", lambda route: route.fulfill(json={**ways[0], "others": ways[1:]}))
    phone.tap("Invite")
    phone.page.get_by_text("Does it not open?").click()
    phone.page.get_by_label("b:1").check()
    expect(phone.page.get_by_label("Link that joins")).to_have_value(ways[1]["link"])
    expect(phone.page.get_by_role("img", name="QR code")).to_have_attribute(
        "src", re.compile("address=b%3A1")
    )


@pytest.mark.parametrize("app_options", [{"key": None}])
def test_after_the_key_is_renewed_no_screen_keeps_the_old_code(new_phone, tmp_path):
    key = (tmp_path / "data" / "key").read_text().strip()
    laptop = new_phone(f"/?key={key}", joined=False, width=1280, height=720)
    tv = new_phone(f"/board?key={key}", joined=False, width=1280, height=720)
    tv.expect_text("Ready to play")
    code = laptop.page.locator("main .qr-code")
    old = code.get_attribute("src")
    for name in ("Settings", "Renew the key"):
        laptop.tap(name)
    laptop.tap("Renew", exact=True)
    expect(code).not_to_have_attribute("src", old)
    expect(laptop.page.get_by_label("Link that joins")).not_to_have_value(re.compile(re.escape(key)))
    expect(tv.page.locator("#code")).not_to_be_empty()
