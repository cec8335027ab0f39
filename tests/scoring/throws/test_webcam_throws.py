"""From dice on a table to moves."""

from dataclasses import replace
from functools import reduce

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pipsight.scoring import GAMES, Match
from pipsight.scoring.throws.observation import UNSEEN, Edge, MissingDie
from pipsight.scoring.throws.questions import Reason
from pipsight.scoring.throws.wording import question_words
from tests.scoring.throws.felt import Felt

BOXES_BUT_CHANCE = [box["name"] for box in Match.start("big-roller", ["Ann"]).state.card()["boxes"]]
BOXES_BUT_CHANCE.remove("chance")


def test_a_game_without_choices_needs_no_touch():
    felt = Felt("bunco", lying="6").throw("112").take("112").throw("345").take("345").throw("345")
    assert felt.moves == ["Ann: roll 112", "Bo: roll 345", "Ann: roll 345"]
    assert felt.question is None


def test_two_handfuls_are_one_throw():
    felt = Felt("bunco").throw("15")
    assert (felt.question.reason.kind, felt.moves) == ("missing", [])
    assert felt.throw("1").moves == ["Ann: roll 115"]


def test_a_short_throw_that_was_picked_up_is_not_joined_to_the_next():
    felt = Felt("bunco").throw("15").take().throw("2")
    assert (len(felt.held.throws), felt.moves) == (2, [])


def test_one_tap_adds_a_missing_die_or_drops_an_extra_one():
    assert Felt("bunco").throw("15").amend(None, 4).moves == ["Ann: roll 145"]
    assert Felt("bunco").throw("1256").answer("not the 5").moves == ["Ann: roll 126"]
    assert Felt("bunco").throw("12566").amend(0, None).amend(0, None).moves == ["Ann: roll 566"]


def test_an_unsure_throw_is_confirmed_or_put_right():
    assert Felt("bunco").throw("12?3").question.reason is Reason.UNSURE
    assert Felt("bunco").throw("12?3").answer("Threw").moves == ["Ann: roll 123"]
    assert Felt("bunco").throw("12?3").amend(1, 6).moves == ["Ann: roll 136"]
    assert Felt("bunco").throw("1?2?3").amend(1, 6).question.reason.kind == "unsure"


def test_a_cocked_die_may_be_thrown_again():
    assert Felt("bunco").throw("12?3").take("2").throw("5").moves == ["Ann: roll 135"]


def test_throws_behind_a_held_one_keep_their_players():
    felt = Felt("bunco").throw("12?3").take().throw("456").take().throw("113")
    assert felt.moves == []
    assert felt.answer("Threw").moves == ["Ann: roll 123", "Bo: roll 456", "Ann: roll 113"]


def test_any_number_of_throws_wait_and_none_is_lost():
    felt = Felt("bunco").throw("23?4")
    for _ in range(60):
        felt.take().throw("456")
    assert felt.answer("Threw").moves[1:] == ["Bo: roll 456", "Ann: roll 456"] * 30


@pytest.mark.parametrize("move", ["roll 113", "points 2"])
def test_a_held_throw_that_is_tapped_in_counts_once(move):
    felt = Felt("bunco").throw("1?13").tap(move)
    assert (felt.question, felt.moves) == (None, [f"Ann: {move}"])


@pytest.mark.parametrize("move", ["roll 1", "bust", "bank 10"])
def test_a_held_throw_outlives_one_that_the_camera_missed(move):
    felt = Felt("pig", lying="23").take("2").throw("4").take("3").throw("5").tap(move)
    assert felt.answer("new throw by Bo").moves == ["Ann: roll 4", f"Ann: {move}", "Bo: roll 5"]


@pytest.mark.parametrize(
    ("seen", "settled"), [("23?4", True), ("24", True), ("2456", True), ("24566", False), ("14?6", False)]
)
def test_a_tapped_throw_settles_only_a_held_one_that_it_could_be(seen, settled):
    assert (Felt("bunco").throw(seen).tap("roll 245").question is None) == settled


