"""Advice in the installed app, with no network and no table built on the phone."""

import pytest
from playwright.sync_api import expect

PATIENCE_MS = 120_000


@pytest.mark.parametrize(("game", "value"), [("big-roller", 265.1155), ("yatzy", 256.2758)])
def test_the_first_throw_has_the_right_answer(tab, game, value):
    best = tab.ok("POST", "api/advice", {"game": game, "dice": "11666"})["advice"][0]
    assert (best["move"], round(best["value"], 4)) == ("keep 666", value)


def test_read_my_dice_reads_its_sample(tab):
    tab.go("ask")
    tab.screen.get_by_role("button", name="Try a sample").click(timeout=PATIENCE_MS)
    expect(tab.screen.locator(".ask-choice.best [data-face='4']")).to_have_count(3, timeout=PATIENCE_MS)
    tab.go("")


@pytest.mark.parametrize("name", ["big-roller", "yatzy"])
def test_a_game_for_two_has_its_exact_ending_and_its_review(tab, name):
    game = tab.start(name)
    tab.play_to_the_end(game)
    tab.go(f"{game.removeprefix('api/')}/review")
    tab.screen.get_by_role("heading", name="Ann").first.wait_for()
    tab.go("")
