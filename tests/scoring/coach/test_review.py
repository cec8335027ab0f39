import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pipsight.scoring import Match
from pipsight.scoring.advice import Analyst
from pipsight.scoring.advice.computer import computer_move
from pipsight.scoring.coach import review_match
from tests.scoring.playing import played

NEW_CARD = 254.589609


@pytest.fixture(scope="module")
def analyst(cache_folder):
    return Analyst(cache_folder)


@pytest.fixture(scope="module")
def review(analyst):
    def of(game, players, *moves, **rules):
        match = Match.start(game, list(players), rules)
        for move in moves:
            match = match.play(move)
        return review_match(match, analyst, graph=False).to_json()

    return of


def careless_move(match, rng):
    """Any legal move: throws with or without their keeps, short moves, undo, coming and going."""
    state = match.state
    moves = [choice.move for choice in state.choices()]
    moves = rng.sample(moves, min(2, len(moves)))
    if state.wanted:
        roll = "roll " + "".join(rng.choices("123456", k=state.wanted.count))
        moves += [roll] * 4 + [f"{roll} final"] * state.wanted.may_be_final
    if state.short_moves() and rng.random() < 0.2:
        short = rng.choice(state.short_moves())
        moves += [f"{short.move} {rng.choice(short.values[:30])}" if short.values else short.move]
    if rng.random() < 0.03:
        moves = ["undo"] * match.can_undo or moves
    if rng.random() < 0.01:
        if len(state.present) < 3 and state.name == "big-roller":
            return f"join Late {match.version}"
        if len(state.seats) > 1 and not state.resting:
            return rng.choice(["sit-out", "leave", "end"])
    return rng.choice(moves)


def careless_match(game, players, rules, seed):
    match, rng = Match.start(game, list(players), rules), random.Random(seed)
    while not match.finished:
        match = match.play(careless_move(match, rng))
    return match


def balance(player, sign=1):
    return (
        player["start"]
        + player["luck"]
        - sign * player["mistakes"]
        + player["not_recorded"]
        + player["others"]
    )


@settings(max_examples=25)
@given(
    st.integers(),
    st.sampled_from(["A", "AB"]),
    st.sampled_from(["free", "forced", "none"]),
    st.integers(1, 2),
)
def test_big_roller_adds_up_to_the_final_score_however_it_was_entered(analyst, seed, players, joker, games):
    match = careless_match("big-roller", players, {"joker": joker, "games": games}, seed)
    report = review_match(match, analyst, graph=False).to_json()
    assert [player["name"] for player in report["players"]] == list(match.names)
    for player in report["players"]:
        assert player["others"] == 0
        assert balance(player) == pytest.approx(match.totals[player["name"]], abs=1e-8)
        assert player["mistakes"] == pytest.approx(sum(c["cost"] for c in player["choices"] if c["recorded"]))


@pytest.mark.parametrize(
    ("game", "players", "rules"),
    [
        ("big-roller", "AB", {"advice": "win"}),
        ("big-roller", "ABC", {"advice": "win"}),
        ("pig", "A", {}),
        ("pig", "AB", {}),
        ("pig", "ABC", {"goal": 40}),
        ("blackjack", "AB", {}),
        ("super-six", "AB", {"sticks": 12}),
        ("super-six", "AB", {"sticks": 12, "variant": "two-dice"}),
        ("farkle", "AB", {"goal": 2000}),
        ("farkle", "AB", {"goal": 2000, "advice": "points"}),
        ("farkle", "A", {"goal": 2000, "opening": 0}),
    ],
    ids=str,
)
@pytest.mark.parametrize("seed", [1, 2])
def test_every_game_with_advice_is_judged_and_adds_up(analyst, game, players, rules, seed):
    match = careless_match(game, players, rules, seed)
    report = json.loads(json.dumps(review_match(match, analyst, graph=False).to_json(), allow_nan=False))
    assert any(player["choices"] for player in report["players"])
    for player in report["players"]:
        *parts, final = (row["value"] for row in player["account"])
        assert sum(parts) == pytest.approx(final, abs=1e-7)
        assert balance(player, -1 if report["unit"] == "turns" else 1) == pytest.approx(final, abs=1e-7)
        costs = sorted((choice["cost"] for choice in player["choices"] if choice["cost"]), reverse=True)
        assert [mistake["cost"] for mistake in player["costliest"]] == costs[:3]


@pytest.mark.parametrize(
    ("game", "rules"),
    [("big-roller", {}), ("big-roller", {"advice": "win"}), ("pig", {}), ("farkle", {"goal": 2000})],
    ids=str,
)
def test_following_the_advice_is_never_a_mistake(analyst, game, rules):
    match = Match.start(game, ["A", "B"], rules, seed=5)
    while not match.finished:
        match = match.play(computer_move(match, analyst, "hard"))
    for player in review_match(match, analyst, graph=False).to_json()["players"]:
        assert player["choices"]
        assert (player["mistakes"], player["not_recorded"], player["costliest"]) == (0, 0, [])