def test_after_an_undo_what_was_held_waits_for_a_word():
    felt = Felt("bunco").throw("234").take().throw("45").tap("undo")
    assert felt.question.reason is Reason.OVERTAKEN
    assert felt.tap("roll 235").answer("new throw by Bo").amend(None, 1).moves[1] == "Bo: roll 145"


def test_with_no_touch_the_word_names_nobody_since_the_throw_may_be_the_next_players():
    felt = Felt("big-roller", **{"no-touch": "yes"}).throw("12346").take().throw("45").tap("undo")
    assert felt.question.reason is Reason.OVERTAKEN
    assert [label.template for label, _ in felt.question.options] == ["It is a new throw"]


def test_a_farkle_keep_that_was_tapped_is_checked_too():
    felt = Felt("farkle").throw("123356").tap("keep 1").take("12336").throw("11124")
    assert felt.answer("Kept 5").moves[1:] == ["Ann: keep 5", "Ann: roll 11124"]


@pytest.mark.parametrize(
    "trips",
    [["15"], ["333", "15"], ["3", "3", "3", "15"], ["33", "15"]],
    ids=["kept stay", "kept leave first", "kept leave one by one", "some kept leave"],
)
def test_big_roller_sees_what_was_kept(trips):
    felt = Felt("big-roller", lying="3").throw("13335")
    for faces in trips:
        felt.take(faces)
    assert felt.throw("46").moves == ["Ann: roll 13335", "Ann: keep 333", "Ann: roll 46"]


def test_kept_dice_may_leave_last_unless_they_may_be_a_throw_that_lost_a_die():
    assert Felt("big-roller").throw("13335").take("135").take("33").throw("246").moves[1] == "Ann: keep 33"
    for trips, thrown in (["15", "333"], "46"), (["1", "35", "33"], "4"):
        felt = reduce(Felt.take, trips, Felt("big-roller").throw("13335")).throw(thrown)
        assert felt.question.reason is Reason.WHAT_KEPT


def test_a_kept_die_may_be_out_of_view_for_both_re_throws_or_be_thrown_later():
    felt = Felt("big-roller").throw("12335").take("33").take("125").throw("346")
    felt.ranked = ["keep 333", "keep 33"]
    assert felt.take("46").throw("33").match.state.dice == (3, 3, 3, 3, 3)
    felt = Felt("big-roller").throw("12335").take("125").throw("666").take("33").throw("66")
    assert felt.match.state.dice == (6, 6, 6, 6, 6)


def test_what_was_kept_is_asked_if_all_left_together():
    felt = Felt("big-roller").throw("13335").take().throw("46")
    assert felt.question.reason.kind == "kept"
    assert felt.answer("Kept 3, 3, 3").match.state.dice == (3, 3, 3, 4, 6)


def test_or_if_the_first_of_several_trips_is_the_only_one_that_fits():
    felt = Felt("big-roller").throw("14445").take("45").take("14").take("4").throw("13")
    assert felt.question.reason is Reason.WHAT_KEPT


def test_a_keep_that_was_tapped_is_checked_against_the_dice_picked_up():
    assert Felt("big-roller").throw("23455").tap("keep 2345").take("5").throw("6").moves[-1] == "Ann: roll 6"
    felt = Felt("big-roller").throw("23455").tap("keep 2345").take("2").throw("6")
    assert felt.answer("Kept 3, 4, 5, 5").match.state.dice == (3, 4, 5, 5, 6)


def test_a_re_throw_in_two_handfuls_is_not_taken_for_a_larger_keep():
    felt = Felt("big-roller").throw("12335").take("125").throw("66")
    assert felt.question.reason.kind == "kept"
    assert felt.throw("4").moves[1:] == ["Ann: keep 33", "Ann: roll 466"]


def test_all_five_thrown_again_is_asked_about_with_the_best_box_first():
    felt = Felt("big-roller").throw("13335")
    felt.ranked = ["keep 333", "score threes"]
    felt.take().throw("22456")
    assert felt.labels == ["Bo", "Ann", "Replace Ann's throw"]
    assert felt.answer("Bo").labels[0] == "Threes, 9"
    assert felt.answer("Threes").moves[1:] == ["Ann: score threes", "Bo: roll 22456"]


