import copy

import pytest

from pipsight.scoring import GAMES, BadRecord, Entry, Match, Player, Source, UnreadableMove
from pipsight.scoring.games.pig import Pig
from tests.scoring.playing import play, played, refused, start, totals, turn

MAX_MOVES = 1500


@pytest.mark.parametrize("game", GAMES)
def test_the_state_has_the_documented_keys(game):
    state = Match.start(game, ["B", "A"]).to_json()
    assert (state["game"], state["turn"], state["finished"], state["winners"]) == (game, "B", False, [])
    assert list(state["totals"]) == ["B", "A"]


def test_the_log_says_who_made_each_move_and_how():
    match = start("pig").play("ROLL 1", "photo").play("roll 5", Source.CAMERA).play("undo")
    assert match.log == (Entry("roll 1", 0, Source.PHOTO), Entry("roll 5", 1, Source.CAMERA), Entry("undo"))
    assert (match.version, [str(step.move) for step in match.steps]) == (3, ["roll 1"])


def test_undo_goes_back_move_by_move_to_the_start():
    match = played("pig", "roll 4, hold, undo, undo")
    assert (match.state, match.can_undo) == (start("pig").state, False)
    assert "nothing to undo" in refused(match, "undo")


def test_undo_goes_back_past_the_computer_to_the_persons_last_move():
    match = Match.start("pig", [Player("Bot", computer="easy"), "A"]).play("roll 1", "computer")
    assert "nothing to undo" in refused(match, "undo")
    match = play(match, "roll 4, hold").play("roll 6", "computer").play("hold", "computer").play("undo")
    assert (turn(match), totals(match), match.state.turn_total) == ("A", [0, 0], 4)


def test_a_log_that_does_not_fit_is_refused():
    setup = start("pig").setup
    with pytest.raises(BadRecord, match="Move 2, 'hold'"):
        Match.replay(setup, [Entry("roll 1"), Entry("hold")])
    with pytest.raises(BadRecord, match="another player"):
        Match.replay(setup, [Entry("roll 1", 1)])
    for damaged in ("hold", {"move": 4}, {"move": "hold", "source": "dream"}):
        with pytest.raises(BadRecord):
            Entry.from_json(damaged)


def test_a_move_does_not_replay_the_log_and_the_log_has_a_cap(monkeypatch):
    moves_run = []
    original = Pig.play
    monkeypatch.setattr(Pig, "play", lambda state, move: moves_run.append(move) or original(state, move))
    monkeypatch.setattr("pipsight.scoring.match.match.MAX_MOVES", MAX_MOVES)
    match = Match.replay(start("pig").setup, [Entry("bust")] * MAX_MOVES)
    assert len(moves_run) == MAX_MOVES
    assert f"at most {MAX_MOVES}" in refused(match, "bust")
    assert match.play("end").finished


def test_a_renamed_player_keeps_their_score_and_their_moves():
    match = played("pig", "bank 10, rename a to Ann Lee")
    assert match.totals == {"Ann Lee": 10, "B": 0}
    assert match.to_json()["moves"][0]["call"] == "Ann Lee banks 10 and has 10."
    assert "used twice" in refused(match, "rename #2 ann lee")
    assert "The players are Ann Lee and B" in refused(match, "rename Cy Di", UnreadableMove)
    assert match.play("rename Ann Lee ANN LEE").names == ("ANN LEE", "B")


def test_a_late_player_sits_last():
    match = played("pig", "bust, join Cy, bust")
    assert (turn(match), match.totals) == ("Cy", {"A": 0, "B": 0, "Cy": 0})
    assert "used twice" in refused(match, "join cy")
    assert play(match, "undo, undo").names == ("A", "B")
    assert "at most 12" in refused(start("pig", "ABCDEFGHIJKL"), "join M")


def test_sitting_out_skips_one_turn():
    assert turn(played("pig", "sit-out", "ABC")) == "B"
    match = played("pig", "sit-out B, bust", "ABC")
    assert (turn(match), "B sits this turn out" in match.call) == ("C", True)
    assert turn(play(match, "bust, bust")) == "B"
    assert "only player" in refused(start("pig", "A"), "sit-out")


def test_who_leaves_keeps_their_score_but_cannot_win():
    match = played("stuck-in-the-mud", "total 90, leave A, total 5, total 6", "ABC", rounds=1)
    assert (totals(match), match.winners) == ([90, 5, 6], ["C"])
    assert [player["left"] for player in match.to_json()["players"]] == [True, False, False]


def test_leaving_in_mid_turn_hands_on_a_fresh_turn():
    match = played("pig", "roll 6, leave", "ABC")
    assert (turn(match), match.state.turn_total) == ("B", 0)
    assert "not in the game" in refused(match, "leave A")


@pytest.mark.parametrize(("game", "move"), [*((game, "end") for game in GAMES), ("bunco", "leave A")])
def test_a_game_ended_early_has_no_winner(game, move):
    state = played(game, move).to_json()
    assert (state["finished"], state["ended_early"], state["winners"], state["turn"]) == (
        True,
        True,
        [],
        None,
    )
    assert turn(played(game, f"{move}, undo")) == "A"


def test_advice_that_was_chosen_to_be_shown_differs_from_the_default_for_every_device():
    match = Match.start("pig", ["A", "B"]).play("advice A always")
    assert match.call == "Advice for A: shown."
    assert [player["advice"] for player in match.to_json()["players"]] == ["always", "shown"]


def test_the_advice_setting_is_logged_and_outlives_an_undo():
    match = played("pig", "roll 4, advice B on request, undo")
    assert [player["advice"] for player in match.to_json()["players"]] == ["shown", "request"]
    assert (match.state.turn_total, match.version) == (0, 3)
    assert "shown, request, off or always" in refused(match, "advice A loud", UnreadableMove)


def test_an_earlier_version_is_at_hand_and_a_long_match_can_be_copied():
    match = Match.replay(start("pig").setup, [Entry("bust")] * MAX_MOVES)
    assert match.at(3) == Match.replay(match.setup, match.log[:3])
    assert match.since(MAX_MOVES - 2) == match.log[-2:]
    assert copy.deepcopy(match) == match