def test_a_mistake_and_the_luck_of_a_throw_have_their_published_sizes(review):
    (player,) = review("big-roller", "A", "roll 11666", "score full-house")["players"]
    assert player["start"] == pytest.approx(NEW_CARD, abs=1e-6)
    assert player["luck"] == pytest.approx(265.1155 - NEW_CARD, abs=1e-4)
    assert player["mistakes"] == pytest.approx(265.1155 - 253.9112, abs=1e-4)
    assert [(c["made"], c["best"]) for c in player["choices"]] == [("score full-house", "keep 666")]
    assert player["costliest"][0]["text"] == (
        "Turn 1 (11666, throw 1 of 3): filled Full house, "
        "but keeping 666 would have scored 11.2 points more on average."
    )


def test_luck_averages_zero_over_all_that_could_be_thrown(review):
    def luck(*moves):
        return review("big-roller", "A", "roll 12344", "keep 1234", *moves)["players"][0]["luck"]

    assert sum(luck(f"roll {face}") - luck() for face in range(1, 7)) == pytest.approx(0, abs=1e-8)


@pytest.mark.parametrize(
    "moves",
    [
        ["roll 66666", "roll 12346"],
        ["roll 12346 final"],
        ["score chance 5"],
        ["roll 66666", "score big-roll 0"],
        ["roll 12346", "score big-roll 0"],
        ["roll 11666", "keep 666", "roll 12 final"],
        ["roll 11666", "keep 666", "score ones 0"],
    ],
    ids=str,
)
def test_what_was_not_recorded_is_never_a_mistake_nor_luck(review, moves):
    (player,) = review("big-roller", "A", *moves)["players"]
    (before,) = review("big-roller", "A", *moves[:-1])["players"]
    assert (player["mistakes"], player["luck"]) == (0, before["luck"])
    assert player["not_recorded"] < -1
    assert (player["choices"][-1]["recorded"], player["choices"][-1]["cost"]) == (False, None)


def test_a_third_throw_called_final_hides_nothing_and_its_box_is_judged(review):
    moves = "roll 11666", "keep 666", "roll 12", "keep 666", "roll 66 final", "score chance 30"
    (player,) = review("big-roller", "A", *moves)["players"]
    assert player["not_recorded"] == 0
    assert (player["choices"][-1]["made"], player["choices"][-1]["best"]) == (
        "score chance",
        "score big-roll",
    )


@pytest.mark.parametrize(
    "second_thoughts",
    [
        ["keep 11"],
        ["keep 11666"],
        ["keep", "keep 1"],
        ["score ones", "undo"],
        ["keep 1", "roll 2222", "undo", "undo"],
    ],
    ids=str,
)
@pytest.mark.parametrize("move", ["keep 666", "score full-house"])
def test_a_move_that_was_taken_back_costs_nothing(review, second_thoughts, move):
    (wavering,) = review("big-roller", "A", "roll 11666", *second_thoughts, move)["players"]
    (decided,) = review("big-roller", "A", "roll 11666", move)["players"]
    assert (wavering["account"], len(wavering["choices"])) == (decided["account"], 1)


def test_a_corrected_throw_is_judged_as_corrected(review):
    (player,) = review("big-roller", "A", "roll 12346", "score big-roll", "correct 1 roll 66666")["players"]
    assert player["mistakes"] == 0


def test_the_aim_that_was_advised_decides_what_is_a_mistake(analyst):
    def mistakes(aim):
        match = Match.start("big-roller", ["A", "B"], {"advice": aim})
        for box in match.state.cards[0].open_boxes[:-1]:
            match = match.play(f"score {box} 0").play(f"score {box} 0")
        for move in ("score chance 28", "roll 12345", "roll 45566", "keep 5566"):
            match = match.play(move)
        return review_match(match, analyst, graph=False).to_json()["players"][1]["mistakes"]

    assert mistakes("win") == 0
    assert mistakes("points") == pytest.approx(0.5)


def test_alone_advice_to_win_is_judged_by_points(review):
    report = review("big-roller", "A", "roll 11666", "score full-house", advice="win")
    assert (report["unit"], round(report["players"][0]["mistakes"], 1)) == ("points", 11.2)


