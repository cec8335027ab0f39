"""The next step, the card's own screen, the moments, the end, and the family's page."""

import pytest
from PIL import Image
from playwright.sync_api import expect

FAMILY = ["Mia", "Grandpa", "Wilhelmina", "Theo"]

SPY_ON_SOUND = """() => {
    window.notes = 0;
    OscillatorNode.prototype.start = () => notes++;
    OscillatorNode.prototype.stop = () => {};
}"""
# A moment goes after two seconds, which a slow machine might miss.
SPY_ON_MOMENTS = """() => {
    window.moments = [];
    const stage = document.querySelector(".moment-stage");
    function note() {
        if (!stage.textContent) return;
        moments.push(stage.textContent);
        window.motions = stage.getAnimations({ subtree: true }).length;
    }
    new MutationObserver(note).observe(stage, { childList: true });
}"""


def test_a_turn_starts_with_one_way_on_and_one_choice_is_best(site, new_phone):
    phone = new_phone(f"/games/{site.start('big-roller', FAMILY)}")
    expect(phone.page.locator("main .primary:visible")).to_have_count(1)
    expect(phone.page.locator("main :is(.box-key, .die-pad, input):visible")).to_have_count(0)
    phone.check_layout()
    phone.roll("33345")
    expect(phone.control("Best: Keep 3 3 3")).to_be_visible()
    expect(phone.page.locator('main [href="#icon-star"], main .best')).to_have_count(1)

    phone.play("Score 9 in Threes")
    phone.reload()
    expect(phone.page.locator(".die-pad")).to_be_visible()


@pytest.mark.parametrize(("name", "turns", "height"), [("big-roller", 13, 600), ("yatzy", 15, 640)])
def test_the_card_of_four_fits_one_screen_with_the_names_whole(site, new_phone, name, turns, height):
    moves = [f"score {box}" for box in ("sixes 18", "chance 22", "ones 0") for _ in FAMILY]
    phone = new_phone(f"/games/{site.start(name, FAMILY, moves=[*moves, 'roll 33345'])}", height=height)
    phone.expect_text(f"Turn 4 of {turns}", "#banner")
    phone.tap("Card", exact=True)
    sheet = phone.page.locator("#card table")
    expect(sheet).to_be_in_viewport(ratio=0.995)
    box = sheet.bounding_box()
    assert box["y"] + box["height"] <= phone.page.locator("#dock-frame").bounding_box()["y"]
    names = sheet.locator("thead bdi")
    expect(names).to_have_text(FAMILY)
    assert names.evaluate_all("(all) => all.every((name) => name.scrollWidth <= name.clientWidth)")
    phone.check_layout()
    phone.tap("Play", exact=True)
    expect(sheet).to_be_hidden()


def test_a_swipe_turns_to_the_card_and_back(site, new_phone):
    phone = new_phone(f"/games/{site.start('big-roller', FAMILY[:2])}")
    phone.expect_turn("Mia")
    for start, end, shown in ((300, 100, True), (100, 300, False)):
        for kind, x in (("touchstart", start), ("touchend", end)):
            touches = [{"identifier": 0, "clientX": x, "clientY": 300}]
            phone.page.locator("main").dispatch_event(kind, {"touches": touches, "changedTouches": touches})
        expect(phone.page.locator("#card")).to_be_visible(visible=shown)


def test_a_moment_is_celebrated_once_and_in_silence_if_so_wished(site, new_phone):
    phone = new_phone(f"/games/{site.start('big-roller', FAMILY[:2], moves=['roll 66666'])}")
    phone.expect_turn("Mia")
    phone.page.evaluate(SPY_ON_SOUND)
    phone.page.evaluate(SPY_ON_MOMENTS)
    phone.play("Score 50 in Big Roll")
    phone.roll("55555")
    phone.play("Undo")
    assert phone.page.evaluate("moments") == ["MiaBig Roll!"]
    notes = phone.page.evaluate("notes")
    assert notes > 0

    phone.tap("Menu")
    phone.tap("Settings")
    phone.page.get_by_label("Sounds").uncheck()
    phone.tap("Close")
    phone.roll("55555")
    phone.play("Score 50 in Big Roll")
    assert phone.page.evaluate("[moments.at(-1), notes]") == ["GrandpaBig Roll!", notes]


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
def test_the_bonus_and_each_game_of_a_series_are_moments_that_move_only_if_allowed(site, new_phone, motion):
    lower = [
        "three-of-a-kind",
        "four-of-a-kind",
        "full-house",
        "small-straight",
        "large-straight",
        "big-roll",
    ]
    moves = [f"score {box} 0" for box in (*lower, "ones", "twos", "threes")]
    moves += ["score sixes 30", "score fives 25", "roll 44412"]
    game = site.start("big-roller", ["Mia"], {"games": 2}, moves)
    phone = new_phone(f"/games/{game}")
    phone.page.emulate_media(reduced_motion=motion)
    phone.page.evaluate(SPY_ON_SOUND)
    phone.page.evaluate(SPY_ON_MOMENTS)
    phone.play("Score 12 in Fours")
    notes = phone.page.evaluate("notes")
    with phone.moving():
        site.move(game, "score chance 20")
    assert phone.page.evaluate("moments") == ["MiaBonus!", "Game 2!"]
    assert 0 < notes < phone.page.evaluate("notes")
    assert (phone.page.evaluate("motions") > 0) == (motion == "no-preference")


