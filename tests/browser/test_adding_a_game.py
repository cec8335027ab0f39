"""The steps of "Adding a game" in docs/development.md, followed to the letter."""

import re
import sys
from pathlib import Path
from types import ModuleType

import pytest
from playwright.sync_api import expect

from pipsight.scoring import games

STEPS = Path(__file__).resolve().parents[2] / "docs" / "development.md"


@pytest.fixture(autouse=True)
def added_game(monkeypatch):
    module = ModuleType(f"{games.__name__}.sixes")
    module.__package__ = games.__name__
    monkeypatch.setitem(sys.modules, module.__name__, module)
    exec(re.search(r"```python\n(.*?)```", STEPS.read_text("utf-8"), re.DOTALL)[1], vars(module))
    for registry in (games.EVERY_GAME, games.GAMES):
        monkeypatch.setitem(registry, "sixes", module.Sixes)


def test_a_new_game_is_played_on_the_page_against_the_computer(site, new_phone):
    phone = new_phone("/")
    phone.tap("Boxcars")
    phone.page.get_by_label("Add a name").fill("Ann")
    phone.tap("Add", exact=True)
    phone.tap("Add a computer")
    phone.tap("Start the game")
    phone.roll("166")
    expect(phone.page.locator("#card tbody td").first).to_have_text("3")
    phone.expect_text("Robot throws", "#turn")
    phone.roll("666")
    phone.expect_text("Ann wins!", "#banner h1")
    phone.check_layout()

    game = phone.page.url.rpartition("/")[2]
    for path in (f"/games/{game}/print", f"/games/{game}/board"):
        phone.open(path)
        expect(phone.page.locator("tfoot td").first).to_have_text("5")
    phone.open("/rules/boxcars")
    phone.expect_text("Sixes to win")
    phone.open("/new?game=boxcars")
    phone.expect_text("Sixes to win: 2")
