"""The scripts and styles as the server hands them out. These need no browser."""

import re
from pathlib import Path

import pytest

from pipsight.scoring import GAMES
from pipsight.scoring.games.state import GameState
from tests.browser.site import KEY


@pytest.fixture
def get(site):
    client = site.app.test_client()
    return lambda path: client.get(path, headers={"Authorization": f"Bearer {KEY}"}, buffered=True)


def test_a_page_names_files_that_may_be_kept_and_is_itself_never_kept(get):
    page = get("/")
    assert page.headers["Cache-Control"] == "no-store"
    addresses = re.findall(r'"(/static/[^"]+)"', page.text)
    assert len(addresses) > 5
    assert all("immutable" in get(address).cache_control for address in addresses)


def test_a_file_without_the_current_stamp_is_not_kept(get):
    plain, outdated = get("/static/js/home.js"), get("/static/0123456789/js/home.js")
    assert (plain.status_code, outdated.status_code) == (200, 404)
    assert "immutable" not in plain.cache_control
    assert "immutable" not in outdated.cache_control


def test_every_card_of_its_own_has_a_script(get):
    for name, game in GAMES.items():
        if game.card is not GameState.card:
            assert "export" in get(f"/static/js/cards/{name}.js").text


def test_no_address_of_a_script_or_template_begins_at_the_root(site):
    folders = [Path(site.app.static_folder, "js"), Path(site.app.root_path, "templates")]
    rooted = re.compile(r"""(?:href|src|action)[=:] ?["'`]/|["'`]/(?:api|games|static|join)\b""")
    files = [path for folder in folders for path in folder.rglob("*.*")]
    assert len(files) > 50
    assert [path.name for path in files if rooted.search(path.read_text("utf-8"))] == []
