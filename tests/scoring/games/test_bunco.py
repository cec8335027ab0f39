import pytest

from tests.scoring.playing import played, refused, start, totals, turn


@pytest.mark.parametrize(
    ("dice", "triples", "points"), [("234", 0, 0), ("123", 0, 1), ("161", 0, 2), ("444", 0, 0), ("444", 5, 5)]
)
def test_what_a_throw_scores(dice, triples, points):
    match = played("bunco", f"roll {dice}", triples=triples)
    assert (match.state.points, turn(match)) == ((points, 0), "B")


def test_a_bunco_takes_the_round_and_the_next_player_starts_afresh():
    match = played("bunco", "points 2, roll 111", "ABC")
    assert (totals(match), turn(match), match.state.target, match.state.points) == (
        [0, 1, 0],
        "C",
        2,
        (0, 0, 0),
    )


def test_those_who_tie_in_a_last_round_each_win_it_and_a_third_with_fewer_points_does_not():
    match = played("bunco", "points 2, last-round, points 2, points 1", "ABC")
    assert (totals(match), match.winners) == ([1, 1, 0], ["A", "B"])
    assert "A and B share round 1." in match.call


def test_21_may_be_reached_point_by_point():
    match = played("bunco", ", ".join(["points 2, miss"] * 10), rounds=1)
    assert not match.finished
    assert match.play("points 1").winners == ["A"]


def test_keep_rolling_goes_on_until_a_miss_or_the_round_is_won():
    assert turn(played("bunco", "roll 123, roll 444", keep_rolling="yes", triples=5)) == "A"
    assert turn(played("bunco", "roll 123, miss", keep_rolling="yes")) == "B"
    assert turn(played("bunco", "roll 111", keep_rolling="yes")) == "B"


def test_all_rounds_are_played_and_equal_rounds_both_win():
    match = played("bunco", ", ".join(f"roll {face * 111}" for face in range(1, 7)))
    assert (totals(match), match.winners) == ([3, 3], ["A", "B"])


@pytest.mark.parametrize("points", [3, 4, 5, 20, 22])
def test_impossible_points_are_refused(points):
    assert "0, 1, 2 or 21" in refused(start("bunco"), f"points {points}")


@pytest.mark.parametrize("throw", ["roll 111", "wipeout"])
def test_a_wipeout_clears_the_throwers_points_and_ends_the_turn(throw):
    moves = f"roll 111, points 1, miss, points 2, {throw}"
    match = played("bunco", moves, wipeout="yes", keep_rolling="yes", triples=5)
    assert (totals(match), match.state.points, turn(match)) == ([1, 0], (0, 1), "B")


def test_three_ones_wipe_nothing_out_on_their_own_round_or_without_the_rule():
    assert "no wipeout" in refused(start("bunco", wipeout="yes"), "wipeout")
    assert played("bunco", "roll 111, points 2, miss, roll 111", triples=5).state.points == (0, 7)
