"""The manual is current: its examples run, its links lead somewhere, and it names what programs can use."""

import doctest
import re

import pytest

from pipsight import scoring, vision
from pipsight.scoring import GAMES, read_record
from pipsight.scoring.advice import Analyst
from pipsight.scoring.throws.questions import Reason
from pipsight.webui import create_app
from pipsight.webui.services import services
from tests.reference import DOCS, PARTS, SCRIPT_TYPES, current_page
from tests.script_types import script_types

PAGES = [
    *sorted(DOCS.glob("*.md")),
    *(DOCS.parent / name for name in ("README.md", "CHANGELOG.md", "models/README.md")),
]


def text(name):
    return (DOCS / name).read_text(encoding="utf-8")


def missing(words, name):
    page = text(name)
    return [word for word in words if not re.search(rf"`{re.escape(word)}(?![\w-])", page)]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("name", PARTS)
def test_the_generated_parts_are_current(name):
    assert text(name).split() == current_page(name).split(), "run: python -m tests.reference"


def test_the_scripts_types_are_current():
    assert SCRIPT_TYPES.read_text(encoding="utf-8") == script_types(), "run: python -m tests.reference"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(DOCS.parent)))
def test_every_link_leads_somewhere(page):
    for link in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', page.read_text(encoding="utf-8")):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_python_examples_run(monkeypatch, cache_folder):
    analyst = Analyst(cache_folder)
    monkeypatch.setattr("pipsight.scoring.advice.asking.dice_advice._shared_analyst", lambda: analyst)
    failed, attempted = doctest.testfile(str(DOCS / "python.md"), module_relative=False, encoding="utf-8")
    assert (failed, attempted > 0) == (0, True)


def test_the_example_of_a_recorded_game_replays():
    assert read_record(re.search(r"```text\n(.*?)```", text("moves.md"), re.DOTALL)[1]).winners == ["Robo"]


def test_every_public_name_is_documented():
    assert missing([*scoring.__all__, *vision.__all__], "python.md") == []


@pytest.mark.parametrize("name", GAMES)
def test_every_move_is_documented(name):
    assert missing(GAMES[name].verbs, "moves.md") == []


def test_every_kind_of_question_is_documented():
    assert missing({reason.kind for reason in Reason}, "json.md") == []


def test_every_route_is_documented(tmp_path):
    app = create_app(tmp_path)
    services(app).close()
    routes = {re.sub(r"<[^>]+>", "[A-Z]+", rule.rule) for rule in app.url_map.iter_rules()}
    routes = {route.rpartition("/camera")[2] for route in routes if route.startswith(("/api/", "/join/"))}
    page = text("http.md")
    assert [route for route in sorted(routes) if not re.search(rf"{route}[`?\[]", page)] == []
