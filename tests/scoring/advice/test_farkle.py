import random

import pytest

from pipsight.scoring.advice.solvers.farkle import plan
from pipsight.scoring.advice.solvers.standings import seeded
from tests.scoring.advice.test_against_the_rules import after_every_throw
from tests.scoring.playing import played, random_dice, random_move, start


@pytest.mark.parametrize(
    ("scoring", "points"),
    [
        ("simple", 446.5714),
        ("standard", 601.5587),
        ("boxed", 542.0632),
        ("adding", 548.8576),
        ("doubling", 582.3172),
    ],
)
def test_the_best_expected_points_of_a_turn(analyst, scoring, points):
    match = start("farkle", "A", opening=0, scoring=scoring)
    assert analyst.adviser(match).value(match.state, 0) == pytest.approx(points, abs=1e-4)


def test_every_keep_is_ranked_and_says_what_comes_next(shown):
    advice = shown(played("farkle", "roll 112345", opening=0))["advice"]
    assert {choice["move"] for choice in advice} == {"keep 1", "keep 5", "keep 11", "keep 15", "keep 115"}
    assert advice[0]["why"] == "Makes 100 this turn; then throw 5 dice."


def test_a_hold_is_worth_the_points_in_hand(values):
    advised = values(played("farkle", "roll 111523, keep 1115", advice="points"))
    assert list(advised) == ["hold", "roll"]
    assert advised["hold"] == 1050


def test_the_opening_rules_out_a_small_hold_until_the_player_has_opened(values):
    small = "roll 152346, keep 15, roll 1523, keep 15"
    assert list(values(played("farkle", small, "A"))) == ["roll"]
    assert list(values(played("farkle", f"bank 500, {small}", "A"))) == ["hold", "roll"]


def test_a_hold_that_loses_for_certain_is_never_advised(shown):
    last_turn = played("farkle", "bank 10000, roll 111523", advice="points")
    assert not any("hold" in choice["why"] for choice in shown(last_turn)["advice"])
    (roll,) = shown(last_turn.play("keep 1115"))["advice"]
    assert roll["move"] == "roll"
    assert "needs 10000" in roll["why"]


def test_a_hold_that_ties_is_offered_and_one_that_wins_is_the_only_advice(values):
    assert "hold" in values(played("farkle", "bank 1500, roll 123456, keep 123456", goal=1000))
    winning = played("farkle", "bank 1450, roll 123456", goal=1000, advice="points")
    assert values(winning) == {"keep 123456": 1500}
    assert values(winning.play("keep 123456")) == {"hold": 1500}


def test_with_a_rival_still_to_throw_the_lead_may_be_stretched(values):
    match = played("farkle", "bank 1450, roll 123456, keep 123456", "ABC", goal=1000)
    assert list(values(match)) == ["roll", "hold"]


def test_more_points_at_risk_than_the_table_holds(values):
    match = played("farkle", ", ".join(["roll 111111, keep 111111"] * 12), advice="points")
    assert next(iter(values(match).items())) == ("hold", 36_000)


@pytest.mark.parametrize("floor", [0, 500, 2000])
def test_simulated_turns_average_what_the_plan_expects(floor):
    best = plan("standard", floor)
    banked = best.simulate(0, 6, 100_000, seeded("test"))
    assert banked.mean() == pytest.approx(best.roll(0, 6), abs=10)
    assert banked[banked > 0].min() >= floor


def test_the_estimated_chances_match_games_played_by_the_advice(analyst, shown):
    position, dice, games, wins = played("farkle", "bust, bank 800", goal=1500), random.Random(1), 300, 0.0
    for _ in range(games):
        match = position
        while not match.finished:
            move = next((choice.move for choice in analyst.advise(match).choices), "roll")
            match = match.play(f"roll {random_dice(dice, match.state.live)}" if move == "roll" else move)
        wins += ("A" in match.winners) / len(match.winners)
    assert shown(position)["win_chance"]["A"] == pytest.approx(wins / games, abs=0.06)


@pytest.mark.parametrize("advice", ["points", "win"])
@pytest.mark.parametrize(
    ("players", "goal", "moves"),
    [
        ("A", 2000, "roll 111555, keep 111555"),
        ("A", 10_000, "bank 9950, roll 123346, keep 1"),
        ("AB", 2000, "sit-out B, roll 111555, keep 111555"),
        ("ABC", 1000, "bank 1000, sit-out C, roll 111555, keep 111555"),
        ("AB", 1000, "bank 1000, roll 111555, keep 111555"),
    ],
)
def test_a_hold_that_wins_for_certain_is_the_only_advice(values, advice, players, goal, moves):
    match = played("farkle", moves, players, goal=goal, advice=advice)
    assert list(values(match)) == ["hold"]
    assert match.play("hold").winners == [match.mover.name]


