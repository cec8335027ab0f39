"""The solvers have their own model of each game. Here they must agree with the rules, move by move."""

import math
import random
from collections import Counter
from itertools import combinations_with_replacement

import pytest

from pipsight.scoring import GAMES, BadMove
from pipsight.scoring.advice import Analyst
from pipsight.scoring.advice.adviser import Aim
from pipsight.scoring.games.moves import FACES, Move
from tests.scoring.playing import random_match, random_move, start

DICE_GAMES = [name for name, game in GAMES.items() if game.adviser]

EXACT = [
    ("pig", "A", {"goal": 60}),
    ("pig", "AB", {"goal": 45}),
    ("blackjack", "AB", {"rounds": 3}),
    ("blackjack", "ABCD", {"rounds": 1}),
    ("bunco", "AB", {"rounds": 2, "triples": 5, "keep-rolling": "yes"}),
    ("bunco", "ABC", {"rounds": 3}),
    ("round-the-clock", "ABC", {}),
    ("round-the-clock", "AB", {"keep-rolling": "yes"}),
    ("stuck-in-the-mud", "ABC", {"rounds": 3}),
    ("stuck-in-the-mud", "AB", {"rounds": 3, "winner": "rounds"}),
    ("super-six", "AB", {"sticks": 12}),
    ("super-six", "ABC", {}),
    ("super-six", "AB", {"variant": "two-dice"}),
    ("super-six", "ABC", {"variant": "two-dice", "sticks": 12}),
    ("super-six", "AB", {"variant": "sevens", "sticks": 8}),
]

EXTREMES = [
    ("pig", 1, {"goal": 1000}),
    ("pig", 12, {"goal": 1}),
    ("pig", 12, {"goal": 1000}),
    ("blackjack", 12, {"rounds": 21}),
    ("blackjack", 2, {"rounds": 21}),
    ("bunco", 12, {}),
    ("stuck-in-the-mud", 12, {"rounds": 21, "winner": "rounds"}),
    ("super-six", 2, {"sticks": 2}),
    ("super-six", 6, {"sticks": 6, "variant": "two-dice"}),
    ("super-six", 3, {"sticks": 120, "variant": "sevens"}),
    ("farkle", 12, {"goal": 100_000, "opening": 5000, "scoring": "simple"}),
    ("farkle", 3, {"goal": 50, "opening": 5000}),
    ("farkle", 12, {"goal": 100_000, "opening": 5000, "advice": "win"}),
    ("farkle", 2, {"goal": 75, "opening": 5000, "advice": "win"}),
    ("farkle", 2, {"goal": 50, "opening": 1}),
]


def after_every_throw(state):
    count = state.wanted.count
    for dice in combinations_with_replacement(FACES, count):
        orders = math.factorial(count) / math.prod(map(math.factorial, Counter(dice).values()))
        yield orders / 6**count, state.play(Move("roll", dice))


def some_states(match, most):
    chance, states = random.Random(1), []
    while len(states) < 3 * most:
        state = match.state
        while not state.finished:
            states.append(state)
            state = state.play(random_move(state, chance))
    return [match.state, states[-1], *chance.sample(states, most)]


@pytest.mark.parametrize(("game", "players", "rules"), EXACT)
def test_exact_values_are_those_of_the_best_move_under_the_rules(analyst, game, players, rules):
    match = start(game, players, **rules)
    if len(players) > 1:
        match = match.play("order " + " ".join(f"#{seat}" for seat in range(len(players), 0, -1)))
    adviser = analyst.adviser(match)
    for state in some_states(match, 6 if game == "stuck-in-the-mud" else 25):
        seat, aim = state.seat, adviser.aim(state) or Aim.WIN
        worth = {choice.move: adviser.value(state.play(choice.move), seat) for choice in state.choices()}
        if state.wanted:
            worth["roll"] = sum(
                chance * adviser.value(after, seat) for chance, after in after_every_throw(state)
            )
        best = aim.sign * max(aim.sign * value for value in worth.values())
        assert adviser.value(state, seat) == pytest.approx(best, abs=1e-7), state
        turns_used = state.turns[seat] if aim is Aim.TURNS else 0
        choices = adviser.advise(state).choices
        for choice in choices:
            assert choice.value + turns_used == pytest.approx(worth[choice.move], abs=1e-7), state
        if state.choices():
            assert worth[choices[0].move] == pytest.approx(best, abs=1e-7), state


