"""Coming back to a game, and changing the order of play."""

import pytest

from pipsight.scoring import UnreadableMove, read_record, write_record
from tests.scoring.playing import play, played, refused, start, totals, turn


def test_someone_who_left_comes_back_to_their_own_score():
    match = played("pig", "bank 10, leave A, bank 5, return A", "ABC")
    assert (turn(match), match.call) == ("C", "A is back in the game.")
    assert totals(play(match, "bust, bank 2")) == [12, 5, 0]
    assert "has not left" in refused(match, "return A")


def test_a_returning_player_gets_sticks_again():
    match = played("super-six", "leave C, return C", "ABC")
    assert totals(match) == [12, 12, 12]


@pytest.mark.parametrize("typed", ["order C, A, B", "order c a b", "ORDER #3 #1 #2", "order: C,A,B"])
def test_before_the_first_move_the_new_first_player_starts(typed):
    match = start("pig", "ABC").play(typed)
    assert (turn(match), match.log[-1].move) == ("C", "order #3 #1 #2")
    assert match.to_json()["order"] == [2, 0, 1]
    assert read_record(write_record(match)) == match


def test_in_mid_game_the_mover_keeps_the_turn():
    match = played("pig", "roll 4, order C B A", "ABC")
    assert [turn(match), turn(play(match, "hold")), turn(play(match, "hold, bust"))] == ["A", "C", "B"]
    assert turn(play(match, "undo, hold")) == "B"


@pytest.mark.parametrize("order", ["C B A", "B A C", "A C B", "C A B"])
@pytest.mark.parametrize("game", ["stuck-in-the-mud", "blackjack"])
def test_everyone_plays_once_in_the_round_of_a_change(game, order):
    match = played(game, f"total 10, order {order}, total 11, total 12", "ABC", rounds=1)
    assert match.finished
    assert [step.seat for step in match.steps if step.move.verb == "total"] == [0, 1, 2]


def test_an_order_names_everyone_once():
    match = start("pig", "ABC")
    assert all("everyone" in refused(match, move) for move in ("order A B", "order A B B C"))
    assert "names no player" in refused(match, "order A B D", UnreadableMove)


def test_seats_are_fixed_in_farkle_s_last_round():
    match = played("farkle", "leave C, bank 600", "ABC", goal=500)
    assert all("too late" in refused(match, move) for move in ("order B A", "return C"))