@pytest.mark.parametrize("advice", ["points", "win"])
def test_no_advice_ever_passes_up_a_certain_win(analyst, advice):
    def wins(state, move, seat):
        after = state.play(move)
        return after.winners == (seat,) or (after.may_hold and wins(after, "hold", seat))

    chance, met = random.Random(1), 0
    for players in ["A", "AB", "ABC"] * 12:
        match = start("farkle", players, goal=chance.choice([300, 1025]), opening=300, advice=advice)
        while not match.finished:
            state = match.state
            if winning := [choice.move for choice in state.choices() if wins(state, choice.move, state.seat)]:
                assert {choice.move for choice in analyst.advise(match).choices} <= set(winning)
                met += 1
            match = match.play(random_move(state, chance))
    assert met > 10


def test_advice_to_win_throws_on_when_far_behind_and_holds_when_far_ahead(values):
    turn = "roll 223345, keep 5, roll 22246, keep 222, roll 12, keep 1"
    assert next(iter(values(played("farkle", f"bank 5000, bank 9500, {turn}", advice="points")))) == "hold"
    assert next(iter(values(played("farkle", f"bank 5000, bank 9500, {turn}", advice="win")))) == "roll"
    hopeless = played("farkle", f"bank 500, bank 9500, {turn}", advice="win")
    assert next(iter(values(hopeless))) == "hold"
    turn = "roll 444236, keep 444"
    assert next(iter(values(played("farkle", f"bank 8000, bank 5000, {turn}", advice="win")))) == "hold"


@pytest.mark.parametrize(
    ("moves", "tolerance"),
    [
        ("bank 3150, bank 4400", 5e-4),
        ("bank 9900, bank 9350", 2e-3),
        ("bank 700, bust", 2e-3),
        ("bank 9000, bank 10050", 1e-12),
    ],
)
def test_a_turn_played_to_win_is_worth_the_positions_that_the_rules_lead_to(analyst, moves, tolerance):
    match = played("farkle", f"{moves}, roll 155532, keep 1555", advice="win")
    adviser, state = analyst.adviser(match), match.state
    worth = {
        "hold": adviser.value(state.play("hold"), 0),
        "roll": sum(chance * adviser.value(after, 0) for chance, after in after_every_throw(state)),
    }
    assert {c.move: c.value for c in adviser.advise(state).choices} == pytest.approx(worth, abs=tolerance)


@pytest.mark.parametrize(("advice", "tolerance"), [("points", 1e-6), ("win", 2e-3)])
def test_a_throw_that_risks_the_fine_is_worth_what_the_rules_lead_to(analyst, values, advice, tolerance):
    def position(fine):
        moves = "bank 3000, bank 3000, bust, bank 50, bust, bank 50, roll 115234, keep 115"
        return played("farkle", moves, advice=advice, **{"three-farkles": fine})

    match = position(1000)
    adviser, banked = analyst.adviser(match), 3000 if advice == "points" else 0
    worth = sum(chance * adviser.value(after, 0) for chance, after in after_every_throw(match.state))
    assert values(match)["roll"] + banked == pytest.approx(worth, abs=tolerance)
    assert values(match)["roll"] < values(position(0))["roll"]
    assert next(iter(values(match))) == "hold"


def test_far_ahead_a_goal_that_is_reached_is_banked(shown):
    thrown = played("farkle", "bank 9000, bust, roll 123456")
    assert shown(thrown)["advice"][0]["why"] == "Makes 1500 this turn; then hold."
    assert [(c["move"], c["cost"]) for c in shown(thrown.play("keep 123456"))["advice"]] == [
        ("hold", 0),
        ("roll", 0),
    ]


@pytest.mark.parametrize("advice", ["points", "win"])
@pytest.mark.parametrize(("players", "words"), [("AB", "shares the win"), ("ABC", "a shared win at best")])
def test_a_hold_that_would_share_the_win_says_so(shown, advice, players, words):
    match = played("farkle", "bank 1100, roll 111123, keep 1111", players, goal=1000, advice=advice)
    assert words in next(choice["why"] for choice in shown(match)["advice"] if choice["move"] == "hold")
