import pytest

from pipsight.scoring import BadSetup, Match, UnreadableMove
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


def test_the_sum_of_the_dice_is_offered_and_other_points_are_taken():
    match = played("score-pad", "roll 345", dice=3)
    assert [choice["move"] for choice in match.to_json()["choices"]] == ["points 12"]
    assert totals(play(match, "points 30, points 2")) == [30, 2]
    assert "No throw is due" in refused(start("score-pad"), "roll 345")


def test_the_computer_needs_dice():
    with pytest.raises(BadSetup, match="has no dice"):
        Match.start("score-pad", ["A", {"name": "B", "computer": "easy"}])