def test_all_five_may_be_the_same_players_re_throw():
    felt = Felt("big-roller").throw("13335").take().throw("22456").answer("Ann")
    assert felt.moves[1:] == ["Ann: keep", "Ann: roll 22456"]


def test_filling_the_box_in_the_usual_way_lets_the_held_throw_in():
    felt = Felt("big-roller").throw("13335").take().throw("22456").tap("score chance")
    assert felt.moves[-1] == "Bo: roll 22456"


def test_a_fourth_throw_is_held():
    felt = Felt("big-roller").throw("11236").take("6").throw("5").take("5").throw("4").take("4").throw("2")
    assert (felt.question.reason.kind, felt.match.state.dice) == ("not-now", (1, 1, 2, 3, 4))


def test_in_pig_a_throw_is_the_choice_to_go_on_and_idle_dice_do_no_harm():
    felt = Felt("pig", lying="25").take("5").throw("4").take("4").throw("6").tap("hold").take("2").throw("3")
    assert felt.moves == ["Ann: roll 4", "Ann: roll 6", "Ann: hold", "Bo: roll 3"]


@pytest.mark.parametrize("trips", [["2"], ["4", "2"], []])
def test_another_players_die_is_asked_about(trips):
    felt = Felt("pig", lying="2").throw("4")
    for faces in trips:
        felt.take(faces)
    assert felt.throw("6").answer("Bo").moves == ["Ann: roll 4", "Ann: hold", "Bo: roll 6"]


def test_players_may_share_a_die_but_one_who_throws_on_after_a_1_is_noticed():
    assert Felt("pig", lying="6").throw("1").take("1").throw("3").moves[-1] == "Bo: roll 3"
    felt = Felt("pig", lying="6").throw("1").take("6").throw("1").take("1").throw("3")
    assert felt.question.reason.kind == "whose"


@pytest.mark.parametrize("leave", [False, True])
def test_dice_set_aside_or_added_may_stay_in_view_or_not(leave):
    def earlier(felt, faces):
        return felt.take(faces) if leave else felt

    mud = earlier(Felt("stuck-in-the-mud").throw("12356"), "25").take("136").throw("344")
    assert mud.moves == ["Ann: roll 12356", "Ann: roll 344"]
    blackjack = earlier(Felt("blackjack").throw("456"), "456").throw("4")
    assert blackjack.moves == ["Ann: roll 456", "Ann: roll 4"]
    farkle = earlier(Felt("farkle").throw("123356"), "5").take("12336").throw("11124")
    assert farkle.moves == ["Ann: roll 123356", "Ann: keep 5", "Ann: roll 11124"]


def test_in_farkle_a_first_handful_is_not_taken_for_a_larger_keep():
    felt = Felt("farkle").throw("112345").take("12345").throw("346")
    assert felt.question.reason.kind == "kept"
    assert felt.throw("15").moves[1:] == ["Ann: keep 1", "Ann: roll 13456"]


def test_in_farkle_the_rules_may_leave_one_keep():
    assert Felt("farkle").throw("123356").take().throw("2345").moves[1] == "Ann: keep 15"
    assert Felt("farkle").throw("123356").take().throw("12345").question.reason.kind == "kept"


@pytest.mark.parametrize(
    ("game", "rules", "first", "second", "ending"),
    [
        ("blackjack", {}, "456", "123", ["Ann: stand"]),
        ("farkle", {}, "111523", "123466", ["Ann: keep 1115", "Ann: hold"]),
        ("super-six", {"variant": "two-dice"}, "12", "34", ["Ann: place 12"]),
    ],
)
def test_an_answer_closes_a_forgotten_turn_and_moves_the_throw(game, rules, first, second, ending):
    felt = Felt(game, **rules).throw(first).take().throw(second)
    assert felt.choose(0).moves[1:] == [*ending, f"Bo: roll {second}"]


