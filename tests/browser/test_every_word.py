"""Every game, and the pages around them, in the made-up language on the narrowest phone."""

import json
from urllib.parse import urlsplit

import pytest

from pipsight.scoring.games import GAMES
from pipsight.vision import Doubt
from tests.browser.phone import Phone
from tests.browser.proofreader import Proofreader, icon, key
from tests.browser.site import HOST, KEY, blank_photo
from tests.languages.pseudo import CODE

PLAYERS = ["Grandpa", "Bo"]
GUESTS = ["Barb", "Carol", "Dee", "Edna", "Fay", "Gwen", "Hazel"]
BRANDS = [name for game in GAMES.values() for name in game.other_names]
# A move with a star is made on another phone, and so are the boxes that "…" stands for.
SHORT_GAMES = {
    "big-roller": ({}, "roll 44444, score big-roll, *roll 23344, …, roll 44444, score fours, …"),
    "yatzy": ({}, "roll 22333, score full-house, *roll 12346, …, roll 44444, score fours, …"),
    "pig": ({"goal": 10}, "roll 4, hold, roll 1, roll 6"),
    "bunco": ({"rounds": 3}, "roll 125, miss, *roll 333, *roll 111, *points 21, roll 333"),
    "blackjack": ({"rounds": 1}, "roll 566, stand, *roll 566, *stand, *roll 666, roll 6, *roll 556, stand"),
    "round-the-clock": ({"keep-rolling": "yes"}, "roll 15, miss, " + "*hit, " * 11 + "hit"),
    "stuck-in-the-mud": ({"rounds": 1}, "roll 23566, roll 225, *roll 22555"),
    "super-six": ({"sticks": 6}, "roll 3, roll 3, *roll 6, hold, *roll 1, *roll 1, roll 6"),
    "farkle": ({"goal": 1000}, "roll 111234, keep 111, hold, *roll 223466"),
    "uno-dominos": ({"goal": 50}, "open #1 red-7 blue-7, draw, pass, lay wild4 wild, *out #1, left #2 70"),
    "score-pad": ({"rounds": 1, "dice": 2}, "roll 46, *points 10, *points -5"),
}
TAPS = {
    "keep 111": [key("advice")],
    "open #1 red-7 blue-7": [
        ".uno-red",
        ".uno-key:has-text('7')",
        ".uno-key.uno-blue",
        ".uno-input .primary",
    ],
    "lay wild4 wild": [".uno-key.uno-wild", ".uno-key:has-text('+4')", ".uno-way"],
    "left #2 70": [key("wild"), key("skip"), key("count")],
}


@pytest.fixture(scope="module")
def proofreader(chromium, port):
    """One phone for all, since loading the scripts afresh takes longer than a game."""
    phone = Phone(chromium, f"http://{HOST}:{port}", locale=CODE)
    yield Proofreader(phone, [*PLAYERS, *GUESTS, *BRANDS, "Robot"])
    phone.context.close()


@pytest.fixture
def reading(pseudo_language, site, proofreader):
    proofreader.phone.wipe()
    proofreader.findings.clear()
    proofreader.phone.faults.clear()
    yield proofreader
    if faults := [*sorted(proofreader.findings), *proofreader.phone.faults]:
        pytest.fail("\n".join(faults), pytrace=False)


def remember(reading, **values):
    for name, value in values.items():
        reading.page.evaluate(f"localStorage['pipsight.{name}'] = {json.dumps(json.dumps(value))}")


def set_up(reading, game, players):
    reading.open(f"/new?game={game}&key={KEY}")
    for name in players:
        reading.find("#new-player input").fill(name)
        reading.page.keyboard.press("Enter")
    reading.look()


def start(reading):
    reading.find("#start").click()
    reading.page.wait_for_url("**/games/*")
    reading.phone.wait_until_ready()
    return reading.page.url.rpartition("/")[2]


def fill_the_cards(site, game):
    """Up to the last Fours, or to the end."""
    state = site.state(game)
    while boxes := [each for each in state["short_moves"] if each["move"].startswith("score")]:
        box = next((each for each in boxes if each["move"] != "score fours"), boxes[0])
        if box["move"] == "score fours" and state["seat"] == 0:
            break
        state = site.move(game, f"{box['move']} {box['values'][0]}")


def play(reading, site, game, move):
    verb, _, rest = move.partition(" ")
    if verb == "…":
        fill_the_cards(site, game)
        reading.open(f"/games/{game}")
    elif verb.startswith("*"):
        with reading.phone.moving():
            site.move(game, move[1:])
        reading.look()
    elif verb == "roll":
        reading.roll(rest)
    else:
        reading.move(*TAPS.get(move, [key(f"box {rest}" if verb == "score" else move)]))


def menu_row(reading, name):
    reading.tap("#menu")
    if not reading.find(icon(name)).count():
        reading.tap(icon("menu"))
    reading.tap(icon(name))


def ask_about_a_photo(reading, site, values):
    site.reader.will_see(values, {0: Doubt.UNCLEAR})
    reading.page.set_input_files("#gallery-input", blank_photo())
    reading.find(".question").wait_for()
    reading.look()


