"""Advice with no game must be the advice of a game that has come to the same position."""

import random

import pytest

from pipsight.scoring import GAMES, ScoringError
from pipsight.scoring.advice import advise
from pipsight.scoring.advice.asking import ASKABLE
from tests.scoring.playing import played, random_move, start


@pytest.fixture
def asked(analyst):
    return lambda *question, **facts: {
        choice.move: choice.value for choice in advise(*question, analyst=analyst, **facts).choices
    }


def test_every_game_with_choices_can_be_asked_about(analyst):
    matches = {name: start(name) for name, game in GAMES.items() if game.adviser}
    assert set(ASKABLE) == {
        name for name, match in matches.items() if analyst.adviser(match).aim(match.state)
    }


@pytest.mark.parametrize(
    ("game", "rules"), [("big-roller", {}), ("big-roller", {"joker": "forced"}), ("yatzy", {})]
)
def test_the_value_is_the_points_still_to_come_in_a_real_game(asked, values, game, rules):
    chance, match = random.Random(2), start(game, "A", **rules)
    match = match.play("roll 66666").play("score yahtzee")
    while not match.finished:
        state = match.state
        if state.dice and state.kept is None:
            card = state.cards[0]
            filled = [
                box
                for box in state.layout.names
                if card[box] is not None and box != state.layout.five_alike_box
            ]
            facts = {"filled": [*filled, "yahtzee=50"], "upper": card.upper, "throws_left": state.throws_left}
            to_come = {move: total - card.total for move, total in values(match).items()}
            assert asked(game, state.dice, rules=rules, **facts) == pytest.approx(to_come)
        match = match.play(random_move(state, chance))


@pytest.mark.parametrize(
    ("game", "dice", "facts", "moves", "setup"),
    [
        ("pig", "46", {"turn_total": 5, "scores": "30,45"}, "bank 30, bank 45, roll 5, roll 4, roll 6", {}),
        ("pig", "", {"turn_total": 5, "scores": [0]}, "roll 5", {"players": "A"}),
        ("farkle", "112346", {}, "roll 112346", {"players": "A"}),
        (
            "farkle",
            "1156",
            {"turn_total": 150, "scores": [900, 4000]},
            "bank 900, bank 4000, roll 152346, keep 15, roll 1156",
            {"advice": "win"},
        ),
        (
            "farkle",
            "111156",
            {"scores": [9000, 10_050]},
            "bank 9000, bank 10050, roll 111156",
            {"advice": "win"},
        ),
        ("blackjack", "456", {}, "roll 456", {"rounds": 1}),
        ("blackjack", "4562", {"beat": 18}, "total 18, roll 456, roll 2", {"rounds": 1}),
        (
            "blackjack",
            "456",
            {"beat": 15, "players_after": 1},
            "total 15, roll 456",
            {"rounds": 1, "players": "ABC"},
        ),
        ("super-six", "", {"scores": "16,17", "lid": "123"}, "roll 1, roll 2, roll 3", {}),
        ("super-six", "3", {"scores": "17,17", "lid": "12"}, "roll 1, roll 2, roll 3", {}),
        ("super-six", "34", {}, "roll 34", {"variant": "two-dice"}),
    ],
)
def test_the_other_games_agree_with_play(asked, values, game, dice, facts, moves, setup):
    in_play = values(played(game, moves, **setup))
    assert in_play
    assert asked(game, dice, **facts) == pytest.approx(in_play)


@pytest.mark.parametrize("dice", ["23344", "4 4 3 3 2", "2,3,3,4,4", 23344, [4, 2, 3, 3, 4], "⚁⚂⚂⚃⚃"])
@pytest.mark.parametrize(
    "filled", ["Full House, 3s=9,", ["fh", "threes = 9"], {"full-house": None, "threes": 9}]
)
def test_a_question_may_be_put_in_many_ways(asked, dice, filled):
    assert asked("Big Roller", dice, filled=filled) == asked(
        "big-roller", "23344", filled="full-house,threes", upper=9
    )


def test_any_upper_total_that_earns_the_bonus_is_as_good_as_another(asked):
    question = {"filled": "threes,fives,sixes"}
    assert asked("yatzy", "12344", upper=63, **question) == pytest.approx(
        asked("yatzy", "12344", upper=70, **question)
    )


def test_yahtzee_means_its_own_joker(asked):
    assert list(asked("Yahtzee", "44444", filled="big-roll=50", throws_left=0)) == ["score fours"]


@pytest.mark.parametrize(
    ("game", "dice", "facts", "says"),
    [
        ("farkle", "223346", {}, "ends the turn"),
        ("pig", "415", {}, "ends the turn"),
        ("pig", "6", {"scores": "95,0"}, "wins"),
        ("blackjack", "6666", {}, "ends the turn"),
        ("super-six", "2", {"lid": "2"}, "ends the turn"),
    ],
)
def test_dice_that_leave_no_choice_say_so(analyst, game, dice, facts, says):
    answer = advise(game, dice, analyst=analyst, **facts).to_json()
    assert (answer["advice"], says in answer["outlook"]) == ([], True)


@pytest.mark.parametrize(
    ("game", "dice", "facts", "cause"),
    [
        ("chess", "12345", {}, "no game"),
        ("bunco", "123", {}, "no advice for Bunco"),
        ("yatzy", "1234", {}, "5 dice, not 4"),
        ("yatzy", "12347", {}, "1 to 6"),
        ("yatzy", [12, 3, 4, 5], {}, "1 to 6"),
        ("yatzy", "12345", {"filled": "sevens"}, "no box"),
        ("yatzy", "12345", {"filled": "yatzy=49"}, "cannot hold 49"),
        ("yatzy", "12345", {"filled": "ones=1,ones=2"}, "both"),
        ("yatzy", "12345", {"filled": "sixes", "upper": 20}, "18 or 24"),
        ("yatzy", "12345", {"upper": 20}, "no upper box"),
        ("yatzy", "12345", {"filled": start("yatzy").state.layout.names}, "Every box"),
        ("yatzy", "12345", {"throws_left": 3}, "0 to 2"),
        ("yatzy", "12345", {"rules": {"joker": "free"}}, "no rule"),
        ("pig", "4", {"upper": 0}, "no use for the upper total"),
        ("pig", "4", {"scores": "100,0"}, "0 to 99"),
        ("farkle", "15", {}, "turn's total"),
        ("farkle", "15", {"turn_total": 125}, "multiples of 50"),
        ("super-six", "", {"scores": "3"}, "2 to 6 players"),
        ("super-six", "", {"lid": "6"}, "hole"),
    ],
)
def test_a_question_that_cannot_be_answered_is_refused_with_its_cause(asked, game, dice, facts, cause):
    with pytest.raises(ScoringError, match=cause):
        asked(game, dice, **facts)
