"""A table that has chosen to have its turns ended by the next player's throw."""

import pytest

from pipsight.scoring import GAMES, IllegalMove, Match
from pipsight.scoring.advice import Analyst
from pipsight.scoring.coach import review_match
from pipsight.scoring.throws.observation import UNSEEN, Observation
from pipsight.scoring.throws.questions import Reason
from pipsight.service.camera.breaks import resume
from tests.scoring.throws.felt import Felt

ON = {"no-touch": "yes"}


def test_it_is_never_the_default():
    assert not any(
        Match.start(name, ["A", "B"]).state.rules.no_touch for name in ("big-roller", "yatzy", "pig")
    )
    assert {
        name for name, game in GAMES.items() if "no-touch" in [rule.name for rule in game.house_rules]
    } == {
        "big-roller",
        "yatzy",
        "pig",
    }


def test_the_next_players_throw_fills_the_advised_box_and_both_are_called():
    felt = Felt("big-roller", **ON).throw("13335")
    felt.ranked = ["keep 333", "score threes", "score three-of-a-kind"]
    assert felt.take().throw("22456").moves[1:] == ["Ann: score threes", "Bo: roll 22456"]
    assert felt.match.call == "Ann scores 9 in Threes. Bo has 2, 2, 4, 5, 6."
    assert [step.automatic for step in felt.match.steps] == [False, True, False]
    assert felt.match.play("undo").call == "Taken back: Bo has 2, 2, 4, 5, 6."
    assert Match.replay(felt.match.setup, felt.match.log).state == felt.match.state


def test_without_advice_it_is_the_box_with_most_points():
    assert Felt("yatzy", **ON).throw("23456").take().throw("11234").moves[1] == "Ann: score large-straight"


def test_all_five_are_the_same_players_if_that_was_advised_or_tapped():
    felt = Felt("big-roller", **ON).throw("12246")
    felt.ranked = ["keep", "score ones"]
    assert felt.take().throw("33345").moves[1:] == ["Ann: keep", "Ann: roll 33345"]
    assert (
        Felt("big-roller", **ON).throw("12246").tap("keep").take().throw("33345").moves[-1]
        == "Ann: roll 33345"
    )


def test_dice_that_were_put_down_or_follow_another_keep_end_no_turn():
    assert Felt("big-roller", **ON).throw("13335").take().throw("13335", doubt=UNSEEN).moves[1:] == []
    assert Felt("big-roller", **ON).throw("13335").tap("keep 333").take().throw("22456").question


def test_a_doubtful_throw_fills_nothing_until_it_is_confirmed():
    felt = Felt("big-roller", **ON).throw("13335").take().throw("2?2456")
    assert (felt.question.reason, felt.moves[1:]) == (Reason.UNSURE, [])
    assert felt.answer("Threw").moves[2] == "Bo: roll 22456"


def test_the_box_is_changed_later_and_is_then_the_players_own():
    felt = Felt("big-roller", **ON).throw("13335").take().throw("22456").take().throw("11234")
    match = felt.match.play("correct 2 score threes")
    assert (match.totals["Ann"], match.state.dice) == (9, (1, 1, 2, 3, 4))
    assert [step.number for step in match.steps if step.automatic] == [4]


def test_a_throw_goes_back_to_the_player_whose_turn_it_ended():
    match = Felt("big-roller", **ON).throw("13335").take().throw("22456").match.play("give 3 back")
    assert (match.mover.name, match.state.dice, match.state.throws_left) == ("Ann", (2, 2, 4, 5, 6), 1)
    assert (match.totals["Ann"], match.log[-1].move) == (0, "give 3 back")
    with pytest.raises(IllegalMove, match="cannot go back"):
        match.play("give 2 back")


def test_in_pig_the_next_players_own_die_is_a_hold():
    felt = Felt("pig", lying="25", **ON).take("5").throw("4").take("4").throw("6").take("2").throw("3")
    assert felt.moves == ["Ann: roll 4", "Ann: roll 6", "Ann: hold", "Bo: roll 3"]
    assert felt.match.call == "Ann banks 10 and has 10. Bo throws 3: 3 this turn."
    assert felt.match.play("give 4 back").state.turn_total == 13