def test_a_throw_waits_while_the_computer_plays():
    felt = Felt("bunco", ["Ann", {"name": "Robo", "computer": "easy"}]).throw("234").take().throw("156")
    assert felt.question.reason.kind == "not-now"
    assert felt.tap("roll 222", source="computer").moves[-1] == "Ann: roll 156"


def test_a_game_that_is_over_or_has_no_dice_takes_no_throw():
    assert Felt("pig").tap("end").throw("3").question is None
    assert Felt("uno-dominos").throw("3").question is None


def won_at_pig():
    felt = Felt("pig", goal=10).throw("6").take().throw("5")
    assert felt.match.winners == ["Ann"]
    return felt


def stood_last_at_blackjack():
    felt = Felt("blackjack", rounds=1).throw("456").tap("stand").take().throw("566").tap("stand")
    assert felt.match.winners == ["Bo"]
    return felt


def test_a_die_that_rolls_in_after_the_last_throw_of_a_game_is_asked_about():
    assert won_at_pig().throw("1").answer("not the 5").moves[1:] == ["Ann: roll 1"]
    assert won_at_pig().throw("4").choose(0).moves[1:] == ["Ann: roll 5"]
    felt = Felt("big-roller", ["Ann"]).tap(*(f"score {box} 0" for box in BOXES_BUT_CHANCE))
    felt.throw("12346").take("12").throw("56").take("3").throw("5").tap("score chance", source="camera")
    assert felt.match.finished and felt.throw("6").answer("not the 5").match.totals == {"Ann": 27}


def test_a_die_of_the_last_throw_of_a_game_may_tip_over():
    felt = won_at_pig().take("5").throw("1", tipped=True)
    assert felt.answer("as it lies now").moves[1:] == ["Ann: roll 1"]


def test_dice_that_landed_before_the_tap_that_ended_the_game_are_asked_about():
    felt = stood_last_at_blackjack().throw("6", landed_at=3)
    assert felt.labels == ["Bo, in that turn"]
    assert felt.choose(0).match.winners == ["Ann"]
    felt = Felt("big-roller", ["Ann"]).tap(*(f"score {box} 0" for box in BOXES_BUT_CHANCE))
    felt.throw("12346").take("12").tap("score chance").throw("56", landed_at=13)
    assert felt.choose(0).match.state.dice == (3, 4, 5, 6, 6)


def test_play_with_the_dice_after_the_end_raises_no_question():
    felt = won_at_pig().take().throw("2").take().throw("345").throw("6").take("6").throw("1", tipped=True)
    assert felt.held.throws == stood_last_at_blackjack().throw("6", landed_at=4).held.throws == []


def test_nor_is_it_entered_when_an_answer_reopens_the_game():
    felt = won_at_pig().throw("1").take().throw("6").take().throw("6").answer("not the 5")
    assert (felt.moves[1:], felt.held.throws) == (["Ann: roll 1"], [])


@settings(max_examples=30)
@given(
    st.sampled_from([name for name, game in GAMES.items() if game.uses_dice]),
    st.randoms(use_true_random=False),
)
def test_whatever_is_thrown_every_move_offered_is_legal(game, chance):
    felt = Felt(game)
    for _ in range(8):
        felt.take([die.value for die in felt.lying if chance.random() < 0.8])
        felt.throw("".join(chance.choices("123456", k=chance.randint(1, 6))))
        if question := felt.question:
            for _, answer in question.options:
                moves = answer.ending + answer.chosen
                assert reduce(Match.play, moves, felt.match).version == felt.match.version + len(moves)
            felt.give(chance.choice(question.options)[1] if question.options else None)


def test_a_die_that_was_carried_off_and_may_be_back_is_asked_about():
    felt = Felt("big-roller").throw("11455").take("4").take("1155").throw("1226").take("1").take("226")
    assert felt.throw("4566").question.reason is Reason.WHAT_KEPT


