import pytest

from pipsight.scoring import IllegalMove, UnreadableMove
from pipsight.scoring.games.pig import Pig
from pipsight.scoring.match.match import MAX_CORRECTIONS
from tests.scoring.playing import play, played, refused, totals, turn


def standing(match):
    return ", ".join(f"{match.names[step.seat]} {step.move}" for step in match.steps)


def test_a_pig_throw_corrected_to_1_loses_that_turn_and_no_other():
    match = played("pig", "roll 4, roll 5, roll 6, hold, roll 3, hold, roll 2")
    preview = match.preview("correct 2 roll 1")
    assert [move["move"] for move in preview["dropped"]] == ["roll 6", "hold"]
    assert (preview["totals_before"], preview["totals_after"]) == ({"A": 15, "B": 3}, {"A": 0, "B": 3})
    corrected = match.play(preview["move"])
    assert standing(corrected) == "A roll 4, A roll 1, B roll 3, B hold, A roll 2"
    assert corrected.play("undo").state == match.state


def test_alone_the_left_over_moves_do_not_become_the_next_turn():
    match = played("pig", "roll 4, roll 5, hold, roll 3, hold, correct 1 roll 1", "A")
    assert totals(match) == [3]


def test_a_turn_that_now_ends_later_is_asked_about():
    match = played("pig", "roll 4, roll 1, roll 3, hold")
    question = match.preview("correct 2 roll 6")["question"]
    assert (question["turn"], question["choices"][0]["move"]) == ("A", "hold")
    assert "A's turn now goes on" in refused(match, "correct 2 roll 6")
    assert match.preview("correct 2 roll 6; roll 2")["question"]["prompt"] == "Throw again, or hold 12."
    assert totals(match.play("correct 2 roll 6; roll 2; hold")) == [12, 3]
    assert totals(match.play("correct 2 roll 6; sit-out")) == [0, 3]
    assert standing(match.play("correct 2 roll 6; drop-rest")) == "A roll 4, A roll 6"


def test_the_last_turn_simply_goes_on():
    match = played("pig", "roll 4, roll 1, correct 2 roll 6")
    assert (turn(match), match.state.turn_total) == ("A", 10)


def test_a_later_turn_that_the_change_reopens_is_asked_about_too():
    match = played("super-six", "roll 1, roll 2, roll 1, roll 6")
    assert match.preview("correct 1 roll 3")["question"]["turn"] == "A"
    assert totals(match.play("correct 1 roll 3; hold")) == [16, 16]


def test_a_move_that_no_longer_fits_is_asked_about():
    match = played("big-roller", "roll 33345, score threes, roll 33366, score chance", "A")
    assert (
        "“A scores 21 in Chance.” That no longer fits"
        in match.preview("correct 2 score chance")["question"]["text"]
    )
    assert totals(match.play("correct 2 score chance; score full-house")) == [43]
    assert match.play("correct 2 score chance; drop").state.dice == (3, 3, 3, 6, 6)


def test_a_game_that_now_ends_sooner_drops_the_rest():
    match = played("pig", "bank 10, bank 5, join C, bank 4", goal=20)
    assert len(match.preview("correct 1 bank 20")["dropped"]) == 3
    corrected = match.play("correct 1 bank 20")
    assert (corrected.winners, corrected.names) == (["A"], ("A", "B"))
    assert corrected.play("undo").names == ("A", "B", "C")


def test_a_finished_game_can_be_reopened():
    assert turn(played("pig", "bank 15, bust, roll 6, correct 1 bank 5", goal=20)) == "A"


def test_a_turn_that_is_now_out_of_order_is_dropped_and_not_handed_on():
    match = played("blackjack", "total 20, total 9, total 19, total 5, total 6, total 7", "ABC")
    assert standing(match.play("correct 3 total 20")).endswith("C total 20, C total 6, A total 7")


def test_a_turn_that_was_never_logged_is_asked_about():
    match = played("bunco", "leave B, miss, points 1, miss", "ABC")
    assert "B's turn now comes here" in match.preview("remove 1")["question"]["text"]
    assert match.play("remove 1; points 2").state.points == (0, 2, 1)


def test_only_answers_that_are_legal_are_offered():
    match = played("uno-dominos", "out A, left 5", mode="score")
    assert [other["move"] for other in match.preview("remove 1")["question"]["other_answers"]] == [
        "drop-rest"
    ]


def test_a_forgotten_throw_is_inserted_and_a_false_one_removed():
    match = played("pig", "roll 4, roll 4, hold, bank 7")
    assert totals(match.play("insert 3 roll 6")) == [14, 7]
    assert totals(match.play("remove 2")) == [4, 7]


@pytest.mark.parametrize(
    ("text", "error", "cause"),
    [
        ("correct 9 roll 4", IllegalMove, "are 1 to 3"),
        ("correct 0 roll 4", IllegalMove, "no move 0"),
        ("correct 1 hold", IllegalMove, "Throw first"),
        ("correct 1 roll 5; hold", IllegalMove, "no place"),
        ("remove 3", IllegalMove, "seats a player"),
        ("correct 1", UnreadableMove, "correct 7"),
        ("correct roll 4", UnreadableMove, "number"),
        ("correct 1 undo", UnreadableMove, "not 'undo'"),
        ("correct 1 roll 9", UnreadableMove, "not 9"),
    ],
)
def test_bad_corrections(text, error, cause):
    assert cause in refused(played("pig", "roll 4, hold, join C"), text, error)


def test_corrections_have_a_cap():
    match = played("pig", ", ".join(["roll 4"] + ["correct 1 roll 5"] * MAX_CORRECTIONS))
    assert "at most" in refused(match, "correct 1 roll 6")


def test_a_correction_that_washes_out_runs_no_later_turn_again(monkeypatch):
    match = played("pig", "roll 2, roll 1" + ", roll 3, hold" * 20, goal=1000)
    moves_run = []
    original = Pig.play
    monkeypatch.setattr(Pig, "play", lambda state, move: moves_run.append(move) or original(state, move))
    corrected = play(match, "insert 1 roll 5, correct 2 roll 6, remove 1")
    assert len(moves_run) < 10
    assert [step.number for step in corrected.steps] == list(range(1, 43))
    assert [str(step.move) for step in corrected.steps[:3]] == ["roll 6", "roll 1", "roll 3"]
    assert [step.origin for step in corrected.steps] == list(range(1, 43))
    assert corrected.totals == match.totals
    assert play(corrected, "undo, undo, undo").to_json()["moves"] == match.to_json()["moves"]


def test_the_first_turn_stays_its_player_s_when_a_new_order_is_removed():
    match = played("pig", "order B A, bank 10, bank 20")
    assert "A's turn now goes on" in match.preview("remove 1")["question"]["text"]


def test_a_preview_says_what_will_be_written():
    match = played("big-roller", "roll 33345, score threes, roll 12345, score chance")
    written = match.preview("correct 1 roll 33335")["written"]
    assert [step["call"] for step in written] == ["A has 3, 3, 3, 3, 5.", "A scores 12 in Threes."]


def test_a_correction_that_leaves_the_game_ended_calls_the_winner():
    match = played("pig", "roll 6, roll 6", goal=10)
    assert match.play("correct 1 roll 5").to_json()["call"] == "Corrected. A wins!"