@pytest.mark.parametrize("name", GAMES)
def test_a_whole_game(site, reading, name):
    rules, moves = SHORT_GAMES[name]
    remember(reading, mode="family" if name == "yatzy" else "expert", **{f"setup.{name}": rules})
    set_up(reading, name, PLAYERS)
    game = start(reading)
    for move in moves.split(", "):
        play(reading, site, game, move)
    assert site.state(game)["finished"]

    reading.tap(icon("share"))
    reading.close_sheet(".result-picture")
    assert reading.page.evaluate("drawn")
    menu_row(reading, "pencil")
    reading.tap(".move-list button", -1)
    reading.close_sheet(".divided")
    if reading.find("[href$='/review']").count():
        site.api("GET", f"/games/{game}/review")
        reading.open(f"/games/{game}/review")
    reading.open(f"/games/{game}/print")
    reading.open(f"/rules/{name}")


def test_teams_a_computer_a_photo_and_every_sheet(site, reading):
    set_up(reading, "big-roller", GUESTS[:4])
    reading.tap(icon("dice"))
    reading.close_sheet()
    reading.tap(icon("people"))
    reading.tap("#more-players .segments label", 1)
    reading.tap(icon("computer"))
    game = start(reading)
    ask_about_a_photo(reading, site, "23344")
    reading.move(".answers button")
    assert reading.page.evaluate("spoken")
    reading.tap(icon("list"))
    reading.close_sheet()
    reading.tap(f".keep-picker {icon('pencil')}")
    reading.close_sheet()
    reading.move(key("box fours"))
    reading.tap("#banner .totals button")
    reading.close_sheet()
    reading.tap("#invite")
    reading.close_sheet(".qr-code")
    for row, shown in {
        "people": ".seats",
        "settings": ".switch",
        "qr": ".button",
        "close": ".danger",
    }.items():
        reading.tap("#menu")
        if row in ("qr", "close"):
            reading.tap(icon("menu"))
        reading.tap(f".menu {icon(row)}")
        reading.close_sheet(shown)
    reading.tap(key("flip"))
    ask_about_a_photo(reading, site, "123456")
    reading.open(f"/games/{game}/board", "#totals")
    reading.open("/")
    site.move(game, "end")
    for page in ("", "/print", "/review"):
        reading.open(f"/games/{game}{page}")
    reading.open("/history")


def test_the_history_and_the_other_pages(site, reading):
    remember(reading, mode="expert")
    games = [site.start("pig", PLAYERS, {"goal": 10}, ["roll 2", "hold", "roll 6", "roll 6"]) for _ in "123"]
    site.api("GET", "/statistics?player=Bo")
    reading.open(f"/history?key={KEY}")
    reading.tap("[data-delete]")
    reading.close_sheet()
    site.api("DELETE", f"/games/{games[0]}")
    for path in ("/", "/bin", "/players", "/player?name=Bo", "/records", "/rules", "/receive", "/ask"):
        reading.open(path)
    for face in "23344":
        reading.tap(f'.die-pad .die[data-face="{face}"]')
    reading.tap(".ask-answer summary")
    reading.open("/games/lost")


def test_a_bunco_night(site, reading):
    reading.open(f"/nights/new?key={KEY}")
    reading.find("textarea").fill("\n".join(GUESTS))
    reading.find("main .primary").click()
    reading.page.wait_for_url(lambda url: "/new" not in url)
    night = f"/nights/{reading.page.url.rpartition('/')[2]}"
    reading.tap(icon("people"))
    reading.close_sheet()
    reading.tap(".night-table .fill button")
    reading.tap("[aria-pressed]")
    reading.tap(".primary")
    reading.page.locator("dialog").wait_for(state="detached")
    reading.open(f"{night}/tables/2", ".bell")
    reading.tap(key("flip"))
    reading.tap("#card button")
    reading.tap("[aria-pressed]")
    reading.tap(".primary")
    reading.page.locator(".where-to-go").wait_for(state="attached")
    reading.open(urlsplit(reading.page.url).path, ".where-to-go")
    reading.open(f"{night}/tables/1", ".pairs")
    reading.move(key("miss"))
    reading.open(f"{night}/tables/2", ".pairs")
    reading.move(key("miss"))
    for page in ("codes", "board", "prizes"):
        reading.open(f"{night}/{page}", ".panel")
    reading.tap(icon("share"))


def test_the_proofreader_finds_what_it_looks_for(reading):
    reading.open(f"/?key={KEY}")
    reading.page.evaluate("""() => {
        const button = document.createElement("button");
        Object.assign(button, { textContent: "øøøøøøøø", title: "Hold" });
        Object.assign(button.style, { width: "20px", overflow: "hidden", whiteSpace: "nowrap" });
        document.body.append(button);
    }""")
    reading.look()
    reading.findings.remove("English ['Hold'] in 'Hold'")
    reading.findings.remove('cut off: øøøøøøøø in <button class="">')