def test_a_keep_is_asked_about_if_a_die_that_stayed_has_another_face():
    felt = Felt("big-roller").throw("22245").take("24")
    felt.lying[-1] = replace(felt.lying[-1], value=2)
    assert felt.throw("22").question.reason is Reason.WHAT_KEPT
    assert felt.labels[0] == "Kept 2, 2, 2"


def test_a_die_that_is_picked_up_has_the_face_that_was_entered_for_it():
    felt = Felt("big-roller").throw("34562?").amend(4, 6).take("35")
    assert felt.take("2").throw("1").match.state.dice == (1, 3, 4, 5, 6)


@pytest.mark.parametrize(("taken", "kept"), [("1", "3456"), ("2", "1345")])
def test_a_die_that_was_mended_has_its_new_face(taken, kept):
    felt = Felt("big-roller").throw("12345").tap("correct 1 roll 13456")
    assert felt.take(taken).throw("2").moves[1] == f"Ann: keep {kept}"


@pytest.mark.parametrize("trips", [["2"], ["2345", "2"]])
@pytest.mark.parametrize(("seen", "move"), [("22345", "correct 1 roll 23456"), ("22?345", "roll 23456")])
def test_the_keep_is_asked_about_if_either_of_two_dice_may_be_the_mended_one(seen, move, trips):
    felt = reduce(Felt.take, trips, Felt("big-roller").throw(seen).tap(move))
    assert felt.throw("1").question.reason is Reason.WHAT_KEPT


def test_in_farkle_a_die_that_was_set_aside_earlier_is_no_part_of_the_next_keep():
    def with_a_5_aside():
        return Felt("farkle").throw("233456").take("23346").throw("12345")

    assert with_a_5_aside().take("2345").throw("126").question.reason is Reason.WHAT_KEPT
    assert with_a_5_aside().take("2345").throw("126", missing=(LEFT,)).question.reason is Reason.OUT_OF_SIGHT
    assert with_a_5_aside().take("1").take("2345").throw("1226").moves[3] == "Ann: keep 1"


def test_in_farkle_a_die_that_was_picked_up_with_the_throw_and_never_landed_is_not_taken_for_kept():
    felt = Felt("farkle").throw("123456").take("1").take("23456").throw("2236")
    assert felt.question.reason is Reason.WHAT_KEPT


def test_dice_that_stay_show_the_keep_though_one_that_left_was_never_seen():
    felt = Felt("big-roller").throw("3355", missing=(BEHIND_4,)).amend(None, 1)
    assert felt.take("33").throw("134").moves[1:] == ["Ann: keep 55", "Ann: roll 134"]


def test_a_sixth_die_that_was_left_out_does_not_make_up_the_five():
    felt = Felt("big-roller").throw("333556").answer("not the 5").take("356").throw("12", missing=(LEFT,))
    assert felt.question.reason is Reason.OUT_OF_SIGHT


def test_no_die_is_missing_while_all_five_are_in_view():
    felt = Felt("big-roller").throw("44456").take("56").throw("12", missing=(LEFT,))
    assert felt.match.state.dice == (1, 2, 4, 4, 4)


@pytest.mark.parametrize("trips_unknown", [False, True])
def test_a_swap_that_was_tapped_is_believed_where_the_hand_cannot_gainsay_it(trips_unknown):
    felt = Felt("big-roller").throw("11245").take("11").take("245").throw("366").tap("keep 66")
    assert bool(felt.take("366").throw("234", trips_unknown=trips_unknown).question) != trips_unknown


def test_from_low_down_what_seems_one_trip_may_have_been_two():
    felt = Felt("big-roller").throw("12345").take("5").take("34").throw("6", trips_unknown=True)
    assert felt.question.reason is Reason.WHAT_KEPT

    def after_a_swap(best):
        felt = Felt("big-roller").throw("11245").take("11").take("245").throw("666")
        felt.ranked = [best, "keep 11"]
        return felt.take("666").throw("234", trips_unknown=True)

    assert after_a_swap("keep 66").labels[:2] == ["Kept 6, 6", "Kept 1, 1"]
    assert after_a_swap("keep 16").labels[:2] == ["Kept 1, 6", "Kept 1, 1"]
    assert after_a_swap("keep 11").moves[-2:] == ["Ann: keep 11", "Ann: roll 234"]


