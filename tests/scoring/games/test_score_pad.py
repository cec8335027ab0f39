import pytest

from pipsight.scoring import BadSetup, Match, UnreadableMove, read_record
from tests.scoring.playing import play, played, refused, start, totals, turn


@pytest.mark.parametrize("typed", ["points -1200", "POINTS −1,200", "points - 1200", "points: –1 200"])
def test_points_may_be_negative(typed):
    match = start("score-pad").play(typed)
    assert (totals(match), match.log[-1].move) == ([-1200, 0], "points -1200")


@pytest.mark.parametrize("typed", ["points", "points --3", "points 1.5", "points -"])
def test_what_is_no_whole_number_is_refused(typed):
    assert "whole number" in refused(start("score-pad"), typed, UnreadableMove)


def test_it_ends_after_its_rounds_or_with_the_round_that_reaches_the_goal():
    assert played("score-pad", "points 1, points 2, points 3, points 1", rounds=2).winners == ["A"]
    reached = played("score-pad", "points 50", goal=50)
    assert (turn(reached), reached.play("points 60").winners) == ("B", ["B"])
    assert played("score-pad", "points 50, points 7", goal=50, lowest="yes").winners == ["B"]


@pytest.mark.parametrize(
    ("moves", "scores"),
    [
        ("skip, points 4, points 9, skip, points 1, points 2", [11, 5, 11]),
        ("away A, points 4, points 9, return A, points 1, points 2, points 0", [9, 5, 11]),
        ("points 7, points 4, points 9, join D, points 3, points 1, points 0, points 0", [10, 5, 9, 9]),
    ],
)
def test_where_the_lowest_wins_nobody_gains_by_missing_a_round(moves, scores):
    match = played("score-pad", moves, "ABC", rounds=2, lowest="yes")
    assert (totals(match), match.winners) == (scores, ["B"])
    rows = [row["cells"] for row in match.to_json()["card"]["sheet"]]
    assert [*map(sum, zip(*rows, strict=True))] == scores


def test_one_who_is_always_skipped_is_told_so_and_shares_no_win():
    match = played("score-pad", "points 5, skip", rounds=1, lowest="yes")
    assert match.call == "B sits this turn out. B missed the round and gets 5. A wins!"
    assert totals(played("score-pad", "points 5, skip", rounds=1)) == [5, 0]


def test_a_pad_that_was_stored_before_that_rule_keeps_its_scores():
    match = read_record("game: score-pad\nplayers: A, B\nrules: rounds=1 lowest=yes\n\npoints 5\nskip\n")
    assert (totals(match), match.winners) == ([5, 0], ["B"])


def test_the_sum_of_the_dice_is_offered_and_other_points_are_taken():
    match = played("score-pad", "roll 345", dice=3)
    assert [choice["move"] for choice in match.to_json()["choices"]] == ["points 12"]
    assert totals(play(match, "points 30, points 2")) == [30, 2]
    assert "No throw is due" in refused(start("score-pad"), "roll 345")


def test_the_computer_needs_dice():
    with pytest.raises(BadSetup, match="has no dice"):
        Match.start("score-pad", ["A", {"name": "B", "computer": "easy"}])
