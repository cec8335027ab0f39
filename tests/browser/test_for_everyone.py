"""Small screens, long and odd names, the dark, and keyboards."""

import pytest
from playwright.sync_api import expect

ODD_NAMES = [
    '<img src=x onerror="alert(1)">',
    'O\'Neil "Bo" & </script>',
    "🎲👩‍👩‍👧",
    "مريم بنت عبد الله",
    "2",
    "#1",
]
LONG_NAMES = ["W" * 59 + str(number) for number in range(6)]

LARGEST_TEXT = """() => [...document.querySelectorAll("body *")]
    .filter((element) => [...element.childNodes].some((node) => node.data?.trim()) && element.offsetWidth > 1)
    .map((element) => [parseFloat(getComputedStyle(element).fontSize), element.textContent])
    .sort((a, b) => b[0] - a[0])[0][1]"""


@pytest.mark.parametrize(
    ("game", "moves", "dark"),
    [
        ("big-roller", ["score chance 22", "roll 23344"], False),
        ("big-roller", ["score big-roll 0", "roll 23344", "keep 44"], True),
        ("pig", ["bank 20", "roll 5"], True),
        ("bunco", ["points 21", "roll 225"], False),
    ],
)
def test_twelve_long_and_odd_names_fit_a_small_phone(site, new_phone, game, moves, dark):
    names = LONG_NAMES + ODD_NAMES
    game_id = site.start(game, names, moves=moves)
    phone = new_phone(f"/games/{game_id}", dark=dark)
    expect(phone.page.locator("#banner .totals bdi")).to_have_text(names)
    expect(phone.page.locator(".advice.pending")).to_have_count(0)
    assert phone.page.evaluate(LARGEST_TEXT) == site.state(game_id)["turn"]
    phone.check_layout()


def test_home_and_set_up_hold_those_names_too(site, new_phone):
    site.start("pig", ODD_NAMES + LONG_NAMES)
    phone = new_phone("/", dark=True)
    expect(phone.page.locator(".resume strong bdi")).to_have_text(ODD_NAMES[0])
    phone.check_layout()
    phone.tap("Big Roller")
    expect(phone.page.locator(".lineup bdi")).to_have_text(ODD_NAMES + LONG_NAMES)
    phone.check_layout()


def test_the_chosen_colours_outlast_a_reload(new_phone):
    phone = new_phone("/")
    phone.tap("Settings")
    phone.page.get_by_label("Dark").check()
    phone.check_layout()
    phone.reload()
    expect(phone.page.locator("html")).to_have_css("color-scheme", "dark")


def test_single_keys_play_a_turn(site, new_phone):
    game = site.start("big-roller", ["Ann", "Bo"])
    laptop = new_phone(f"/games/{game}", width=1280, height=800)
    with laptop.moving():
        laptop.page.keyboard.type("23456")
    expect(laptop.page.locator(".box-key.best")).to_be_visible()
    laptop.check_layout()
    with laptop.moving():
        laptop.page.keyboard.press("Space")
    laptop.expect_totals(40, 0)
    with laptop.moving():
        laptop.page.keyboard.press("u")
    laptop.expect_totals(0, 0)


def test_focus_stays_on_a_button_through_a_move(site, new_phone):
    game = site.start("bunco", ["Ann", "Bo"])
    laptop = new_phone(f"/games/{game}", width=1280, height=800)
    laptop.expect_turn("Ann")
    for _ in range(7):
        laptop.page.keyboard.press("Tab")
    expect(laptop.control("Miss")).to_be_focused()
    with laptop.moving():
        laptop.page.keyboard.press("Enter")
    expect(laptop.control("Miss")).to_be_focused()
    laptop.expect_text("Ann: a miss. Bo to play.", "#announcer")