def test_dice_that_were_only_held_give_way_to_the_throw():
    felt = Felt("big-roller").throw("13335").take().throw("22456").answer("Replace")
    assert (felt.moves, felt.match.state.throws_left) == (["Ann: roll 22456"], 2)


@pytest.mark.parametrize("keep", [(), ("keep 333",)])
@pytest.mark.parametrize(("taken", "dice"), [("33", (1, 3, 4, 6, 6)), ("66", (1, 3, 3, 3, 4))])
def test_a_re_throw_that_the_camera_missed_shows_at_the_next(keep, taken, dice):
    felt = Felt("big-roller", lying="2").throw("13335").tap(*keep).take("15").throw("66", seen=False)
    felt.take(taken).throw("14")
    if taken == "33":
        assert felt.question.reason is Reason.THROW_MISSED
    assert (felt.choose(0) if felt.question else felt).match.state.dice == dice


BEHIND_4, LEFT = MissingDie(behind=4), MissingDie(beyond=Edge.LEFT)


def asked(felt):
    return question_words(felt.question, lambda *_: "").worded(felt.match.names)


@pytest.mark.parametrize(
    ("game", "faces", "missing", "text"),
    [
        ("bunco", "14", [BEHIND_4], "One more die, behind the 4"),
        ("bunco", "4", [LEFT], "2 more dice, one left of the picture"),
        ("big-roller", "1234", [BEHIND_4], "One more die, behind the 4"),
        ("pig", "", [LEFT], "One more die, left of the picture"),
    ],
)
def test_a_missing_die_is_asked_for_by_its_place(game, faces, missing, text):
    assert asked(Felt(game).throw(faces, missing=tuple(missing))) == text


@pytest.mark.parametrize(
    "finish",
    [
        lambda felt: felt.amend(None, 6),
        lambda felt: felt.throw("6", doubt=UNSEEN),
        lambda felt: felt.take("4").throw("6", doubt=UNSEEN),
        lambda felt: felt.throw("6"),
    ],
    ids=["tapped in", "brought out", "the one before it is lifted", "thrown again"],
)
def test_showing_it_or_tapping_it_in_finishes_the_throw(finish):
    assert finish(Felt("bunco").throw("14", missing=(BEHIND_4,))).moves == ["Ann: roll 146"]


def test_the_only_die_may_be_fetched_into_view():
    assert Felt("pig").throw("", missing=(LEFT,)).throw("5", doubt=UNSEEN).moves == ["Ann: roll 5"]


def test_two_missing_dice_are_asked_for_in_turn():
    felt = Felt("bunco").throw("4", missing=(BEHIND_4, LEFT)).amend(None, 2)
    assert asked(felt) == "One more die, left of the picture"
    assert felt.throw("5", doubt=UNSEEN).moves == ["Ann: roll 245"]


def test_the_die_in_front_that_is_put_down_again_is_not_taken_for_the_hidden_one():
    felt = Felt("bunco").throw("14", missing=(BEHIND_4,)).take("4").throw("4", doubt=UNSEEN)
    assert (felt.question.reason, felt.moves) == (Reason.UNSURE, [])


def test_a_die_that_is_shown_in_front_of_another_is_not_mixed_up_with_it():
    felt = Felt("bunco").throw("15", missing=(LEFT,))
    felt.lying[-1] = replace(felt.lying[-1], value=3)
    assert (felt.throw("5", doubt=UNSEEN).question.reason, felt.moves) == (Reason.UNSURE, [])


def test_a_keep_is_asked_about_if_a_hidden_die_may_have_taken_the_place_of_the_one_before_it():
    felt = Felt("big-roller").throw("5554", missing=(BEHIND_4,)).amend(None, 5)
    assert felt.throw("6").question.reason is Reason.WHAT_KEPT


