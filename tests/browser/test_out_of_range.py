"""A phone that cannot reach the server takes only what is safe, and loses nothing in silence."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from pipsight.scoring import GAMES, Match
from pipsight.webui.services import services
from tests.languages.pseudo import english_in, pseudo

PLAYERS = ["Ann", "Bo"]
TURNS = {
    "big-roller": ["roll 33345", "keep 333", "roll 12", "roll 33356", "score threes"],
    "yatzy": ["roll 33345"],
    "pig": ["roll 4"],
    "bunco": ["roll 115"],
    "blackjack": ["roll 456", "roll 2", "stand"],
    "round-the-clock": ["roll 15"],
    "stuck-in-the-mud": ["roll 12346"],
    "super-six": ["roll 1", "roll 2", "roll 3"],
    "score-pad": ["points 5"],
    "farkle": ["roll 111235", "keep 111"],
    "uno-dominos": ["open #1 red-7 blue-7", "draw"],
}

TRY_EVERYTHING = """async (key) => {
    const all = (selector) => [...document.querySelectorAll(selector)];
    const queue = () => JSON.parse(localStorage.getItem(key) ?? "[]").map(({ move }) => move);
    const now = performance.now.bind(performance);
    let later = 0;
    performance.now = () => now() + later;

    async function tap(control) {
        later += 1000;
        control?.click();
        document.querySelector("dialog[open] .number-keys button")?.click();
        while (queue().length && !document.querySelector("#connection .unsent-move"))
            await new Promise((resolve) => setTimeout(resolve));
    }
    const MOVE = "main :is([data-move], [data-key=draw], [data-key=pass])";
    const moves = () => all(`${MOVE}:enabled:not([data-key=Undo])`);
    async function tapDice(count) {
        for (let die = 0; die < count; die++) {
            await tap(all('[data-key="Tap in"]')[0]);
            await tap(all("#dock .die-pad button")[0]);
        }
    }

    const queues = [];
    const keepADie = () => tap(all(".keep-picker .die-button")[0]);
    const firstTaps = [() => {}, keepADie, ...moves().map((_, place) => () => tap(moves()[place]))];
    for (const firstTap of firstTaps) {
        await firstTap();
        await tapDice(12);
        await tap(all('#dock .number-pad [data-key="7"]')[0]);
        await tap(moves()[0]);
        await tap(moves().at(-1));
        queues.push(queue());
        while (queue().length) await tap(all("[data-key=Undo]")[0]);
    }
    return queues;
}"""


def lose_range(phone):
    phone.page.wait_for_selector("#banner h1")
    phone.context.set_offline(True)
    phone.expect_text("Out of range", "#connection")


@pytest.mark.parametrize("name", GAMES)
def test_from_every_point_of_a_turn_it_takes_only_moves_that_the_game_accepts(site, new_phone, name):
    players = [{"name": player, "advice": "off"} for player in PLAYERS]
    game, match = site.start(name, players), Match.start(name, PLAYERS)
    phone = new_phone(f"/games/{game}")
    taken = []
    for move in [*TURNS[name], None]:
        lose_range(phone)
        queues = phone.page.evaluate(TRY_EVERYTHING, f"pipsight.outbox.{game}")
        assert all(queues) or not match.state.uses_dice
        for queue in queues:
            after = match
            for unsent in queue:
                after = after.play(unsent)
            assert len(queue) < 2 or [unsent.split()[0] for unsent in queue] == ["keep", "roll"]
            taken += queue
        if move:
            with phone.moving():
                site.move(game, move)
                phone.context.set_offline(False)
            match = match.play(move)
    assert taken


def test_a_keep_and_its_throw_wait_and_outlast_a_change_of_advice(site, new_phone):
    game = site.start("big-roller", PLAYERS, moves=["roll 33345"])
    phone = new_phone(f"/games/{game}")
    expect(phone.control("Best: Keep")).to_be_visible()
    lose_range(phone)
    phone.tap("Best: Keep")
    phone.tap_face(1)
    phone.expect_text("Tap in 2 dice", "#dock")
    phone.tap_face(2)
    phone.expect_text("Your move is safe on this phone.", "#turn")
    expect(phone.page.locator(".die-pad, .box-key")).to_have_count(0)
    phone.check_layout()

    site.move(game, "advice Bo off")
    phone.context.set_offline(False)
    expect(phone.page.locator("#connection")).to_be_empty()
    assert site.moves(game) == ["roll 33345", "keep 333", "roll 12"]


@pytest.mark.parametrize(
    ("thrown", "taps", "meanwhile", "after"),
    [
        (["roll 4"], [], [], ["bust", "roll 4"]),
        (["roll 6", "roll 4"], ["Hold 6"], [], ["roll 6", "hold", "roll 4"]),
        (["roll 6", "roll 4"], ["Hold 6"], ["roll 2"], ["roll 6", "roll 4", "roll 2"]),
        (["roll 6", "roll 4"], ["Hold 6"], ["give 2; hold"], ["roll 6", "hold", "roll 4"]),
    ],
    ids=["one tap", "with a question", "overtaken", "from two phones"],
)
def test_a_throw_that_is_given_to_the_next_player_waits(site, new_phone, thrown, taps, meanwhile, after):
    games, game = services(site.app).games, site.start("pig", PLAYERS)
    games.play(game, thrown, source="photo")
    phone = new_phone(f"/games/{game}")
    lose_range(phone)
    for control in ("Bo threw this, not Ann", *taps):
        phone.tap(control)
    phone.expect_text("Your move is safe on this phone.", "#turn")
    site.move(game, *meanwhile)
    phone.context.set_offline(False)
    if meanwhile == ["roll 2"]:
        phone.expect_text("Not entered: It was the next player's throw", "#connection")
    elif meanwhile:
        phone.expect_text("Another phone has already entered that.")
    else:
        phone.expect_turn("Bo")
    assert site.moves(game) == after


def test_a_die_is_not_mended_in_a_move_that_has_taken_its_place(site, new_phone):
    game = site.start("pig", PLAYERS, moves=["roll 6", "roll 4"])
    phone = new_phone(f"/games/{game}")
    phone.tap("Change the 4")
    site.move(game, "undo", "hold")
    phone.expect_turn("Bo")
    phone.tap_face(5)
    phone.expect_text("That move has been changed on another phone.")
    assert site.moves(game) == ["roll 6", "hold"]


def test_a_second_undo_does_not_cancel_the_first(site, new_phone):
    game = site.start("bunco", PLAYERS, moves=["points 1", "points 2"])
    phone = new_phone(f"/games/{game}")
    lose_range(phone)
    phone.tap("Undo")
    expect(phone.control("Undo")).to_be_disabled()
    phone.page.keyboard.press("u")
    with phone.moving():
        phone.context.set_offline(False)
    assert site.moves(game) == ["points 1"]


@pytest.mark.parametrize(("answer", "more"), [("Dismiss", []), ("Enter for Bo", ["points 1"])])
def test_a_move_that_lost_to_another_stays_listed_until_it_is_answered(site, new_phone, answer, more):
    game = site.start("bunco", PLAYERS)
    phone = new_phone(f"/games/{game}")
    lose_range(phone)
    phone.tap("1 point")
    site.move(game, "points 2")
    phone.context.set_offline(False)
    phone.expect_text("Not entered for Ann: 1 point", "#connection")
    phone.reload()
    phone.expect_text("Another move came first.", "#connection")
    phone.check_layout()
    phone.tap(answer)
    expect(phone.page.locator("#connection")).to_be_empty()
    phone.expect_turn("Ann" if more else "Bo")
    assert site.moves(game) == ["points 2", *more]


def test_what_a_release_stored_is_sent_and_is_worded_in_the_pages_language(site, new_phone, pseudo_language):
    game = site.start("pig", PLAYERS, moves=["roll 4"])
    made = {"moveCount": 1, "player": "Ann"}
    waiting = {"id": "a", "move": "hold", "version": 1, "label": {"text": "Hold 4", "dice": []}, **made}
    lost = {"id": "b", "move": "roll 6", "version": 0, "label": {"text": "Threw", "dice": [6]}, **made}
    stored = {"outbox": [waiting], "rejected": [{"moves": [lost], "reason": "Another move came first."}]}
    phone = new_phone("/", locale=pseudo_language)
    for name, entries in stored.items():
        item = [f"pipsight.{name}.{game}", json.dumps(entries)]
        phone.page.evaluate("item => localStorage.setItem(...item)", item)
    phone.open(f"/games/{game}")
    phone.expect_text("Bo", "#banner h1")
    phone.expect_text(pseudo("Threw {dice}").split()[0], "#connection")
    assert english_in(phone.page.locator("#connection").inner_text(), PLAYERS) == []
    assert site.moves(game) == ["roll 4", "hold"]


def test_a_move_that_another_phone_made_just_the_same_is_not_listed(site, new_phone):
    game = site.start("bunco", PLAYERS)
    phone = new_phone(f"/games/{game}")
    lose_range(phone)
    phone.tap("1 point")
    site.move(game, "points 1")
    phone.context.set_offline(False)
    phone.expect_text("Another phone has already entered that.", "#toasts")
    expect(phone.page.locator("#connection")).to_be_empty()
    assert site.moves(game) == ["points 1"]


def test_an_open_sheet_hides_neither_the_wait_nor_the_refusal(site, new_phone):
    game = site.start("bunco", [*PLAYERS, "Cy"])
    phone = new_phone(f"/games/{game}")
    lose_range(phone)
    for control in ("Menu", "Players and advice", "Bo", "Skip a turn"):
        phone.tap(control)
    phone.expect_text("Out of range", 'dialog[aria-label="Players"]')
    site.move(game, "miss")
    phone.context.set_offline(False)
    phone.expect_text("Not entered", 'dialog[aria-label="Players"]')
    phone.expect_text("Not entered: A turn sat out", "#connection")


def test_an_open_page_goes_back_with_a_restored_backup(site, new_phone, tmp_path):
    game = site.start("bunco", PLAYERS, moves=["points 1"])
    site.stop()
    backup = shutil.copy(tmp_path / "data" / "games.sqlite3", tmp_path)
    site.start_again()
    site.move(game, "points 2", "points 2")
    phone = new_phone(f"/games/{game}")
    phone.expect_totals(3, 2)
    site.stop()
    shutil.copy(backup, tmp_path / "data")
    site.start_again()
    phone.expect_totals(1, 0)
