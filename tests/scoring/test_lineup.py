import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipsight.scoring import GAMES, BadSetup, Match, Setup, read_record, write_record
from pipsight.scoring.match.starting import who_starts


@pytest.mark.parametrize(
    ("setup", "cause"),
    [
        ({"game": "chess"}, "The games: big-roller, pig"),
        ({"players": []}, "1 to 12 players, not 0"),
        ({"players": list("ABCDEFGHIJKLM")}, "not 13"),
        ({"game": "bunco", "players": ["A"]}, "2 to 12"),
        ({"game": "super-six", "players": list("ABCDEFG")}, "2 to 6"),
        ({"players": "A,B"}, "list of names"),
        ({"players": ["A", " "]}, "empty"),
        ({"players": ["\u200b"]}, "empty"),
        ({"players": ["Ann", " ann "]}, "used twice"),
        ({"players": ["Ann", "\ufeffAnn\u200b"]}, "used twice"),
        ({"players": ["Zo\u00eb", "Zoe\u0308"]}, "used twice"),
        ({"players": ["x" * 61]}, "at most 60"),
        ({"players": ["A\nB"]}, "line break"),
        ({"players": ["\ud800"]}, "control character"),
        ({"players": [7]}, "must be text"),
        ({"players": [{"name": "A", "computer": "best"}]}, "easy, medium or hard"),
        ({"game": "uno-dominos", "players": ["A", {"name": "B", "computer": "easy"}]}, "only the dice games"),
        ({"rules": {"joker": "free"}}, "Its rules: goal"),
        ({"rules": {"goal": 0}}, "from 1 to 1000"),
        ({"rules": {"goal": 50.125}}, "whole number"),
        ({"rules": {"goal": True}}, "whole number"),
        ({"rules": ["goal"]}, "names with their values"),
        ({"game": "blackjack", "rules": {"rounds": 4}}, "odd number"),
        ({"game": "stuck-in-the-mud", "rules": {"rounds": 2}}, "odd number"),
        ({"game": "bunco", "rules": {"rounds": 7}}, "1 to 6"),
        ({"game": "big-roller", "rules": {"games": 6}}, "1 to 5"),
        ({"game": "big-roller", "rules": {"joker": "wild"}}, "free, forced or none"),
        ({"seed": -1}, "seed"),
        ({"format": 2}, "newer"),
    ],
)
def test_a_bad_setup_names_the_cause(setup, cause):
    with pytest.raises(BadSetup, match=cause):
        Setup.from_json({"game": "pig", "players": ["A", "B"], **setup})


def test_games_and_rules_however_typed():
    match = Match.start("BUNCO", ["A", "B"], {"Keep_Rolling": True, "triples": "5", "rounds": 3.0})
    assert match.to_json()["rules"] == {"rounds": 3, "keep-rolling": "yes", "triples": 5, "wipeout": "no"}
    assert Match.start("Blackjack 21", ["A", "B"]).setup.game == "blackjack"


@pytest.mark.parametrize("name", GAMES)
def test_a_form_built_from_the_description_starts_the_game(name):
    form = GAMES[name].describe()
    players = [f"P{seat}" for seat in range(form["max_players"])]
    for rule in form["rules"]:
        for value in [option["value"] for option in rule.get("options", [])] or [
            rule["default"],
            rule["max"],
        ]:
            assert Match.start(name, players, {rule["name"]: value}).state.rules[rule["name"]] == value


AWKWARD = ["<b>x</b>", "{0}{", "=1+1", "a, b; c", "#2", "👨‍👩‍👧", "مريم", '"O\'Neil"', "to be", ":)", "undo"]
VISIBLE = st.characters(categories=["L", "N", "P", "S"])


@given(st.sampled_from(AWKWARD) | st.text(VISIBLE, min_size=1, max_size=60))
def test_any_name_stays_text(name):
    others = ["first player", "second player"]
    for match in (
        Match.start("pig", [name]),
        Match.start("pig", others[:1]).play(f"rename #1 {name}"),
        Match.start("pig", others[:1]).play(f"join {name}").play("bust"),
    ):
        match = read_record(write_record(match.play("roll 4")))
        assert match.to_json()["turn"] == name
        assert match.call.startswith(f"{name} throws 4")


def test_the_lowest_throw_starts_and_ties_throw_again():
    assert who_starts(3, [7]).thrower == 1
    assert who_starts(3, [7, 4, 9]).order == (1, 2, 0)
    assert who_starts(3, [4, 9, 4, 11]).to_json() == {"thrower": 2, "contenders": [0, 2], "order": None}
    assert who_starts(3, [4, 9, 4, 11, 10]).order == (2, 0, 1)
    assert who_starts(1, []).order == (0,)


@pytest.mark.parametrize("thrown", [[1], [13], ["7"], [3, 4, 5]])
def test_impossible_throws_for_the_start(thrown):
    with pytest.raises(BadSetup):
        who_starts(2, thrown)


@pytest.mark.parametrize(
    ("game", "rule", "usual", "former"),
    [
        ("uno-dominos", "challenge", "either-half", "touching-half"),
        ("uno-dominos", "count-early", "yes", "no"),
        ("farkle", "advice", "win", "points"),
    ],
)
def test_a_stored_game_keeps_the_rule_that_it_was_played_by(game, rule, usual, former):
    new = Match.start(game, ["A", "B"])
    assert new.setup.rules[rule] == usual
    assert Setup.from_json(new.setup.to_json()) == read_record(write_record(new)).setup == new.setup
    assert Setup.from_json({"game": game, "players": ["A", "B"], "rules": {"goal": 50}}).rules[rule] == former
    assert read_record(f"game: {game}\nplayers: A, B").setup.rules[rule] == former


@pytest.mark.parametrize("name", ["yahtzee", "YAHTZEE", " Yahtzee "])
def test_another_name_for_a_game_brings_its_rules(name):
    for setup in (Match.start(name, ["A"]).setup, read_record(f"game: {name}\nplayers: A").setup):
        assert (setup.game, setup.rules["joker"]) == ("big-roller", "forced")
    assert Match.start(name, ["A"], {"Joker": "none"}).setup.rules["joker"] == "none"