def test_a_die_that_was_never_seen_is_not_taken_for_a_kept_one():
    felt = Felt("big-roller").throw("3444", missing=(LEFT,)).amend(None, 3)
    assert felt.take("3").throw("1").question.reason is Reason.WHAT_KEPT


def test_a_die_that_was_never_seen_is_known_to_be_thrown_again_if_all_are_in_view():
    felt = Felt("big-roller").throw("3444", missing=(LEFT,)).amend(None, 3)
    assert felt.take("3").throw("15").moves[1:] == ["Ann: keep 444", "Ann: roll 15"]


def test_a_keep_is_asked_about_if_a_doubtful_die_now_has_the_face_of_the_hidden_one():
    felt = Felt("big-roller").throw("1256", missing=(MissingDie(),)).amend(None, 3).take("125")
    felt.lying = [replace(felt.lying[0], value=3, doubt="unclear")]
    assert felt.throw("1356").question.reason is Reason.WHAT_KEPT


def test_a_keep_is_asked_about_if_a_die_that_seems_to_have_left_lies_there_under_a_new_number():
    felt = Felt("big-roller").throw("12456").take("2456")
    felt.lying = [replace(felt.lying[0], value=6, track=99)]
    assert felt.throw("1356").question.reason is Reason.WHAT_KEPT


def test_a_hidden_die_is_not_taken_for_a_larger_keep_but_a_full_count_needs_no_more():
    felt = Felt("big-roller").throw("12335").take("12").take("5").throw("46", missing=(BEHIND_4,))
    assert asked(felt) == "One more die, behind the 4"
    assert felt.throw("6", doubt=UNSEEN).match.state.dice == (3, 3, 4, 6, 6)
    assert Felt("bunco").throw("145", missing=(LEFT,)).moves == ["Ann: roll 145"]


def with_111_in_the_bucket_and_66_thrown(ranked=(), tapped_in=False):
    felt = Felt("big-roller").throw("11125", seen=not tapped_in).tap(*["roll 11125"] * tapped_in)
    felt.ranked = ranked
    return felt.take("111").take("25").throw("66")


@pytest.mark.parametrize("tapped_in", [False, True])
@pytest.mark.parametrize(
    "ranked",
    [["keep 166", "keep 111"], ["keep 111", "score ones", "keep 166"], []],
    ids=["better", "next best", "no advice"],
)
def test_a_swap_with_the_bucket_is_asked_about_if_it_is_reasonable(ranked, tapped_in):
    felt = with_111_in_the_bucket_and_66_thrown(tapped_in=tapped_in)
    felt.ranked = ranked
    assert felt.take("66").throw("34").answer("Kept 1, 6, 6").match.state.dice == (1, 3, 4, 6, 6)


@pytest.mark.parametrize(("kept", "asks"), [("6, 6", False), ("1, 6", True)])
def test_any_swap_is_asked_about_once_a_die_was_fetched_for_a_poor_keep(kept, asks):
    felt = with_111_in_the_bucket_and_66_thrown()
    felt.ranked = ["keep 111", "keep 66", "keep 16"]
    felt.take("66").throw("345").answer(f"Kept {kept}").tap("score chance").take().throw("11125")
    felt.take("111").take("25").throw("66")
    felt.ranked = ["keep 111", "keep 1116", "keep 166"]
    assert bool(felt.take("66").throw("34").question) == asks


def test_dice_from_the_bucket_are_entered_only_for_the_one_reasonable_keep():
    def fetching_three(*ranked, earlier=()):
        felt = with_111_in_the_bucket_and_66_thrown(earlier)
        felt.ranked = ranked
        return felt.take("66").throw("345")

    assert fetching_three("keep 66", "keep 111", "keep 11").moves[-2] == "Ann: keep 66"
    assert fetching_three("keep 66", "keep 11").labels[:2] == ["Kept 6, 6", "Kept 1, 1"]
    assert fetching_three("keep 111", "keep 66").question
    assert fetching_three("keep 66", "keep 111", earlier=["keep 5", "keep 25", "keep 111"]).question