@pytest.mark.parametrize("rules", [{"opening": 0}, {"opening": 750, "scoring": "simple"}])
def test_a_farkle_throw_is_worth_the_average_of_the_best_keeps(analyst, rules):
    match = start("farkle", "A", **rules).play("roll 112346").play("keep 11")
    adviser = analyst.adviser(match)
    worth = sum(
        chance * adviser.advise(after).choices[0].value
        for chance, after in after_every_throw(match.state)
        if after.dice
    )
    values = {choice.move: choice.value for choice in adviser.advise(match.state).choices}
    assert values["roll"] == pytest.approx(worth)


def check_analysis(match, json):
    chances = json["win_chance"]
    assert list(chances) == list(match.names)
    assert sum(chances.values()) == pytest.approx(1, abs=1e-9)
    assert all(0 <= chance <= 1 for chance in chances.values())
    if match.state.seats:
        assert not any(
            chances[name] for name, here in zip(match.names, match.state.present, strict=True) if not here
        )
    if match.winners:
        assert {name for name, chance in chances.items() if chance} == set(match.winners)
    values = [choice["value"] for choice in json["advice"]]
    assert values == sorted(values, reverse=json["advice_aim"] != "turns")
    assert json["advice_aim"] != "win" or all(0 <= value <= 1 for value in values)
    assert json["advice_exact"] or json["advice_note"] or not values
    legal = [] if match.finished else [choice.move for choice in match.state.choices()]
    for choice in json["advice"]:
        assert choice["move"] in legal or (choice["move"] == "roll" and match.state.wanted)
        assert choice["why"]
        assert "{" not in choice["why"]


def play_with_comings_and_goings(match, shown, chance, moves):
    for number in range(moves):
        check_analysis(match, shown(match))
        if match.finished:
            return
        move = random_move(match.state, chance)
        if chance.random() < 0.08:
            seat = chance.choice(match.state.seats) + 1
            move = chance.choice([f"join Late {number}", f"sit-out #{seat}", f"leave #{seat}"])
        elif chance.random() < 0.04:
            seats = chance.sample(match.state.seats, len(match.state.seats))
            move = chance.choice(["return #1", "order " + " ".join(f"#{seat + 1}" for seat in seats)])
        try:
            match = match.play(move)
        except BadMove:
            continue
    if not match.finished:
        check_analysis(match.play("end"), shown(match.play("end")))


@pytest.mark.parametrize("game", [game for game in DICE_GAMES if game not in ("big-roller", "yatzy")])
def test_advice_is_legal_and_chances_add_up_while_players_come_and_go(shown, game):
    chance = random.Random(game)
    for _ in range(6):
        play_with_comings_and_goings(random_match(GAMES[game], chance), shown, chance, moves=60)


@pytest.mark.parametrize(("game", "players", "rules"), EXTREMES)
def test_the_extremes_of_the_house_rules(shown, game, players, rules):
    match, chance = start(game, "ABCDEFGHIJKL"[:players], **rules), random.Random(1)
    for _ in range(12):
        check_analysis(match, shown(match))
        match = match if match.finished else match.play(random_move(match.state, chance))


@pytest.mark.parametrize(("game", "rules"), [("farkle", {}), ("stuck-in-the-mud", {"winner": "rounds"})])
def test_an_estimate_is_labelled_and_the_same_everywhere(shown, game, rules):
    match = start(game, "ABC", **rules)
    assert not shown(match)["win_chance_exact"]
    assert Analyst().analyse(match).to_json() == shown(match)
