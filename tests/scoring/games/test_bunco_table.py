import pytest

from pipsight.scoring import Match, UnreadableMove
from pipsight.scoring.games.bunco_night.result import Result
from tests.scoring.playing import play, refused, turn


def table(moves, number=2, chairs="1 2 3 4", **rules):
    """In a round for 2s."""
    match = Match.start("bunco-table", list("ABCD"), {"round": 8, "table": number, **rules})
    return play(match, f"seat {chairs}, {moves}")


def test_a_player_throws_while_they_score_and_the_points_go_to_the_pair():
    match = table("roll 123, roll 226, roll 555, roll 134, points 1, miss, roll 222")
    assert (match.state.points, turn(match)) == ((29, 1), "C")
    assert (match.state.buncos, match.state.minis, match.finished) == (((2, 1),), ((0, 1),), False)


def test_the_head_tables_21_ends_its_round():
    match = table("points 2, miss, roll 222", number=1)
    assert (match.state.rung, match.winners) == (True, ["B", "D"])
    assert match.state.result == Result(1, buncos=((1, 1),), points=(2, 21))
    assert "over" in refused(match, "miss")


def test_at_the_bell_the_thrower_finishes_the_turn():
    match = table("points 2, miss, points 1, bell, points 2")
    assert not match.finished
    assert match.play("miss").winners == ["B", "D"]


def test_a_bell_between_turns_ends_the_round_but_a_throw_on_its_way_still_counts():
    match = table("points 1, miss, bell")
    assert match.winners == ["A", "C"]
    assert play(match, "points 2, miss").winners == ["B", "D"]
    assert play(match, "miss, throwing, points 1, miss").state.points == (2, 0)


def test_a_tie_gives_all_four_one_more_turn_as_often_as_needed():
    match = table("points 1, miss, points 1, bell, miss, points 2, miss, points 2, miss, miss, miss")
    assert (match.finished, match.state.roll_off) == (False, 4)
    match = play(match, "points 1, miss, miss, miss")
    assert not match.finished
    assert match.play("miss").winners == ["A", "C"]


def test_a_ghosts_partner_throws_for_it_and_gets_its_buncos():
    match = table("miss, roll 222, points 5", chairs="5 ghost 6 9")
    assert (match.state.buncos, match.state.minis) == (((8, 1),), ((8, 1),))
    assert "D throws for the ghost" in match.to_json()["prompt"]


@pytest.mark.parametrize(
    ("rule", "points", "mover", "minis"), [("yes", 0, "D", ()), ("no", 8, "C", ((2, 1),))]
)
def test_a_wipeout_clears_the_pairs_points_and_is_no_mini(rule, points, mover, minis):
    match = table("points 2, miss, points 1, miss, points 1, roll 111", wipeout=rule)
    assert (match.state.points, turn(match), match.state.minis) == ((points, 1), mover, minis)


def test_an_entered_result_outranks_the_throws_until_it_is_undone():
    match = table("points 1, miss, bell, RESULT 2  minis 4x1 2x2 4x1")
    assert (match.log[-1].move, match.winners) == ("result 2 minis 2x2 4x2", ["B", "D"])
    assert match.play("undo").winners == ["A", "C"]
    assert "sat at this table" in refused(match, "result 1 buncos 9x1")


@pytest.mark.parametrize("move", ["result", "result 3", "result 1 buncos", "result 1 buncos 0x1", "seat 1 2"])
def test_a_move_that_cannot_be_read(move):
    refused(table("miss"), move, UnreadableMove)


@pytest.mark.parametrize("move", ["points 3", "wipeout", "roll 12", "unring", "join E", "leave A", "end"])
def test_a_move_that_a_table_does_not_allow(move):
    refused(table("miss"), move)


@pytest.mark.parametrize("going_on", ["", "throwing, ", "unring, "])
def test_a_correction_keeps_the_throws_that_came_after_the_table_was_reopened(going_on):
    match = table(f"points 1, miss, bell, {going_on}points 5, points 21, miss")
    assert match.play("correct 2 points 2").state.points == (2, 26)


def test_who_was_already_throwing_at_a_tie_finishes_the_turn_before_any_roll_off():
    match = table("points 1, miss, points 1, miss, bell")
    assert (match.state.roll_off, match.state.may_reopen) == (4, True)
    assert play(match, "throwing, points 1, miss").winners == ["A", "C"]
    assert play(match, "throwing, miss").state.roll_off == 4
    assert not match.play("miss").state.may_reopen
