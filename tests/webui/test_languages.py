"""Each device is answered in its own language, from one game that is kept in none."""

import json
import pickle
import re

import pytest

from pipsight.scoring import IllegalMove
from pipsight.scoring.language import plural, translated
from pipsight.scoring.phrases import Faces, Listed, Who, phrase, tr
from pipsight.vision import Doubt
from pipsight.webui import languages
from tests.languages.pseudo import english_in, pseudo
from tests.webui.actions import BEARER

MUD = {"game": "stuck-in-the-mud", "players": ["Ann", "Rules"]}
THROW_FIVE = pseudo("Throw {n} dice.", 2).format(n=5)


@pytest.fixture
def made_up(pseudo_language):
    return languages.language(pseudo_language)


@pytest.fixture
def ask(api, pseudo_language):
    def ask(method, path, language=pseudo_language, **request):
        headers = {**BEARER, "Accept-Language": language}
        return api.client.open(path, method=method, headers=headers, **request)

    return ask


@pytest.mark.parametrize(("count", "form"), [(1, 0), (2, 1), (5, 2), (11, 2), (21, 0), (1011, 2), (1022, 1)])
def test_a_plural_follows_the_languages_rule(made_up, count, form):
    error = pickle.loads(pickle.dumps(IllegalMove(plural("Throw {n} die.", "Throw {n} dice.", count))))
    assert str(error) == f"Throw {count} {'die' if count == 1 else 'dice'}."
    english = "Throw {n} dice." if form else "Throw {n} die."
    assert translated(str(error), made_up) == pseudo(english, form).format(n=count)


def test_numbers_lists_and_texts_within_texts_follow_the_language(made_up):
    text = tr("{a:,} {b:.1f} {c:.0%} {d}", a=10_000, b=2.5, c=0.17, d=2026)
    assert (text, translated(text, made_up)) == ("10,000 2.5 17% 2026", "10\xa0000 2,5 17\xa0% 2026")
    inner = phrase("{items}", items=Listed([Who(0), "Rules", Doubt.BLURRED.message], "or")).worded(["Ann"])
    assert translated(inner, made_up) == pseudo("{first} or {last}").format(
        first="Ann, Rules", last=pseudo(Doubt.BLURRED.message)
    )
    parts = translated(phrase("{who} throws {dice}.", who=Who(0), dice=Faces([4])).parts(["Ann"]), made_up)
    assert (parts[0], parts[2]) == ({"player": "Ann"}, {"dice": [4]})
    assert english_in(parts[1]["text"]) == [] != parts[1]["text"].strip()


@pytest.mark.parametrize(
    ("asked", "code"),
    [
        ("", "en"),
        ("*", "en"),
        ("tlh", "en"),
        ("RU-by, en;q=0.5", "ru"),
        ("en-GB, ru", "en"),
        ("ru;q=0", "en"),
    ],
)
def test_a_page_is_in_the_first_language_that_the_browser_reads(ask, asked, code):
    assert f'<html lang="{code}"' in ask("GET", "/rules", asked).text


def test_the_choice_in_settings_comes_before_the_browsers(api, ask):
    for chosen, code in [("en", "en"), ("../ru", "ru")]:
        api.client.set_cookie("pipsight-language", chosen)
        assert f'<html lang="{code}"' in ask("GET", "/rules").text


def test_only_sentences_differ_and_nothing_that_is_kept(api, ask, made_up):
    game = f"/api/games/{ask('POST', '/api/games', json=MUD).json['id']}"
    state = ask("POST", f"{game}/moves", json={"move": "roll 13466", "version": 0}).json
    english = ask("GET", game, "").json
    assert (english["title"], english["prompt"]) == ("Stuck in the Mud", "Throw 5 dice.")
    assert (state["title"], state["prompt"]) == (pseudo("Stuck in the Mud"), THROW_FIVE)
    assert (state["last"]["move"], state["totals"]) == ("roll 13466", english["totals"])
    assert ask("GET", "/api/games", "").json["games"][0]["title"] == "Stuck in the Mud"
    assert ask("GET", "/api/export").text.isascii()

    listeners = [api.services.events.subscribe(state["id"], "start", dict) for _ in range(2)]
    ask("POST", f"{game}/moves", json={"move": "roll 13466", "version": 1})
    one, other = (next(event for event in each.take() if event.name == "state") for each in listeners)
    assert one is other
    assert [json.loads(text)["prompt"] for text in (one.json(made_up), one.json())] == [
        THROW_FIVE,
        "Throw 5 dice.",
    ]


def test_refusals_are_translated_and_keep_what_was_typed(ask):
    game = f"/api/games/{ask('POST', '/api/games', json=MUD).json['id']}"
    refusal = ask("POST", f"{game}/moves", json={"move": "roll 12", "version": 0}).json["error"]
    assert english_in(refusal) == [] != re.findall("5", refusal)
    refusal = ask("POST", f"{game}/photos?version=0", data=b"").json["error"]
    assert english_in(refusal) == []
    assert "Stuck" not in ask("GET", "/rules/nothing").text


def test_a_template_escapes_all_but_its_plain_tags(api):
    template = """{{ tr('<b>"{name}"</b> <script> <a>{n:,}</a>', name="<b>", n=1000, href='"x') }}"""
    assert api.app.jinja_env.from_string(template).render() == (
        '<b>&#34;&lt;b&gt;&#34;</b> &lt;script&gt; <a href="&#34;x">1,000</a>'
    )


@pytest.mark.parametrize(
    ("code", "title", "joker", "extra"),
    [
        ("en", "Big Roller", "free", 100),
        ("de", "Kniffel", "free", 50),
        ("es", "Yahtzee", "forced", 100),
        ("fr", "Yams", "free", 100),
    ],
)
def test_a_family_gets_the_rules_of_the_name_that_it_tapped(api, code, title, joker, extra):
    def get(path):
        return api.client.get(path, headers={**BEARER, "Accept-Language": code}).text

    game = json.loads(re.search('id="page-data">(.*?)</script>', get("/new?game=big-roller"))[1])["game"]
    usual = {rule["name"]: rule["default"] for rule in game["rules"]}
    assert (game["title"], usual["joker"], usual["extra"]) == (title, joker, extra)
    assert title not in game["other_names"]
    named = [each["rules"] for each in game["presets"] if title in each["label"]]
    assert named == [{"joker": joker, "extra": extra}]
    for_programs = json.loads(get("/api/catalogue"))["games"][0]["rules"]
    assert {rule["name"]: rule["default"] for rule in for_programs} == usual | {"joker": "free", "extra": 100}
