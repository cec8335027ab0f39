from collections import Counter
from itertools import product

import pytest

from pipsight.scoring import UnreadableMove
from pipsight.scoring.games.big_roller import BigRoller
from tests.scoring.playing import play, played, refused, start, totals, turn

BOXES = BigRoller.layout.names
ALL_ZERO_BUT_CHANCE = ", ".join(f"score {box} 0" for box in BOXES[:-1])


def alone(moves, **rules):
    return played("big-roller", moves, "A", **rules)


def options(match):
    return match.to_json()["card"]["options"]


@pytest.mark.parametrize(
    ("dice", "box", "points"),
    [
        ("33345", "three-of-a-kind", 18),
        ("33335", "three-of-a-kind", 17),
        ("33445", "three-of-a-kind", 0),
        ("33335", "four-of-a-kind", 17),
        ("33345", "four-of-a-kind", 0),
        ("12334", "small-straight", 30),
        ("12346", "small-straight", 30),
        ("13456", "small-straight", 30),
        ("12345", "small-straight", 30),
        ("34466", "small-straight", 0),
        ("12356", "small-straight", 0),
        ("23456", "large-straight", 40),
        ("12346", "large-straight", 0),
        ("22333", "full-house", 25),
        ("33333", "full-house", 0),
        ("23333", "full-house", 0),
        ("33333", "big-roll", 50),
        ("33345", "threes", 9),
        ("33345", "chance", 18),
    ],
)
def test_what_a_box_scores(dice, box, points):
    assert totals(alone(f"roll {dice}, score {box}")) == [points]


def test_how_many_of_the_7776_throws_fit_each_box():
    fits = Counter(
        box
        for dice in product(range(1, 7), repeat=5)
        for box in BOXES[6:]
        if BigRoller.layout.boxes[box].points(tuple(sorted(dice)))
    )
    assert [fits[box] for box in BOXES[6:]] == [1656, 156, 300, 1200, 240, 6, 7776]


@pytest.mark.parametrize("move", ["score", "score  ", "score 3", "score 22", "score fives and sixes"])
def test_a_score_that_names_no_box_is_refused(move):
    assert "full-house" in refused(alone("roll 11123"), move, UnreadableMove)


def test_a_box_filled_with_0_differs_from_an_open_one():
    match = alone("roll 23456, score ones")
    boxes = match.to_json()["card"]["games"][0][0]["boxes"]
    assert (boxes["ones"], boxes["twos"]) == (0, None)
    assert "already filled" in refused(match.play("roll 11123"), "score ones")


@pytest.mark.parametrize(("ones", "total"), [(3, 98), (2, 62)])
def test_the_upper_bonus_needs_63(ones, total):
    rest = "score twos 6, score threes 9, score fours 12, score fives 15, score sixes 18"
    assert totals(alone(f"score ones {ones}, {rest}")) == [total]


@pytest.mark.parametrize("moves", ["roll 12345, roll 12345, roll 12345", "roll 12345 final"])
def test_there_is_no_fourth_throw(moves):
    match = alone(moves)
    assert "No throw is left" in refused(match, "roll 12345")
    assert "No throw is left" in refused(match, "keep 1")
    assert {choice["kind"] for choice in match.to_json()["choices"]} == {"score"}
    assert match.to_json()["waits_for"] is None


def test_after_a_keep_the_throw_is_the_new_dice_or_all_five():
    match = alone("roll 33345, keep 333")
    assert match.play("roll 66").state == match.play("roll 63363").state
    assert "lacks the kept 333" in refused(match, "roll 33666")
    assert "the 2 thrown" in refused(match, "roll 666")
    assert play(match, "roll 66, keep 66, roll 666").state.dice == (6,) * 5


def test_keeps_that_cannot_be():
    assert "Throw first" in refused(start("big-roller"), "keep 3")
    assert "the dice are 33345" in refused(alone("roll 33345"), "keep 3333")
    assert "which were kept" in refused(alone("roll 33345"), "roll 66")
    assert alone("roll 33345, keep").state.wanted.count == 5


