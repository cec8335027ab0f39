"""Every template, in the made-up language."""

import html
import re

import pytest
from flask import render_template, template_rendered

from pipsight.scoring import GAMES
from tests.languages.pseudo import english_in
from tests.webui.actions import BEARER

pytestmark = pytest.mark.server_only

PLAYERS = ["Ann", "Bo"]
BRANDS = [name for game in GAMES.values() for name in game.other_names]
UNREAD = re.compile(r'<script.*?</script>|<(\w+)[^>]* translate="no".*?</\1>', re.DOTALL)


def readable(page):
    page = UNREAD.sub(" ", page)
    labels = re.findall(r' (?:aria-label|title|alt|placeholder)="([^"]*)"', page)
    return html.unescape(" ".join([re.sub(r"<[^>]*>", " ", page), *labels]))


@pytest.fixture
def games(api):
    won = api.start(moves=["roll 2", "hold", "roll 1", "roll 6", "roll 6"])
    api.start(players=["Ann"], moves=["roll 6", "roll 6"])
    api.call("DELETE", f"/api/games/{api.start(moves=['roll 3'])}", 204)
    return won, api.start(moves=["roll 4"])


def test_no_word_of_a_page_bypasses_the_catalogue(api, games, pseudo_language):
    headers = {**BEARER, "Accept-Language": pseudo_language}
    paths = [
        *("/", "/ask", "/receive", "/new?game=pig", "/nights/new", "/rules", "/rules/nothing"),
        *("/history", "/history?page=2", "/bin", "/players", "/records", "/player?name=Ann"),
        *(f"/rules/{name}" for name in GAMES),
        *(f"/games/{id}{part}" for id in games for part in ("", "/print", "/review", "/board", "/versions")),
    ]
    rendered = set()
    with template_rendered.connected_to(lambda _, template, **__: rendered.add(template.name)):
        pages = {path: api.client.get(path, headers=headers).text for path in paths}
        with api.app.test_request_context(headers=headers):
            for name in ("join.html", "secure.html", "games/reviewing.html"):
                pages[name] = render_template(name, secure="", page="/", game_id=games[0])
    templates = {name for name in api.app.jinja_env.list_templates() if "parts" not in name}
    assert templates - rendered == {"base.html", "rules/game.html"}
    left = {path: english_in(readable(page), PLAYERS + BRANDS) for path, page in pages.items()}
    assert {path: words for path, words in left.items() if words} == {}


def test_a_browser_that_may_translate_a_page_is_told_to_leave_the_names(api, games):
    headers = {**BEARER, "Accept-Language": "tlh"}
    of_a_game = [f"/games/{games[0]}/{part}" for part in ("print", "review")]
    for path in ("/", "/history", "/players", "/records", "/player?name=Ann", *of_a_game):
        body = api.client.get(path, headers=headers).text.partition("</head>")[2]
        assert "Ann" in body
        assert not re.search(r"\b(Ann|Bo)\b", readable(body)), path