def test_the_screen_stays_awake_while_a_game_shows_and_goes_on(site, new_phone):
    game = site.start("pig", FAMILY[:2], {"goal": 10}, ["bank 10"])
    phone = new_phone(f"/games/{game}", host="localhost")
    phone.page.evaluate("""() => {
        window.locks = [];
        navigator.wakeLock.request = async () => {
            const lock = { released: false, release: async () => (lock.released = true) };
            return locks.push(lock) && lock;
        };
    }""")

    def expect_held(*locks):
        phone.page.wait_for_function(
            "(held) => `${locks.map((lock) => !lock.released)}` === `${held}`", arg=locks
        )

    phone.play("Undo")
    expect_held(True)
    phone.lock()
    expect_held(False)
    phone.unlock()
    expect_held(False, True)
    site.move(game, "bank 10")
    expect_held(False, False)


def test_the_end_has_highlights_and_a_picture_and_the_next_player_starts_the_rematch(site, new_phone):
    moves = ["bank 19", "roll 4", "roll 4", "roll 4", "roll 4", "roll 4"]
    phone = new_phone(f"/games/{site.start('pig', FAMILY[:2], {'goal': 20}, moves)}")
    phone.expect_text("Grandpa threw 5 times in one turn.", ".highlights")
    phone.check_layout()
    phone.tap("Share")
    with phone.page.expect_download() as download:
        phone.tap("Save the picture")
    with Image.open(download.value.path()) as picture:
        assert (picture.format, picture.width) == ("PNG", 1080)
    phone.tap("Close")
    phone.tap("Play again")
    phone.expect_turn("Grandpa")


def test_the_computers_turn_stays_on_show_with_its_dice(site, new_phone):
    game = site.start("pig", ["Mia", {"name": "Robot", "computer": "hard"}])
    phone = new_phone(f"/games/{game}")
    phone.play("Threw a 1")
    recap = phone.page.get_by_role("list", name="What the computer did")
    expect(recap).to_be_visible()
    phone.expect_turn("Mia")
    thrown = [move.split()[1] for move in site.moves(game) if move.startswith("roll")]
    phone.roll(3)
    assert recap.locator(".die").evaluate_all("(dice) => dice.map((die) => die.dataset.face)") == thrown


def test_the_familys_page_has_hints_on_request_no_odds_and_larger_type(site, new_phone):
    phone = new_phone(f"/games/{site.start('pig', FAMILY[:2], moves=['roll 4'])}")
    phone.expect_text("%", "#chances")
    phone.tap("Menu")
    phone.tap("Settings")
    phone.page.get_by_label("Family", exact=True).check()
    phone.reload()
    expect(phone.page.locator("html")).to_have_css("font-size", "18px")
    expect(phone.page.locator(".advice")).to_have_count(0)
    phone.tap("Hint")
    phone.expect_text("Throw again", ".advice")
    expect(phone.page.locator("main")).not_to_contain_text("%")
    phone.check_layout()


def test_a_message_covers_neither_the_name_nor_a_control(site, new_phone):
    game = site.start("pig", FAMILY[:2])
    phone = new_phone(f"/games/{game}")
    phone.page.route("**/moves", lambda route: route.fulfill(status=507, json={"error": "The disk is full."}))
    phone.tap_face(4)
    phone.expect_text("The disk is full.", "#toasts")
    is_on_top = """(part) => {
        const { left, top, width, height } = part.getBoundingClientRect();
        return part.contains(document.elementFromPoint(left + width / 2, top + height / 2));
    }"""
    parts = phone.page.locator("h1, .banner button, #dock button")
    assert parts.evaluate_all(f"(parts) => parts.every({is_on_top})")


def test_shares_add_up(new_phone):
    shares = new_phone("/rules").page.evaluate("""async () => {
        const { percents } = await import(new URL("static/js/chances/percent.js", document.baseURI));
        return [[0.975, 0.025], [1 / 3, 1 / 3, 1 / 3], [0.999, 0.001]].map(percents);
    }""")
    assert [sum(int(share[:-1]) for share in row) for row in shares[:2]] == [100, 100]
    assert shares[2] == [">99%", "<1%"]