def test_in_pig_a_die_that_is_thrown_out_of_turn_is_asked_about():
    felt = Felt("pig", ["Ann", "Bo", "Cy"], **ON).throw("4").throw("5").throw("6").take("4").throw("3")
    assert felt.moves[-2:] == ["Cy: hold", "Ann: roll 3"]
    assert felt.take("6").throw("2").question.reason is Reason.OTHER_DIE


def three_throws_of_pig():
    return Felt("pig", **ON).throw("4").throw("5").take("4").throw("6")


@pytest.mark.parametrize("order", ["65", "56"])
def test_in_pig_two_dice_in_hands_are_asked_about(order):
    felt = three_throws_of_pig().take(order[0]).take(order[1]).throw("3")
    assert felt.answer("Ann").moves[-2:] == ["Ann: roll 6", "Ann: roll 3"]
    assert felt.take("3").throw("2").answer("Bo").moves[-2:] == ["Ann: hold", "Bo: roll 2"]


def test_in_pig_a_die_that_was_picked_up_early_is_a_hold_if_the_movers_lies():
    felt = Felt("pig", **ON).throw("4").throw("5").take("5").take("4").throw("6").answer("Ann")
    assert felt.throw("2").moves[-3:] == ["Ann: roll 6", "Ann: hold", "Bo: roll 2"]


def test_in_pig_two_dice_are_counted_before_it_is_known_whose_they_are():
    felt = Felt("pig", lying="25", **ON).take("2").take("5").throw("4").take("4").throw("3")
    assert felt.question.reason is Reason.OTHER_DIE


def test_in_pig_two_dice_whose_throws_were_undone_are_asked_about():
    felt = Felt("pig", lying="2", **ON).throw("4").take("4").throw("6").take("2").throw("5")
    assert felt.tap("undo", "undo", "undo").take("5").throw("3").question.reason is Reason.OTHER_DIE


def test_in_pig_one_shared_die_is_the_movers():
    felt = Felt("pig", **ON).throw("4").take().throw("1").take().throw("2").take().throw("3")
    assert felt.moves == ["Ann: roll 4", "Ann: roll 1", "Bo: roll 2", "Bo: roll 3"]


def test_in_pig_the_last_players_die_is_asked_about_once_the_next_ones_throw_is_undone():
    felt = Felt("pig", **ON).throw("4").throw("5").tap("undo")
    assert felt.take("4").throw("3").question.reason is Reason.OTHER_DIE


def test_in_pig_a_break_that_loses_the_dice_brings_one_question_of_whose_throw_it_is():
    felt = three_throws_of_pig()
    felt.lying = felt._dice("3")
    seen = Observation(tuple(felt._dice("2")), watched=True, still=tuple(felt.lying))
    felt.held.add(resume(felt.held, seen, may_have_missed=True))
    felt.lying += seen.dice
    felt.tap().answer("Bo").answer("Threw").take("2").throw("4").take("3").throw("5")
    assert felt.moves[-5:] == ["Ann: hold", "Bo: roll 2", "Bo: roll 4", "Bo: hold", "Ann: roll 5"]


ROBO = {"name": "Robo", "computer": "easy"}


def test_in_pig_the_next_persons_die_is_a_hold_though_the_computer_plays_first():
    felt = Felt("pig", ["Bo", "Ann", ROBO], **ON).throw("1").throw("4").take("1").throw("3")
    assert felt.held.awaits_the_computer
    assert felt.tap("roll 1", source="computer").moves[2:] == ["Ann: hold", "Robo: roll 1", "Bo: roll 3"]


def test_real_dice_are_never_offered_to_the_computer():
    assert Felt("pig", ["Ann", ROBO], **ON).throw("4").throw("3").labels[:2] == [
        "A new turn",
        "The same turn",
    ]
    assert Felt("big-roller", ["Ann", ROBO, "Bo"]).throw("13335").take().throw("22456").labels[0] == "Bo"


def test_the_coach_judges_a_hold_that_was_tapped_and_no_other():
    felt = Felt("pig", goal=20, **ON).throw("4").throw("5").tap("hold")
    review = review_match(felt.match, Analyst(), graph=False)
    assert [[bool(each.made) for each in account.decisions] for account in review.accounts] == [
        [False],
        [True],
    ]