@pytest.mark.parametrize(
    ("joker", "first", "total"),
    [("free", "66666", 175), ("forced", "66666", 175), ("none", "66666", 75), ("free", "12345", 25)],
)
def test_a_later_five_alike_earns_100_only_after_a_50(joker, first, total):
    assert totals(alone(f"roll {first}, score big-roll, roll 55555, score fives", joker=joker)) == [total]


@pytest.mark.parametrize("big_roll", [0, 50])
def test_the_joker_needs_big_roll_and_its_own_upper_box_filled(big_roll):
    match = alone(f"score big-roll {big_roll}")
    assert options(match.play("roll 44444"))["large-straight"] == 0
    scores = options(play(match, "score fours 8, roll 44444"))
    assert [scores[box] for box in ("full-house", "small-straight", "large-straight")] == [25, 30, 40]
    assert (scores["chance"], scores["four-of-a-kind"], scores["ones"]) == (20, 20, 0)
    assert options(alone("score fours 8, roll 44444"))["full-house"] == 0


def test_no_joker():
    assert options(alone("score big-roll 50, score fours 8, roll 44444", joker="none"))["full-house"] == 0


def test_a_forced_joker_goes_upper_then_lower_then_to_a_zero():
    match = alone("score big-roll 0", joker="forced")
    assert options(match.play("roll 44444")) == {"fours": 20}
    assert "must go in Fours" in refused(match.play("roll 44444"), "score chance")
    match = match.play("score fours 4")
    assert set(options(match.play("roll 44444"))) == set(BOXES[6:]) - {"big-roll"}
    match = play(match, ", ".join(f"score {box} 0" for box in BOXES[6:11]) + ", score chance 9, roll 44444")
    assert options(match) == dict.fromkeys(["ones", "twos", "threes", "fives", "sixes"], 0)


@pytest.mark.parametrize(
    "move", ["chance 4", "chance 31", "chance 0", "full-house 24", "threes 10", "sixes 36", "big-roll 100"]
)
def test_impossible_points_are_refused(move):
    assert "cannot score" in refused(start("big-roller"), f"score {move}")


def test_points_must_fit_the_dice_that_are_known():
    assert "scores 18 in Chance, not 22" in refused(alone("roll 33345 final"), "score chance 22")
    assert totals(alone("roll 33345 final, score chance 18")) == [18]
    assert "11 to 21" in refused(alone("roll 33345, keep 333"), "score chance 22")
    assert "no dice to score" in refused(start("big-roller"), "score chance")


def test_points_that_only_five_alike_can_make_earn_the_100():
    assert totals(alone("score big-roll 50, score sixes 30")) == [180]
    assert totals(alone("score big-roll 50, score chance 25")) == [75]


def test_equal_totals_both_win():
    moves = ", ".join(f"roll 12346, score {box}" for box in BOXES for _ in "AB")
    assert played("big-roller", moves).to_json()["winners"] == ["A", "B"]


def test_a_series_adds_up_its_games():
    match = alone(f"{ALL_ZERO_BUT_CHANCE}, score chance 20", games=2)
    assert (turn(match), totals(match), match.to_json()["card"]["game"]) == ("A", [20], 2)
    match = play(match, f"{ALL_ZERO_BUT_CHANCE}, score chance 11")
    assert (match.finished, totals(match)) == (True, [31])
    assert [cards[0]["total"] for cards in match.to_json()["card"]["games"]] == [20, 11]


def test_a_late_player_still_gets_thirteen_turns():
    match = alone(f"{ALL_ZERO_BUT_CHANCE}, join B, score chance 20")
    assert play(match, ALL_ZERO_BUT_CHANCE).winners == []
    assert play(match, f"{ALL_ZERO_BUT_CHANCE}, score chance 21").winners == ["B"]


def test_kniffel_pays_50_for_a_later_five_alike_on_every_card():
    twice = "roll 66666, score kniffel, roll 66666, score sixes"
    match = played("kniffel", twice, "A")
    assert (totals(match), match.to_json()["card"]["extra"]["points"]) == ([130], 50)
    assert totals(played("kniffel", f"join B, leave A, {twice}", "A")) == [0, 130]