def test_in_pig_a_throw_is_a_choice_and_a_mistake_is_the_opponents_gain(review):
    first, second = review("pig", "AB", "roll 6", "roll 6", "roll 6", "roll 3", "roll 6")["players"]
    assert [choice["cost_text"] for choice in first["choices"][:3]] == ["best"] * 3
    assert (first["choices"][3]["made"], first["choices"][3]["best"]) == ("roll", "hold")
    assert second["others"] - second["others_luck"] == pytest.approx(first["mistakes"])
    assert (second["luck"], second["others_luck"]) == (0, pytest.approx(-first["luck"]))


def test_a_short_move_is_judged_only_if_it_can_mean_one_choice(review):
    assert review("pig", "AB", "roll 6", "bank 6")["players"][0]["choices"][0]["made"] == "hold"
    assert review("pig", "AB", "roll 6", "bank 8")["players"][0]["choices"][0]["recorded"] is False


def test_farkle_starts_from_what_each_turn_promised(review):
    moves = "bust", "bust", "bank 700", "bank 50"
    first, _ = review("farkle", "AB", *moves, opening=0, goal=700, scoring="simple", advice="points")[
        "players"
    ]
    assert first["start"] == pytest.approx(2 * 446.5714, abs=1e-3)
    assert (first["luck"], first["final"]) == (0, 700)


def test_when_the_aim_changes_the_longer_part_is_judged(review):
    report = review("pig", "AB", "roll 2", "hold", "leave #2", "roll 3", "roll 3", "hold")
    assert report["unit"] == "turns"
    assert "Only moves 4 to 6" in report["note"]


def test_an_early_end_is_neither_a_win_nor_luck(review):
    ended, going = (review("pig", "AB", "roll 2", "hold", *end)["players"] for end in (["end"], []))
    assert ended == going


def test_a_game_without_choices_still_has_its_graph(analyst):
    match = Match.start("bunco", ["A", "B"], {"rounds": 1}).play("roll 123").play("roll 111")
    report = review_match(match, analyst).to_json()
    assert (report["judged"], report["players"]) == (False, [])
    assert report["chances"][-1]["win_chance"] == {"A": 0, "B": 1}


def test_the_summary_has_each_players_cost_of_mistakes(analyst):
    match = Match.start("big-roller", ["A", "B"]).play("roll 11666").play("score full-house")
    summary = review_match(match, analyst, graph=False).summary_json()
    assert summary["unit"] == "points"
    assert [player["mistakes_text"] for player in summary["players"]] == ["11.2 points", "0.0 points"]


def test_yatzy_is_judged_by_its_own_boxes(analyst):
    (player,) = review_match(played("yatzy", "roll 11666, score two-pairs", "A"), analyst).to_json()[
        "players"
    ]
    assert player["start"] == pytest.approx(248.439989)
    assert "filled Two pairs, but keeping 666 would have scored" in player["costliest"][0]["text"]


def test_farkle_played_to_win_is_judged_by_the_chance_to_win(analyst):
    match = played("farkle", "bank 5000, bank 9500, roll 222346, keep 222, hold", advice="win")
    review = review_match(match, analyst).to_json()
    assert (review["aim"], review["players"][0]["mistake_count"]) == ("win", 1)


def test_in_a_lost_game_a_thrown_away_box_is_neither_a_mistake_nor_praised(analyst):
    moves = [
        f"roll 66666, score {box}" for box in ("big-roll", "sixes", "chance", "full-house", "ones", "twos")
    ]
    zeros = [f"score {box} 0" for box in ("big-roll", "sixes", "fives", "fours", "threes")]
    turns = [
        move
        for pair in zip(moves, [*zeros, "roll 12246, score large-straight"], strict=True)
        for move in pair
    ]
    match = played("big-roller", ", ".join(turns), advice="win")
    loser = review_match(match, analyst, graph=False).to_json()["players"][1]
    last = loser["choices"][-1]
    assert (last["cost"], last["cost_text"], last["mattered"]) == (0, "no longer mattered", False)
    assert last["best"].startswith("keep")
    assert "best there was" not in loser["recap"]


def test_a_rivals_good_dice_are_not_ones_own_bad_luck(review):
    moves = "roll 23456", "score large-straight", "roll 66666", "score big-roll"
    first, _ = review("big-roller", "AB", *moves, advice="win")["players"]
    assert first["luck"] > 0 > first["luck"] + first["others_luck"]
    assert first["recap"] == "Well played, A. One choice was the best there was."
    assert "not kind" in review("pig", "AB", "roll 1")["players"][0]["recap"]


def test_choices_that_were_not_entered_are_not_praised(review):
    moves = (
        "roll 12246",
        "roll 11246",
        "roll 66666",
        "score big-roll",
        "roll 23456 final",
        "score large-straight",
    )
    (player,) = review("big-roller", "A", *moves)["players"]
    assert player["recap"] == (
        "Well played, A. 2 of the 2 choices that were recorded were the best there was."
    )
